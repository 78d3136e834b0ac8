"""Everything about money, wired together."""

from datetime import datetime
from functools import partial

import anyio

from ask_github.claude.cache import PrefixCache
from ask_github.claude.client import Claude
from ask_github.claude.meter import Meter
from ask_github.claude.warmer import Warmer
from ask_github.core.background import every
from ask_github.core.caller import Caller
from ask_github.core.clock import Clock, utc_now
from ask_github.core.settings import Settings
from ask_github.spend import reports
from ask_github.spend.accounts import Accounts
from ask_github.spend.alerts import Alerts
from ask_github.spend.budgets import Caps
from ask_github.spend.guard import Guard
from ask_github.spend.metrics import Metrics
from ask_github.spend.prices import Tokens
from ask_github.spend.watch import Watch
from ask_github.store import leases
from ask_github.store.database import Database
from ask_github.store.ledger import RequestRecord


class Spend:
    def __init__(
        self, settings: Settings, database: Database, *, serving: bool, clock: Clock = utc_now
    ) -> None:
        self._settings = settings
        self._database = database
        self._serving = serving
        self._clock = clock
        self._caps = Caps(settings, serving=serving)
        self.claude = Claude(settings)
        self.metrics = Metrics()
        self.alerts = Alerts(settings, database, clock)
        self.guard = Guard(settings, database, self.alerts, clock)
        self.watch = Watch(settings, database, self._caps, self.alerts, clock)
        self._cache = PrefixCache(settings, database, self.alerts, clock)
        self._accounts = Accounts(settings, database, self._caps, self.alerts, clock)
        self.meter = Meter(settings, self.claude, self._accounts, self._cache, self.metrics, clock)
        self.warmer = Warmer(
            settings, database, self.claude, self.meter, self._cache, serving=serving, clock=clock
        )

    def observe(self, record: RequestRecord) -> None:
        """Call when a request has ended, however it ended."""
        self.metrics.observe(record)
        self.watch.observe(record)
        if not record.model_calls:
            self.warmer.note_activity()

    async def run(self) -> None:
        """The background work, until cancelled."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(every, 2, self.alerts.deliver)
            tasks.start_soon(every, 5, self.warmer.tick)
            tasks.start_soon(every, 5, self._accounts.catch_up)
            tasks.start_soon(every, 60, self.watch.check)
            tasks.start_soon(every, 600, self._prune)
            if self._serving:
                tasks.start_soon(every, 15, self.refresh_gauges)

    async def aclose(self) -> None:
        """Call before the database closes, so that a short-lived process still settles and alerts."""
        with anyio.move_on_after(10, shield=True):
            await self._accounts.catch_up()
            await self.alerts.deliver()
            await self.claude.aclose()

    async def budgets(self, caller: Caller | None = None) -> list[reports.BudgetStatus]:
        """The month's and the day's, then the caller's, or else those of everyone who has spent today."""
        now = self._clock()
        budgets = self._caps.budgets(caller, now)
        return await self._database.read(
            partial(reports.budget_statuses, budgets=budgets, now=now, with_others=caller is None)
        )

    async def cache_health(self, since: datetime, until: datetime | None = None) -> reports.CacheHealth:
        return await self._database.read(
            partial(reports.cache_health, since=since, until=until or self._clock())
        )

    async def estimate(self, text: str) -> reports.PromptCost:
        """What `text` adds to one call's input."""
        prices, ttl = await self.claude.prices(), self._settings.cache_ttl
        tokens = len(text.encode()) // reports.BYTES_PER_TOKEN
        return reports.PromptCost(
            tokens,
            fresh_usd=prices.cost(Tokens(fresh=tokens)),
            cache_write_usd=prices.prefix_cost(tokens, ttl, cached=False),
            cache_read_usd=prices.prefix_cost(tokens, ttl, cached=True),
        )

    async def refresh_gauges(self) -> None:
        for status in await self.budgets():
            if not status.budget.holder:
                self.metrics.budget_cap.labels(status.budget.scope).set(float(status.budget.cap))
                self.metrics.budget_spent.labels(status.budget.scope).set(float(status.spent))

    async def _prune(self) -> None:
        self.guard.prune()
        await self.alerts.prune()
        await self._cache.prune()
        await self._database.write(partial(leases.prune, before=self._clock()))
