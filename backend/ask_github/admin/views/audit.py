"""What was written to GitHub, and what operators changed here."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select

from ask_github.admin.routes import Routes, ThePanel
from ask_github.store.admin_changes import admin_changes
from ask_github.store.audit import audit_log
from ask_github.store.edits import prompt_edits

routes = Routes("audit")

_PAGE, _CHANGES = 50, 200


class AuditRow(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    created_at: datetime
    caller: str
    github_identity: str
    github_login: str | None = Field(description="The caller's, as its key or chatbot gave it.")
    account: str | None = Field(description="The owner of the server's token, if that was used.")
    request_id: str
    repository: str | None
    tool: str
    arguments: dict[str, Any] | None
    approval: str | None
    outcome: str
    detail: str | None
    url: str | None


class AuditPage(BaseModel):
    writes: list[AuditRow]
    next: int | None = Field(description="The next page's `before`.")
    mode: str = Field(description="The server's write mode.")
    web_url: str


class OperatorChange(BaseModel):
    at: datetime
    action: str
    author: str | None = None
    path: str | None = None
    revision: int | None = None
    key: str | None = None
    subject: str = "entry"
    name: str | None = None
    fields: dict[str, tuple[Any, Any]] | None = Field(
        default=None, description="Each one's old and new value."
    )


@routes.api.get("/audit")
async def list_writes(
    panel: ThePanel, caller: str = "", before: Annotated[int | None, Query(ge=0, lt=2**63)] = None
) -> AuditPage:
    """Every write that was sent, refused or declined, newest first."""
    query = select(audit_log).order_by(audit_log.c.id.desc()).limit(_PAGE + 1)
    if caller:
        query = query.where(audit_log.c.caller == caller)
    if before is not None:
        query = query.where(audit_log.c.id < before)
    rows = await panel.database.read(lambda connection: connection.execute(query).all())
    return AuditPage(
        writes=[AuditRow.model_validate(row) for row in rows[:_PAGE]],
        next=rows[_PAGE - 1].id if len(rows) > _PAGE else None,
        mode=panel.services.settings.writes,
        web_url=panel.services.settings.web_url,
    )


@routes.api.get("/audit/changes")
async def list_changes(panel: ThePanel) -> list[OperatorChange]:
    """The latest changes by admins."""
    edit = prompt_edits.c
    query = select(edit.created_at.label("at"), edit.action, edit.author, edit.path, edit.revision)
    latest = query.order_by(edit.created_at.desc()).limit(_CHANGES)
    changes = [
        OperatorChange(**row._asdict())
        for row in await panel.database.read(lambda c: c.execute(latest).all())
    ]
    others = select(admin_changes).order_by(admin_changes.c.id.desc()).limit(_CHANGES)
    changes += [
        OperatorChange(**row._asdict(), at=row.created_at, key=row.name if row.subject == "key" else None)
        for row in await panel.database.read(lambda c: c.execute(others).all())
    ]
    return sorted(changes, key=lambda change: change.at, reverse=True)[:_CHANGES]


routes.page("/audit", "audit.html", list_writes)
routes.page("/audit/changes", "changes.html", list_changes)
