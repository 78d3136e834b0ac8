"""Stops a caller that is stuck in a loop. Nothing is ever answered from a cache, so polling stays fresh."""

import math
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from hashlib import sha256

from sqlalchemy import Connection

from ask_github.core.caller import Caller
from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.settings import Settings
from ask_github.spend.alerts import Alerts
from ask_github.store import leases
from ask_github.store.database import Database


@dataclass(frozen=True)
class _Limit:
    """`burst` requests at once, and one more each `interval` seconds."""

    name: str
    interval: float
    burst: int
    alert: str
    holder: str
    complaint: str


class _Exceeded(Exception):
    def __init__(self, limit: _Limit, wait: float) -> None:
        self.limit = limit
        self.wait = wait


class Guard:
    def __init__(self, settings: Settings, database: Database, alerts: Alerts, clock: Clock) -> None:
        self._settings = settings
        self._database = database
        self._alerts = alerts
        self._clock = clock
        self._busy_until: dict[str, float] = {}

    async def admit(self, caller: Caller) -> None:
        """The rate limit within this process, from memory, for every request."""
        now = self._clock().timestamp()
        turns = {
            limit: max(self._busy_until.get(limit.name, now), now) for limit in self._rate_limits(caller)
        }
        for limit, busy_until in turns.items():
            if (wait := busy_until - now - limit.interval * (limit.burst - 1)) > 0.001:
                raise self._refusal(limit, wait)
        self._busy_until.update({limit.name: until + limit.interval for limit, until in turns.items()})

    async def before_model(self, caller: Caller, request_text: str, *context: str | None) -> None:
        """The breaker and the rate limit across all processes, once for each request that needs the model.

        `context` is whatever else makes the same words a different request, such as the repository.
        """
        words = " ".join(request_text.casefold().split())
        digest = sha256(repr((caller.name, words, context)).encode()).hexdigest()[:32]
        interval = self._settings.repeat_interval_seconds
        breaker = _Limit(
            f"repeat {digest}",
            interval,
            self._settings.repeat_limit,
            "breaker",
            caller.name,
            f"{caller.name} keeps sending the same request, which looks like a loop; "
            f"to poll, ask at most every {interval:g} s",
        )
        try:
            await self._database.write(
                partial(_take_turns, [breaker, *self._rate_limits(caller)], self._clock())
            )
        except _Exceeded as exceeded:
            raise self._refusal(exceeded.limit, exceeded.wait) from None

    def prune(self) -> None:
        now = self._clock().timestamp()
        self._busy_until = {name: until for name, until in self._busy_until.items() if until > now}

    def _rate_limits(self, caller: Caller) -> list[_Limit]:
        rate = self._settings.requests_per_minute
        rates = [(caller.name, rate)]
        if caller.end_user:  # whoever holds the key can invent end users
            rates.append((f"The key {caller.key}", max(self._settings.shared_key_requests_per_minute, rate)))
        return [
            _Limit(
                f"rate {who}", 60 / most, most, "rate_limit", who, f"{who} is over {most} requests a minute"
            )
            for who, most in rates
        ]

    def _refusal(self, limit: _Limit, wait: float) -> AskError:
        self._alerts.report(limit.alert, f"{limit.complaint}.", subject=limit.holder)
        return AskError(
            f"{limit.complaint}. Try again in {math.ceil(wait)} s.", Layer.REQUEST, Status.RATE_LIMITED
        )


def _take_turns(limits: list[_Limit], now: datetime, connection: Connection) -> None:
    """All or none: a refusal rolls the transaction back."""
    for limit in limits:
        if wait := leases.take_turn(connection, limit.name, now, interval=limit.interval, burst=limit.burst):
            raise _Exceeded(limit, wait)
