"""Operators' changes to the shipped prompts. Rows are only ever added, so they are the history too."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Column, Connection, Integer, String, Table, Text, func, select

from ask_github.store.schema import Moment, metadata

prompt_edits = Table(
    "prompt_edits",
    metadata,
    # Two editors who start from the same revision collide on this key, on any replica.
    Column("path", String, primary_key=True),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("action", String, nullable=False),
    Column("text", Text),
    Column("author", String, nullable=False),
    Column("created_at", Moment, nullable=False),
)


class Action(StrEnum):
    SAVE = "save"
    REMOVE = "remove"
    RESET = "reset"  # back to the shipped text, and to its future upgrades


@dataclass(frozen=True)
class Edit:
    path: str
    revision: int
    action: str
    text: str | None
    author: str
    created_at: datetime


_EDITS = select(*(prompt_edits.c[column.name] for column in fields(Edit)))


def count_edits(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(prompt_edits)).scalar_one()


def latest_edits(connection: Connection) -> dict[str, Edit]:
    later = prompt_edits.alias()
    newest = select(func.max(later.c.revision)).where(later.c.path == prompt_edits.c.path).scalar_subquery()
    return {
        row.path: Edit(*row) for row in connection.execute(_EDITS.where(prompt_edits.c.revision == newest))
    }


def edits_of(connection: Connection, path: str) -> list[Edit]:
    """Newest first."""
    query = _EDITS.where(prompt_edits.c.path == path).order_by(prompt_edits.c.revision.desc())
    return [Edit(*row) for row in connection.execute(query)]


def add_edits(connection: Connection, edits: list[Edit]) -> None:
    connection.execute(prompt_edits.insert(), [asdict(edit) for edit in edits])
