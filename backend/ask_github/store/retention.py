"""Forgets what was said once it is old. What it cost stays."""

from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, null, select

from ask_github.core.errors import Layer, Status
from ask_github.core.settings import Settings
from ask_github.store.database import Database
from ask_github.store.handles import handles
from ask_github.store.leases import claim
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.panel import admin_sessions
from ask_github.store.threads import exchanges
from ask_github.store.write_retention import prune_writes

_BATCH = 2000
_APART = timedelta(minutes=10)
_ABANDONED_AFTER = timedelta(minutes=10)


async def prune_when_due(database: Database, settings: Settings, now: datetime) -> None:
    """Any process may ask at any time, so that even one-shot commands keep to the retention."""
    if await database.write(partial(claim, name="retention", now=now, until=now + _APART)):
        await prune(database, settings, now)


async def prune(database: Database, settings: Settings, now: datetime) -> None:
    await database.write(partial(_delete_expired, settings, now))
    # In batches, so that requests never wait long for the writer.
    while await database.write(partial(_blank_batch, now - timedelta(days=settings.retention_days))):
        pass


def _delete_expired(settings: Settings, now: datetime, connection: Connection) -> None:
    connection.execute(exchanges.delete().where(exchanges.c.created_at < now - settings.thread_lifetime))
    connection.execute(handles.delete().where(handles.c.expires_at <= now))
    connection.execute(admin_sessions.delete().where(admin_sessions.c.expires_at < now))
    prune_writes(connection, settings, now)
    # A killed process cannot say how its requests ended.
    long_ago = now - timedelta(seconds=settings.deadline_seconds) - _ABANDONED_AFTER
    abandoned = requests.update().where(requests.c.status == Status.RUNNING, requests.c.started_at < long_ago)
    connection.execute(abandoned.values(status=Status.ERROR, layer=Layer.SERVER))


def _blank_batch(before: datetime, connection: Connection) -> int:
    old = select(requests.c.id).where(requests.c.started_at < before, requests.c.text.is_not(None))
    ids = list(connection.scalars(old.limit(_BATCH)))
    connection.execute(requests.update().where(requests.c.id.in_(ids)).values(text=None, answer=None))
    connection.execute(tool_calls.update().where(tool_calls.c.request_id.in_(ids)).values(arguments=null()))
    return len(ids)
