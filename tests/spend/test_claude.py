import asyncio
import socket
import subprocess
import sys
import traceback
from functools import partial

import anthropic
import anyio
import httpx2
import pytest

from ask_github.core.errors import AskError, Layer, Status
from tests.support.product import calls_settled
from tests.support.stand_in import API_KEY, Gate, break_stream, fail, hang_up, say, spend_limit
from tests.support.stand_in.models import MODELS


async def failure_of(call):
    with pytest.raises(AskError) as raised:
        await call
    return raised.value


@pytest.mark.parametrize("model", MODELS)
async def test_each_model_accepts_what_is_sent_and_is_billed_exactly(start, stand_in, model):
    process = start(model=model, request_budget_usd=5)
    await process.call()
    assert await process.spent() == stand_in.bill.total_usd
    assert stand_in.requests[0].body.get("output_config") == (
        {"effort": "low"} if MODELS[model].effort else None
    )


async def test_a_model_with_no_price_is_never_called(start, stand_in):
    assert "No price" in (await failure_of(start(model="claude-mythos-5-1").call())).message
    assert not stand_in.requests


async def test_a_missing_key_is_one_sentence(start, monkeypatch, tmp_path):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    process = start()
    await process.claude.preload()
    error = await failure_of(process.call())
    assert "set ANTHROPIC_API_KEY" in error.message
    assert error.layer is Layer.CONFIGURATION
    assert not await process.calls()


@pytest.mark.parametrize(
    "key", ["sk-ant-wrong-secret", "sk-ant-wrong-secret\u200b", "sk-ant-wrong-secret\nx"]
)
async def test_a_refused_key_is_named_but_never_shown(start, monkeypatch, key):
    monkeypatch.setenv("ANTHROPIC_API_KEY", key)
    process = start()
    for error in (await failure_of(process.call()), await failure_of(process.check())):
        assert "ANTHROPIC_API_KEY" in error.message
        assert "wrong-secret" not in "".join(traceback.format_exception(error))
    assert await process.spent() == 0


async def test_a_key_pasted_with_a_line_end_works(start, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", f" {API_KEY}\r\n")
    await start().call()


async def test_a_rejection_gives_its_reason_without_the_key(start, stand_in):
    stand_in.script(fail(400, f"bad header {API_KEY}"))
    assert (await failure_of(start().call())).message.endswith("bad header [redacted]")


async def test_the_check_spends_nothing(start, stand_in):
    assert "accepts" in await start().check()
    assert not stand_in.bill
    unknown = start(model="claude-next", prices={"claude-next": {"input": 1, "output": 5}})
    assert "ASK_GITHUB_MODEL" in (await failure_of(unknown.check())).message


async def test_passing_faults_are_retried_and_each_attempt_is_recorded(start, stand_in):
    stand_in.script(fail(429), break_stream(), fail(500))
    process = start()
    bill = process.bill()
    await process.call(bill=bill)
    reasons = [row.stop_reason for row in await process.calls()]
    assert reasons == ["rate_limit", "overloaded", "server_error", "end_turn"]
    assert bill.model_calls == 4
    assert bill.cost_usd == await process.spent() == stand_in.bill.total_usd


async def test_retries_end(start, stand_in):
    stand_in.always(fail(529))
    error = await failure_of(start().call())
    assert (error.layer, len(stand_in.requests)) == (Layer.CLAUDE, 4)
    assert "overloaded" in error.message


async def test_a_wait_past_the_deadline_is_not_begun(start, stand_in):
    stand_in.always(fail(429, retry_after=3600))
    error = await failure_of(start().call())
    assert (error.status, len(stand_in.requests)) == (Status.RATE_LIMITED, 1)
    assert "3600 s" in error.message


@pytest.mark.parametrize("self_set", [False, True])
async def test_a_spend_limit_is_not_retried(start, stand_in, self_set):
    stand_in.always(spend_limit(self_set=self_set))
    error = await failure_of(start().call())
    assert (error.status, error.layer, len(stand_in.requests)) == (Status.BUDGET, Layer.CLAUDE, 1)


async def test_cut_off_replies_count_against_the_requests_budget(start, stand_in):
    stand_in.always(hang_up())
    process = start()
    bill = process.bill()
    error = await failure_of(process.call(bill=bill, last=True))
    assert (error.status, error.layer) == (Status.ERROR, Layer.CLAUDE)
    calls = await process.calls()
    assert [row.state for row in calls] == ["lost", "settled", "lost"]  # a probe comes between
    assert bill.estimated_usd == calls[0].cost_usd + calls[2].cost_usd
    assert 0 < stand_in.bill.total_usd < bill.cost_usd == await process.spent() <= 0.5


async def test_an_unreachable_api_costs_nothing(start, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        process = start()
        assert "could not be reached" in (await failure_of(process.call())).message
    assert await process.spent() == 0


async def test_a_call_that_never_answers_is_charged_its_worst_case(start, stand_in, monkeypatch):
    monkeypatch.setattr("ask_github.claude.meter.LINGER_SECONDS", 0.1)
    process = start()
    await process.call()
    stand_in.always(say("Late.").held_by(Gate()))
    assert (await failure_of(process.call(seconds=0.5))).status is Status.DEADLINE
    await calls_settled(process.database)
    row = (await process.calls())[-1]
    assert (row.state, row.stop_reason) == ("lost", "no_reply")
    assert row.cost_usd > 0.1


@pytest.mark.parametrize("how", ["scope", "task"])
async def test_a_cancelled_call_is_charged_what_it_cost_and_harms_no_other(start, stand_in, how):
    stand_in.script(say("Late.").held_by(gate := Gate()))
    process, scope = start(), anyio.CancelScope()
    bill = process.bill()

    async def cancellable():
        with scope:
            await process.call(bill=bill)

    task = asyncio.create_task(cancellable())
    await gate.reached()
    other = asyncio.create_task(process.call())  # waits for the first to write the cache
    (scope if how == "scope" else task).cancel()
    await asyncio.wait([task])
    await other
    assert bill.cost_usd == bill.estimated_usd > 0.11
    gate.release()
    await calls_settled(process.database)
    assert await process.spent() == stand_in.bill.total_usd
    assert bill.estimated_usd == 0


async def test_a_process_that_stops_leaves_an_abandoned_call_at_its_worst_case(start, stand_in):
    stand_in.script(say("Late.").held_by(gate := Gate()))
    process = start()
    task = asyncio.create_task(process.call())
    await gate.reached()
    task.cancel()
    await process.claude.aclose()
    assert [(row.state, row.stop_reason) for row in await process.calls()] == [("lost", "cancelled")]
    assert await process.spent() > 0.11


def answering(monkeypatch, client, respond, **credentials):
    """Gives the SDK's own client a transport that stays in this process."""
    transport = httpx2.AsyncClient(transport=httpx2.MockTransport(respond))
    monkeypatch.setattr(
        anthropic, client, partial(getattr(anthropic, client), http_client=transport, **credentials)
    )


def message(**usage):
    usage = {"input_tokens": 0, "output_tokens": 1000} | usage
    return httpx2.Response(
        200, json={"type": "message", "content": [], "stop_reason": "end_turn", "usage": usage}
    )


@pytest.mark.parametrize(
    ("provider", "model", "credentials", "path", "cost"),
    [
        (
            "bedrock",
            "us.anthropic.claude-sonnet-5-6",
            {"api_key": "k", "aws_region": "r"},
            "/invoke",
            "0.011",
        ),
        (
            "vertex",
            "claude-sonnet-5-6",
            {"access_token": "t", "region": "r", "project_id": "p"},
            ":rawPredict",
            "0.01",
        ),
    ],
)
async def test_a_cloud_provider_goes_through_its_own_client(
    start, monkeypatch, provider, model, credentials, path, cost
):
    sent = []
    answering(
        monkeypatch, f"AsyncAnthropic{provider.title()}", lambda r: sent.append(r) or message(), **credentials
    )
    process = start(provider=provider, model=model)
    await process.call()
    assert sent[0].url.path.endswith(model + path)
    assert API_KEY not in str(sent[0].headers.raw)
    assert str((await process.spent()).normalize()) == cost


@pytest.mark.parametrize(("region", "cost"), [("global", "0.01"), ("us-east5", "0.011"), ("eu", "0.011")])
async def test_vertex_costs_a_tenth_more_outside_its_global_endpoint(start, monkeypatch, region, cost):
    monkeypatch.setenv("CLOUD_ML_REGION", region)
    answering(monkeypatch, "AsyncAnthropicVertex", lambda _: message(), access_token="t", project_id="p")
    process = start(provider="vertex")
    await process.call()
    assert str((await process.spent()).normalize()) == cost


@pytest.mark.parametrize(
    ("model", "region", "works"),
    [
        ("claude-sonnet-5-6", "us-east-1", False),
        ("anthropic.claude-sonnet-5-6", "us-east-1", False),
        ("claude-haiku-4-5@20251001", "us-east-1", False),
        ("us.anthropic.claude-sonnet-5-6", "eu-west-1", False),
        ("us.anthropic.claude-sonnet-5-6", "ca-central-1", True),
        ("eu.anthropic.claude-haiku-4-5-20251001-v1:0", "eu-west-1", True),
        ("global.anthropic.claude-sonnet-5-6", "ap-northeast-2", True),
    ],
)
async def test_the_check_fails_an_id_that_bedrock_cannot_serve(start, monkeypatch, model, region, works):
    answering(monkeypatch, "AsyncAnthropicBedrock", lambda _: message(), api_key="k", aws_region=region)
    check = start(provider="bedrock", model=model, prices={model: {"input": 1, "output": 5}}).check
    if works:
        assert "has a price" in await check()
    else:
        assert "inference profile" in (await failure_of(check())).message


async def test_a_rejection_that_quotes_the_call_is_no_spend_limit(start, stand_in):
    stand_in.always(fail(400, "messages.1: no tool is called 'You have reached your usage limits'"))
    assert (await failure_of(start().call())).kind == "rejected"


async def test_vertex_without_a_region_says_what_to_set(start, monkeypatch):
    monkeypatch.delenv("CLOUD_ML_REGION", raising=False)
    assert "CLOUD_ML_REGION" in (await failure_of(start(provider="vertex").call())).message


async def test_inference_pinned_to_the_us_costs_a_tenth_more(start, monkeypatch):
    answering(monkeypatch, "AsyncAnthropic", lambda _: message(inference_geo="us"))
    process = start()
    await process.call()
    assert str((await process.spent()).normalize()) == "0.011"


@pytest.mark.parametrize("reply", [{"json": {"type": "error"}}, {"html": "<p>Sign in to the proxy</p>"}])
async def test_a_reply_without_usage_is_charged_its_worst_case(start, monkeypatch, reply):
    answering(monkeypatch, "AsyncAnthropic", lambda _: httpx2.Response(200, **reply))
    process = start(request_budget_usd=5)
    assert (await failure_of(process.call())).layer is Layer.CLAUDE
    call, probe = await process.calls()
    assert (call.state, probe.state) == ("lost", "lost")
    assert call.cost_usd > 0.18 > 0.001 > probe.cost_usd


def test_importing_does_not_load_the_sdk_or_the_prices():
    loaded = "{'anthropic', 'genai_prices'} & set(sys.modules)"
    code = f"import sys, ask_github.claude.service; sys.exit(bool({loaded}))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
