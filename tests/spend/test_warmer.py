from datetime import datetime
from decimal import Decimal

import anyio
import pytest

from ask_github.core.settings import Settings
from ask_github.spend.warm_policy import WarmPolicy
from ask_github.store.model_calls import WARMER
from benchmarks import week
from tests.support.stand_in import Gate, fail, say


def pings(stand_in):
    return [request for request in stand_in.requests if request.is_ping]


async def idle(process, minutes, step=30):
    for _ in range(minutes * 60 // step):
        process.clock.advance(seconds=step)
        await process.claude.main.warmer.tick()


@pytest.mark.parametrize(("ttl", "count"), [("5m", 15), ("1h", 1)])
async def test_a_ping_matches_real_traffic_and_keeps_the_prefix_cached(start, stand_in, ttl, count):
    process = start(cache_ttl=ttl)
    await process.call()
    await idle(process, 70)
    await process.call()
    assert len(pings(stand_in)) == count
    real, ping = stand_in.requests[0].body, pings(stand_in)[0].body
    assert ping == real | {"max_tokens": 0, "messages": ping["messages"]}
    assert all(charge.read for charge in stand_in.bill[1:])
    assert await process.spent() == stand_in.bill.total_usd
    assert sum(row.caller == WARMER for row in await process.calls()) == count


async def test_traffic_in_any_process_makes_pings_needless(start, stand_in):
    busy, quiet = start(cache_ttl="5m"), start(cache_ttl="5m")
    for _ in range(5):
        await busy.call()
        await idle(quiet, 4)
    assert not pings(stand_in)


async def test_it_times_from_the_start_of_a_call_and_waits_for_one_in_flight(start, stand_in, clock):
    process = start(cache_ttl="5m")
    await process.call()
    await idle(process, 4)
    stand_in.script(say("Slow.").held_by(gate := Gate()))
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(lambda: process.call(seconds=100))
        await gate.reached()
        await idle(process, 1)
        gate.release()
    await idle(process, 3)
    assert not pings(stand_in)
    await idle(process, 1)
    assert stand_in.bill[-1].read
    assert len(pings(stand_in)) == 1


async def test_one_process_pings_even_for_a_prefix_that_it_never_sent(start, stand_in, clock, any_database):
    await start().call()
    clock.advance(minutes=59)
    async with anyio.create_task_group() as tasks:
        for _ in range(4):
            tasks.start_soon(start().claude.main.warmer.tick)
    assert len(pings(stand_in)) == 1
    assert stand_in.bill[-1].read


async def test_it_stops_when_pings_would_cost_more_than_a_miss(start, stand_in):
    process = start(cache_ttl="5m")
    await process.call()
    await idle(process, 105)
    assert "more than a miss" in (await process.claude.main.warmer.status())[0].resting_because
    await idle(process, 20)
    miss = stand_in.bill[0].write_5m * Decimal("2.40") / 1_000_000
    assert miss * Decimal("0.9") < sum(charge.cost_usd for charge in stand_in.bill[1:]) <= miss


async def test_it_asks_for_one_token_where_none_is_refused(start, stand_in):
    stand_in.accepts_zero_max_tokens = False
    process = start(cache_ttl="5m")
    await process.call()
    await idle(process, 10)
    assert [ping.body["max_tokens"] for ping in pings(stand_in)] == [1, 1]
    assert len(stand_in.rejections) == 1


async def test_a_failed_ping_is_tried_again_in_time(start, stand_in):
    stand_in.script_pings(fail(529))
    process = start(cache_ttl="5m")
    await process.call()
    await idle(process, 5, step=5)
    assert [charge.read > 0 for charge in stand_in.bill] == [False, True]


@pytest.mark.parametrize(
    "limits",
    [{"warmer": False}, {"warm_hours": "13-18"}, {"warm_days": "sat,sun"}, {"daily_budget_usd": "0.04"}],
)
async def test_it_keeps_to_its_settings_and_the_budget(start, stand_in, limits):
    await start().call()
    await idle(start(**limits), 70, step=60)
    assert not pings(stand_in)


async def test_an_idle_laptop_spends_nothing_and_a_busy_one_stays_warm(start, stand_in):
    process = start(serving=False)
    await process.call()
    await idle(process, 1)
    process.spend.observe(process.record())  # a template answer, and then nobody is there
    await idle(process, 120, step=60)
    assert not pings(stand_in)

    await process.call()
    await idle(process, 55, step=60)
    process.spend.observe(process.record())
    await idle(process, 120, step=60)
    assert len(pings(stand_in)) == 1


@pytest.mark.parametrize(
    ("hours", "days", "moment", "works"),
    [
        ("07:00-20:00", "mon-fri", "2027-02-28T22:00Z", True),  # Monday at 7 in Seoul
        ("07:00-20:00", "mon-fri", "2027-03-01T11:00Z", False),
        ("07:00-20:00", "Mon – Fri", "2027-03-06T03:00Z", False),
        ("22 - 6", "fri", "2027-03-05T18:00Z", True),  # Saturday at 3, in Friday's shift
        ("22-6", "sat", "2027-03-05T18:00Z", False),
        ("0-24", "Sunday-Thursday", "2027-02-28T14:59Z", True),
        ("9:30-24:00", "sat-mon", "2027-03-01T14:59Z", True),
    ],
)
def test_hours_are_local(hours, days, moment, works):
    policy = WarmPolicy(Settings(warm_hours=hours, warm_days=days, timezone="Asia/Seoul"))
    assert policy.works_at(datetime.fromisoformat(moment)) is works


# Fewer requests than the benchmark's ten a day leave longer gaps, which is harder on the hit rate.
@pytest.mark.parametrize(("people", "requests_a_day"), [(70, 2), (3, 10)])
async def test_a_working_week(settings, people, requests_a_day):
    asks = week.working_week(people, requests_a_day)
    cheapest = min(outcome.cost_usd for outcome in week.run_baselines(asks).values())
    outcome = await week.run_product(asks, settings)
    assert outcome.cost_usd <= cheapest * Decimal("1.05")
    assert people == 3 or outcome.hit_rate >= 0.99
    for forecast in (outcome.ledger_forecast_usd, week.assumed_forecast(people, requests_a_day, settings)):
        assert abs(forecast / outcome.cost_usd - 1) <= 0.1
