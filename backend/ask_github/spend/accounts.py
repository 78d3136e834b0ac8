"""Reserving and settling as a request meets them: waiting for room, refusing plainly, surviving an outage."""

import logging
import random
from datetime import timedelta
from decimal import Decimal
from functools import partial

import anyio
from sqlalchemy import Connection

from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.settings import Settings
from ask_github.spend.alerts import Alerts
from ask_github.spend.bill import Bill
from ask_github.spend.budgets import Budget, Quote, Reservation, Scope, Shortfall, reserve, settle
from ask_github.spend.caps import Caps
from ask_github.spend.prices import format_dollars
from ask_github.store.database import Database
from ask_github.store.ledger import requests, restate_costs
from ask_github.store.model_calls import WARMER, ModelCall, Settlement

logger = logging.getLogger(__name__)

LINGER_SECONDS = 60
"""How long after its deadline a call's reply is still awaited, to learn what it cost."""
_WARNING_SHARE = Decimal("0.8")
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 0.5
_VARIABLES = {Scope.DAY: "ASK_GITHUB_DAILY_BUDGET_USD", Scope.MONTH: "ASK_GITHUB_MONTHLY_BUDGET_USD"}


class OverSharedBudget(AskError):
    """A budget for a day or a month has no room for a call."""

    def __init__(self, message: str, *, is_held: bool) -> None:
        super().__init__(message, Layer.SERVER, Status.BUDGET)
        self.is_held = is_held
        """The room is there, but calls in flight hold it."""


class Accounts:
    def __init__(
        self, settings: Settings, database: Database, caps: Caps, alerts: Alerts, clock: Clock
    ) -> None:
        self._settings = settings
        self._database = database
        self._caps = caps
        self._alerts = alerts
        self._clock = clock

    async def reserve(
        self,
        quote: Quote,
        bill: Bill | None,
        model: str,
        prefix: str | None,
        deadline: float,
        *,
        final: bool = True,
    ) -> Reservation:
        """The warmer has no bill. A refusal is not `final` if a tighter quote may follow."""
        started = anyio.current_time()
        give_up = started + min(self._settings.budget_wait_seconds, (deadline - started) / 2)
        pause = _FIRST_PAUSE
        await self._caps.agree_with_team(self._database, self._clock())
        while True:
            now = self._clock()
            call = ModelCall(
                request_id=bill.request_id if bill else None,
                caller=bill.caller.name if bill else WARMER,
                model=model,
                prefix=prefix,
                started_at=now,
                expires_at=now
                + timedelta(seconds=min(deadline - anyio.current_time(), 3600) + LINGER_SECONDS),
            )
            budgets = self._caps.budgets(bill.caller if bill else None, now)
            try:
                return await self._database.write(partial(reserve, budgets=budgets, quote=quote, call=call))
            except Shortfall as shortfall:
                if not shortfall.waiting_may_help or anyio.current_time() >= give_up:
                    raise self._refusal(shortfall, alerting=final) from None
            # The calls in flight may be in another process, so only the database can tell when they end.
            await anyio.sleep(pause * random.uniform(0.5, 1))
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def settle(self, reservation: Reservation, settlement: Settlement, restating: str | None) -> None:
        """Never fails: while the database is down the worst case stays charged.

        `restating` is the id of a request that went on without waiting for this call.
        """

        def write(connection: Connection) -> dict[Budget, Decimal]:
            totals = settle(connection, reservation, settlement)
            if restating:
                restate_costs(connection, requests.c.id == restating)
            return totals

        try:
            totals = await self._database.write(write)
        except AskError as error:
            logger.warning("A model call stays charged at its worst case for now. %s", error.message)
            self._database.postpone(write)
            return
        for budget, spent in totals.items():
            if spent >= budget.cap * _WARNING_SHARE:
                message = f"{budget.title} is 80% spent, at {format_dollars(spent)}. {budget.reset_notice}"
                self._alerts.report("budget_80", message, subject=budget.title, until=budget.resets_at)

    def _refusal(self, shortfall: Shortfall, *, alerting: bool) -> AskError:
        budget = shortfall.budget
        if shortfall.waiting_may_help:
            message = f"{budget.title} is held by calls in flight: try again shortly. {budget.reset_notice}"
            return OverSharedBudget(message, is_held=True)
        message = (
            f"{budget.title} cannot cover another model call: {format_dollars(shortfall.spent)} is spent, "
            f"and this one could cost {format_dollars(shortfall.needed)}. {budget.reset_notice}"
        )
        if variable := _VARIABLES.get(budget.scope):
            message += f" {variable} sets it."
        if alerting:
            self._alerts.report(
                "budget_100", f"A budget is at 100%. {message}", subject=budget.title, until=budget.resets_at
            )
        return OverSharedBudget(message, is_held=False)
