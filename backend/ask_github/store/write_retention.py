"""Forgets the content of old writes. Who changed what stays in the audit log."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, null

from ask_github.core.settings import Settings
from ask_github.store.audit import audit_log
from ask_github.store.confirmations import confirmations
from ask_github.store.sources import thread_sources

_RESUMABLE = timedelta(days=1)


def prune_writes(connection: Connection, settings: Settings, now: datetime) -> None:
    connection.execute(confirmations.delete().where(confirmations.c.expires_at < now - _RESUMABLE))
    threads_end = now - timedelta(days=min(settings.thread_days, settings.retention_days))
    connection.execute(thread_sources.delete().where(thread_sources.c.created_at < threads_end))
    old = audit_log.c.created_at < now - timedelta(days=settings.retention_days)
    blank = audit_log.update().where(old, audit_log.c.arguments.is_not(None))
    connection.execute(blank.values(arguments=null(), detail=None))
