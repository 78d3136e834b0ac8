"""Forgets what was said once it is old. What it cost, and who changed what, stays."""

from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, delete, exists, null, select

from ask_github.core.errors import Layer, Status
from ask_github.core.settings import Settings
from ask_github.store.audit import audit_log
from ask_github.store.confirmations import confirmations
from ask_github.store.database import Database
from ask_github.store.handles import handles
from ask_github.store.leases import claim
from ask_github.store.ledger import requests, restate_costs, tool_calls
from ask_github.store.panel import admin_sessions
from ask_github.store.sign_in import grants, oauth_clients, pending_sign_ins, people
from ask_github.store.sources import thread_sources
from ask_github.store.threads import exchanges

_BATCH = 2000
_APART = timedelta(minutes=10)
_RESUMABLE = timedelta(days=1)
_CLIENT_KEPT = timedelta(days=365)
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
    for moment, before in (
        (exchanges.c.created_at, now - settings.thread_lifetime),
        (thread_sources.c.created_at, now - settings.thread_lifetime),
        (handles.c.expires_at, now),
        (admin_sessions.c.expires_at, now),
        (pending_sign_ins.c.expires_at, now),
        (grants.c.expires_at, now),
        (oauth_clients.c.used_at, now - _CLIENT_KEPT),
        (confirmations.c.expires_at, now - _RESUMABLE),
    ):
        connection.execute(delete(moment.table).where(moment < before))
    # A GitHub token is kept only while a client or the panel can use it.
    unused = [~exists().where(table.c.person_id == people.c.id) for table in (grants, admin_sessions)]
    idle = people.update().where(*unused, people.c.signed_in_at < now - _ABANDONED_AFTER)
    connection.execute(idle.where(people.c.sealed_tokens.is_not(None)).values(sealed_tokens=None))
    old = audit_log.c.created_at < now - timedelta(days=settings.retention_days)
    blank = audit_log.update().where(old, audit_log.c.arguments.is_not(None))
    connection.execute(blank.values(arguments=null(), detail=None))
    # A killed process cannot say how its requests ended.
    long_ago = now - timedelta(seconds=settings.deadline_seconds) - _ABANDONED_AFTER
    abandoned = (requests.c.status == Status.RUNNING) & (requests.c.started_at < long_ago)
    restate_costs(connection, abandoned)
    connection.execute(requests.update().where(abandoned).values(status=Status.ERROR, layer=Layer.SERVER))


def _blank_batch(before: datetime, connection: Connection) -> int:
    old = select(requests.c.id).where(requests.c.started_at < before, requests.c.text.is_not(None))
    ids = list(connection.scalars(old.limit(_BATCH)))
    connection.execute(
        requests.update().where(requests.c.id.in_(ids)).values(text=None, answer=None, trace=None)
    )
    connection.execute(tool_calls.update().where(tool_calls.c.request_id.in_(ids)).values(arguments=null()))
    return len(ids)
