"""Notices trouble that no single call shows: the last hour against the week before, and runs of failures."""

from collections import Counter
from datetime import timedelta
from decimal import Decimal

from sqlalchemy import func, select

from ask_github.core.clock import Clock
from ask_github.core.errors import Layer, Status
from ask_github.spend.alerts import Alerts
from ask_github.spend.budgets import Scope
from ask_github.spend.caps import Caps
from ask_github.spend.health import CacheHealth, cache_health
from ask_github.spend.prices import format_dollars
from ask_github.store.database import Database
from ask_github.store.ledger import RequestRecord
from ask_github.store.spend import budget_counters as counters

_HOUR, _WEEK = timedelta(hours=1), timedelta(days=7)
_ENOUGH_REQUESTS = 20
_HIT_RATE_FALL = 0.2
_EXPANSION_JUMP = 2
_FAILURES_IN_A_ROW = 5
# The kinds of tool failure that say nothing about the request: GitHub's side is unwell.
_OF_ONE_TOKEN = frozenset({"unauthorised", "rate_limit"})
GITHUB_OUTAGES = _OF_ONE_TOKEN | {"outage", "timeout", "configuration"}
_NOT_FAILURES = (Status.OK, Status.UNVERIFIED, Status.NEEDS_INPUT, Status.REFUSED, Status.CANCELLED)
_NAMES = {Layer.GITHUB: "GitHub's MCP server", Layer.CLAUDE: "Claude", Layer.DATABASE: "The database"}


class Watch:
    def __init__(self, database: Database, caps: Caps, alerts: Alerts, clock: Clock) -> None:
        self._database = database
        self._caps = caps
        self._alerts = alerts
        self._clock = clock
        self._failures: Counter[Layer] = Counter()
        self._has_news = False

    def observe(self, record: RequestRecord) -> None:
        self._has_news |= record.model_calls > 0
        failed = None if record.status in _NOT_FAILURES else record.layer
        errors = {call.error for call in record.tool_calls}
        own_problem = record.caller.github_token is not None and errors <= _OF_ONE_TOKEN
        if (errors or failed is Layer.GITHUB) and not own_problem:
            hung = record.status is Status.DEADLINE and failed is Layer.GITHUB
            self._note(Layer.GITHUB, ok=not (hung or errors <= GITHUB_OUTAGES))
        if record.model_calls:
            self._note(Layer.CLAUDE, ok=failed is not Layer.CLAUDE)
        self._note(Layer.DATABASE, ok=failed is not Layer.DATABASE)

    async def check(self) -> None:
        """Reads the ledger, so that every process judges the same figures."""
        if not self._has_news:
            return
        self._has_news = False
        now = self._clock()
        recent = await self._database.read(lambda c: cache_health(c, now - _HOUR, now))
        await self._check_spend(recent.spent_usd)
        if recent.requests >= _ENOUGH_REQUESTS:
            usual = await self._database.read(lambda c: cache_health(c, now - _WEEK, now - _HOUR))
            self._check_cache(recent, usual if usual.requests >= _ENOUGH_REQUESTS else None)

    def _note(self, layer: Layer, *, ok: bool) -> None:
        self._failures[layer] = 0 if ok else self._failures[layer] + 1
        if self._failures[layer] >= _FAILURES_IN_A_ROW:
            message = f"{_NAMES[layer]} has failed {self._failures[layer]} requests in a row."
            self._alerts.report("failing", message, subject=layer)

    async def _check_spend(self, last_hour: Decimal) -> None:
        today, _ = self._caps.budgets(None, self._clock())
        past_week = (counters.c.period >= today.period - _WEEK) & (counters.c.period < today.period)
        query = select(func.max(counters.c.settled_usd)).where(counters.c.scope == Scope.DAY, past_week)
        cap, dearest_day = today.cap, await self._database.read(lambda c: c.scalar(query))
        if last_hour > (max(dearest_day / 2, cap / 10) if dearest_day else cap / 4):
            yardstick = (
                f"the dearest day of the past week cost {format_dollars(dearest_day)}"
                if dearest_day
                else f"the daily budget is {format_dollars(cap)}"
            )
            message = f"Spending has jumped to {format_dollars(last_hour)} in the last hour; {yardstick}."
            self._alerts.report("spend_jump", message)

    def _check_cache(self, recent: CacheHealth, usual: CacheHealth | None) -> None:
        usual_rate = usual.hit_rate if usual else 1
        if recent.hit_rate is not None and recent.hit_rate < (usual_rate or 0) - _HIT_RATE_FALL:
            message = (
                f"Only {recent.hit_rate:.0%} of the last hour's requests found the prefix cached. "
                f"The most frequent reason: {next(iter(recent.misses))}."
            )
            self._alerts.report("hit_rate", message)
        ratio, usual_ratio = recent.expansion_ratio, usual.expansion_ratio if usual else None
        if ratio and usual_ratio and ratio > usual_ratio * _EXPANSION_JUMP:
            message = (
                f"The model read {ratio:,.0f} tokens for each token of the last hour's requests, "
                f"against {usual_ratio:,.0f} over the past week."
            )
            self._alerts.report("expansion", message)
