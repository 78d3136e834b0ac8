"""The readers for CI, changes, alerts and files, on a server that gives just the rows that a case needs."""

import re
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

import orjson
import pytest
from inline_snapshot import snapshot
from mcp import types
from mcp.server import Server

from ask_github.core.caller import Caller
from ask_github.github.errors import ToolError
from ask_github.library.prompts import shipped_prompts
from ask_github.readers.tools import Reads
from ask_github.results.query import Query, query
from ask_github.results.result import Page, Result
from ask_github.results.show import show
from ask_github.sample.definitions import definitions
from ask_github.sample.server import sample_server
from tests.golden.bench import NOW, bench_on, explain

WEB = {"owner": "acme", "repo": "web"}


def at(hours_ago):
    return f"{NOW - timedelta(hours=hours_ago):%Y-%m-%dT%H:%M:%SZ}"


def page_of(rows, arguments):
    size = arguments.get("perPage", 30)
    return rows[(arguments.get("page", 1) - 1) * size :][:size]


def serving(**handlers):
    """A handler returns the data, or the text of an error."""

    async def list_tools(*_):
        return types.ListToolsResult(tools=list(definitions().values()))

    async def call_tool(_, params):
        data = handlers[params.arguments.get("method", params.name)](params.arguments)
        text = data if isinstance(data, str) else orjson.dumps(data).decode()
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=isinstance(data, str))

    return Server("scripted", on_list_tools=list_tools, on_call_tool=call_tool)


@asynccontextmanager
async def reads_on(server, **settings):
    async with bench_on(server, **settings) as bench:
        yield Reads(await bench.github.session(Caller(), shipped_prompts()), NOW)


async def read(server, reader, **arguments):
    async with reads_on(server) as reads:
        return await reads.read(reader, WEB | arguments)


def text_of(result):
    return result.report.pages[0]


def commit(sha, hours_ago, message="A change"):
    signed = {"name": "mina", "date": at(hours_ago)}
    return {"sha": sha, "commit": {"message": message, "author": signed, "committer": signed}}


def histories(**refs):
    def list_commits(arguments):
        if (commits := refs.get(arguments.get("sha", "trunk"))) is None:
            return "failed to list commits: 404 Not Found"
        since, until = arguments.get("since", ""), arguments.get("until", "9")
        return page_of(
            [one for one in commits if since <= one["commit"]["committer"]["date"] <= until], arguments
        )

    return list_commits


def actions(*runs, workflows=("CI", "Nightly"), repositories=("web",)):
    """Each run is its workflow, event, commit and conclusion, newest first. All are on the branch trunk."""
    ids = {"CI": 1, "Nightly": 2, "Retired": 3}
    rows = [
        {"id": 1000 - age, "run_number": 1, "workflow_id": ids[name], "name": name, "event": event}
        | {"head_sha": sha, "head_branch": "trunk", "status": "completed", "conclusion": conclusion}
        | {"created_at": at(age)}
        for age, (name, event, sha, conclusion) in enumerate(runs)
    ]

    def list_runs(arguments):
        event, workflow = arguments.get("workflow_runs_filter", {}).get("event"), arguments.get("resource_id")
        found = [
            row
            for row in rows
            if event in (None, row["event"]) and workflow in (None, str(row["workflow_id"]))
        ]
        return {"total_count": len(found), "workflow_runs": page_of(found, arguments)}

    places = [{"full_name": f"acme/{name}", "default_branch": "trunk"} for name in repositories]
    return serving(
        list_workflow_runs=list_runs,
        list_workflows=lambda _: [{"id": ids[name], "name": name, "state": "active"} for name in workflows],
        list_commits=histories(trunk=[commit("new", 1), commit("old", 900)]),
        list_pull_requests=lambda _: [],
        search_repositories=lambda given: {"total_count": len(places), "items": page_of(places, given)},
    )


PASSED, FAILED = ("CI", "push", "new", "success"), ("CI", "push", "new", "failure")


@pytest.mark.parametrize(
    ("runs", "state"),
    [
        ([], "none"),
        ([PASSED, ("CI", "push", "old", "failure")], "passing"),
        ([*[("Nightly", "schedule", "new", "success")] * 150, FAILED], "failing"),
        ([*[("CI", "schedule", "new", "success")] * 150, FAILED], "failing"),
        ([*[PASSED] * 150, ("Nightly", "schedule", "old", "failure")], "failing"),
        ([("CI", "push", "new", "skipped"), ("CI", "push", "old", "failure")], "failing"),
        ([("CI", "pull_request", "fork", "failure"), PASSED], "passing"),
        ([("CI", "pull_request", "fork", "success"), FAILED], "failing"),
        ([("Nightly", "issue_comment", "new", "failure"), PASSED], "passing"),
        ([PASSED, ("Retired", "push", "old", "failure")], "passing"),
    ],
)
async def test_a_branch_has_one_state_however_it_is_asked_for(runs, state):
    async with reads_on(actions(*runs)) as reads:
        for arguments in (WEB, WEB | {"branch": "trunk"}, WEB | {"branch": "main"}, {"owner": "acme"}):
            assert (await reads.read("ci", arguments)).records[0]["state"] == state, arguments


async def test_a_state_says_what_it_does_not_cover():
    server = actions(("CI", "push", "old", "cancelled"), ("CI", "push", "older", "failure"))
    assert text_of(await read(server, "ci", branch="main")) == snapshot("""\
CI of acme/web trunk (default branch): cancelled
- CI: cancelled (old, started 2026-12-30)

The last finished runs of those workflows:
- CI: failure (older, started 2026-12-30)

The newest commit, new, has no run.

There is no branch main, so this is the default branch. \
This covers GitHub Actions only: the statuses of outside services can be read just for a pull request.\
""")
    with pytest.raises(ToolError, match="No branch wip"):
        await read(server, "ci", branch="wip")


async def test_repositories_beyond_the_cap_on_calls_are_named():
    server = actions(FAILED, repositories=[f"r{number}" for number in range(6)])
    async with reads_on(server, downstream_calls_per_request=5) as reads:
        found = await reads.read("ci", {"owner": "acme"})
    assert (len(found.rows), found.total) == (4, None)
    assert "Could not read acme/r4, acme/r5: the limit on GitHub calls was reached." in text_of(found)


async def test_the_log_of_a_late_job_is_shown_and_can_be_searched():
    found = await read(sample_server(lambda: NOW), "ci", repo="monolith", pull=178, include=["cause"])
    assert "##[error]" in found.report.for_model
    assert (
        "##[error]"
        in show(query(found, Query(search="[error]")), "r1", shipped_prompts(), zone=NOW.tzinfo).text
    )


def merged(number, hours_ago):
    row = {"number": number, "title": f"Title {number}", "state": "closed", "user": {"login": "lena"}}
    return row | {"pull_request": {"merged_at": at(hours_ago)}}


SHARED = [commit(f"shared{age}", age) for age in range(100, 400)]


@pytest.mark.parametrize("ends", [("v1", "v2"), ("v2", "v1")])
async def test_changes_go_by_history_and_not_by_date(ends):
    own = [commit("squash", 5, "Tidy (#3)"), commit("rebased", 10), commit("direct", 20)]
    late = commit("late", 180.5, "Written long before its merge")
    pulls = [merged(3, 5), merged(4, 10), merged(5, 15)]  # the last went into another branch
    server = serving(
        list_commits=histories(
            v1=[commit("hotfix", 50), *SHARED], v2=[*own, *SHARED[:81], late, *SHARED[81:]]
        )
        if ends[0] == "v1"
        else histories(v1=SHARED, v2=[*own, *SHARED[:81], late, *SHARED[81:]]),
        search_pull_requests=lambda _: {"total_count": 3, "items": pulls},
    )
    found = await read(server, "changes", base=ends[0], head=ends[1])
    assert [row["number"] or row["sha"] for row in found.rows] == [3, 4, "direct", "late"]
    assert "from v1 to v2" in text_of(found)


@pytest.mark.parametrize("is_readable", [True, False])
async def test_a_branch_older_than_the_history_that_was_read_is_counted_or_left_open(is_readable):
    merge, inner = commit("merge", 5, "Merge pull request #3 from acme/old"), commit("inner", 6)
    ancient = commit("ancient", 390.5)
    server = serving(
        list_commits=histories(v1=SHARED, v2=[merge, inner, *SHARED[:291], ancient, *SHARED[291:]]),
        search_pull_requests=lambda _: {"total_count": 1, "items": [merged(3, 5)]},
        get_commits=lambda _: [ancient, inner] if is_readable else "403 Forbidden",
    )
    heading, *rest = text_of(await read(server, "changes", base="v1", head="v2")).splitlines()
    assert heading.endswith(f"1 pull request, {3 if is_readable else 'at least 2'} commits): 1")
    assert any("inner" in line for line in rest) is not is_readable


async def test_a_few_releases_come_with_their_notes_and_are_a_whole_answer():
    rows = [{"tag_name": f"v{age}", "published_at": at(age), "body": f"Notes {age}"} for age in range(1, 200)]
    found = await read(serving(list_releases=partial(page_of, rows)), "releases", notes=True, limit=3)
    assert re.findall(r"Notes \d+", text_of(found)) == ["Notes 1", "Notes 2", "Notes 3"]
    assert "PARTIAL" not in show(found, "r1", shipped_prompts(), zone=NOW.tzinfo).text
    assert (
        "PARTIAL"
        in show(query(found, Query(select="length(@)")), "r2", shipped_prompts(), zone=NOW.tzinfo).text
    )


async def test_a_cause_names_the_commit_its_author_and_its_pull_request():
    found = await read(sample_server(lambda: NOW), "ci", pull=612, include=["cause"])
    assert re.findall("It ran on.*", found.report.for_model) == snapshot(
        ["It ran on commit c3d839e Cover the change with tests (by mina, committed 2026-12-29), PR #612"]
    )


async def test_all_files_of_a_large_diff_start_with_the_source():
    def section(path, lines):
        return (
            f"diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -0,0 +1,{lines} @@\n"
            + "+a line\n" * lines
        )

    diff = section("package-lock.json", 9000) + section("src/cart.py", 3)
    found = Result("pull_request_read", {"method": "get_diff"}, (Page(diff),))
    shown = show(query(found, Query(file="*")), "r1", shipped_prompts(), zone=NOW.tzinfo).text
    assert re.findall("=== (.*)", shown)[0] == "src/cart.py"


FIX = commit("fix", 50, "Fix it (#7)")


@pytest.mark.parametrize(
    ("patch_release", "tags"),
    [([commit("other", 45)], ["rc", "v2"]), ([commit("copy", 45, "Fix it (#7)")], ["v1"])],
)
async def test_a_release_from_an_older_branch_ships_only_what_was_copied_to_it(patch_release, tags):
    releases = [
        {"tag_name": tag, "published_at": at(age), "prerelease": tag == "rc"}
        for tag, age in (("v3", 10), ("v2", 20), ("rc", 30), ("v1", 40), ("v0", 90))
    ]
    server = serving(
        get=lambda _: {"number": 7, "head": {}, "merged_at": at(50)},
        list_releases=lambda _: releases,
        list_commits=histories(v1=patch_release, rc=[FIX], v2=[FIX], v3=[FIX]),
    )
    assert [one["tag"] for one in (await read(server, "releases", pull=7)).data["releases"]] == tags


async def test_a_leaked_secret_is_critical_and_each_missing_scanner_is_named():
    secret = {"number": 1, "state": "open", "secret_type": "deploy_key", "secret": "hunter2"}
    server = serving(
        list_secret_scanning_alerts=lambda _: [secret],
        list_dependabot_alerts=lambda _: "failed: 403 Dependabot alerts are disabled for this repository.",
        list_code_scanning_alerts=lambda _: "failed: 403 Resource not accessible by integration",
    )
    found = await read(server, "alerts", severity=["critical"])
    assert text_of(found) == snapshot("""\
Open security alerts in acme/web (severity critical): at least 1
- secret scanning 1: critical, deploy_key

Dependabot is off in acme/web. Could not read the code scanning alerts of acme/web: the token has no access.\
""")
    assert "hunter2" not in found.text


async def test_a_folder_on_a_missing_main_says_which_branch_it_is_from():
    found = await read(sample_server(lambda: NOW), "file", repo="monolith", path="app/", ref="main")
    assert text_of(found).endswith("There is no branch main, so this is the default branch.")


@pytest.mark.parametrize(
    ("request_", "repo"),
    [
        ("is CI green in acme/tests", "acme/tests"),
        ("CI status of actions/checkout", "actions/checkout"),
        ("is CI passing in the actions repo", "actions"),
        ("tests 레포 CI 상태 어때", "tests"),
    ],
)
def test_a_repository_may_be_named_like_a_word_for_ci(request_, repo):
    match = explain(request_).match
    assert (match.name, match.slot_texts, match.uses_model) == ("ci_status", {"repo": repo}, False)
