"""An outage is reported as one, and leaves the day's budget for afterwards."""

import anyio
import pytest

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Layer, Status
from tests.support.product import calls_settled
from tests.support.stand_in import Gate, fail, say


async def succeeds(process, key="mina"):
    try:
        await process.call(caller=Caller(key))
    except AskError as error:
        assert (error.status, error.layer) == (Status.ERROR, Layer.CLAUDE)
        return False
    return True


@pytest.mark.parametrize(("probes_fail", "most_spent"), [(True, 0.25), (False, 4)])
async def test_ten_minutes_of_502s(start, stand_in, clock, probes_fail, most_spent):
    process = start()
    stand_in.always(fail(502))
    stand_in.always_ping(fail(502) if probes_fail else None)
    for number in range(120):
        assert not await succeeds(process, f"key-{number % 20}")
        clock.advance(seconds=5)
    assert await process.spent() < most_spent

    stand_in.always(say("Done."))
    stand_in.always_ping(None)
    clock.advance(seconds=50)
    assert await succeeds(process)
    sent = len(stand_in.requests)
    assert await succeeds(process, "key-1")
    assert len(stand_in.requests) == sent + 1


async def test_one_502_is_retried_after_a_probe(start, stand_in):
    stand_in.script(fail(502))
    assert await succeeds(start())
    assert [request.is_ping for request in stand_in.requests] == [False, True, False]


async def test_one_keys_failing_requests_hold_up_no_other(start, stand_in):
    process = start()
    stand_in.script(fail(502), fail(502))
    assert not await succeeds(process, "noisy")
    assert await succeeds(process)


async def test_a_new_process_learns_of_the_outage_from_the_ledger(start, stand_in):
    stand_in.always(fail(502))
    stand_in.always_ping(fail(502))
    for _ in range(3):
        assert not await succeeds(start(serving=False))
    assert sum(not request.is_ping for request in stand_in.requests) == 1


async def test_another_model_is_still_called(start, stand_in):
    stand_in.script(fail(502))
    stand_in.script_pings(fail(502))
    assert not await succeeds(start())
    assert await succeeds(start(model="claude-haiku-5-5"))
    assert not stand_in.requests[-2].body["model"].startswith("claude-haiku")


async def test_a_clock_that_steps_back_does_not_prolong_the_pause(start, stand_in, clock):
    process = start()
    stand_in.script(fail(502))
    stand_in.script_pings(fail(502))
    assert not await succeeds(process)
    clock.advance(hours=-1)
    assert await succeeds(process)


@pytest.mark.parametrize("probes_fail", [True, False])
async def test_calls_that_fail_after_their_clients_have_left_count(start, stand_in, probes_fail):
    process = start()
    stand_in.always_ping(fail(504) if probes_fail else None)

    async def leave_on_arrival(gate, scope):
        while not gate.arrivals:
            await anyio.sleep(0.005)
        scope.cancel()

    for _ in range(6):
        stand_in.always(fail(504).held_by(gate := Gate()))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(leave_on_arrival, gate, tasks.cancel_scope)
            assert not await succeeds(process)
            tasks.cancel_scope.cancel()
        gate.release()
        await calls_settled(process.database)
    assert sum(not request.is_ping for request in stand_in.requests) == (1 if probes_fail else 2)
