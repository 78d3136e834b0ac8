"""Replies of GitHub's own servers, which run on loopback."""

import json

import pytest

from backend.results.saved import saved_result
from tests.results.payloads import ask, data_lines, embedded, seen
from tests.support.stack.seed import PARSER
from tests.support.test_stack import connect


@pytest.mark.parametrize("server", ["official_server", "reference_server"])
async def test_replies_are_shaped_and_queried(request, server):
    async with connect(request.getfixturevalue(server)) as call:
        listed = saved_result("list_issues", await call("list_issues"))
        item = saved_result("get_issue", await call("get_issue", issue_number=1))
        source = saved_result("get_file_contents", await call("get_file_contents", path="src/parse.py"))
    numbers = [line.split("\t")[0] for line in data_lines(seen(listed))[-30:]]
    assert numbers == [str(row["number"]) for row in listed.rows]
    assert not listed.complete
    bugs = [row["number"] for row in listed.rows if '"bug"' in json.dumps(row["labels"])]
    assert ask(listed, "[?contains(labels,'bug')].number").value == bugs != []
    assert "parse('') raises IndexError." in seen(item)
    assert f"\n{PARSER}```" in embedded(source)
