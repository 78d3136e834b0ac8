"""One process's prices, budgets, limits and alerts, wired together."""

from contextlib import suppress
from datetime import datetime

import anyio

from ask_github.core.background import every
from ask_github.core.clock import Clock, utc_now
from ask_github.core.errors import AskError
from ask_github.core.model_choice import ModelRole
from ask_github.core.settings import Settings
from ask_github.spend.accounts import Accounts
from ask_github.spend.alerts import Alerts
from ask_github.spend.balances import Balance, balances
from ask_github.spend.caps import Caps
from ask_github.spend.guard import Guard
from ask_github.spend.metrics import Metrics
from ask_github.spend.prices import Prices, load_prices
from ask_github.spend.watch import Watch
from ask_github.store import leases
from ask_github.store.database import Database
from ask_github.store.ledger import RequestRecord


class Spend:
    def __init__(
        self, settings: Settings, database: Database, *, serving: bool, clock: Clock = utc_now
    ) -> None:
        self.settings = settings
        self.database = database
        self.serving = serving
        self.clock = clock
        self.caps = Caps(settings, serving=serving)
        self.metrics = Metrics()
        self.alerts = Alerts(settings, database, clock)
        self.guard = Guard(settings, database, self.alerts, clock)
        self.watch = Watch(database, self.caps, self.alerts, clock)
        self.accounts = Accounts(settings, database, self.caps, self.alerts, clock)
        self.last_request_without: dict[ModelRole, datetime] = {}
        """When a request last ended without calling each model."""
        self._prices: dict[str, Prices] = {}

    async def prices(self, model: str | None = None) -> Prices:
        """The main model's, unless another is named. Raises AskError if it has no price."""
        model = model or self.settings.model
        if model not in self._prices:
            self._prices[model] = await anyio.to_thread.run_sync(load_prices, self.settings, model)
        return self._prices[model]

    async def budgets(self) -> list[Balance]:
        now = self.clock()
        await self.caps.agree_with_team(self.database, now)
        day, month = self.caps.budgets(None, now)
        return await self.database.read(lambda connection: balances(connection, day, month, now))

    def observe(self, record: RequestRecord) -> None:
        """Call when a request has ended, however it ended."""
        self.metrics.observe(record)
        self.watch.observe(record)
        for role in ModelRole:
            if not record.model_calls or record.model_role not in (role, None):
                self.last_request_without[role] = self.clock()

    async def run(self) -> None:
        """The background work, until cancelled."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(every, 2, self.alerts.deliver)
            tasks.start_soon(every, 5, self.database.catch_up)
            tasks.start_soon(every, 60, self.watch.check)
            tasks.start_soon(every, 600, self._prune)
            if self.serving:
                tasks.start_soon(every, 15, self.refresh_gauges)

    async def aclose(self) -> None:
        """Call before the database closes, so that a short-lived process still settles and alerts."""
        with anyio.move_on_after(10, shield=True):
            with suppress(AskError):
                await self.database.catch_up()
            await self.alerts.deliver()

    async def refresh_gauges(self) -> None:
        for balance in (await self.budgets())[:2]:
            self.metrics.budget_cap.labels(balance.budget.scope).set(float(balance.budget.cap))
            self.metrics.budget_spent.labels(balance.budget.scope).set(float(balance.spent))

    async def _prune(self) -> None:
        await self.alerts.prune()
        await self.database.write(lambda connection: leases.prune(connection, self.clock()))
