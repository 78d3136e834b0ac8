"""Batches of writes, from being shown until they have run. A change of state is one conditional update."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Index, String, Table, select

from ask_github.store.database import upsert
from ask_github.store.schema import AnyText, Moment, metadata


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    STOPPED = "stopped"
    """Some steps are left, and may be confirmed again."""
    CLOSED = "closed"


confirmations = Table(
    "confirmations",
    metadata,
    Column("id", String, primary_key=True),
    Column("scope", String, nullable=False),
    Column("thread", String, nullable=False),
    Column("token_hash", String, nullable=False, unique=True),
    Column("approval", String, nullable=False),
    Column("state", String, nullable=False),
    Column("asked_at", Moment, nullable=False, index=True),
    Column("expires_at", Moment, nullable=False),
    Column("repeat_key", String, unique=True),
    Column("steps", AnyText, nullable=False),
    Index(None, "thread", "asked_at"),
)
_c = confirmations.c


@dataclass(frozen=True)
class Confirmation:
    id: str
    scope: str
    thread: str
    token_hash: str
    """Changes each time the batch is offered, which also shuts out a replica that was thought dead."""
    approval: str
    """The one way in which it can be approved."""
    state: str
    asked_at: datetime
    """When the last request that dealt with it began."""
    expires_at: datetime
    """The end of the wait for approval, or of the time that the run may take."""
    repeat_key: str | None
    """Held by a request that wrote without asking, so that the same request sent again does not."""
    steps: str


def add(connection: Connection, confirmation: Confirmation, repeats_since: datetime) -> bool:
    """False if a recent batch holds its repeat key."""
    if confirmation.repeat_key:
        old = (_c.repeat_key == confirmation.repeat_key) & (_c.asked_at < repeats_since)
        connection.execute(confirmations.update().where(old).values(repeat_key=None))
    insert = upsert(connection, confirmations).values(vars(confirmation)).on_conflict_do_nothing()
    return connection.execute(insert.returning(_c.id)).first() is not None


def by_token(connection: Connection, scope: str, token_hash: str) -> Confirmation | None:
    return _latest(connection, (_c.scope == scope) & (_c.token_hash == token_hash))


def last_in_thread(connection: Connection, scope: str, thread: str, since: datetime) -> Confirmation | None:
    return _latest(connection, (_c.scope == scope) & (_c.thread == thread) & (_c.asked_at >= since))


def change(connection: Connection, seen: Confirmation, **values: Any) -> bool:
    """False if another request has moved it on since it was `seen`."""
    unchanged = (_c.id == seen.id) & (_c.token_hash == seen.token_hash) & (_c.state == seen.state)
    return connection.execute(confirmations.update().where(unchanged).values(values)).rowcount == 1


def lock(connection: Connection, seen: Confirmation) -> Confirmation | None:
    """Its present row, held until the transaction ends, or None if it has moved on."""
    return _latest(connection, _c.id == seen.id) if change(connection, seen, state=seen.state) else None


def _latest(connection: Connection, condition: ColumnElement[bool]) -> Confirmation | None:
    query = select(confirmations).where(condition).order_by(_c.asked_at.desc(), _c.expires_at.desc()).limit(1)
    row = connection.execute(query).first()
    return None if row is None else Confirmation(*row)
