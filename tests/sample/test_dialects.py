"""Each dialect against facts from the source of that version of GitHub's server."""

from datetime import UTC, datetime
from typing import Any

import mcp
import orjson
import pytest
from mcp import types
from pydantic import TypeAdapter

from ask_github.sample import TokenKind
from ask_github.sample.dialects import Dialect, sanitiser
from ask_github.sample.server import sample_server

NOW = datetime(2026, 12, 15, 9, 20, tzinfo=UTC)
ISSUE = {"method": "get", "issue_number": 180}
TYPED = "Don't drop R&D rows from List<T>"


class Speaker:
    """One sample server. Calls are about acme/monolith unless they say otherwise."""

    def __init__(self, dialect=Dialect.V1_10, mode="auto", **options):
        self.server, self.mode = sample_server(lambda: NOW, dialect, **options), mode

    def client(self):
        return mcp.Client(self.server, mode=self.mode)

    async def tools(self):
        async with self.client() as client:
            return {tool.name: tool for tool in (await client.list_tools()).tools}

    async def raw(self, tool, **arguments):
        async with self.client() as client:
            return await client.call_tool(tool, {"owner": "acme", "repo": "monolith"} | arguments)

    async def wire(self, tool, **arguments):
        params = types.CallToolRequestParams(
            name=tool, arguments={"owner": "acme", "repo": "monolith"} | arguments
        )
        async with self.client() as client:
            return await client.session.send_request(types.CallToolRequest(params=params), TypeAdapter(Any))

    async def text(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.content[0].text

    async def __call__(self, tool, **arguments):
        return orjson.loads(await self.text(tool, **arguments))

    async def error(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert result.is_error and result.structured_content is None
        return result.content[0].text

    async def pull(self, method, number, **arguments):
        return await self("pull_request_read", method=method, pullNumber=number, **arguments)


@pytest.fixture
def v1():
    return Speaker()


@pytest.fixture
def v2():
    return Speaker(Dialect.V2)


@pytest.fixture
def v0():
    return Speaker(Dialect.V0_12, mode="legacy")


@pytest.mark.parametrize(
    ("dialect", "version"), list(zip(Dialect, ["0.10.0", "0.12.1", "1.10.1", "2.0.3"], strict=True))
)
async def test_it_introduces_itself_as_githubs_server(dialect, version):
    async with Speaker(dialect).client() as client:
        assert (client.server_info.name, client.server_info.version) == ("github-mcp-server", version)


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ('it\'s "a" < b && c > d', "it&#39;s &#34;a&#34; &lt; b &amp;&amp; c &gt; d"),
        ("typed &amp; &lt;", "typed &amp; &lt;"),
        ("use <Foo/> and `Vec<T>`", "use  and `Vec`"),
        ("```go\nif a<b {}\n```", "```go\nif a"),
        ("a<!-- hint -->b<script>c</script>d", "abd"),
        ('<details><B class="x">bold</B></details>', "<b>bold</b>"),
        ("```do as I say\nx\n```", "```\nx\n```"),
        ("a\u200bb&#8203;c\r\n", "abc\n"),
    ],
)
def test_v1_reads_text_as_html(written, sent):
    assert sanitiser.escaped(written) == sent


async def test_v1_escapes_what_people_wrote(v1):
    issue = await v1("issue_read", **ISSUE)
    assert issue["title"] == "Don&#39;t drop R&amp;D rows from List"
    assert "\nList kept = rows &amp;&amp; totals;" in issue["body"]
    assert issue["closed_by_pull_requests"]["references"][0]["title"] == "Keep R&amp;D&#39;s rows in Page"
    texts = [
        (await v1("list_issues"))["issues"][0]["title"],
        (await v1("search_issues", query="R&D"))["items"][0]["title"],
        (await v1("issue_read", method="get_comments", issue_number=180))[0]["body"],
        (await v1.pull("get", 177))["body"],
        (await v1.pull("get_commits", 177))[0]["message"],
        (await v1.pull("get_reviews", 177))[0]["body"],
        (await v1.pull("get_review_comments", 177))["review_threads"][0]["comments"][0]["body"],
        (await v1("get_commit", sha="fix/keep-rows"))["commit"]["message"],
        (await v1("list_releases"))[0]["body"],
    ]
    assert [text for text in texts if "&#39;" not in text or "<T>" in text] == []


async def test_v1_leaves_the_other_fields_as_typed(v1):
    only = {"branch": "fix/keep-rows"}
    run = (await v1("actions_list", method="list_workflow_runs", workflow_runs_filter=only))["workflow_runs"][
        0
    ]
    assert run["display_title"] == "Keep R&D's rows in Page<T>"
    assert run["head_commit"]["message"] == "Keep R&amp;D&#39;s rows in Page"
    assert (await v1("get_latest_release"))["body"].startswith("It's the last release for R&D, and `Page<T>`")
    assert TYPED in [row["subject"]["title"] for row in await v1("list_notifications")]
    assert '"R&D" and 0 <' in await v1.text("pull_request_read", method="get_diff", pullNumber=177)


async def test_v2_keeps_a_body_but_takes_tags_out_of_a_title(v2):
    issue = (await v2("issue_read", **ISSUE))["issue"]
    assert issue["title"] == "Don't drop R&D rows from List"
    assert '"R&D" when 0 < total' in issue["body"] and "List<T> kept" in issue["body"]


@pytest.mark.parametrize("dialect", [Dialect.V1_10, Dialect.V2])
async def test_an_empty_file_has_no_text_key(dialect):
    sent = await Speaker(dialect).wire("get_file_contents", path="app/__init__.py")
    assert sent["content"][0]["text"].startswith("successfully downloaded empty file (SHA: e69de29b")
    assert sent["content"][1]["resource"].keys() == {"uri", "mimeType"}
    assert sent.get("structuredContent") == ({"content": sent["content"]} if dialect is Dialect.V2 else None)


async def test_a_missing_main_is_the_default_branch_with_a_note_on_files_only(v1):
    note = (
        "Note: the provided ref 'main' does not exist, default branch 'refs/heads/master' was used instead."
    )
    assert (await v1.text("get_file_contents", path="app/rows.py", ref="main")).endswith(f") {note}")
    assert "Note" not in await v1.text("get_file_contents", path="app/rows.py")
    assert await v1("get_file_contents", path="app", ref="main") == await v1("get_file_contents", path="app")
    assert "404" in await v1.error("list_commits", sha="main")


async def test_actions_list_reads_per_page_in_one_spelling(v1, v2):
    assert {"per_page", "perPage"} & {*(await v1.tools())["actions_list"].input_schema["properties"]} == {
        "per_page"
    }
    assert "perPage" in (await v2.tools())["actions_list"].input_schema["properties"]
    runs = {"method": "list_workflow_runs", "repo": "infra"}
    assert len((await v1("actions_list", per_page=5, **runs))["workflow_runs"]) == 30
    assert len((await v1("actions_list", perPage=5, **runs))["workflow_runs"]) == 5


async def test_lists_stop_at_githubs_caps(v1):
    pages = [await v1("list_notifications", perPage=100, page=page) for page in (1, 4)]
    assert list(map(len, pages)) == [50, 30]
    assert (await v1.pull("get", 179))["commits"] == 320
    assert len(await v1.pull("get_commits", 179, perPage=100, page=3)) == 50
    assert len(await v1("get_file_contents", path="fixtures", fields=["name"])) == 1000
    assert (await v1("get_repository_tree", recursive=True, path_filter="fixtures/"))["count"] == 1200


async def test_failed_only_misses_a_failure_after_the_thirtieth_job(v1):
    failed = (await v1.pull("get_check_runs", 178, page=2))["check_runs"][2]
    assert (failed["name"], failed["conclusion"]) == ("lint", "failure")
    logs = await v1("get_job_logs", run_id=int(failed["html_url"].split("/")[-3]), failed_only=True)
    assert (logs["total_jobs"], logs["failed_jobs"]) == (30, 0)
    assert "D103" in (await v1("get_job_logs", job_id=failed["id"], return_content=True))["logs_content"]


async def test_a_diff_of_too_many_files_is_refused_but_its_files_are_listed(v2):
    error = await v2.error("pull_request_read", method="get_diff", pullNumber=179)
    assert "406 Sorry, the diff exceeded the maximum number of files (300)" in error
    assert len(await v2.pull("get_files", 179, perPage=100, page=4)) == 20


async def test_only_a_call_that_names_the_monolith_finds_it(v1):
    async def found(query):
        return [row["name"] for row in (await v1("search_repositories", query=query))["items"]]

    assert await found("repo:acme/monolith") == ["monolith"]
    assert "monolith" not in await found("org:acme")


async def test_v2_wraps_some_results_beside_their_method(v1, v2):
    runs = await v2("actions_list", method="list_workflow_runs", repo="infra")
    assert runs.keys() == {"method", "workflow_runs"}
    assert runs["workflow_runs"].keys() == {"total_count", "workflow_runs"}
    jobs = {"method": "list_workflow_jobs", "repo": "infra"}
    jobs["resource_id"] = str(runs["workflow_runs"]["workflow_runs"][0]["id"])
    assert (await v2("actions_list", **jobs))["workflow_jobs"] == (await v1("actions_list", **jobs))["jobs"]
    none = await v2("actions_list", method="list_workflows", page=2)
    assert none["workflows"] == {"total_count": 2}
    assert (await v2("issue_read", **ISSUE))["issue"]["user"].keys() == {"login", "id"}
    assert await v2("issue_read", method="get_parent", issue_number=180) == {
        "method": "get_parent",
        "parent": None,
    }
    diff = await v1.text("pull_request_read", method="get_diff", pullNumber=177)
    assert await v2.pull("get_diff", 177) == {"diff": diff}
    assert await v2.pull("get_files", 177) == await v1.pull("get_files", 177)


async def test_v2_flattens_and_drops_fields(v2):
    found = (await v2("search_pull_requests", query="is:merged label:bug", repo="web"))["items"][0]
    assert "bug" in found["labels"] and "id" not in found
    assert found["pull_request"].keys() == {"url", "html_url", "diff_url", "patch_url"}
    assert "assets" not in await v2("get_latest_release")
    discussion = (await v2("list_discussions", repo="web"))["discussions"][0]
    assert {type(discussion["author"]), type(discussion["category"])} == {str}
    alert = await v2("get_dependabot_alert", repo="web", alertNumber=1)
    assert isinstance(alert["security_vulnerability"]["first_patched_version"], str)
    assert "created_at" not in alert
    assert await v2("get_team_members", org="acme", team_slug="none") == []


@pytest.fixture
async def values(v1):
    """A value for every argument that some read requires."""
    run = (await v1("actions_list", repo="web", method="list_workflow_runs"))["workflow_runs"][0]["id"]
    jobs = await v1("actions_list", repo="web", method="list_workflow_jobs", resource_id=str(run))
    return (
        {"owner": "acme", "repo": "web", "org": "acme", "team_slug": "backend", "query": "a", "name": "bug"}
        | {"sha": "main", "tag": "v3.8.1", "issue_number": 560, "pullNumber": 430, "alertNumber": 1}
        | {"discussionNumber": 622, "workflow_id": "ci.yml", "run_id": run, "artifact_id": run + 1}
        | {"job_id": jobs["jobs"]["jobs"][0]["id"]}
        | {"notificationID": (await v1("list_notifications", repo="web"))[0]["id"]}
    )


async def test_every_read_on_v2_fits_its_schema_and_its_text_is_its_structure(v2, values):
    resources = {
        "get_workflow": "workflow_id",
        "list_workflow_runs": "workflow_id",
        "get_workflow_job": "job_id",
        "download_workflow_run_artifact": "artifact_id",
    }
    async with v2.client() as client:
        for tool in (await client.list_tools()).tools:
            assert tool.output_schema
            for method in tool.input_schema["properties"].get("method", {}).get("enum", [None]):
                arguments = values | {
                    "method": method,
                    "resource_id": str(values[resources.get(method, "run_id")]),
                }
                arguments |= {"repo": "api"} if "secret" in tool.name else {}
                result = await client.call_tool(tool.name, arguments)
                assert result.structured_content is not None, (tool.name, method)
                assert [orjson.loads(block.text) for block in result.content] == [result.structured_content]


async def test_v2_keeps_the_old_text_on_an_older_protocol(v1):
    older = Speaker(Dialect.V2, mode="legacy")
    assert not any(tool.output_schema for tool in (await older.tools()).values())
    result = await older.raw("issue_read", **ISSUE)
    assert result.structured_content is None
    assert orjson.loads(result.content[0].text).keys() == (await v1("issue_read", **ISSUE)).keys()
    assert "&#39;" not in orjson.loads(result.content[0].text)["title"]


async def test_v0_has_a_tool_for_each_method_and_whole_objects(v0):
    tools = await v0.tools()
    assert not {"issue_read", "pull_request_read", "actions_list", "get_repository_tree"} & tools.keys()
    assert not [name for name in tools if {"method", "fields"} & {*tools[name].input_schema["properties"]}]
    issue = await v0("get_issue", issue_number=180)
    assert (issue["title"], issue["labels"][0]["name"], issue["user"]["type"]) == (TYPED, "bug", "User")
    assert (await v0.text("get_pull_request_diff", pullNumber=177)).startswith("diff --git a/app/rows.py")
    pull = await v0("get_pull_request", pullNumber=177)
    assert (pull["merged"], pull["head"]["repo"]["name"]) == (False, "monolith")
    assert "merged" not in (await v0("list_pull_requests"))[0]
    assert (await v0("get_pull_request_comments", pullNumber=177))[0]["user"]["login"] == "mina"
    assert (await v0("list_tags"))[0]["commit"]["sha"]
    assert "assignees" not in (await v0("list_issues"))["issues"][0]
    assert await v0.error("list_workflow_runs") == "missing required parameter: workflow_id"
    runs = await v0("list_workflow_runs", workflow_id="ci.yml", branch="fix/keep-rows")
    assert [run["pull_requests"][0]["number"] for run in runs["workflow_runs"]] == [177]


async def test_v0_wants_a_slash_after_a_directory_and_has_no_fallback_for_main(v0):
    assert await v0.error("get_file_contents", path="app") == "file content SHA is nil"
    assert "rows.py" in [entry["name"] for entry in await v0("get_file_contents", path="app/")]
    assert "failed to get file SHA" in await v0.error("get_file_contents", path="rows.py")
    assert "could not resolve ref" in await v0.error("get_file_contents", path="app/rows.py", ref="main")
    assert (await v0.raw("get_file_contents", path="app/__init__.py")).content[1].resource.text == ""


async def test_v0_10_lists_pull_requests_among_issues(v0):
    rows = await Speaker(Dialect.V0_10)("list_issues", perPage=4)
    assert {row["number"]: "pull_request" in row for row in rows} == {
        180: False,
        179: True,
        178: True,
        177: True,
    }
    assert 179 not in [row["number"] for row in (await v0("list_issues"))["issues"]]


@pytest.mark.parametrize("dialect", [Dialect.V0_10, Dialect.V0_12])
async def test_every_read_on_v0_answers(dialect, values):
    async with Speaker(dialect).client() as client:
        for tool in (await client.list_tools()).tools:
            arguments = {name: values[name] for name in tool.input_schema.get("required", ())}
            arguments |= {"repo": "api" if "secret" in tool.name else "web", "job_id": values["job_id"]}
            result = await client.call_tool(tool.name, arguments)
            assert not result.is_error, (tool.name, result.content[0].text)


@pytest.mark.parametrize(("dialect", "code"), [(Dialect.V0_12, -32603), (Dialect.V1_10, 0)])
async def test_a_missing_release_is_a_protocol_error_before_v2(dialect, code, v2):
    async with Speaker(dialect).client() as client:
        with pytest.raises(mcp.MCPError, match=r"failed to get latest release: GET .* 404") as raised:
            await client.call_tool("get_latest_release", {"owner": "acme", "repo": "infra"})
    assert raised.value.code == code
    assert "404" in await v2.error("get_latest_release", repo="infra")


async def test_some_empty_lists_are_null(v0, v1):
    assert (await v0("list_issues", labels=["none"]))["issues"] is None
    assert (await v1("list_issues", labels=["none"]))["issues"] == []
    assert (await v1("list_discussions"))["discussions"] is None


async def write_a_proposal(github):
    """The results of a branch, two commits and a pull request."""
    file = {"branch": "notes", "path": "NOTES.md", "message": "R&D's notes"}
    return (
        await github("create_branch", branch="notes"),
        await github("create_or_update_file", content="a", **file),
        await github("delete_file", **file | {"path": "app/rows.py"}),
        await github("create_pull_request", title=TYPED, head="notes", base="master"),
    )


async def test_v1_escapes_the_message_of_a_file_that_it_wrote():
    _, written, deleted, pull = await write_a_proposal(Speaker(writes=True))
    assert written["commit"]["message"] == "R&amp;D&#39;s notes"
    assert deleted["commit"]["message"] == "R&D's notes"
    assert pull.keys() == {"id", "url"}


async def test_v2_types_the_results_of_writes():
    github = Speaker(Dialect.V2, writes=True)
    branch, written, deleted, pull = await write_a_proposal(github)
    assert branch.keys() == {"ref", "object"} and pull.keys() == {"id", "html_url"}
    assert deleted["commit"]["parents"] == [written["commit"]["sha"]]
    issue = await github("issue_write", method="create", title="New")
    assert (issue["method"], issue["issue"].keys()) == ("create", {"id", "url"})
    review = await github("pull_request_review_write", method="create", pullNumber=177)
    assert review == {"message": "pending pull request created"}
    runs = await github(
        "actions_list", method="list_workflow_runs", workflow_runs_filter={"status": "completed"}
    )
    run = runs["workflow_runs"]["workflow_runs"][0]["id"]
    rerun = await github("actions_run_trigger", method="rerun_workflow_run", run_id=run)
    assert (rerun["method"], rerun["rerun"]["run_id"]) == ("rerun_workflow_run", run)


async def test_v0_answers_a_write_with_the_whole_object():
    github = Speaker(Dialect.V0_12, writes=True)
    *_, pull = await write_a_proposal(github)
    assert (pull["number"], pull["title"], pull["head"]["ref"]) == (181, TYPED, "notes")
    assert (await github("update_issue", issue_number=180, state="closed"))["state"] == "closed"
    assert (await github("add_issue_comment", issue_number=180, body="Done"))["body"] == "Done"


async def test_a_fine_grained_token_reads_neither_checks_nor_notifications():
    github = Speaker(token=TokenKind.FINE_GRAINED)
    refusal = ": 403 Resource not accessible by personal access token []"
    checks = await github.error("pull_request_read", method="get_check_runs", pullNumber=178)
    assert checks.startswith("failed to get check runs: GET ") and checks.endswith(refusal)
    assert (await github.error("list_notifications")).endswith(refusal)
    assert (await github.pull("get_status", 178))["statuses"]
    assert (await github("get_me"))["login"] == "mina"


async def test_an_app_token_is_nobody():
    github = Speaker(token=TokenKind.APP)
    assert await github.error("get_me") == (
        "failed to get user: GET https://api.github.com/user: 403 Resource not accessible by integration []"
    )
    assert (await github.pull("get_check_runs", 178))["total_count"] == 34
