"""A month's bill, forecast from assumptions or from the ledger, beside attaching GitHub's server directly."""

import random
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from sqlalchemy import ColumnElement, Connection, func, select

from ask_github.core.errors import AskError, Layer
from ask_github.core.model_choice import ModelRole
from ask_github.core.settings import Settings
from ask_github.spend.forecast_sizes import Usage, benchmark_sizes
from ask_github.spend.prices import Prices, load_prices
from ask_github.spend.warm_policy import WarmPolicy
from ask_github.store.ledger import requests
from ask_github.store.model_calls import WARMER, CallState, model_calls
from ask_github.store.spend import prefixes

WEEKS_IN_MONTH = Decimal("365.25") / 7 / 12
WORKING_DAYS = 5
WORKING_HOURS = (9, 10, 11, 13, 14, 15, 16, 17)
FOLLOW_UP_SECONDS = 120

_WEEKS = 8
_A_MONDAY = date(2027, 1, 4)
_ALWAYS_WARM = 1500  # requests a day; more would not change what the prefix costs


@dataclass(frozen=True)
class Workload:
    users: int
    requests_per_day: float
    """For each user, on a working day."""
    thread_length: float
    template_share: float
    """Of the requests, those answered with no model call."""
    usages: dict[ModelRole, Usage]


@dataclass(frozen=True)
class Forecast:
    """For a month."""

    requests: int
    by_model_usd: dict[ModelRole, Decimal]
    """With every prefix read from the cache."""
    cache_usd: Decimal
    """What misses and pings add."""
    hit_rate: float
    callers_usd: Decimal
    direct_usd: Decimal

    @property
    def server_usd(self) -> Decimal:
        return sum(self.by_model_usd.values(), Decimal(0)) + self.cache_usd


def model_name(settings: Settings, role: ModelRole) -> str:
    return (role is ModelRole.SMALL and settings.small_model_name) or settings.model


def forecast(workload: Workload, settings: Settings) -> Forecast:
    per_day = workload.users * workload.requests_per_day
    monthly = Decimal(per_day * WORKING_DAYS) * WEEKS_IN_MONTH
    to_model = 1 - workload.template_share
    by_model: dict[ModelRole, Decimal] = {}
    weekly_cache, weekly_misses, weekly_requests = Decimal(0), 0.0, 0.0
    for role, usage in workload.usages.items():
        prices, tokens = load_prices(settings, model_name(settings, role)), usage.prefix
        by_model[role] = monthly * Decimal(to_model) * usage.cost(prices)
        its_own = per_day * to_model * usage.share
        misses, pings = _misses_and_pings(workload, its_own, tokens, settings, prices)
        hit, miss = (prices.prefix_cost(tokens, settings.cache_ttl, cached=found) for found in (True, False))
        weekly_cache += Decimal(misses) * (miss - hit) + Decimal(pings) * WarmPolicy.ping_cost(prices, tokens)
        weekly_misses += misses
        weekly_requests += its_own * WORKING_DAYS
    sizes, prices = benchmark_sizes(), load_prices(settings)
    return Forecast(
        requests=round(monthly),
        by_model_usd=by_model,
        cache_usd=weekly_cache * WEEKS_IN_MONTH,
        hit_rate=max(1 - weekly_misses / weekly_requests, 0) if weekly_requests else 1,
        callers_usd=monthly * sizes.caller.cost(prices, workload.thread_length),
        direct_usd=monthly * sizes.attached.cost(prices, workload.thread_length),
    )


def _misses_and_pings(
    workload: Workload, per_day: float, tokens: int, settings: Settings, prices: Prices
) -> tuple[float, float]:
    """In an average week of random arrivals under the warmer's own policy."""
    policy = WarmPolicy(settings)
    ping_cost = policy.ping_cost(prices, tokens)
    misses = pings = 0
    touched_at: datetime | None = None
    for arrival in _arrivals(workload, min(per_day, _ALWAYS_WARM), settings):
        spent = Decimal(0)
        while touched_at and policy.due(touched_at) < arrival:
            if policy.reason_to_rest(prices, tokens, touched_at, spent):
                break
            touched_at, spent, pings = policy.due(touched_at), spent + ping_cost, pings + 1
        misses += touched_at is None or arrival - touched_at >= policy.lifetime
        touched_at = arrival
    return misses / _WEEKS, pings / _WEEKS


def _arrivals(workload: Workload, per_day: float, settings: Settings) -> list[datetime]:
    chance = random.Random(0)

    def whole(average: float) -> int:
        return int(average + chance.random())

    arrivals = []
    for day in range(7 * _WEEKS):
        if day % 7 >= WORKING_DAYS:
            continue
        midnight = datetime.combine(_A_MONDAY + timedelta(days=day), time(), settings.timezone)
        for _ in range(whole(per_day / workload.thread_length)):
            moment = midnight + timedelta(hours=chance.choice(WORKING_HOURS) + chance.random())
            for _ in range(whole(workload.thread_length)):
                arrivals.append(moment)
                moment += timedelta(seconds=chance.expovariate(1 / FOLLOW_UP_SECONDS))
    return sorted(arrivals)


def measure(connection: Connection, settings: Settings, now: datetime, days: int) -> Workload:
    """The workload of the ledger's last `days`, as if every working day were like their average."""
    since = now - timedelta(days=days)
    recent = requests.c.started_at.between(since, now)
    totals = select(
        func.count(),
        func.count(requests.c.caller.distinct()),
        func.count(func.coalesce(requests.c.thread, requests.c.id).distinct()),
        func.count().filter(requests.c.model_calls > 0),
        func.min(requests.c.started_at),
        func.max(requests.c.started_at),
    )
    count, users, threads, to_model, first, last = connection.execute(totals.where(recent)).one()
    call = model_calls.c
    made = call.started_at.between(since, now) & (call.caller != WARMER)
    is_small = call.model == (settings.small_model_name or "")
    usages = {
        role: usage
        for role, its_own in ((ModelRole.SMALL, is_small), (ModelRole.MAIN, ~is_small))
        if (usage := _measure_usage(connection, made & its_own, to_model))
    }
    if not usages:
        message = (
            f"The ledger holds no model calls from the last {days} days; forecast from assumptions instead."
        )
        raise AskError(message, Layer.REQUEST)
    first_day, last_day = (moment.astimezone(settings.timezone).date() for moment in (first, last))
    span = (first_day + timedelta(days=day) for day in range((last_day - first_day).days + 1))
    working_days = max(sum(day.weekday() < WORKING_DAYS for day in span), 1)
    return Workload(users, count / users / working_days, count / threads, 1 - to_model / count, usages)


def _measure_usage(connection: Connection, chosen: ColumnElement[bool], asked: int) -> Usage | None:
    call = model_calls.c
    columns = (call.fresh_tokens, call.cache_write_tokens, call.cache_read_tokens, call.output_tokens)
    counts = (func.count(call.request_id.distinct()), func.count(call.prefix), func.count(call.cache_miss))
    fresh_tokens, written_tokens, read_tokens, output_tokens = map(func.sum, columns)
    sums = select(func.count(), *counts, fresh_tokens, written_tokens, read_tokens, output_tokens)
    calls, served, prefixed, misses, fresh, written, read, output = connection.execute(
        sums.where(chosen & (call.state == CallState.SETTLED))
    ).one()
    if not (calls and asked):
        return None
    lost = connection.scalar(select(func.sum(call.cost_usd)).where(chosen & (call.state == CallState.LOST)))
    used = select(prefixes.c.tokens).where(prefixes.c.digest.in_(select(call.prefix).where(chosen)))
    # Of a prefix that is no longer kept, the tokens count among those that are written and read again.
    prefix = connection.scalar(used.order_by(prefixes.c.touched_at.desc()).limit(1)) or 0
    written, read = max(written - misses * prefix, 0), max(read - (prefixed - misses) * prefix, 0)
    return Usage(
        prefix=prefix,
        calls=calls / asked,
        fresh=fresh / asked,
        written=written / asked,
        reread=read / asked,
        output=output / asked,
        lost_usd=Decimal(lost or 0) / asked,
        prefixed_share=prefixed / calls,
        share=served / asked,
    )
