"""Who changed what outside the library, whose edits are their own history."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import JSON, Column, Connection, String, Table

from ask_github.store.schema import Moment, RowId, metadata

COMMAND_LINE = "the command line"

admin_changes = Table(
    "admin_changes",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("created_at", Moment, nullable=False),
    Column("author", String),  # none for what an earlier release did
    Column("action", String, nullable=False),
    Column("subject", String, nullable=False),
    Column("name", String),
    Column("fields", JSON),  # each changed field's old and new value
)


def note_change(
    connection: Connection,
    at: datetime,
    author: str,
    action: str,
    subject: str,
    name: str | None = None,
    fields: Mapping[str, tuple[Any, Any]] | None = None,
) -> None:
    """Call it in the change's own transaction."""
    written = {field: [_plain(value) for value in pair] for field, pair in (fields or {}).items()}
    row = {"created_at": at, "author": author, "action": action, "subject": subject, "name": name}
    connection.execute(admin_changes.insert(), row | {"fields": to_jsonable_python(written)})


def _plain(value: object) -> object:
    return f"{value.normalize():f}" if isinstance(value, Decimal) else value
