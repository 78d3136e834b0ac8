"""The audit log: one row for every write that was sent, refused or declined."""

from enum import StrEnum

from sqlalchemy import JSON, Column, Index, Integer, String, Table, Text

from ask_github.store.schema import Moment, RowId, metadata


class Outcome(StrEnum):
    SENT = "sent"
    """Written before the call leaves. It stays if the process dies, and then means unknown."""
    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"
    REFUSED = "refused"
    DECLINED = "declined"


audit_log = Table(
    "audit_log",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("created_at", Moment, nullable=False, index=True),
    Column("caller", String, nullable=False),
    Column("github_identity", String, nullable=False),
    Column("request_id", String, nullable=False, index=True),
    Column("batch", String),
    Column("step", Integer),
    Column("repository", String),
    Column("tool", String, nullable=False),
    Column("arguments", JSON(none_as_null=True)),
    Column("approval", String),
    Column("outcome", String, nullable=False),
    Column("detail", Text),
    Column("url", Text),
    Column("github_login", String),
    Column("account", String),
    Index(None, "caller", "created_at"),
)
