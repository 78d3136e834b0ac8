import pytest

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Status

MINA = Caller("mina")


async def admitted(attempt, count):
    passed = 0
    for number in range(count):
        try:
            await attempt(number)
            passed += 1
        except AskError as error:
            assert error.status is Status.RATE_LIMITED
    return passed


async def test_a_burst_passes_and_a_flood_is_told_when_to_return(start, clock):
    guard = start().spend.guard
    assert await admitted(lambda _: guard.admit(MINA), 200) == 60
    with pytest.raises(AskError, match=r"mina is over 60 requests a minute. Try again in 1 s"):
        await guard.admit(MINA)
    await guard.admit(Caller("joon"))
    clock.advance(seconds=10)
    assert await admitted(lambda _: guard.admit(MINA), 200) == 10


async def test_invented_end_users_share_their_keys_rate(start):
    guard = start().spend.guard
    assert await admitted(lambda number: guard.admit(Caller("bot", f"user-{number}")), 2000) == 600


async def test_one_end_users_flood_leaves_the_key_to_the_others(start):
    guard = start().spend.guard
    await admitted(lambda _: guard.admit(Caller("bot", "mina")), 2000)
    assert await admitted(lambda number: guard.admit(Caller("bot", f"user-{number % 70}")), 500) == 500


async def test_the_rate_of_model_requests_spans_processes(start, any_database):
    guards = [start(requests_per_minute=7).spend.guard for _ in range(3)]
    assert await admitted(lambda number: guards[number % 3].before_model(MINA, f"Issue {number}?"), 20) == 7


@pytest.mark.parametrize("across_processes", [False, True])
@pytest.mark.parametrize("used", [2, 6])
async def test_a_clock_that_steps_back_an_hour_has_no_effect(
    start, clock, any_database, across_processes, used
):
    guard = start(requests_per_minute=6).spend.guard

    def attempt(number):
        return guard.before_model(MINA, f"Issue {number}?") if across_processes else guard.admit(MINA)

    assert await admitted(attempt, used) == used
    clock.advance(hours=-1)
    assert await admitted(attempt, 8) == 6 - used
    with pytest.raises(AskError, match="Try again in 10 s"):
        await attempt(0)
    clock.advance(seconds=20)
    assert await admitted(attempt, 8) == 2


async def test_replicas_whose_clocks_differ_gain_no_turns(start, clock):
    guard = start(requests_per_minute=6).spend.guard

    def attempt(number):
        clock.advance(seconds=-5 if number % 2 else 5)
        return guard.before_model(MINA, f"Issue {number}?")

    assert await admitted(attempt, 30) == 6


async def test_the_breaker_trips_across_processes_and_alerts_once(start, any_database):
    processes = [start(), start()]
    spellings = ["Is CI done?", "is  ci done? "]
    assert (
        await admitted(lambda n: processes[n % 2].spend.guard.before_model(MINA, spellings[n % 2]), 50) == 30
    )
    guard = processes[0].spend.guard
    with pytest.raises(AskError, match=r"looks like a loop.*Try again in 15 s"):
        await guard.before_model(MINA, "Is CI done?")
    await guard.before_model(MINA, "Is CI done?", "acme/api")
    await guard.before_model(MINA, "Who broke it?")
    await guard.before_model(Caller("joon"), "Is CI done?")
    await processes[0].alerts()
    assert [alert.kind for alert in await processes[1].alerts()] == ["breaker"]


@pytest.mark.parametrize(("seconds", "polls"), [(15, 240), (10, 85), (5, 40)])
async def test_polling_keeps_working(start, clock, seconds, polls):
    guard = start().spend.guard
    for _ in range(polls):
        await guard.admit(MINA)
        await guard.before_model(MINA, "Is CI done yet?")
        clock.advance(seconds=seconds)
