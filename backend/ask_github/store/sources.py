"""The repositories that a thread has read, which decides whether it may still write without asking."""

from datetime import datetime

from sqlalchemy import JSON, Column, Connection, String, Table, select

from ask_github.store.schema import Moment, RowId, metadata
from ask_github.store.threads import Thread, exchanges

ANYWHERE = "*"

thread_sources = Table(
    "thread_sources",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("scope", String, nullable=False),
    Column("thread", String, nullable=False, index=True),
    Column("created_at", Moment, nullable=False, index=True),
    Column("repositories", JSON, nullable=False),
)


def read_by(connection: Connection, thread: Thread) -> set[str]:
    """An exchange with no row here was made in another write mode, and may have read anything."""
    if not thread.exchanges:
        return set()
    had = select(exchanges.c.id).where(exchanges.c.thread == thread.id, exchanges.c.scope == thread.scope)
    count = len(connection.execute(had).all())
    mine = (thread_sources.c.thread == thread.id) & (thread_sources.c.scope == thread.scope)
    rows = connection.scalars(select(thread_sources.c.repositories).where(mine)).all()
    return {name for names in rows for name in names} | ({ANYWHERE} if len(rows) < count else set())


def add(connection: Connection, thread: Thread, now: datetime, repositories: set[str]) -> None:
    """Each row repeats those before it, because an answer can outlive the exchange that it drew on."""
    everything = sorted(repositories | read_by(connection, thread))
    row = {"scope": thread.scope, "thread": thread.id, "created_at": now, "repositories": everything}
    connection.execute(thread_sources.insert(), row)
