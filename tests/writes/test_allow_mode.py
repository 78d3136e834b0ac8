from datetime import timedelta

import anyio
import pytest

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import AskError, Status
from ask_github.core.settings import load_settings
from ask_github.library.library import Change
from ask_github.library.prompts import shipped_prompts
from ask_github.writes.policy import Effect, policy_of
from ask_github.writes.unattended import sources_of
from tests.github import fake
from tests.support.product import NOW
from tests.support.stand_in import call, say
from tests.writes.hub import REQUEST, bench, catalogue, comment, edit, tool, update

OTHER = tool("get_file_contents", path="app.py", repo="secrets")


def search(query, name="search_code"):
    return call("call_tool", name=name, arguments={"query": query})


async def test_a_listed_repository_is_changed_at_once(hub, allowing):
    reads = [tool("issue_read", method="get", issue_number=1), search("slow repo:ACME/web"), call("get_me")]
    answer = await allowing.propose(comment(), edit("1", "2"), update(labels=["p1"]), after=reads)
    assert (answer.status, len(hub.writes)) == (Status.OK, 3)
    assert {(row.approval, row.outcome) for row in await allowing.audit()} == {("allow", "done")}


@pytest.mark.parametrize(
    ("write", "reason"),
    [
        (comment(repo="web2"), "not in ASK_GITHUB_WRITE_REPOSITORIES"),
        (tool("delete_file", path="app.py", branch="main", message="Go"), "A deletion"),
        (tool("actions_run_trigger", method="Delete-Workflow-Run-Logs", run_id=1), "A deletion"),
        (tool("merge_pull_request", pullNumber=50), "A merge"),
        (tool("update_pull_request_branch", pullNumber=50), "A merge"),
        (tool("fork_repository"), "outside a named repository"),
        (tool("discussion_comment_write", method="reply", commentNodeID="x", body="b"), "outside a named"),
        (call("call_tool", name="create_repository", arguments={"name": "x"}), "outside a named"),
        (tool("brand_new"), "does not classify"),
    ],
)
async def test_these_still_need_confirmation_and_hold_back_their_batch(hub, allowing, write, reason):
    hub.tools.append(fake.tool("brand_new", fake.PLACE, reads=False))
    offered = await allowing.propose(comment(), write)
    assert (reason in offered.text, hub.writes) == (True, [])
    assert (await allowing.decide(offered)).status is Status.OK


async def test_with_no_list_everything_is_confirmed_and_an_owner_can_be_listed(hub, stand_in):
    for listed, status in (("", Status.NEEDS_CONFIRMATION), ("acme/*", Status.OK)):
        async with bench(hub, stand_in, "allow", write_repositories=listed) as app:
            assert (await app.propose(comment())).status is status


@pytest.mark.parametrize(
    "read",
    [
        OTHER,
        search("password org:acme"),
        search("repo:acme/web", "search_users"),
        tool("get_file_contents", path="app.py", for_each=[{}, {"repo": "secrets"}]),
    ],
)
async def test_a_write_after_reading_elsewhere_is_confirmed(hub, allowing, read):
    assert "has read outside" in (await allowing.propose(comment(), after=[read])).text
    assert hub.writes == []


async def test_that_holds_for_the_whole_thread(any_database, hub, stand_in):
    async with bench(hub, stand_in, "allow", write_repositories="acme/web") as app:
        clean = await app.propose(tool("get_file_contents", path="app.py"))
        tainted = await app.propose(OTHER)
        unrecorded = await app.propose(OTHER, caller=Caller(writes=WriteMode.OFF))
        for earlier in (tainted, unrecorded):
            await app.propose(say("Nothing read."), thread=earlier.thread)
            assert (await app.propose(comment(), thread=earlier.thread)).status is Status.NEEDS_CONFIRMATION
        assert (await app.propose(comment(), thread=clean.thread)).status is Status.OK


@pytest.mark.parametrize(
    ("query", "confined"),
    [
        ('repo:acme/web is:open label:"good (first) issue"', True),
        ("repo:acme/web path:src/app.py", True),
        ("password", False),
        ("repo:acme/web repo:acme/secrets", False),
        ("repo:acme/web OR password", False),
        ("repo:acme/web org:acme", False),
        ("password -repo:acme/web", False),
        ("password NOT repo:acme/web", False),
        ('"x repo:acme/web y"', False),
        ('"x repo:acme/web', False),
        ("/x| repo:acme/web y/", False),
    ],
)
def test_which_searches_are_confined(query, confined):
    assert (sources_of({"query": query}, confinable=True) == {"acme/web"}) is confined


async def test_a_request_that_is_sent_again_does_not_write_again(any_database, hub, stand_in):
    now = [NOW]
    options = {"write_repositories": "acme/web", "clock": lambda: now[0]}
    stand_in.always(comment())
    async with (
        bench(hub, stand_in, "allow", **options) as one,
        bench(hub, stand_in, "allow", **options) as two,
    ):
        async with anyio.create_task_group() as tasks:
            for replica in (one, two) * 2:
                tasks.start_soon(replica.ask, REQUEST)
        assert len(hub.writes) == 1
        assert "may be a duplicate" in (await one.ask(REQUEST)).text
        now[0] += timedelta(minutes=11)
        assert (await one.ask(REQUEST)).status is Status.OK


def test_the_policy_classifies_every_current_write():
    policy = policy_of(shipped_prompts())
    for listed in catalogue():
        if not listed["annotations"].get("readOnlyHint"):
            methods = listed["inputSchema"]["properties"].get("method", {"enum": [""]}).get("enum", ["add"])
            for method in methods:
                effect = policy.rule(listed["name"], {"method": method}).effect
                assert effect is not Effect.UNCLASSIFIED, (listed["name"], method)
                assert effect is not Effect.CHANGE or "delete" not in listed["name"] + method


async def test_an_operator_can_tighten_the_policy_and_mistakes_are_named(allowing):
    library = allowing.app.services.library
    with pytest.raises(AskError, match="item absent"):
        await library.save(
            [Change("policy/team.yaml", "tools: {a: {effect: change, item: absent}}", "")], "t"
        )
    await library.save([Change("policy/team.yaml", "tools: {add_issue_comment: {effect: merge}}", "")], "t")
    assert (await allowing.propose(comment())).status is Status.NEEDS_CONFIRMATION


def test_a_malformed_list_of_repositories_is_named(monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_WRITE_REPOSITORIES", "acme/web, api")
    with pytest.raises(AskError, match=r"ASK_GITHUB_WRITE_REPOSITORIES.*owner/name"):
        load_settings()
