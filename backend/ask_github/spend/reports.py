"""What operators read: budgets, cache health and the price of a prompt."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from sqlalchemy import Connection, func, select

from ask_github.spend.budgets import Budget, Scope, held, in_flight
from ask_github.store.ledger import requests
from ask_github.store.model_calls import WARMER, CallState, model_calls
from ask_github.store.spend import budget_counters as counters

# Tool definitions and English or Korean prompts average about this on current models.
BYTES_PER_TOKEN = 3


@dataclass(frozen=True)
class BudgetStatus:
    budget: Budget
    """Has `name`, `scope`, `holder`, `cap` and `resets_at`."""
    spent: Decimal
    in_flight: Decimal

    @property
    def remaining(self) -> Decimal:
        return max(self.budget.cap - self.spent - self.in_flight, Decimal(0))


@dataclass(frozen=True)
class CacheHealth:
    requests: int
    """Those that the model answered."""
    misses: dict[str, int]
    """Requests that did not find the prefix cached, by reason, the most frequent first."""
    hit_rate: float | None
    expansion_ratio: float | None
    """The model's input tokens for each token of the requests."""
    pings: int
    pings_usd: Decimal
    spent_usd: Decimal


@dataclass(frozen=True)
class PromptCost:
    """An estimate from the size of the text."""

    tokens: int
    fresh_usd: Decimal
    cache_write_usd: Decimal
    cache_read_usd: Decimal


def budget_statuses(
    connection: Connection, budgets: list[Budget], now: datetime, *, with_others: bool
) -> list[BudgetStatus]:
    """`budgets`, widest first; `with_others` adds each caller and key that has spent today, dearest first."""
    day = next(budget for budget in budgets if budget.scope is Scope.DAY)
    query = select(counters).where(counters.c.period.in_({budget.period for budget in budgets}))
    rows = connection.execute(query.order_by(counters.c.charged_usd.desc())).all()
    charged = {(row.scope, row.holder, row.period): row.charged_usd for row in rows}
    listed = budgets[::-1]
    if with_others:
        personal = (row for row in rows if row.holder and row.period == day.period)
        listed += [
            Budget(Scope(row.scope), row.holder, row.cap_usd, row.period, day.zone) for row in personal
        ]
    flying = in_flight(connection, now)
    statuses = []
    for budget in listed:
        total = charged.get((budget.scope, budget.holder, budget.period), Decimal(0))
        reserved = min(held(budget, flying), total)
        statuses.append(BudgetStatus(budget, total - reserved, reserved))
    return statuses


def cache_health(connection: Connection, since: datetime, until: datetime) -> CacheHealth:
    call = model_calls.c
    finished = call.started_at.between(since, until) & (call.state != CallState.RESERVED)
    answered = (
        call.started_at.between(since, until) & (call.state == CallState.SETTLED) & (call.caller != WARMER)
    )
    askers = func.count(call.request_id.distinct())
    input_tokens = func.sum(call.fresh_tokens + call.cache_write_tokens + call.cache_read_tokens)
    count, tokens = connection.execute(select(askers, input_tokens).where(answered)).one()
    cached = connection.scalar(select(askers).where(answered & call.prefix.is_not(None)))
    missed = answered & call.cache_miss.is_not(None)
    by_reason = (
        select(call.cache_miss, askers).where(missed).group_by(call.cache_miss).order_by(askers.desc())
    )
    asked_tokens = connection.scalar(
        select(func.sum(requests.c.request_tokens)).where(
            requests.c.id.in_(select(call.request_id).where(answered))
        )
    )
    totals = select(func.count(), func.sum(call.cost_usd)).where(finished)
    pings, pings_usd = connection.execute(totals.where(call.caller == WARMER)).one()
    return CacheHealth(
        requests=count,
        misses=dict(connection.execute(by_reason).all()),
        hit_rate=1 - connection.execute(select(askers).where(missed)).scalar_one() / cached
        if cached
        else None,
        expansion_ratio=float(tokens / asked_tokens) if asked_tokens else None,
        pings=pings,
        pings_usd=pings_usd or Decimal(0),
        spent_usd=connection.execute(totals).one()[1] or Decimal(0),
    )
