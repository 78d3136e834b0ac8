"""How much of each budget is spent, as operators read it."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from sqlalchemy import Connection, select

from ask_github.spend.budgets import Budget, Scope, in_flight
from ask_github.store.spend import budget_counters as counters


@dataclass(frozen=True)
class Balance:
    budget: Budget
    spent: Decimal
    in_flight: Decimal

    @property
    def remaining(self) -> Decimal:
        return max(self.budget.cap - self.spent - self.in_flight, Decimal(0))


def balances(connection: Connection, day: Budget, month: Budget, now: datetime) -> list[Balance]:
    """The month's and the day's, then those of each caller and key that has spent today, dearest first."""
    charged = {month: Decimal(0), day: Decimal(0)}
    query = select(counters).where(counters.c.period.in_([day.period, month.period]))
    for row in connection.execute(query.order_by(counters.c.charged_usd.desc())):
        # The server's own caps come from the settings, which may have changed since the latest call.
        cap = {Scope.DAY: day.cap, Scope.MONTH: month.cap}.get(row.scope, row.cap_usd)
        if row.period == day.period or row.scope == Scope.MONTH:
            charged[Budget(Scope(row.scope), row.holder, cap, row.period, day.zone)] = row.charged_usd
    held = {b: min(amount, charged[b]) for b, amount in in_flight(connection, list(charged), now).items()}
    return [Balance(budget, total - held[budget], held[budget]) for budget, total in charged.items()]
