from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from genai_prices import extract_usage

from tests.support.stand_in import Api, Billing, call, say
from tests.support.stand_in.billing import FRAMING_TOKENS
from tests.support.stand_in.models import MODELS


class BillingClock:
    now = datetime(2027, 1, 4, tzinfo=UTC)

    def __call__(self):
        return self.now

    def skip(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def billing():
    return Billing(clock=BillingClock(), count_tokens=len)


def block(tokens, ttl=None, letter="x"):
    marker = ttl and {"type": "ephemeral", "ttl": ttl}
    return {"type": "text", "text": letter * (tokens - FRAMING_TOKENS), "cache_control": marker}


def body(*content, system=5000, ttl="5m", **more):
    messages = [{"role": "user", "content": list(content) or [block(10)]}]
    request = {"model": "claude-sonnet-5-6", "max_tokens": 2048, "messages": messages}
    return request | {"system": [block(system, ttl)]} | more


def split(charge):
    return charge.read, charge.write_1h, charge.write_5m, charge.fresh


def test_bills_each_stretch_of_a_prompt_at_its_own_price(billing):
    request = body(block(200, "5m"), block(10), ttl="1h")
    first = billing.charge(request, 100)
    assert split(first) == (0, 5000, 200, 10)
    assert first.cost_usd == Decimal("0.02152")  # 5000 * 4 + 200 * 2.5 + 10 * 2 + 100 * 10
    assert split(billing.charge(request)) == (5200, 0, 0, 10)
    billing.clock.skip(minutes=6)
    assert split(billing.charge(request)) == (5000, 0, 200, 10)


def test_a_read_renews_the_entry(billing):
    reads = []
    for seconds in (0, 299, 299, 300):
        billing.clock.skip(seconds=seconds)
        reads.append(billing.charge(body()).read)
    assert reads == [0, 5000, 5000, 0]


def test_an_entry_is_readable_from_the_response_and_expires_from_the_start(billing):
    slow = billing.look_up(body())
    billing.clock.skip(minutes=4)
    assert billing.look_up(body()).tokens["read"] == 0
    billing.settle(slow, 0)
    billing.clock.skip(minutes=2)
    assert billing.charge(body()).read == 0


def test_a_short_prefix_is_not_cached(billing):
    assert split(billing.charge(body(system=511))) == (0, 0, 0, 521)
    assert split(billing.charge(body(system=512))) == (0, 0, 512, 10)


@pytest.mark.parametrize(("added", "read"), [(19, 5010), (20, 5000)])
def test_looks_back_twenty_positions(billing, added, read):
    automatic = {"cache_control": {"type": "ephemeral"}}
    billing.charge(body(**automatic))
    assert billing.charge(body(*[block(10)] * (1 + added), **automatic)).read == read


@pytest.mark.parametrize(
    ("change", "read", "reason"),
    [
        ({"max_tokens": 5, "tool_choice": {"type": "auto"}}, 5100, None),
        ({"tool_choice": {"type": "none"}}, 5000, "messages_changed"),
        ({"system": [block(5000, "5m", "y")]}, 0, "system_changed"),
        ({"output_config": {"effort": "high"}}, 0, "system_changed"),
        ({"tools": [{"name": "a", "input_schema": {"type": "object"}}]}, 0, "tools_changed"),
        ({"model": "claude-opus-5-6"}, 0, "model_changed"),
    ],
)
def test_what_a_change_voids_and_how_it_is_explained(change, read, reason):
    api = Api("Hi", count_tokens=len)
    first = api.create(body(block(100, "5m"), diagnostics={"previous_message_id": None}))
    second = api.create(body(block(100, "5m"), diagnostics={"previous_message_id": first["id"]}) | change)
    assert second["usage"]["cache_read_input_tokens"] == read
    missed = {"cache_miss_reason": {"type": reason, "cache_missed_input_tokens": 5100 - read}}
    assert second["diagnostics"] == (missed if reason else None)


def test_a_ping_warms_the_cache_and_leaves_the_script():
    api = Api(count_tokens=len, thinking_tokens=300)
    api.script("Hi")
    ping = api.create(body(max_tokens=0))
    assert (ping["content"], ping["stop_reason"], ping["usage"]["output_tokens"]) == ([], "max_tokens", 0)
    assert api.create(body())["usage"]["cache_read_input_tokens"] == 5000


def test_thinking_is_billed_going_out_and_coming_back():
    api = Api("Hi", count_tokens=len, thinking_tokens=300)
    request = body()
    said = {"role": "assistant", "content": api.create(request)["content"]}
    request["messages"] += [said, {"role": "user", "content": [block(10)]}]
    api.create(request)
    assert api.bill[0].output == 302
    assert api.bill[1].input - api.bill[0].input == 302 + 2 * FRAMING_TOKENS + 10


def test_billing_all_misses_the_cache_and_uses_every_token():
    api = Api(say("Hi").billing_all(), count_tokens=len)
    api.create(body())
    assert api.create(body())["stop_reason"] == "end_turn"
    assert (api.bill[1].write_5m, api.bill[1].output) == (5000, 2048)


def test_a_reply_past_max_tokens_is_cut_and_loses_its_calls():
    message = Api(call("look", words="x" * 900)).create(body(max_tokens=50))
    assert [each["type"] for each in message["content"]] == ["thinking"]
    assert (message["stop_reason"], message["usage"]["output_tokens"]) == ("max_tokens", 50)


@pytest.mark.parametrize("fresh", [10, 120_000])
@pytest.mark.parametrize("model", MODELS)
def test_prices_agree_with_genai_prices(model, fresh):
    api = Api("Hi", count_tokens=len)
    api.create(body(model=model, ttl="1h"))
    message = api.create(body(block(70, "1h"), block(200, "5m"), block(fresh), model=model, ttl="1h"))
    assert split(api.bill[1]) == (5000, 70, 200, fresh)
    assert api.bill[1].cost_usd == extract_usage(message, provider_id="anthropic").calc_price().total_price
