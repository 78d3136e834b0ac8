import json

import anyio
import pytest
from mcp import MCPError

from ask_github.store.ledger import requests
from tests.support.stand_in import Gate, call, say

ERAS = pytest.mark.parametrize("mode", ["auto", "legacy"])


@ERAS
async def test_one_read_only_tool_answers_with_a_footer_progress_and_cost(http_server, stand_in, mode):
    stand_in.script(call("list_releases", owner="acme", repo="api"), say("v2.14.1"))
    progress = []

    async def note(step, total, message):
        progress.append((step, message))

    async with http_server() as (_, server), server.client(mode=mode) as client:
        (tool,) = (await client.list_tools()).tools
        result = await client.call_tool(
            "ask_github", {"request": "Is api shipping often?"}, progress_callback=note
        )

    assert (tool.name, tool.annotations.read_only_hint) == ("ask_github", True)
    assert list(tool.input_schema["properties"]) == ["request", "repo", "thread", "mode"]
    assert len(json.dumps([tool.description, tool.input_schema])) < 700
    text = result.content[0].text
    assert text.startswith("v2.14.1") and text.endswith(f"\n\n[status: ok | thread: {result.meta['thread']}]")
    assert result.meta["cost_usd"] == float(stand_in.bill.total_usd) and result.structured_content is None
    assert progress == [(1, "Asking Claude"), (2, "Reading GitHub"), (3, "Asking Claude")]


@ERAS
async def test_a_client_that_gives_up_cancels_the_work(http_server, stand_in, mode):
    gate = Gate()
    stand_in.script(say("Too late.").held_by(gate))
    async with http_server() as (app, server), server.client(mode=mode) as client:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(client.call_tool, "ask_github", {"request": "Think it over"})
            await gate.reached(1)
            tasks.cancel_scope.cancel()
        with anyio.fail_after(20):
            await app.asker.drain()
        gate.release()
        assert [row.status for row in await app.rows(requests)] == ["cancelled"]


async def test_bad_arguments_are_named(http_server):
    async with http_server() as (_, server), server.client() as client:
        result = await client.call_tool("ask_github", {"question": "hi", "mode": "fast"})
        with pytest.raises(MCPError, match="Unknown tool"):
            await client.call_tool("list_issues", {})
    assert result.is_error
    assert all(word in result.content[0].text for word in ("request: Field required", "question", "'plan'"))
