import pytest

from tests.support.stand_in import Api, ApiError, call, together

FIVE_MINUTES = {"type": "ephemeral"}
AN_HOUR = {"type": "ephemeral", "ttl": "1h"}


def text(words, marker=None):
    return {"type": "text", "text": words, "cache_control": marker}


def tool(name="look", **schema):
    return {"name": name, "input_schema": {"type": "object"} | schema}


def user(content):
    return {"role": "user", "content": content}


def body(**changes):
    return {
        "model": "claude-sonnet-5-6",
        "max_tokens": 2048,
        "tools": [tool()],
        "messages": [user("Hi")],
    } | changes


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"temperature": 0}, "temperature"),
        ({"model": "claude-3"}, "model"),
        ({"max_tokens": 200_000}, "max_tokens"),
        ({"messages": []}, "at least one"),
        ({"messages": [user("Hi"), {"role": "assistant", "content": "{"}]}, "prefill"),
        ({"messages": [{"role": "system", "content": "Be brief"}, user("Hi")]}, "must follow"),
        ({"messages": [user([text("Hi"), text(" ")])]}, "non-whitespace"),
        ({"messages": [user([{"type": "text"}])]}, "Field required"),
        ({"messages": [user("x" * 3_100_000)]}, "too long"),
        ({"tool_choice": {"type": "any"}}, "tool_choice"),
        ({"thinking": {"type": "disabled"}}, "disabled"),
        ({"thinking": {"type": "enabled", "budget_tokens": 1024}}, "enabled"),
        ({"thinking": {"type": "between_tools"}}, "between_tools"),
        ({"model": "claude-haiku-4-5", "thinking": {"type": "adaptive"}}, "adaptive"),
        ({"model": "claude-haiku-4-5", "output_config": {"effort": "low"}}, "effort"),
        ({"tools": [tool("a.b")]}, "pattern"),
        ({"tools": [tool(), tool()]}, "unique"),
        ({"tools": [tool(anyOf=[{"required": ["a"]}])]}, "top level"),
        ({"tools": [tool(properties={"a": {"type": "text"}})]}, "invalid"),
        ({"tools": [tool(properties={"a": {"items": {"nullable": True}}})]}, "nullable"),
        ({"tools": [tool(properties={"a": {"x-mcp-header": "a"}})]}, "x-mcp-header"),
        ({"tools": [tool() | {"defer_loading": True}]}, "defer_loading"),
        ({"tools": [tool() | {"strict": True}]}, "additionalProperties"),
        ({"system": [text("a", FIVE_MINUTES)] * 5}, "maximum of 4"),
        ({"system": [text("a", FIVE_MINUTES)] * 4, "cache_control": FIVE_MINUTES}, "maximum of 4"),
        ({"system": [text("a", FIVE_MINUTES)], "cache_control": AN_HOUR}, "must not come after"),
        ({"messages": [user([text("a", AN_HOUR)])], "cache_control": FIVE_MINUTES}, "another ttl"),
        ({"max_tokens": 0, "stream": True}, "stream"),
        ({"max_tokens": 0, "output_config": {"format": {"type": "json_schema"}}}, "format"),
    ],
)
def test_refuses_without_billing(changes, why):
    api = Api("Hello")
    with pytest.raises(ApiError, match=why):
        api.create(body(**changes))
    assert (len(api.rejections), api.requests, api.bill) == (1, [], [])


@pytest.mark.parametrize(
    "changes",
    [
        {
            "tool_choice": {"type": "none"},
            "thinking": {"type": "adaptive"},
            "output_config": {"effort": "low"},
        },
        {"model": "claude-haiku-5-5", "tool_choice": {"type": "any"}, "thinking": {"type": "disabled"}},
        {"model": "claude-haiku-4-5-20251001", "thinking": {"type": "enabled", "budget_tokens": 1024}},
        {"tools": [tool(properties={"nullable": {"anyOf": [{"format": "date", "default": {"x-a": 1}}]}})]},
        {"system": [text("a", AN_HOUR)] * 3, "cache_control": FIVE_MINUTES},
    ],
)
def test_accepts(changes):
    assert Api("Hello").create(body(**changes))["content"][-1]["text"] == "Hello"


@pytest.fixture
def second_turn():
    api = Api("Done")
    api.script(together(call("look", a=1, b=2), call("look")))
    content = api.create(body())["content"]
    results = [{"type": "tool_result", "tool_use_id": each["id"], "content": "ok"} for each in content[1:]]
    return api, body(messages=[user("Hi"), {"role": "assistant", "content": content}, user(results)])


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda request, said, results: results.pop(), "without `tool_result`"),
        (lambda request, said, results: results.append(results[0]), "once"),
        (lambda request, said, results: results.insert(0, text("Note")), "before any other"),
        (lambda request, said, results: results[0].update(is_error=True, content=""), "cannot be empty"),
        (lambda request, said, results: said.pop(0), "passed back"),
        (lambda request, said, results: said[0].update(thinking="Edited"), "signature"),
        (lambda request, said, results: said[0].update(cache_control=FIVE_MINUTES), "cannot have cache"),
        (lambda request, said, results: request["messages"][0].update(content="Hello"), "signature"),
        (lambda request, said, results: request.update(system="New"), "signature"),
        (lambda request, said, results: request["tools"].append(tool("more")), "signature"),
    ],
)
def test_refuses_a_broken_history(second_turn, edit, why):
    api, request = second_turn
    edit(request, request["messages"][1]["content"], request["messages"][2]["content"])
    with pytest.raises(ApiError, match=why):
        api.create(request)


def test_settings_markers_and_unloaded_tools_are_not_history(second_turn):
    api, request = second_turn
    request["messages"][0] = user([text("Hi", FIVE_MINUTES)])
    request["tools"].append(tool("later") | {"defer_loading": True})
    request |= {"model": "claude-opus-5-6", "tool_choice": {"type": "none"}, "max_tokens": 99}
    assert api.create(request)["stop_reason"] == "end_turn"
