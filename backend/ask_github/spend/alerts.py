"""Alerts go to the log, the database and a Slack-compatible webhook, once per episode, not per process."""

import html
import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

import anyio
from sqlalchemy import Connection, select

from ask_github.core.clock import Clock
from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.store import leases
from ask_github.store.database import Database
from ask_github.store.spend import alerts

logger = logging.getLogger(__name__)

_QUIET = timedelta(hours=1)  # an episode ends when its condition has not been reported for this long
_RENEW_AFTER = timedelta(minutes=5)
_KEEP = timedelta(days=90)
_MOST_WAITING = 1000
_MOST_LINES = 20
_WEBHOOK_SECONDS = 5
_WEBHOOK_ATTEMPTS = 5


@dataclass(frozen=True)
class Alert:
    raised_at: datetime
    kind: str
    message: str


@dataclass(frozen=True)
class _Report:
    alert: Alert
    episode: str
    until: datetime
    seems_new: bool


class Alerts:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self._webhook = settings.alert_webhook_url
        self._database = database
        self._clock = clock
        self._episodes: dict[str, datetime] = {}
        self._reports: list[_Report] = []
        self._unsent: list[str] = []
        self._failed_attempts = 0

    def report(self, kind: str, message: str, *, subject: str = "", until: datetime | None = None) -> None:
        """Say that a condition holds, as often as it does. This does no I/O; `deliver` does."""
        now, episode = self._clock(), f"alert {kind} {subject}"
        until, known = until or now + _QUIET, self._episodes.get(episode)
        if (known and until - known < _RENEW_AFTER) or len(self._reports) >= _MOST_WAITING:
            return
        self._episodes[episode] = until
        # Names in a message come from callers: none may start a log line or steer a terminal.
        plain = "".join(character if character.isprintable() else " " for character in message)
        self._reports.append(_Report(Alert(now, kind, plain), episode, until, known is None or known <= now))

    async def deliver(self) -> None:
        while self._reports:
            report = self._reports.pop(0)
            try:
                is_new = await self._database.write(partial(_open_episode, report))
            except AskError:
                is_new = report.seems_new  # better told by each process than by none
            if is_new:
                logger.warning("Alert: %s", report.alert.message)
                if self._webhook:
                    self._unsent.append(report.alert.message)
        if self._unsent:
            await self._post()

    async def recent(self, limit: int = 50) -> list[Alert]:
        query = select(alerts.c.raised_at, alerts.c.kind, alerts.c.message).order_by(alerts.c.id.desc())
        return await self._database.read(lambda c: [Alert(*row) for row in c.execute(query.limit(limit))])

    async def prune(self) -> None:
        now = self._clock()
        self._episodes = {episode: until for episode, until in self._episodes.items() if until > now}
        await self._database.write(
            lambda c: c.execute(alerts.delete().where(alerts.c.raised_at < now - _KEEP))
        )

    async def _post(self) -> None:
        """Everything waiting goes as one message, which is tried again on the next few deliveries."""
        assert self._webhook
        messages, self._unsent = self._unsent, []
        # Slack reads <, > and & as markup even in plain text: <!channel> would call everyone.
        lines = [f"ask-github: {html.escape(message, quote=False)}" for message in messages[:_MOST_LINES]]
        if len(messages) > _MOST_LINES:
            lines.append(f"ask-github: and {len(messages) - _MOST_LINES} more, in the log.")
        text = "\n".join(lines)
        problem = await anyio.to_thread.run_sync(_send, self._webhook.get_secret_value(), text)
        self._failed_attempts = (self._failed_attempts + 1) % _WEBHOOK_ATTEMPTS if problem else 0
        if self._failed_attempts:
            self._unsent[:0] = messages
        if problem:
            logger.warning("The alert webhook failed (%s).", problem)


def _open_episode(report: _Report, connection: Connection) -> bool:
    if not leases.claim(connection, report.episode, report.alert.raised_at, report.until):
        leases.extend(connection, report.episode, report.until)
        return False
    connection.execute(alerts.insert(), vars(report.alert))
    return True


def _send(url: str, text: str) -> str | None:
    """Returns what went wrong. The address is a secret, and urllib, unlike httpx, does not log it."""
    import http.client
    import json
    import urllib.error
    import urllib.request

    body = json.dumps({"text": text, "mrkdwn": False, "unfurl_links": False}).encode()
    try:
        request = urllib.request.Request(
            url, body, {"Content-Type": "application/json", "User-Agent": "ask-github"}
        )
        urllib.request.urlopen(request, timeout=_WEBHOOK_SECONDS).close()
    except urllib.error.HTTPError as error:
        error.close()
        return f"HTTP {error.code}"
    except (OSError, ValueError, http.client.HTTPException) as error:
        return type(getattr(error, "reason", error)).__name__
    return None
