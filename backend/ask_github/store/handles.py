"""Whole results, compressed, for the later requests of their thread."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache

from sqlalchemy import (
    Column,
    Connection,
    Executable,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    bindparam,
    func,
    select,
    tuple_,
)

from ask_github.store.database import upsert_in
from ask_github.store.schema import Moment, metadata

handles = Table(
    "handles",
    metadata,
    Column("scope", String, primary_key=True),
    Column("thread", String, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("expires_at", Moment, nullable=False, index=True),
    Column("size", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Index(None, "scope", "size"),
)

_KEY = tuple_(*handles.primary_key)
_EXPIRED = select(*handles.primary_key).where(handles.c.expires_at <= bindparam("now"))
# Replicas trim at the same time; waiting for each other's rows could deadlock them.
_DELETE_EXPIRED = handles.delete().where(_KEY.in_(_EXPIRED.with_for_update(skip_locked=True)))
_BYTES_HELD = select(func.sum(handles.c.size)).where(handles.c.scope == bindparam("scope"))


def load(connection: Connection, scope: str, thread: str, number: int, now: datetime) -> bytes | None:
    found = select(handles.c.content).filter_by(scope=scope, thread=thread, number=number)
    content: bytes | None = connection.scalar(found.where(handles.c.expires_at > now))
    return content


def numbers(connection: Connection, scope: str, thread: str, now: datetime) -> list[int]:
    found = select(handles.c.number).filter_by(scope=scope, thread=thread).where(handles.c.expires_at > now)
    return list(connection.scalars(found.order_by(handles.c.number)))


def save(
    connection: Connection, scope: str, thread: str, contents: Mapping[int, bytes], expires_at: datetime
) -> None:
    shared = {"scope": scope, "thread": thread, "expires_at": expires_at}
    if rows := [{**shared, "number": n, "size": len(one), "content": one} for n, one in contents.items()]:
        connection.execute(_insert_or_replace(connection.dialect.name), rows)


@cache
def _insert_or_replace(dialect: str) -> Executable:
    insert = upsert_in(dialect, handles)
    new = {name: insert.excluded[name] for name in ("expires_at", "size", "content")}
    return insert.on_conflict_do_update(index_elements=handles.primary_key, set_=new)


def trim(connection: Connection, scope: str, most_bytes: int, now: datetime) -> None:
    """Delete everybody's expired results, then this caller's oldest until the rest fit."""
    connection.execute(_DELETE_EXPIRED, {"now": now})
    if (connection.scalar(_BYTES_HELD, {"scope": scope}) or 0) <= most_bytes:
        return
    newest_first = (handles.c.expires_at.desc(), handles.c.number.desc(), handles.c.thread)
    running = func.sum(handles.c.size).over(order_by=newest_first).label("running")
    own = select(*handles.primary_key, running).filter_by(scope=scope).subquery()
    # A little more than needed, or every request of a caller at the limit would sort all its results.
    excess = select(own.c.scope, own.c.thread, own.c.number).where(own.c.running > most_bytes * 0.95)
    connection.execute(handles.delete().where(_KEY.in_(excess)))
