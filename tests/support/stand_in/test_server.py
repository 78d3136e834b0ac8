import asyncio

import anthropic
import httpx2
import pytest

from tests.support.stand_in import (
    API_KEY,
    Gate,
    StandIn,
    break_stream,
    call,
    fail,
    hang_up,
    say,
    spend_limit,
    together,
)
from tests.support.stand_in.process import StandInProcess

PROMPT = {"model": "claude-sonnet-5-6", "messages": [{"role": "user", "content": "안녕"}]}
REQUEST = PROMPT | {"max_tokens": 2048}


@pytest.fixture
async def client(stand_in):
    async with anthropic.AsyncAnthropic(max_retries=0) as client:
        yield client


async def streamed(client, **request):
    async with client.messages.stream(**request) as stream:
        return await stream.get_final_message()


async def whole(client, **request):
    return await client.messages.create(**request)


@pytest.mark.parametrize("send", [whole, streamed])
async def test_a_conversation_through_the_sdk(stand_in, client, send):
    stand_in.script(
        together(say("Looking."), call("look", name="가"), call("look")),
        lambda request: say(" ".join(request.tool_results)).stopping("refusal"),
    )
    first = await send(client, **REQUEST)
    assert [block.type for block in first.content] == ["thinking", "text", "tool_use", "tool_use"]
    assert (first.stop_reason, first.content[2].input) == ("tool_use", {"name": "가"})

    results = [
        {"type": "tool_result", "tool_use_id": block.id, "content": "ok"} for block in first.content[2:]
    ]
    history = [*PROMPT["messages"], first.to_param(), {"role": "user", "content": results}]
    second = await send(client, **REQUEST | {"messages": history})
    assert (second.content[-1].text, second.stop_reason) == ("ok ok", "refusal")
    assert [first.usage.output_tokens, second.usage.output_tokens] == [each.output for each in stand_in.bill]


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (fail(529), anthropic.OverloadedError),
        (fail(429, retry_after=2), anthropic.RateLimitError),
        (spend_limit(), anthropic.EnforcedSpendLimitReachedError),
        (spend_limit(self_set=True), anthropic.BadRequestError),
        (break_stream(), anthropic.OverloadedError),
        (None, anthropic.BadRequestError),
    ],
)
async def test_http_errors_are_the_sdks_own_and_free(stand_in, client, reply, error):
    stand_in.always(reply)
    with pytest.raises(error):
        await whole(client, **REQUEST)
    assert stand_in.bill == []


@pytest.mark.parametrize(
    ("reply", "send", "error"),
    [
        (break_stream(), streamed, anthropic.APIStatusError),
        (hang_up(), streamed, (anthropic.APIConnectionError, httpx2.RemoteProtocolError)),
        (hang_up(), whole, anthropic.APIConnectionError),
    ],
)
async def test_a_broken_response_is_billed(stand_in, client, reply, send, error):
    stand_in.script(reply)
    with pytest.raises(error):
        await send(client, **REQUEST)
    assert stand_in.bill.total_usd > 0


async def test_a_gate_holds_replies(stand_in, client):
    gate = Gate()
    stand_in.always(say("Hi").held_by(gate))
    calls = asyncio.gather(*(whole(client, **REQUEST) for _ in range(20)))
    await gate.reached(20)
    assert stand_in.bill == []
    gate.release()
    assert len({message.id for message in await calls}) == len(stand_in.bill) == 20


async def test_keys_models_and_counting(stand_in, client):
    stand_in.always("Hi")
    counted = await client.messages.count_tokens(**PROMPT)
    assert counted.input_tokens == (await whole(client, **REQUEST)).usage.input_tokens
    assert (await client.models.retrieve("claude-sonnet-5-6")).max_input_tokens == 1_000_000
    with pytest.raises(anthropic.NotFoundError):
        await client.models.retrieve("claude-3")
    with pytest.raises(anthropic.AuthenticationError):
        await whole(client.with_options(api_key="wrong"), **REQUEST)


async def test_a_base_url_names_the_task(stand_in, client):
    stand_in.always(lambda request: request.task)
    message = await whole(client.with_options(base_url=stand_in.url_for("ci/빌드 1")), **REQUEST)
    assert message.content[-1].text == stand_in.bill[0].task == "ci/빌드 1"


def test_a_reply_function_that_raises_fails_the_test():
    with pytest.raises(ZeroDivisionError), StandIn(lambda request: 1 / 0) as stand_in:
        httpx2.post(f"{stand_in.url}/v1/messages", json=REQUEST, headers={"x-api-key": API_KEY})


def test_runs_as_a_process():
    with StandInProcess("--bill-all") as stand_in:
        with anthropic.Anthropic(base_url=stand_in.url, api_key=API_KEY) as client:
            client.messages.create(**REQUEST)
        bill = stand_in.read_bill()
    assert (bill["calls"], bill["tokens"]["output"], str(bill["total_usd"])) == (1, 2048, "0.02049")
