"""A month's bill, forecast from assumptions or from the ledger, beside attaching GitHub's server directly."""

import random
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from sqlalchemy import Connection, func, select

from ask_github.core.errors import AskError, Layer
from ask_github.core.settings import Settings
from ask_github.spend.prices import Prices, Tokens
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
class Sizes:
    """A typical request in tokens, where nothing has been measured."""

    prefix: int = 7000
    first_message: int = 1500
    """The request, the date and the definitions of the router's picks."""
    github_calls: int = 2
    """One after the other, so the model is called once more than this."""
    raw_result: int = 6000
    shown_result: int = 1000
    reply: int = 250
    """Each reply of a model, thinking included."""
    answer: int = 300
    our_definition: int = 300
    github_definitions: int = 20_000
    """The read tools of GitHub's server."""


@dataclass(frozen=True)
class Usage:
    """What an average request to the model is billed for, apart from the prefix."""

    calls: float
    fresh: float
    written: float
    reread: float
    output: float
    lost_usd: Decimal = Decimal(0)
    prefixed_share: float = 1
    """Of the calls; the one call of a golden query has no prefix."""

    @classmethod
    def assumed(cls, sizes: Sizes, thread_length: float) -> "Usage":
        """Each turn writes what is new to the five-minute cache and reads what came before."""
        first = sizes.first_message + sizes.answer * (thread_length - 1) / 2  # with the thread's recap
        step, turns = sizes.reply + sizes.shown_result, sizes.github_calls
        reread = sum(first + step * turn for turn in range(turns))
        return cls(turns + 1, 0, first + step * turns, reread, sizes.reply * (turns + 1))


@dataclass(frozen=True)
class Workload:
    users: int
    requests_per_day: float
    """For each user, on a working day."""
    thread_length: float
    template_share: float
    """Of the requests, those answered with no model call."""
    sizes: Sizes
    usage: Usage


@dataclass(frozen=True)
class Forecast:
    """For a month."""

    requests: int
    model_usd: Decimal
    """With every prefix read from the cache."""
    cache_usd: Decimal
    """What misses and pings add."""
    hit_rate: float
    callers_usd: Decimal
    direct_usd: Decimal

    @property
    def server_usd(self) -> Decimal:
        return self.model_usd + self.cache_usd


def forecast(workload: Workload, settings: Settings, prices: Prices) -> Forecast:
    sizes, usage = workload.sizes, workload.usage
    per_day = workload.users * workload.requests_per_day
    monthly = Decimal(per_day * WORKING_DAYS) * WEEKS_IN_MONTH
    to_model = 1 - workload.template_share
    average_call = Tokens(
        fresh=round(usage.fresh / usage.calls),
        write_5m=round(usage.written / usage.calls),
        read=round(sizes.prefix * usage.prefixed_share + usage.reread / usage.calls),
        output=round(usage.output / usage.calls),
    )
    per_request = prices.cost(average_call) * Decimal(usage.calls) + usage.lost_usd
    misses, pings = _misses_and_pings(workload, per_day * to_model, settings, prices)
    hit, miss = (
        prices.prefix_cost(sizes.prefix, settings.cache_ttl, cached=found) for found in (True, False)
    )
    weekly_cache = Decimal(misses) * (miss - hit) + Decimal(pings) * WarmPolicy.ping_cost(
        prices, sizes.prefix
    )
    weekly_requests = per_day * WORKING_DAYS * to_model
    through_us = _caller_cost(workload, prices, sizes.our_definition, [sizes.answer])
    direct = _caller_cost(workload, prices, sizes.github_definitions, [sizes.raw_result] * sizes.github_calls)
    return Forecast(
        requests=round(monthly),
        model_usd=monthly * Decimal(to_model) * per_request,
        cache_usd=weekly_cache * WEEKS_IN_MONTH,
        hit_rate=max(1 - misses / weekly_requests, 0) if weekly_requests else 1,
        callers_usd=monthly * through_us,
        direct_usd=monthly * direct,
    )


def _caller_cost(workload: Workload, prices: Prices, definitions: int, results: list[int]) -> Decimal:
    """One request in the caller's own conversation, where the results of its thread stay in the context."""
    reply = workload.sizes.reply
    earlier = (sum(results) + reply * (len(results) + 1)) * (workload.thread_length - 1) / 2
    context, cost = definitions + round(earlier), Decimal(0)
    for result in [0, *results]:
        cost += prices.cost(Tokens(read=context, write_5m=result + reply, output=reply))
        context += result + reply
    return cost


def _misses_and_pings(
    workload: Workload, per_day: float, settings: Settings, prices: Prices
) -> tuple[float, float]:
    """In an average week of random arrivals under the warmer's own policy."""
    policy, tokens = WarmPolicy(settings), workload.sizes.prefix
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
    latest_prefix = select(prefixes.c.tokens).order_by(prefixes.c.touched_at.desc()).limit(1)
    sizes = replace(Sizes(), prefix=connection.scalar(latest_prefix) or Sizes().prefix)
    usage = _measure_usage(connection, since, now, to_model, sizes.prefix)
    if usage is None:
        message = (
            f"The ledger holds no model calls from the last {days} days; forecast from assumptions instead."
        )
        raise AskError(message, Layer.REQUEST)
    first_day, last_day = (moment.astimezone(settings.timezone).date() for moment in (first, last))
    span = (first_day + timedelta(days=day) for day in range((last_day - first_day).days + 1))
    working_days = max(sum(day.weekday() < WORKING_DAYS for day in span), 1)
    sizes = replace(sizes, github_calls=max(round(usage.calls) - 1, 1))
    return Workload(users, count / users / working_days, count / threads, 1 - to_model / count, sizes, usage)


def _measure_usage(
    connection: Connection, since: datetime, now: datetime, asked: int, prefix: int
) -> Usage | None:
    call = model_calls.c
    recent = call.started_at.between(since, now) & (call.caller != WARMER)
    columns = (call.fresh_tokens, call.cache_write_tokens, call.cache_read_tokens, call.output_tokens)
    sums = select(func.count(), func.count(call.prefix), func.count(call.cache_miss), *map(func.sum, columns))
    calls, prefixed, misses, fresh, written, read, output = connection.execute(
        sums.where(recent & (call.state == CallState.SETTLED))
    ).one()
    if not (calls and asked):
        return None
    lost = connection.scalar(select(func.sum(call.cost_usd)).where(recent & (call.state == CallState.LOST)))
    written, read = max(written - misses * prefix, 0), max(read - (prefixed - misses) * prefix, 0)
    return Usage(
        calls=calls / asked,
        fresh=fresh / asked,
        written=written / asked,
        reread=read / asked,
        output=output / asked,
        lost_usd=Decimal(lost or 0) / asked,
        prefixed_share=prefixed / calls,
    )
