"""A real MCP client, the real SDK, and real GitHub MCP servers on an emulator."""

from contextlib import asynccontextmanager

import pytest

from tests.support.product import served, stdio_client
from tests.support.stack import FIXED_PARSER, PARSER, WIDGETS
from tests.support.stand_in import call, say


@asynccontextmanager
async def connect(transport, mode):
    if transport == "stdio":
        async with stdio_client(mode=mode) as client:
            yield client
    else:
        with served() as server:
            async with server.client(mode=mode) as client:
                yield client


async def ask(client, request):
    result = await client.call_tool("ask_github", {"request": request})
    assert result.meta["status"] == "ok", result.content[0].text
    return result.content[0].text


@pytest.mark.parametrize(("transport", "mode"), [("stdio", "auto"), ("http", "auto"), ("http", "legacy")])
async def test_githubs_own_server(official_server, stand_in, tool_call, transport, mode):
    async with connect(transport, mode) as client:
        stand_in.script(tool_call("issue_read", method="get", issue_number=1), say("It is #1."))
        text = await ask(client, "What is the oldest complaint in alice/widgets about?")
        assert "raises IndexError" in stand_in.requests[-1].tool_results[0]
        assert "[#1](http://github.test/alice/widgets/issues/1)" in text

        stand_in.script(tool_call("get_file_contents", path="src/parse.py"), say("{{r1}}"))
        assert PARSER in await ask(client, "I need the parser's source from alice/widgets")

        stand_in.script(tool_call("pull_request_read", method="get_diff", pullNumber=36), say("{{r1}}"))
        text = await ask(client, "How does the pending fix in alice/widgets change the parser?")
        assert "+" + FIXED_PARSER.splitlines()[1] in text

        stand_in.script(
            tool_call("issue_read", method="get", issue_number=999),
            tool_call("list_issues"),
            say("The newest is #35."),
        )
        text = await ask(client, "What is the very newest complaint in alice/widgets about?")
        assert "not found" in stand_in.requests[-2].tool_results[0].lower()
        assert "/issues/35" in text


async def test_the_reference_server_needs_its_read_tools_listed(reference_server, stand_in, monkeypatch):
    stand_in.script(
        call("call_tool", name="get_issue", arguments=WIDGETS | {"issue_number": 1}),
        say("I could not read it."),
    )
    async with stdio_client() as client:
        result = await client.call_tool(
            "ask_github", {"request": "What is alice/widgets's oldest complaint?"}
        )
    assert "ASK_GITHUB_READ_TOOLS" in result.content[0].text and not stand_in.requests

    monkeypatch.setenv("ASK_GITHUB_READ_TOOLS", "get_issue,get_file_contents")
    async with stdio_client() as client:
        await ask(client, "What is alice/widgets's oldest complaint?")
    assert "raises IndexError" in stand_in.requests[-1].tool_results[0]
