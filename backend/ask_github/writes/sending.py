"""Sends the steps of a batch that this request has claimed: in order, and none twice."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

import anyio
from sqlalchemy import Connection

from ask_github.answers.draft import Draft
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.language import Sentence
from ask_github.github.echoes import Echoes
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.request.context import Context
from ask_github.results.links import item_url
from ask_github.results.result import Page, Result
from ask_github.store import confirmations
from ask_github.store.audit import Outcome
from ask_github.store.confirmations import Confirmation, State
from ask_github.store.database import Database
from ask_github.writes.audit_trail import AuditTrail
from ask_github.writes.display import describe_check, report
from ask_github.writes.facts import Facts
from ask_github.writes.placeholders import with_numbers
from ask_github.writes.policy import policy_of
from ask_github.writes.read_back import read_back
from ask_github.writes.steps import Batch, Precondition, WriteRefused, WriteStep

_ASK_AGAIN = Sentence(
    "Ask again to work from the present state.", "현재 상태에서 작업하려면 다시 요청해 주세요."
)
RESUME = Sentence(
    'Send "continue" with this thread to confirm the steps that are left.',
    '남은 단계를 확인하려면 이 thread로 "계속"을 보내세요.',
)
_UNKNOWN = "It was sent and no reply came. It is not retried: look on GitHub."
_NUMBER_IN_URL = re.compile(r"/(?:issues|pull)/(\d+)$")
_PLAIN_URL = re.compile(r"https?://[\w.:/#%~+=?&-]+", re.ASCII)
_PAGES = {"pullNumber": "pull", "issue_number": "issues", "run_id": "actions/runs", "branch": "tree"}
_LAST_START_SECONDS = 5
# Errors that GitHub's server gives after the issue or pull request was written.
_LABELS_DROPPED = re.compile(r'issue_url="([^"]+)"')
_REVIEWERS_REFUSED = "failed to request reviewers"
_ONLY_REVIEWERS = frozenset({"owner", "repo", "pullNumber", "reviewers"})


class Sending:
    def __init__(self, context: Context, database: Database, audit: AuditTrail, held: Confirmation) -> None:
        self._context = context
        self._database = database
        self._audit = audit
        self._held = held
        self._batch = Batch.model_validate_json(held.steps)
        self._last_start = context.deadline - min(_LAST_START_SECONDS, context.settings.deadline_seconds / 4)

    async def to_end(self, *, just_read: bool = False) -> Draft:
        stop: AskError | None = AskError("The request was cancelled.", Layer.SERVER, Status.CANCELLED)
        try:
            with anyio.CancelScope(deadline=self._last_start):
                await self._send_all(just_read)
            out_of_time = AskError("Time ran out.", Layer.SERVER, Status.DEADLINE)
            stop = out_of_time if self._batch.pending else None
        except AskError as error:
            stop = error
        finally:
            try:
                await self._record(partial(self._close, stop))
            except AskError as error:
                stop = stop or error  # the caller must still learn what was changed
        return self._draft(stop)

    async def _send_all(self, just_read: bool) -> None:
        pending = self._batch.pending
        for _, step in pending:
            step.outcome, step.detail = None, ""
        # All that can be checked now is, so that a stale batch changes nothing.
        first = pending[0][0]
        if not just_read:
            await self._verify([check for _, step in pending for check in step.checks if check.after < first])
        for number, step in pending:
            await self._context.channel.progress(
                f"Changing GitHub: step {number} of {len(self._batch.steps)}"
            )
            await self._verify([check for check in step.checks if check.after >= first])
            await anyio.lowlevel.checkpoint()
            await self._send(number, step)

    async def _verify(self, checks: list[Precondition]) -> None:
        if broken := await self._facts().first_broken(checks):
            raise WriteRefused(f"{describe_check(broken)} has changed since these calls were prepared.")

    def _facts(self) -> Facts:
        return Facts(self._context.session, policy_of(self._context.prompts))

    async def _send(self, number: int, step: WriteStep) -> None:
        session = self._context.session
        if step.tool not in session.permitted:
            raise WriteRefused(f"{step.tool} is no longer permitted.")
        arguments = with_numbers(step, self._batch.steps, session.catalogue.tools[step.tool].properties)
        step.outcome, step.detail = Outcome.SENT, _UNKNOWN
        try:
            entry = await self._database.write(partial(self._begin, number, step, arguments))
        except AskError:
            step.outcome, step.detail = None, ""
            raise
        step.outcome = Outcome.UNKNOWN
        try:
            # A caller who gives up must not turn a known outcome into an unknown one.
            with anyio.CancelScope(deadline=self._context.deadline, shield=True):
                await self._write(step, arguments)
                return
            if step.outcome is Outcome.UNKNOWN:
                raise ToolError(ErrorKind.UNKNOWN_OUTCOME, _UNKNOWN)
        except ToolError as error:
            step.outcome = Outcome.UNKNOWN if error.kind is ErrorKind.UNKNOWN_OUTCOME else Outcome.FAILED
            step.detail = error.message
            raise
        finally:
            await self._record(partial(self._settle, entry, step))

    async def _record(self, outcome: Callable[[Connection], None]) -> None:
        """If the database is down, this raises, so that no more is sent, and writes it once it is back."""
        try:
            await self._database.write(outcome)
        except AskError:
            self._database.postpone(outcome)
            raise

    async def _write(self, step: WriteStep, arguments: dict[str, Any]) -> None:
        error = None
        try:
            result = await self._context.session.send_write(step.tool, arguments)
        except ToolError as raised:
            error, echoes = raised.message, Echoes(arguments)
            found = _LABELS_DROPPED.search(error)
            if "labels" in arguments and found and not echoes.may_explain(found[0]):
                reply = {"url": found[1]}
            elif (
                _REVIEWERS_REFUSED in error
                and arguments.keys() - _ONLY_REVIEWERS
                and not echoes.may_explain(_REVIEWERS_REFUSED)
            ):
                reply = {}
            else:
                raise
            result = Result(step.tool, arguments, (Page(json.dumps(reply)),))
        self._note_written(step, result)
        step.detail = "Its result could not be read back."  # stays if time runs out
        findings = await read_back(self._facts(), policy_of(self._context.prompts), step, arguments)
        missed = any(finding.certain for finding in findings)
        step.partial = missed or error is not None
        step.detail = " ".join(finding.sentence for finding in findings)
        if error and not missed:
            step.detail = f"It was written, and then: {error}"

    def _note_written(self, step: WriteStep, result: Result) -> None:
        data = result.data if isinstance(result.data, dict) else {}
        step.outcome, step.url = Outcome.DONE, _link(result, self._context.settings.web_url)
        in_url = _NUMBER_IN_URL.search(str(data.get("url")))
        found = {"number": data.get("number") or (in_url and in_url[1]), "id": data.get("id")}
        step.created = {name: int(str(value)) for name, value in found.items() if str(value).isdecimal()}

    def _begin(self, number: int, step: WriteStep, arguments: dict[str, Any], connection: Connection) -> int:
        if not confirmations.change(connection, self._held, steps=self._batch.model_dump_json()):
            raise AskError("Another request has taken these steps over.", Layer.SERVER)
        held = self._held
        return self._audit.add(
            connection,
            step.tool,
            arguments,
            Outcome.SENT,
            batch=held.id,
            step=number,
            approval=held.approval,
            account=self._batch.account,
        )

    def _settle(self, entry: int, step: WriteStep, connection: Connection) -> None:
        self._audit.settle(connection, entry, step)
        confirmations.change(connection, self._held, steps=self._batch.model_dump_json())

    def _close(self, stop: AskError | None, connection: Connection) -> None:
        if isinstance(stop, WriteRefused):
            self._audit.add_unsent(connection, self._batch, self._held, Outcome.REFUSED, stop.message)
            step = self._batch.pending[0][1]
            step.outcome, step.detail = Outcome.REFUSED, stop.message
        confirmations.change(
            connection,
            self._held,
            state=State.STOPPED
            if self._batch.pending and not isinstance(stop, WriteRefused)
            else State.CLOSED,
            steps=self._batch.model_dump_json(),
            repeat_key=self._held.repeat_key if any(step.spent for step in self._batch.steps) else None,
        )

    def _draft(self, stop: AskError | None) -> Draft:
        language = self._context.language
        if stop is None and all(step.succeeded for step in self._batch.steps):
            return Draft(report(self._batch, language))
        if stop is None:
            return Draft(report(self._batch, language), Status.ERROR, Layer.GITHUB)  # unknown, or partly done
        if isinstance(stop, WriteRefused):
            return Draft(report(self._batch, language, _ASK_AGAIN), stop.status)
        # GitHub's own words stand beside their step, as code.
        if isinstance(stop, ToolError) and all(step.detail != stop.message for step in self._batch.steps):
            self._batch.pending[0][1].detail = stop.message
        cause = "" if isinstance(stop, ToolError) else stop.wording
        return Draft(
            report(self._batch, language, cause, RESUME if self._batch.pending else ""),
            stop.status,
            stop.layer,
        )


def _link(result: Result, web_url: str) -> str | None:
    data, arguments = result.data if isinstance(result.data, dict) else {}, result.arguments
    for row in (data.get("commit"), data.get("comment"), data):
        url = item_url(result, row, web_url) if isinstance(row, dict) else None
        if url and _PLAIN_URL.fullmatch(url) and not url.startswith(f"{web_url}/repos/"):  # the API's
            return url
    if "owner" not in arguments or "repo" not in arguments:
        return None
    page = next((f"/{page}/{arguments[name]}" for name, page in _PAGES.items() if name in arguments), "")
    return f"{web_url}/" + quote(f"{arguments['owner']}/{arguments['repo']}{page}")
