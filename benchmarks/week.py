"""A working week on a fake clock: the real meter and warmer against the stand-in's cache rules.

    python -m benchmarks.week

Only HTTP is left out: calls go straight to the stand-in's billing.
"""

import random
import tempfile
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from secrets import token_hex
from types import SimpleNamespace

import anyio

from ask_github.claude.prompt import Prompt
from ask_github.claude.service import Claude
from ask_github.core.caller import Caller
from ask_github.core.errors import Status
from ask_github.core.model_choice import ModelRole
from ask_github.core.settings import Settings
from ask_github.spend.bill import Bill
from ask_github.spend.forecast import WEEKS_IN_MONTH, Workload, forecast, measure
from ask_github.spend.forecast_sizes import Usage
from ask_github.spend.health import cache_health
from ask_github.spend.prices import Tokens
from ask_github.spend.service import Spend
from ask_github.store.database import Database
from ask_github.store.ledger import Ledger, RequestRecord
from ask_github.store.model_calls import WARMER, model_calls
from tests.support.stand_in import Billing

MONDAY = datetime(2027, 3, 1, tzinfo=UTC)
END = MONDAY + timedelta(days=7)
# In tokens: the first message, the view of a result, a reply with its thinking, and an answer.
SIZES = SimpleNamespace(prefix=7000, first_message=1500, shown_result=1000, reply=250, answer=300)
THREAD_LENGTH = 2
TURN = timedelta(seconds=4)
WARMER_LAG = timedelta(seconds=5)  # it looks this often, so a ping may be this late
TOOLS = [{"name": "find_tools", "description": "Find tools.", "input_schema": {"type": "object"}}]


@dataclass(frozen=True)
class Ask:
    at: datetime
    person: str
    thread: str
    message_tokens: list[int]
    reply_tokens: list[int]


@dataclass(frozen=True)
class WeekOutcome:
    cost_usd: Decimal
    hit_rate: float
    pings: int
    ledger_forecast_usd: Decimal | None = None


class WeekClock:
    now = MONDAY

    def __call__(self):
        return self.now


def working_week(people, requests_a_day=10, seed=0):
    """People start between 8 and 10, lunch between 11:30 and 13:30, and work eight hours. Sizes vary."""
    chance = random.Random(seed)
    asks = []

    def about(mean):
        return round(chance.gammavariate(3, mean / 3)) + 1

    for day, person in ((day, person) for day in range(5) for person in range(people)):
        start, lunch = chance.uniform(8, 10), chance.uniform(11.5, 12.5)
        left = requests_a_day
        while left:
            hour = start + chance.uniform(0, 8)
            at = MONDAY + timedelta(days=day, hours=hour + (hour > lunch))
            thread, length = f"t{len(asks)}", min(left, chance.choice((1, 2, 3)))
            for earlier in range(length):
                results = [about(SIZES.shown_result) for _ in range(chance.choice((1, 2, 3)))]
                first = about(SIZES.first_message) + earlier * SIZES.answer
                replies = [about(SIZES.reply) for _ in range(len(results) + 1)]
                asks.append(Ask(at, f"person-{person}", thread, [first, *results], replies))
                at += timedelta(seconds=chance.uniform(20, 240))
            left -= length
    return asks


def calls_of(asks):
    """(time, ask, turn) for every model call, in order."""
    calls = [(ask.at + TURN * turn, ask, turn) for ask in asks for turn in range(len(ask.reply_tokens))]
    return sorted(calls, key=lambda call: call[0])


def _text(label, tokens):
    return {"type": "text", "text": label.ljust(tokens * 3, ".")}  # the stand-in counts three bytes a token


def _system(ttl):
    return [_text("system", SIZES.prefix - 320) | {"cache_control": {"type": "ephemeral", "ttl": ttl}}]


def prompt_of(ask, turn, ttl):
    messages = []
    for index in range(turn + 1):
        if index:
            messages.append({"role": "assistant", "content": [_text("reply", ask.reply_tokens[index - 1])]})
        messages.append({"role": "user", "content": [_text(str(ask.at), ask.message_tokens[index])]})
    messages[-1]["content"][0]["cache_control"] = {"type": "ephemeral"}
    return Prompt(TOOLS, _system(ttl), messages)


def _charge(billing, prompt, output):
    body = {"tools": prompt.tools, "system": prompt.system, "messages": prompt.messages}
    return billing.charge(body | {"model": Settings.model_fields["model"].default}, output)


def run_baseline(asks, ttl, ping_hours=()):
    """No warmer, or a ping every 240 s in `ping_hours` of the week, counted from Monday."""
    clock = WeekClock()
    billing = Billing(clock=clock)
    ticks = (MONDAY + timedelta(seconds=second) for second in range(0, 7 * 86400, 240))
    pings = [(at, None, None) for at in ticks if (at - MONDAY) // timedelta(hours=1) in ping_hours]
    hits = 0
    for at, ask, turn in sorted(calls_of(asks) + pings, key=lambda event: event[0]):
        clock.now = at
        if ask is None:
            _charge(billing, Prompt(TOOLS, _system(ttl), [{"role": "user", "content": "ping"}]), 0)
        else:
            charge = _charge(billing, prompt_of(ask, turn, ttl), ask.reply_tokens[turn])
            hits += turn == 0 and charge.read > 0
    return WeekOutcome(billing.bill.total_usd, hits / len(asks), len(pings))


def run_baselines(asks):
    office = {day * 24 + hour for day in range(5) for hour in range(8, 19)}
    return {
        "no warmer, 5m": run_baseline(asks, "5m"),
        "no warmer, 1h": run_baseline(asks, "1h"),
        "240 s ping, always": run_baseline(asks, "5m", range(7 * 24)),
        "240 s ping, office hours": run_baseline(asks, "5m", office),
    }


def _record(ask, bill):
    spent = {"model_calls": bill.model_calls, "cost_usd": bill.cost_usd}
    return RequestRecord(
        bill.caller, "?", ask.at, id=bill.request_id, thread=ask.thread, status=Status.OK, **spent
    )


async def run_product(asks, settings):
    clock = WeekClock()
    billing = Billing(clock=clock)
    outputs = []

    async def send(_model, prompt, max_tokens):
        charge = _charge(billing, prompt, outputs.pop() if max_tokens else 0)
        tokens = Tokens(charge.fresh, charge.write_5m, charge.write_1h, charge.read, charge.output)
        return SimpleNamespace(stop_reason="end_turn"), tokens

    async def warm_until(moment):
        while moment - clock.now > timedelta(minutes=3):  # no ping is due sooner after a call
            due = [status.next_ping_at for status in await claude.main.warmer.status() if status.next_ping_at]
            if not due or min(due) + WARMER_LAG >= moment:
                return
            clock.now = min(due) + WARMER_LAG
            await claude.main.warmer.tick()

    with closing(Database(settings)) as database:
        database.migrate()
        spend = Spend(settings, database, serving=True, clock=clock)
        claude = Claude(spend)
        claude.client.send, claude.client.ready = send, spend.prices
        ledger, bills, hits = Ledger(database), {}, 0
        for at, ask, turn in calls_of(asks):
            await warm_until(at)
            clock.now = at
            if turn == 0:
                bills[ask.at] = Bill(token_hex(8), Caller(ask.person))
            outputs.append(ask.reply_tokens[turn])
            prompt = prompt_of(ask, turn, settings.cache_ttl)
            limits = {"deadline": anyio.current_time() + 55, "max_tokens": 8192, "last": False}
            await claude.main.meter.create(prompt, bills[ask.at], **limits)
            hits += turn == 0 and billing.bill[-1].read > 0
            if turn == len(ask.reply_tokens) - 1:
                await ledger.begin(_record(ask, bills.pop(ask.at)))
        await warm_until(END)
        health = await database.read(lambda connection: cache_health(connection, MONDAY, END))
        pinged = model_calls.select().where(model_calls.c.caller == WARMER)
        pings = await database.read(lambda connection: len(connection.execute(pinged).all()))
        workload = await database.read(lambda connection: measure(connection, settings, END, 7))
    assert health.spent_usd == billing.bill.total_usd
    return WeekOutcome(health.spent_usd, hits / len(asks), pings, _weekly(workload, settings))


def assumed_forecast(people, requests_a_day, settings):
    """For the week's average request, which has two results and so three calls."""
    first, step = SIZES.first_message, SIZES.reply + SIZES.shown_result
    usage = Usage(
        SIZES.prefix, 3, 0, written=first + 2 * step, reread=2 * first + step, output=3 * SIZES.reply
    )
    usages = {ModelRole.MAIN: usage.with_recap(SIZES.answer * (THREAD_LENGTH - 1) / 2)}
    return _weekly(Workload(people, requests_a_day, THREAD_LENGTH, 0, usages), settings)


def _weekly(workload, settings):
    return forecast(workload, settings).server_usd / WEEKS_IN_MONTH


async def main():
    for people in (70, 3):
        asks = working_week(people)
        outcomes, forecasts = run_baselines(asks), []
        cheapest = min(outcome.cost_usd for outcome in outcomes.values())
        for ttl in ("5m", "1h"):
            with tempfile.TemporaryDirectory() as home:
                settings = Settings(home=Path(home), database_url=None, timezone="UTC", cache_ttl=ttl)
                outcome = outcomes[f"warmer, {ttl}"] = await run_product(asks, settings)
            assumed = assumed_forecast(people, 10, settings) / outcome.cost_usd - 1
            measured = outcome.ledger_forecast_usd / outcome.cost_usd - 1
            forecasts.append(
                f"simulate, {ttl}: {assumed:+.1%} from assumptions, {measured:+.1%} from the ledger"
            )
        print(f"\n{people} people, {len(asks)} requests")
        for name, outcome in outcomes.items():
            print(
                f"  {name:<26} ${outcome.cost_usd:7.2f} {outcome.cost_usd / cheapest - 1:+7.1%} "
                f"{outcome.hit_rate:7.1%} hits {outcome.pings:5} pings"
            )
        print(*(f"  {line}" for line in forecasts), sep="\n")


if __name__ == "__main__":
    anyio.run(main)
