"""One request's entries in the audit log."""

import json
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection

from ask_github.core.clock import Clock
from ask_github.core.secrets import redact
from ask_github.request.context import Context
from ask_github.store.audit import Outcome, audit_log
from ask_github.store.confirmations import Confirmation
from ask_github.writes.steps import Batch, WriteStep, repository_of

_LONGEST_TEXT = 4000


class AuditTrail:
    def __init__(self, context: Context, clock: Clock) -> None:
        self._caller, self._request_id = context.caller, context.bill.request_id
        self._keeps_content = context.settings.store_content
        self._clock = clock

    def add(
        self,
        connection: Connection,
        tool: str,
        arguments: dict[str, Any],
        outcome: Outcome,
        detail: str = "",
        **columns: Any,
    ) -> int:
        caller, repository = self._caller, repository_of(arguments)
        row = {
            "created_at": self._clock(),
            "caller": caller.name,
            "github_identity": caller.github_identity,
            "github_login": caller.github_login,
            "request_id": self._request_id,
            "repository": repository and _stored(repository)[:200],
            "tool": tool,
            "arguments": _stored(arguments) if self._keeps_content else None,
            "outcome": outcome,
            "detail": self._detail(detail),
        }
        return int(
            connection.execute(audit_log.insert().returning(audit_log.c.id), row | columns).scalar_one()
        )

    def add_unsent(
        self, connection: Connection, batch: Batch, held: Confirmation | None, outcome: Outcome, detail: str
    ) -> None:
        for number, step in batch.pending:
            columns = {"batch": held and held.id, "step": number, "account": batch.account}
            self.add(connection, step.tool, step.arguments, outcome, detail, **columns)

    def settle(self, connection: Connection, entry: int, step: WriteStep) -> None:
        values = {"outcome": step.outcome, "detail": self._detail(step.detail), "url": step.url}
        connection.execute(audit_log.update().where(audit_log.c.id == entry).values(values))

    def _detail(self, detail: str) -> str | None:
        """An error can quote the call, so it counts as content."""
        return _stored(detail) if detail and self._keeps_content else None


def _stored(value: Any) -> Any:
    if isinstance(value, dict):
        return {_stored(name): _stored(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_stored(inner) for inner in value]
    if not isinstance(value, str):
        return json.loads(json.dumps(value), parse_constant=str)
    data = value.encode(errors="replace")
    text = redact(data.decode()).replace("\0", "")
    if len(text) <= _LONGEST_TEXT:
        return text
    return f"{text[:_LONGEST_TEXT]}… ({len(data):,} bytes, SHA-256 {sha256(data).hexdigest()})"
