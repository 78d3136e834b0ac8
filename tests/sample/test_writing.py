from datetime import UTC, datetime, timedelta

import mcp
import orjson
import pytest

from ask_github.core.errors import Status
from ask_github.sample.dialects import Dialect
from ask_github.sample.server import sample_server
from ask_github.sample.world.model import blob_sha
from tests.support.product import product
from tests.support.stand_in import call

SCRIPT = "scripts/smoke.sh"


class Writable:
    """One sample server for a whole test. Calls go to acme/gateway unless they name a repository."""

    def __init__(self, dialect=Dialect.V1_10):
        self.now = datetime(2026, 12, 15, 9, 20, tzinfo=UTC)
        self.server = sample_server(lambda: self.now, dialect, writes=True)

    async def raw(self, tool, **arguments):
        async with mcp.Client(self.server) as client:
            return await client.call_tool(tool, {"owner": "acme", "repo": "gateway"} | arguments)

    async def __call__(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        text = result.content[0].text
        assert not result.is_error, text
        return orjson.loads(text) if text.startswith(("{", "[")) else text

    async def error(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert result.is_error
        return result.content[0].text

    async def open_issue(self, **arguments):
        return number_of(await self("issue_write", method="create", title="New", **arguments))

    async def issue(self, number, method="get", **arguments):
        return await self("issue_read", method=method, issue_number=number, **arguments)

    async def pull(self, number, method="get", **arguments):
        return await self("pull_request_read", method=method, pullNumber=number, **arguments)

    async def file(self, path, **arguments):
        return (await self.raw("get_file_contents", path=path, **arguments)).content[1].resource.text

    async def modes(self, **arguments):
        tree = await self("get_repository_tree", recursive=True, **arguments)
        return {entry["path"]: entry["mode"] for entry in tree["tree"]}

    async def push(self, branch, files, **arguments):
        files = [{"path": path, "content": text} for path, text in files.items()]
        return await self("push_files", branch=branch, message="Change", files=files, **arguments)

    async def propose(self, branch, files, base="main", **arguments):
        await self.push(branch, files)
        return number_of(await self("create_pull_request", title="Try", head=branch, base=base, **arguments))

    async def review(self, method, number=107, **arguments):
        return await self("pull_request_review_write", method=method, pullNumber=number, **arguments)

    async def runs(self, **arguments):
        return (await self("actions_list", method="list_workflow_runs", **arguments))["workflow_runs"]


def number_of(receipt):
    return int(receipt["url"].rpartition("/")[2])


@pytest.fixture
def github():
    return Writable()


async def test_a_new_issue_is_read_listed_and_found(github):
    before = (await github("list_issues", repo="web"))["totalCount"]
    discussions = await github("list_discussions", repo="web")
    number = await github.open_issue(repo="web", body="Zorblat", labels=["BUG", "Fresh"], milestone=1)
    issue = await github.issue(number, repo="web")
    assert (issue["body"], issue["labels"], issue["milestone"]) == ("Zorblat", ["bug", "Fresh"], "v3.9")
    assert (issue["user"]["login"], issue["created_at"]) == ("mina", "2026-12-15T09:20:00Z")
    assert (await github("list_issues", repo="web"))["totalCount"] == before + 1
    listed = await github("list_issues", repo="web", labels=["fresh"], since="2026-12-15T09:10:00Z")
    found = await github("search_issues", repo="web", query="zorblat")
    assert [row["number"] for row in listed["issues"] + found["items"]] == [number] * 2
    assert (await github("get_label", repo="web", name="fresh"))["name"] == "Fresh"
    assert await github("list_discussions", repo="web") == discussions
    assert number > max(row["number"] for row in discussions["discussions"])


async def test_an_update_replaces_lists_and_cannot_clear_a_body(github):
    number = await github.open_issue(body="Kept", labels=["bug"], assignees=["omar"])
    update = {"method": "update", "issue_number": number}
    await github("issue_write", **update, title="Old", body="", labels=["p1"], assignees=[], state="closed")
    issue = await github.issue(number)
    assert [issue[key] for key in ("title", "body", "labels", "assignees")] == ["Old", "Kept", ["p1"], []]
    assert (issue["state"], issue["state_reason"], issue["closed_by"]) == ("closed", "completed", "mina")
    await github("issue_write", **update, state="open")
    assert (await github.issue(number))["state"] == "open"


async def test_what_github_drops_is_dropped_in_silence(github):
    number = await github.open_issue(assignees=["Omar", "grace", "nobody"])
    assert (await github.issue(number))["assignees"] == ["omar"]
    wanted = {"repo": "infra", "labels": ["bug"], "assignees": ["omar"], "milestone": 1}
    number = await github.open_issue(**wanted)
    await github("issue_write", method="update", issue_number=number, title="Mine", **wanted)
    issue = await github.issue(number, repo="infra")
    assert (issue["title"], issue["assignees"], issue.keys() & {"labels", "milestone"}) == ("Mine", [], set())


async def test_comments_and_reactions_are_read_back(github):
    both = await github("add_issue_comment", issue_number=107, body="Hello", reaction="heart")
    for _ in range(2):
        await github("add_issue_comment", issue_number=107, comment_id=both["comment"]["id"], reaction="+1")
    comment = (await github.pull(107, "get_comments"))[-1]
    assert (comment["body"], comment["html_url"]) == ("Hello", both["comment"]["url"])
    assert (comment["reactions"]["+1"], (await github.issue(107))["reactions"]["heart"]) == (1, 1)


async def test_two_servers_share_nothing(github):
    async def everything(server):
        lists = [
            await server(tool) for tool in ("list_branches", "list_label", "list_issues", "list_commits")
        ]
        return lists, await server.pull(107), await server.pull(107, "get_reviews"), await server.runs()

    other = Writable()
    before = await everything(other)
    await github.open_issue(labels=["fresh"])
    await github("actions_run_trigger", method="rerun_workflow_run", run_id=before[-1][0]["id"])
    await github.review("create", event="APPROVE")
    await github("merge_pull_request", pullNumber=107)
    await github.push("new", {"a": "b"})
    assert await everything(other) == await everything(Writable()) == before != await everything(github)


async def test_a_write_keeps_its_time_as_the_clock_goes_on(github):
    first = await github.open_issue()
    github.now += timedelta(hours=2)
    second = await github.open_issue()
    times = [(await github.issue(number))["created_at"] for number in (first, second)]
    assert times == ["2026-12-15T09:20:00Z", "2026-12-15T11:20:00Z"]


async def test_only_push_files_loses_a_scripts_mode(github):
    sha = blob_sha(await github.file(SCRIPT))
    written = await github(
        "create_or_update_file", path=SCRIPT, branch="main", message="Edit", content="é\r\n", sha=sha
    )
    assert (written["content"]["sha"], written["content"]["size"]) == (blob_sha("é\r\n"), 4)
    assert (await github("list_commits"))[0]["sha"] == written["commit"]["sha"]
    assert (await github.file(SCRIPT), (await github.modes())[SCRIPT]) == ("é\r\n", "100755")
    number = await github.propose("plain", {SCRIPT: "exit\n"})
    assert (await github.modes(tree_sha="plain"))[SCRIPT] == "100644"
    assert "old mode 100755\nnew mode 100644\n" in await github.pull(number, "get_diff")
    assert (await github.modes())[SCRIPT] == "100755"


async def test_a_pull_request_follows_its_branch(github):
    made = await github("create_branch", branch="work")
    assert made["object"]["sha"] == (await github("list_commits"))[0]["sha"]
    number = await github.propose("work", {"empty": "", "README.md": ""}, reviewers=["omar", "acme/platform"])
    removal = await github("delete_file", branch="work", path="docs/logo.png", message="Drop")
    pull, files = await github.pull(number), await github.pull(number, "get_files")
    assert (pull["head"]["sha"], pull["commits"]) == (removal["commit"]["sha"], 2)
    assert pull["requested_reviewers"] == ["omar"]
    statuses = {file["filename"]: file["status"] for file in files}
    assert statuses == {"README.md": "modified", "docs/logo.png": "removed", "empty": "added"}
    assert {run["status"] for run in (await github.pull(number, "get_check_runs"))["check_runs"]} == {
        "in_progress"
    }
    assert (await github("search_pull_requests", query="status:pending"))["items"][0]["number"] == number


async def test_a_pull_request_is_changed_closed_and_reopened(github):
    await github("create_branch", branch="release")
    number = await github.propose("work", {"a": "1\n"}, body="Words", draft=True)
    assert "still a draft" in await github.error("merge_pull_request", pullNumber=number)
    await github("update_pull_request", pullNumber=number, body="", draft=False, base="release")
    (pull,) = await github("list_pull_requests", base="release")
    assert (pull["number"], pull["draft"], "body" in pull) == (number, False, False)
    for state in ("closed", "open"):
        await github("update_pull_request", pullNumber=number, state=state)
        assert (await github.pull(number))["state"] == state


@pytest.mark.parametrize(
    ("method", "message"), [("merge", "Merge pull request #"), ("squash", "Try (#"), ("rebase", "Change")]
)
async def test_a_merge_keeps_both_sides_and_closes_the_issue(github, method, message):
    issue = await github.open_issue()
    await github.push("main", {"list": "a\nb\nc\n"})
    number = await github.propose("work", {"list": "A\nb\nc\n"}, body=f"Fixes #{issue}")
    rival = await github.propose("rival", {"list": "x\nb\nc\n"})
    await github.push("main", {"list": "a\nb\nC\n"})
    merge = await github("merge_pull_request", pullNumber=number, merge_method=method)
    head, pull = (await github("list_commits"))[0], await github.pull(number)
    assert head["sha"] == merge["sha"] and head["commit"]["message"].startswith(message)
    assert await github.file("list") == "A\nb\nC\n"
    assert (pull["merged"], pull["merged_by"], (await github.issue(issue))["state"]) == (
        True,
        "mina",
        "closed",
    )
    for refused in (number, rival):
        assert "not mergeable" in await github.error("merge_pull_request", pullNumber=refused)


async def test_a_generated_pull_request_merges_and_old_reads_survive_new_files(github):
    alerts = await github("list_code_scanning_alerts", repo="web")
    await github("merge_pull_request", repo="web", pullNumber=605)
    for file in await github.pull(605, "get_files", repo="web"):
        added = [line[1:] for line in file["patch"].splitlines() if line.startswith("+")]
        assert set(added) <= set((await github.file(file["filename"], repo="web")).splitlines())
    await github.push("main", {alerts[0]["most_recent_instance"]["location"]["path"]: ""}, repo="web")
    assert await github("list_code_scanning_alerts", repo="web") == alerts
    thread = (await github.pull(430, "get_review_comments", repo="web"))["review_threads"][0]
    branch = (await github.pull(430, repo="web"))["head"]["ref"]
    await github.push(branch, {thread["comments"][0]["path"]: ""}, repo="web")
    assert (await github.pull(430, "get_review_comments", repo="web"))["review_threads"][0]["is_outdated"]


async def test_a_pending_review_loses_its_body_until_it_is_submitted_with_one(github):
    await github.review("create", body="Lost")
    pending = (await github.pull(107, "get_reviews"))[-1]
    assert (pending["state"], pending.keys() & {"body", "submitted_at"}) == ("PENDING", set())
    comment = {"pullNumber": 107, "path": "internal/routing/pool.go", "body": "Here", "subjectType": "LINE"}
    assert "not in the diff" in await github.error("add_comment_to_pending_review", **comment, line=900)
    await github("add_comment_to_pending_review", **comment, line=6)
    await github.review("submit_pending", event="REQUEST_CHANGES", body="Unlock")
    review = (await github.pull(107, "get_reviews"))[-1]
    assert (review["id"], review["state"], review["body"]) == (pending["id"], "CHANGES_REQUESTED", "Unlock")
    thread = (await github.pull(107, "get_review_comments"))["review_threads"][-1]
    assert (thread["comments"][0]["body"], thread["comments"][0]["line"]) == ("Here", 6)
    for method, resolved in (("resolve_thread", True), ("unresolve_thread", False)):
        await github.review(method, 1, repo="web", threadId=thread["id"])
        assert (await github.pull(107, "get_review_comments"))["review_threads"][-1][
            "is_resolved"
        ] is resolved


async def test_a_deleted_review_leaves_nothing_and_nobody_approves_their_own_work(github):
    number = await github.propose("work", {"a": "1\n"})
    await github.review("create", number)
    await github("add_comment_to_pending_review", pullNumber=number, path="a", body="Hm", subjectType="FILE")
    await github.review("delete_pending", number)
    assert await github.pull(number, "get_reviews") == []
    assert (await github.pull(number, "get_review_comments"))["totalCount"] == 0
    approval = {"method": "create", "pullNumber": number, "event": "APPROVE"}
    assert "your own pull request" in await github.error("pull_request_review_write", **approval)


async def test_runs_are_repeated_cancelled_and_started(github):
    async def trigger(method):
        await github("actions_run_trigger", method=method, run_id=failed["id"])
        return await github("actions_get", method="get_workflow_run", resource_id=str(failed["id"]))

    failed = next(run for run in await github.runs() if run["conclusion"] == "failure")
    await trigger("delete_workflow_run_logs")
    assert "404" in await github.error("get_job_logs", run_id=failed["id"], failed_only=True)
    again = await trigger("rerun_failed_jobs")
    assert (again["status"], again["run_attempt"]) == ("in_progress", 2)
    assert (await trigger("cancel_workflow_run"))["conclusion"] == "cancelled"
    assert "409" in await github.error(
        "actions_run_trigger", method="cancel_workflow_run", run_id=failed["id"]
    )
    await github("actions_run_trigger", method="run_workflow", workflow_id="ci.yml", ref="main")
    newest = (await github.runs())[0]
    assert (newest["event"], newest["actor"]["login"]) == ("workflow_dispatch", "mina")


COMMIT = {"branch": "main", "message": "Change"}
FILE = COMMIT | {"path": "README.md", "content": "x"}
PULL = {"title": "Try", "base": "main"}
DISPATCH = {"method": "run_workflow", "workflow_id": "ci.yml", "ref": "main"}


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("issue_write", {"method": "create"}, "missing required parameter: title"),
        ("issue_write", {"method": "create", "title": "a", "milestone": 9}, "Issue.milestone (invalid)"),
        ("issue_write", {"method": "create", "title": "a", "repo": "nope"}, "404 Not Found"),
        ("issue_write", {"method": "update", "issue_number": 999}, "issues/999: 404"),
        ("issue_write", {"method": "update", "issue_number": 68, "repo": "infra"}, "403"),
        ("issue_write", {"method": "update", "issue_number": 107, "state": "closed"}, "resolve to an Issue"),
        ("add_issue_comment", {"issue_number": 107, "body": ""}, "body cannot be empty"),
        ("create_branch", {"branch": "main"}, "Reference already exists"),
        ("create_branch", {"branch": "a b"}, "not a valid ref name"),
        ("create_branch", {"branch": "a", "from_branch": "nope"}, "heads/nope: 404"),
        ("create_branch", {"branch": "a", "repo": "infra"}, "404"),
        ("create_or_update_file", FILE, "File already exists"),
        ("create_or_update_file", FILE | {"sha": "0" * 40}, "SHA mismatch"),
        ("create_or_update_file", FILE | {"path": "docs"}, "is a directory"),
        ("create_or_update_file", FILE | {"path": "../a"}, "malformed path"),
        ("create_or_update_file", FILE | {"path": "README.md/a"}, "BadObjectState"),
        ("create_or_update_file", FILE | {"content": ""}, "missing required parameter: content"),
        ("create_or_update_file", FILE | {"branch": "nope"}, "Branch nope not found"),
        ("delete_file", COMMIT | {"path": "nope"}, "BadObjectState"),
        ("create_pull_request", PULL | {"head": "nope"}, "PullRequest.head (invalid)"),
        ("create_pull_request", PULL | {"head": "main"}, "No commits between"),
        ("create_pull_request", PULL | {"head": "acme:perf/pool-lock"}, "already exists"),
        ("update_pull_request", {"pullNumber": 107}, "No update parameters"),
        ("update_pull_request", {"pullNumber": 107, "reviewers": ["grace"]}, "from collaborators"),
        ("update_pull_request", {"pullNumber": 110, "state": "open"}, "state cannot be changed"),
        ("pull_request_review_write", {"method": "submit_pending", "pullNumber": 107}, "No pending review"),
        ("actions_run_trigger", DISPATCH | {"workflow_id": "release.yml"}, "'workflow_dispatch' trigger"),
        ("actions_run_trigger", DISPATCH | {"inputs": {"a": 1}}, "Unexpected inputs provided: a"),
        ("actions_run_trigger", {"method": "rerun_workflow_run", "run_id": 1}, "runs/1/rerun: 404"),
    ],
)
async def test_refusals_name_their_cause(github, tool, arguments, words):
    assert words in await github.error(tool, **arguments)


async def test_v2_types_the_results_of_writes():
    github = Writable(Dialect.V2)
    assert (await github("issue_write", method="create", title="New"))["issue"].keys() == {"id", "url"}
    assert (await github.push("work", {"a": "1\n"}))["object"].keys() == {"type", "sha"}
    assert "tree_sha" in (await github("delete_file", path="a", branch="work", message="Drop"))["commit"]


async def test_the_demo_writes_and_then_reads_what_it_wrote(stand_in):
    arguments = {"owner": "acme", "repo": "gateway", "issue_number": 107, "labels": ["blocked"]}
    stand_in.script(call("call_tool", name="issue_write", arguments=arguments | {"method": "update"}))
    async with product(writes="allow", write_repositories="acme/gateway") as demo:
        assert (await demo.ask("Mark acme/gateway#107 as blocked")).status is Status.OK
        assert "blocked" in (await demo.ask("PR 107 in acme/gateway")).text
