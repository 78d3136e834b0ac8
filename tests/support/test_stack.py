import json
import shlex
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, MCPError, StdioServerParameters

from tests.support.stack import FIXED_PARSER, PARSER, REPO, WEB_URL, WIDGETS


@asynccontextmanager
async def connect(environment, binary=None):
    """With a `binary`, calls are written with today's names."""
    command, *arguments = shlex.split(environment["ASK_GITHUB_DOWNSTREAM"])
    variables = environment | {"GITHUB_PERSONAL_ACCESS_TOKEN": environment["GITHUB_TOKEN"]}
    async with Client(StdioServerParameters(command=command, args=arguments, env=variables)) as client:

        async def call(tool, **arguments):
            if binary:
                tool, arguments = binary.spell(tool, **arguments)
            result = await client.call_tool(tool, WIDGETS | arguments)
            assert not result.is_error, result.content
            last = result.content[-1]
            return last.resource.text if last.type == "resource" else last.text

        yield call


async def test_the_official_server_reads(official_server, binary):
    async with connect(official_server, binary) as call:
        issue = json.loads(await call("issue_read", method="get", issue_number=1))
        assert issue["title"] == "Parser crashes on empty input"
        assert issue["html_url"] == f"{WEB_URL}/alice/widgets/issues/1"
        assert await call("get_file_contents", path="src/parse.py") == PARSER
        assert await call("get_file_contents", path="src/parse.py", ref="refs/heads/fix") == FIXED_PARSER
        diff = await call("pull_request_read", method="get_diff", pullNumber=36)
        assert "+    return text.split()[0] if text" in diff
        files = json.loads(await call("pull_request_read", method="get_files", pullNumber=36))
        assert files[0]["filename"] == "src/parse.py"
        with pytest.raises(MCPError, match="404"):
            await call("issue_read", method="get", issue_number=999)


async def test_the_official_server_pages_and_filters_issues(official_server, binary):
    async with connect(official_server, binary) as call:
        first = json.loads(await call("list_issues"))
        rest = json.loads(await call("list_issues", after=first["pageInfo"]["endCursor"]))
        bugs = json.loads(await call("list_issues", labels=["bug"]))
    assert sorted(issue["number"] for issue in first["issues"] + rest["issues"]) == list(range(1, 36))
    assert (first["pageInfo"]["hasNextPage"], rest["pageInfo"]["hasNextPage"]) == (True, False)
    assert bugs["totalCount"] == 7


async def test_writes_land_in_the_fresh_world_only(official_server, binary, fresh_world, shared_world):
    async with connect(official_server, binary) as call:
        await call("issue_write", method="create", title="Add notes")
        await call("add_issue_comment", issue_number=37, body="On it.")
        await call("issue_write", method="update", issue_number=37, state="closed")
        await call("create_branch", branch="notes")
        await call("create_or_update_file", path="NOTES.md", content="메모\n", message="Add", branch="notes")
        await call("create_pull_request", title="Add notes", head="notes", base="main")
        await call("pull_request_review_write", method="create", pullNumber=38, event="COMMENT", body="Good.")
        await call("merge_pull_request", pullNumber=38)
        assert await call("get_file_contents", path="NOTES.md") == "메모\n"
    assert fresh_world.api("GET", f"{REPO}/issues/37/comments")[0]["body"] == "On it."
    assert fresh_world.api("GET", f"{REPO}/issues/37")["state"] == "closed"
    assert fresh_world.api("GET", f"{REPO}/pulls/38/reviews")[0]["body"] == "Good."
    assert fresh_world.api("GET", f"{REPO}/pulls/38")["merged"]
    with pytest.raises(httpx2.HTTPStatusError, match="404"):
        shared_world.api("GET", f"{REPO}/issues/37")


async def test_the_reference_server_reads(reference_server):
    async with connect(reference_server) as call:
        assert json.loads(await call("get_issue", issue_number=1))["title"] == "Parser crashes on empty input"
        assert json.loads(await call("get_file_contents", path="src/parse.py"))["content"] == PARSER
        with pytest.raises(MCPError, match="Not Found"):
            await call("get_issue", issue_number=999)


def test_the_stand_in_is_not_proxied(official_server, stand_in):
    assert httpx2.get(f"{stand_in.url}/bill").json()["calls"] == 0
