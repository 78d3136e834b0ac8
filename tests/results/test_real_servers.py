"""Replies of GitHub's own servers, which run on loopback."""

import json

import pytest
from mcp_types import CallToolResult, TextContent

from ask_github.github.replies import ReplyParser
from ask_github.github.saved import saved_result
from ask_github.github.servers import Server
from tests.results.payloads import ask, data_lines, embedded, seen
from tests.support.stack.seed import PARSER
from tests.support.test_stack import connect


@pytest.mark.parametrize("server", ["official_server", "reference_server"])
async def test_replies_are_shaped_and_queried(request, server, binary):
    tool, arguments = (
        binary.spell("issue_read", method="get") if server == "official_server" else ("get_issue", {})
    )
    async with connect(request.getfixturevalue(server)) as call:
        listed = saved_result("list_issues", await call("list_issues"))
        reply = CallToolResult(content=[TextContent(text=await call(tool, issue_number=1, **arguments))])
        source = saved_result("get_file_contents", await call("get_file_contents", path="src/parse.py"))
    item = ReplyParser(tool, arguments, Server()).parse_now(reply)
    numbers = [line.split("\t")[0] for line in data_lines(seen(listed))[-30:]]
    assert numbers == [str(row["number"]) for row in listed.rows]
    assert not listed.complete
    bugs = [row["number"] for row in listed.rows if '"bug"' in json.dumps(row["labels"])]
    assert ask(listed, "[?contains(labels,'bug')].number").value == bugs != []
    assert "parse('') raises IndexError." in seen(item)
    assert f"\n{PARSER}```" in embedded(source)
