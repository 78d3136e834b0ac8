"""What the calls of a task cost, by the stand-in's prices and cache rules."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path

import orjson

from ask_github.spend.prices import Prices, load_prices
from ask_github.spend.warm_policy import WarmPolicy
from benchmarks.cost.product import settings_in
from benchmarks.cost.runs import Json, RunCall
from benchmarks.cost.task_sets import TaskSet, set_of
from benchmarks.cost.tasks import NOW
from tests.support.stand_in import Billing
from tests.support.stand_in.billing import Charge
from tests.support.stand_in.models import find_model

Count = Callable[[str], int]

TASKS_A_DAY = 720
"""About ten for each of 70 developers, shared equally among the tasks of a set."""
_OPENS, _WORKING_DAY = NOW.replace(hour=9), timedelta(hours=9)
_BETWEEN_CALLS, _BETWEEN_MESSAGES = timedelta(seconds=5), timedelta(seconds=90)


def bill(calls: Mapping[str, Sequence[RunCall]], count: Count, thinking: int) -> dict[str, Decimal]:
    """By task: its calls with every prefix warm, and its share of what keeping those warm costs."""
    costs: dict[str, Decimal] = {}
    users: dict[tuple[str, bytes, int], list[str]] = defaultdict(list)
    for task, its_calls in calls.items():
        charged = warm_charges(its_calls, count, thinking)
        costs[task] = sum((charge.cost_usd for _, charge in charged), Decimal(0))
        for prefix in {
            (c.body["model"], _prefix(c), size) for c, (size, _) in zip(its_calls, charged, strict=True)
        }:
            users[prefix].append(task)
    for (model, _, tokens), its_tasks in users.items():
        arrivals = sorted(moment for task in its_tasks for moment in _arrivals(set_of(task))[task])
        share = upkeep(model, tokens, arrivals) / len(arrivals)
        for task in its_tasks:
            costs[task] += share
    return costs


def upkeep(model: str, tokens: int, arrivals: Sequence[datetime]) -> Decimal:
    """A day's cache writes and pings for one prefix. Every contender gets ask-github's warmer."""
    if not tokens:
        return Decimal(0)
    policy, prices = _warming(model)
    miss = prices.prefix_cost(tokens, "1h", cached=False) - prices.prefix_cost(tokens, "1h", cached=True)
    total = miss
    for touched, following in zip(arrivals, [*arrivals[1:], None], strict=True):
        pings = Decimal(0)
        while following is None or policy.due(touched) < following:
            if policy.reason_to_rest(prices, tokens, touched, pings):
                break
            touched = policy.due(touched)
            pings += policy.ping_cost(prices, tokens)
        total += pings + (miss if following and following >= touched + policy.lifetime else 0)
    return total


def reported_cost(calls: Iterable[RunCall]) -> Decimal:
    """From the usage in live replies."""
    total = Decimal(0)
    for call in calls:
        usage = call.reply["usage"]
        hour_long = (usage.get("cache_creation") or {}).get("ephemeral_1h_input_tokens") or 0
        total += find_model(call.body["model"]).cost(
            fresh=usage["input_tokens"],
            output=usage["output_tokens"],
            write_5m=(usage.get("cache_creation_input_tokens") or 0) - hour_long,
            write_1h=hour_long,
            read=usage.get("cache_read_input_tokens") or 0,
        )
    return total


def with_thinking(body: Json, tokens: int) -> Json:
    """The stand-in reads a thinking block's size from its signature."""

    def resized(block: Json) -> Json:
        return block | {"signature": f"{tokens}."} if block["type"] == "thinking" else block

    return body | {"messages": [m | {"content": list(map(resized, m["content"]))} for m in body["messages"]]}


def warm_charges(calls: Sequence[RunCall], count: Count, thinking: int) -> list[tuple[int, Charge]]:
    """For each call, the tokens of its prefix, and what it is charged when that is in the cache."""
    billing = Billing(clock=lambda: NOW, count_tokens=count)
    ping = {"messages": [{"role": "user", "content": "ping"}]}
    warmed = {key: billing.charge(c.body | ping) for key, c in {_prefix(c): c for c in calls}.items()}
    charged = []
    for index, call in enumerate(calls):
        moment = NOW + index * _BETWEEN_CALLS + call.turn * _BETWEEN_MESSAGES
        billing.clock = lambda moment=moment: moment
        said = (block for block in call.reply["content"] if block["type"] != "thinking")
        thought = thinking if find_model(call.body["model"]).thinks(call.body) else 0
        output = thought + sum(billing.content_tokens(block, call.body) for block in said)
        prefix = warmed[_prefix(call)]
        charge = billing.charge(with_thinking(call.body, thinking), output)
        charged.append((prefix.write_1h + prefix.read, charge))
    return charged


def _prefix(call: RunCall) -> bytes:
    return orjson.dumps([call.body["model"], call.body.get("tools"), call.body["system"]])


@cache
def _arrivals(task_set: TaskSet) -> dict[str, list[datetime]]:
    draw = random.Random(70).random
    times = TASKS_A_DAY // len(task_set.tasks)
    return {task: [_OPENS + draw() * _WORKING_DAY for _ in range(times)] for task in task_set.tasks}


@cache
def _warming(model: str) -> tuple[WarmPolicy, Prices]:
    settings = settings_in(Path())
    return WarmPolicy(settings), load_prices(settings, model)
