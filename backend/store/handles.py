"""Whole results, compressed, for the later requests of their thread."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Column, Connection, Index, Integer, LargeBinary, String, Table, func, select, tuple_

from backend.store.database import upsert
from backend.store.schema import Moment, metadata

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
    if not contents:
        return
    insert = upsert(connection, handles)
    replaced = {name: insert.excluded[name] for name in ("expires_at", "size", "content")}
    shared = {"scope": scope, "thread": thread, "expires_at": expires_at}
    connection.execute(
        insert.on_conflict_do_update(index_elements=list(handles.primary_key), set_=replaced),
        [
            {**shared, "number": n, "size": len(content), "content": content}
            for n, content in contents.items()
        ],
    )


def trim(connection: Connection, scope: str, most_bytes: int, now: datetime) -> None:
    """Delete everybody's expired results, then this caller's oldest until the rest fit."""
    key = tuple_(*handles.primary_key)
    # Replicas trim at the same time; waiting for each other's rows could deadlock them.
    expired = (
        select(*handles.primary_key).where(handles.c.expires_at <= now).with_for_update(skip_locked=True)
    )
    connection.execute(handles.delete().where(key.in_(expired)))
    if (connection.scalar(select(func.sum(handles.c.size)).filter_by(scope=scope)) or 0) <= most_bytes:
        return
    newest_first = (handles.c.expires_at.desc(), handles.c.number.desc(), handles.c.thread)
    running = func.sum(handles.c.size).over(order_by=newest_first).label("running")
    own = select(*handles.primary_key, running).filter_by(scope=scope).subquery()
    excess = select(own.c.scope, own.c.thread, own.c.number).where(own.c.running > most_bytes)
    connection.execute(handles.delete().where(key.in_(excess)))
