"""Which small model there is, what each model is sent, and that they share no cache or breaker."""

import anyio
import pytest

from ask_github.claude.failures import ModelCallFailed
from ask_github.claude.models import ClaudeModel
from ask_github.claude.prompt import Prompt
from ask_github.core.model_choice import ModelRole
from ask_github.core.settings import Settings
from tests.support.stand_in import Gate, fail, say
from tests.support.stand_in.models import MODELS
from tests.support.stand_in.rules import check_request

pytestmark = pytest.mark.usefixtures("two_models")

SMALL, MAIN = "claude-haiku-5-5", "claude-sonnet-5-6"


async def call_small(process, prompt=None):
    limits = {"deadline": anyio.current_time() + 30, "max_tokens": 8192, "last": True}
    return await process.claude.small.meter.create(prompt or process.prompt(), process.bill(), **limits)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, SMALL),
        ({"model": "claude-opus-5-6"}, SMALL),
        ({"model": SMALL}, None),
        ({"small_model": "None"}, None),
        ({"small_model": MAIN}, None),
        ({"provider": "bedrock"}, None),
        ({"provider": "vertex"}, None),
        ({"provider": "vertex", "small_model": SMALL}, SMALL),
        ({"model": "our-gateways-name"}, None),
    ],
)
def test_the_small_model(settings, expected):
    assert Settings(**settings).small_model_name == expected


@pytest.mark.parametrize("name", MODELS)
def test_any_model_accepts_what_it_is_sent_and_thinks_only_if_it_must(name):
    body = {"max_tokens": 0, "messages": [{"role": "user", "content": "ping"}]}
    small = ClaudeModel(ModelRole.SMALL, name, None).parameters
    for effort in ("low", "xhigh", "max"):
        check_request(body | ClaudeModel(ModelRole.MAIN, name, effort).parameters)
    check_request(body | small)
    assert MODELS[name].thinks(small) == ("disabled" not in MODELS[name].thinking_types)


@pytest.mark.parametrize(("words", "is_long"), [(50_000, False), (70_000, True)])
async def test_the_ledger_equals_the_bill_on_both_sides_of_the_long_tier(start, stand_in, words, is_long):
    process = start()
    await call_small(process, process.prompt({"role": "user", "content": "word " * words}))
    assert (stand_in.bill[0].input > 100_000) == is_long
    assert await process.spent() == stand_in.bill.total_usd


async def test_each_model_has_its_own_cache_and_warmer(start, stand_in, clock):
    process = start()
    await process.call()
    await call_small(process)
    assert [row.cache_miss for row in await process.calls()] == ["first use", "first use"]
    clock.advance(minutes=59)
    for each in process.claude.models:
        await each.warmer.tick()
    assert [(ping.model, ping.read > 7000) for ping in stand_in.bill[2:]] == [(MAIN, True), (SMALL, True)]


async def test_the_small_models_outage_is_not_retried_and_does_not_stop_the_main_one(start, stand_in):
    stand_in.script(fail(502))
    process = start()
    with pytest.raises(ModelCallFailed):
        await call_small(process)
    await process.call()
    assert [request.body["model"] for request in stand_in.requests] == [SMALL, MAIN]


async def test_no_request_waits_for_the_trial_of_a_small_model_that_is_down(start, stand_in):
    stand_in.script(fail(502))
    stand_in.script_pings(say("").held_by(gate := Gate()))
    process = start()
    with pytest.raises(ModelCallFailed):
        await call_small(process)
    uncached = Prompt([], [], [{"role": "user", "content": "Hello"}])
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(call_small, process, uncached)
        await gate.reached()
        with pytest.raises(ModelCallFailed, match="outage"):
            await call_small(process, uncached)
        gate.release()
