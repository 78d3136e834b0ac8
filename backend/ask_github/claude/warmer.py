"""Keeps each live prefix cached by reading it just before it would expire, while that is worth it."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, select

from ask_github.claude.cache import TOO_SHORT, PrefixCache
from ask_github.claude.failures import ModelCallFailed
from ask_github.claude.meter import Meter
from ask_github.claude.prompt import Prompt
from ask_github.core.errors import AskError
from ask_github.spend.service import Spend
from ask_github.spend.warm_policy import WarmPolicy
from ask_github.store import leases
from ask_github.store.model_calls import model_calls
from ask_github.store.spend import prefixes

logger = logging.getLogger(__name__)

_IDLE_AFTER = timedelta(minutes=10)
_LEASE = timedelta(seconds=25)  # outlasts a ping, and spaces out the attempts after a failed one


@dataclass(frozen=True)
class PrefixStatus:
    digest: str
    tokens: int
    touched_at: datetime
    expires_at: datetime
    next_ping_at: datetime | None
    resting_because: str | None


class Warmer:
    def __init__(self, spend: Spend, meter: Meter, cache: PrefixCache) -> None:
        self._spend = spend
        self._database = spend.database
        self._clock = spend.clock
        self._meter = meter
        self._cache = cache
        self._policy = WarmPolicy(spend.settings)
        self._max_tokens = 0

    async def status(self) -> list[PrefixStatus]:
        """The prefixes cached under this process's model settings, latest first."""
        columns = [column for column in prefixes.c if column.name not in ("tools", "system")]
        query = select(*columns).where(prefixes.c.variant == self._cache.variant)
        rows = await self._database.read(
            lambda c: c.execute(query.order_by(prefixes.c.touched_at.desc())).all()
        )
        statuses = []
        for row in rows:
            expires_at = row.touched_at + self._policy.lifetime
            if not row.cacheable:
                reason: str | None = TOO_SHORT
            elif expires_at <= self._clock():
                reason = "it has expired, and the next request will write it"
            elif not self._in_use_since(row.touched_at):
                reason = "the session is idle"
            else:
                prices = await self._spend.prices(self._cache.model.name)
                reason = self._policy.reason_to_rest(prices, row.tokens, row.touched_at, row.pings_usd)
            due = None if reason else self._policy.due(row.touched_at)
            statuses.append(PrefixStatus(row.digest, row.tokens, row.touched_at, expires_at, due, reason))
        return statuses

    async def tick(self) -> None:
        """Send the pings that are due."""
        if not self._spend.settings.warmer or not self._in_use_since(self._clock() - _IDLE_AFTER):
            return
        for status in await self.status():
            if status.next_ping_at is None or status.next_ping_at > self._clock():
                continue
            if prompt := await self._database.write(partial(self._claim, status)):
                try:
                    await self._ping(prompt, status.tokens)
                except AskError as error:
                    logger.warning("The cache warmer's ping failed. %s", error.message)

    def _in_use_since(self, moment: datetime) -> bool:
        """A stdio session is in use if it has lately answered a request that did not touch the cache."""
        latest = self._spend.last_request_without.get(self._cache.model.role)
        return self._spend.serving or (
            latest is not None and latest > max(moment, self._clock() - _IDLE_AFTER)
        )

    def _claim(self, status: PrefixStatus, connection: Connection) -> Prompt | None:
        """The ping, unless another process is sending it or a request has used the prefix since."""
        now = self._clock()
        in_use = (model_calls.c.expires_at > now) & (model_calls.c.prefix == status.digest)
        if connection.execute(select(model_calls.c.id).where(in_use).limit(1)).first():
            return None
        if not leases.claim(connection, f"ping {status.digest}", now, now + _LEASE):
            return None
        untouched = (prefixes.c.digest == status.digest) & (prefixes.c.touched_at == status.touched_at)
        row = connection.execute(select(prefixes.c.tools, prefixes.c.system).where(untouched)).first()
        return Prompt(row.tools, row.system, [{"role": "user", "content": "ping"}]) if row else None

    async def _ping(self, prompt: Prompt, tokens: int) -> None:
        try:
            await self._meter.ping(prompt, prefix_tokens=tokens, max_tokens=self._max_tokens)
        except ModelCallFailed as failure:
            if failure.kind != "rejected" or self._max_tokens:
                raise
            await self._meter.ping(prompt, prefix_tokens=tokens, max_tokens=1)
            self._max_tokens = 1  # this provider refuses a call for no output
