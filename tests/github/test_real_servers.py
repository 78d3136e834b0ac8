"""GitHub's own server and the npm reference server, on the emulator."""

from datetime import UTC

import pytest
from jsonschema import Draft202012Validator

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.clock import utc_now
from ask_github.core.settings import Settings
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.repositories import Repositories
from ask_github.library.prompts import shipped_prompts
from ask_github.plans.named import named_calls
from ask_github.readers.tools import Reads
from tests.github.fake import open_session
from tests.support.stack import PARSER, REPO, WEB_URL

WIDGETS = {"repo": "alice/widgets"}
MISSING = WIDGETS | {"number": "#999"}
READS = "get_issue,get_pull_request,get_pull_request_files,get_file_contents,list_issues,search_issues"


def key_of(tool, arguments):
    return f"{tool}.{arguments['method']}" if "method" in arguments else tool


async def prefetch(session, request):
    calls = named_calls(request, session.catalogue, shipped_prompts(), WEB_URL, None, UTC, utc_now())
    reads = Reads(session, utc_now())
    results = [await reads.read(one.tool, one.arguments) for one in calls]
    return {key_of(result.tool, result.arguments): result for result in (*results, *reads.underlying)}


async def reads_pages_and_explains(session, missing_issue):
    for tool in session.catalogue.tools.values():
        Draft202012Validator.check_schema(tool.model_definition["input_schema"])
        assert (
            not {"page", "perPage", "per_page"} & tool.model_definition["input_schema"]["properties"].keys()
        )
    first = await session.read("list_issues", WIDGETS | {"state": "open"})
    whole = await session.read_more(first)
    assert (len(first.rows), first.complete, whole.complete) == (30, False, True)
    assert {row["number"] for row in whole.rows} >= set(range(1, 36))
    search = await session.read("search_issues", {"query": "repo:alice/widgets is:issue"}, rows="all")
    assert (len(search.rows), search.complete, search.caveats) == (35, True, ())
    with pytest.raises(ToolError) as raised:
        await session.read(*missing_issue)
    assert raised.value.kind is ErrorKind.NOT_FOUND


async def test_the_official_server(official_server, binary, connect):
    github = await connect()
    session = await open_session(github)
    await reads_pages_and_explains(session, binary.spell("issue_read", method="get", **MISSING))
    assert await session.login() == "alice"
    assert (await Repositories(github, Settings()).resolve(session, "widgets")).owner == "alice"
    known = Repositories(github, Settings(default_owner="alice"))
    assert (await known.context(session, "widgets의 이슈")).full_name == "alice/widgets"
    links = f"{WEB_URL}/alice/widgets/pull/36/files {WEB_URL}/alice/widgets/blob/main/src/parse.py"
    results = await prefetch(session, links)
    pull, diff = (binary.spell("pull_request_read", method=method) for method in ("get", "get_diff"))
    assert results[key_of(*pull)].data["title"] == "Fix parser crash"
    assert "if text else None" in results[key_of(*diff)].text
    assert results["get_file_contents"].text == PARSER


async def test_a_write_on_the_official_server(fresh_world, official_server, binary, connect):
    session = await open_session(await connect(), Caller(writes=WriteMode.CONFIRM))
    tool, arguments = binary.spell("issue_write", method="create", title="New", **WIDGETS)
    await session.send_write(tool, session.check(tool, arguments))
    assert fresh_world.api("GET", f"{REPO}/issues/37")["title"] == "New"


async def test_the_reference_server_needs_its_read_tools_listed(reference_server, connect):
    session = await open_session(await connect())
    assert session.permitted == set()
    with pytest.raises(ToolError, match="ASK_GITHUB_READ_TOOLS"):
        await session.read("get_issue", WIDGETS | {"issue_number": 1})


async def test_the_reference_server(reference_server, connect, monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_READ_TOOLS", READS)
    session = await open_session(await connect())
    assert session.permitted == set(READS.split(","))
    await reads_pages_and_explains(session, ("get_issue", MISSING))
    results = await prefetch(session, f"alice/widgets#1 {WEB_URL}/alice/widgets/blob/fix/src/parse.py")
    assert results["get_issue"].data["title"] == "Parser crashes on empty input"
    assert "if text else None" in results["get_file_contents"].text
