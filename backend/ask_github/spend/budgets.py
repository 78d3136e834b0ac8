"""Budgets, and the two transactions that keep them: reserve and settle.

Both touch the counters in one order, narrowest first, so that they cannot deadlock.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import Connection, Executable, bindparam, select

from ask_github.spend.prices import format_dollars
from ask_github.store.database import upsert
from ask_github.store.model_calls import CallState, ModelCall, Settlement, model_calls
from ask_github.store.spend import budget_counters as counters


class Scope(StrEnum):
    CALLER = "caller"
    KEY = "key"
    DAY = "day"
    MONTH = "month"


@dataclass(frozen=True)
class Budget:
    scope: Scope
    holder: str
    cap: Decimal
    period: date
    zone: tzinfo

    @property
    def name(self) -> str:
        return {
            Scope.CALLER: f"daily budget of {self.holder}",
            Scope.KEY: f"daily budget of the key {self.holder}",
            Scope.DAY: "daily budget for all callers",
            Scope.MONTH: "monthly budget for all callers",
        }[self.scope]

    @property
    def resets_at(self) -> datetime:
        following = self.period + timedelta(days=1)
        if self.scope is Scope.MONTH:
            following = (self.period + timedelta(days=31)).replace(day=1)
        return datetime.combine(following, time(), self.zone)

    @property
    def title(self) -> str:
        return f"The {self.name} ({format_dollars(self.cap)})"

    @property
    def reset_notice(self) -> str:
        return f"It resets at {self.resets_at:%Y-%m-%d %H:%M %Z}."

    def covers(self, caller_name: str) -> bool:
        within_key = self.scope is Scope.KEY and caller_name.startswith(f"{self.holder}/")
        return self.holder in ("", caller_name) or within_key


@dataclass(frozen=True)
class Quote:
    """A call's worst case for each `max_tokens` that it could be sent with."""

    cost: Callable[[int], Decimal]
    least_tokens: int
    most_tokens: int
    kept_back: Callable[[int], Decimal] | None = None
    """For a closing call after this one: there must be room for it, but it is not charged."""
    may_go_alone: bool = False
    """Nothing is paid for yet, so a call with no room for a closing one is better than none."""

    @property
    def alone(self) -> "Quote":
        return replace(self, kept_back=None, may_go_alone=False)

    @property
    def least_room(self) -> Decimal:
        return (self.alone if self.may_go_alone else self)._room(self.least_tokens)

    def fit(self, room: Decimal) -> int | None:
        if self._room(self.most_tokens) <= room:
            return self.most_tokens
        choices = range(self.least_tokens, self.most_tokens)
        if fitting := bisect_right(choices, room, key=self._room):
            return choices[fitting - 1]
        return self.alone.fit(room) if self.may_go_alone else None

    def _room(self, tokens: int) -> Decimal:
        return self.cost(tokens) + (self.kept_back(tokens) if self.kept_back else 0)


@dataclass(frozen=True)
class Reservation:
    call_id: int
    budgets: Sequence[Budget]
    max_tokens: int
    amount: Decimal


class Shortfall(Exception):
    """Raised inside the transaction, which it rolls back."""

    def __init__(self, budget: Budget, spent: Decimal, needed: Decimal) -> None:
        self.budget = budget
        self.spent = spent
        """Not counting calls in flight."""
        self.needed = needed

    @property
    def waiting_may_help(self) -> bool:
        return self.spent + self.needed <= self.budget.cap


def reserve(connection: Connection, budgets: Sequence[Budget], quote: Quote, call: ModelCall) -> Reservation:
    """Charge the worst case and write the call's row, with `max_tokens` lowered if it must be."""
    asked = quote.cost(quote.most_tokens)
    before = {budget: _add(connection, budget, asked, Decimal(0))[0] - asked for budget in budgets}
    max_tokens = quote.fit(min(budget.cap - charged for budget, charged in before.items()))
    if max_tokens is None:
        held, needed = in_flight(connection, budgets, call.started_at), quote.least_room
        short = [
            Shortfall(b, before[b] - held[b], needed) for b in budgets[::-1] if before[b] + needed > b.cap
        ]
        # Of those that are used up, the widest resets last.
        raise min(short, key=lambda shortfall: shortfall.waiting_may_help)
    amount = quote.cost(max_tokens)
    if amount != asked:
        for budget in budgets:
            _add(connection, budget, amount - asked, Decimal(0))
    row = vars(call) | {"state": CallState.RESERVED, "max_tokens": max_tokens, "cost_usd": amount}
    return Reservation(connection.execute(_INSERT_CALL, row).scalar_one(), budgets, max_tokens, amount)


def settle(connection: Connection, reservation: Reservation, settlement: Settlement) -> dict[Budget, Decimal]:
    """Replace the worst case with the cost, at most once. Returns each budget's settled spend."""
    row = vars(settlement) | {"call_id": reservation.call_id, "expires_at": None}
    if not connection.execute(_SETTLE_CALL, row).rowcount:
        return {}
    cost = settlement.cost_usd
    return {b: _add(connection, b, cost - reservation.amount, cost)[1] for b in reservation.budgets}


def in_flight(connection: Connection, budgets: Sequence[Budget], now: datetime) -> dict[Budget, Decimal]:
    """Sums of worst cases. A call past its deadline lost its process, and stays charged for good."""
    query = select(model_calls.c.caller, model_calls.c.cost_usd).where(model_calls.c.expires_at > now)
    calls = connection.execute(query).all()
    return {b: sum((cost for caller, cost in calls if b.covers(caller)), Decimal(0)) for b in budgets}


_INSERT_CALL = model_calls.insert().returning(model_calls.c.id)
_SETTLE_CALL = model_calls.update().where(
    model_calls.c.id == bindparam("call_id"), model_calls.c.state == CallState.RESERVED
)


def _add_to_counter(connection: Connection) -> Executable:
    insert = upsert(connection, counters)
    sums = {name: counters.c[name] + insert.excluded[name] for name in ("charged_usd", "settled_usd")}
    return insert.on_conflict_do_update(
        index_elements=list(counters.primary_key), set_={"cap_usd": insert.excluded.cap_usd, **sums}
    ).returning(counters.c.charged_usd, counters.c.settled_usd)


def _add(
    connection: Connection, budget: Budget, charged: Decimal, settled: Decimal
) -> tuple[Decimal, Decimal]:
    """Add to a counter, which stays locked until the transaction ends, and return its totals."""
    identity = {"period": budget.period, "scope": budget.scope, "holder": budget.holder}
    amounts = {"cap_usd": budget.cap, "charged_usd": charged, "settled_usd": settled}
    totals = connection.execute(_add_to_counter(connection), identity | amounts).one()
    return totals.charged_usd, totals.settled_usd
