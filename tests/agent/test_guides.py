"""A guide reaches every model call that uses its tools or the readers built on them, once."""

import pytest

from ask_github.agent.guides import guides_for
from ask_github.core.model_choice import ModelChoice, ModelRole
from ask_github.core.question import Mode
from ask_github.library.library import Change
from ask_github.library.prompts import shipped_prompts
from ask_github.readers.registry import READERS
from tests.support.product import product
from tests.support.stand_in import call, say, together
from tests.support.stand_in.request import text_of

GUIDE, TEAM = "Label p0 means today.", "We ship on Fridays."
VAGUE, API = "Surprise me", {"owner": "acme", "repo": "api"}
SUMMARY, WHY_RED = "summarise open issues in acme/api", "why is CI failing on main in acme/gateway?"


async def teach(running, tools):
    guide = Change("guides/ours.md", f"---\ntools: [{tools}]\n---\n{GUIDE}", "")
    await running.services.library.save([guide, Change("system/team-ship.md", TEAM, "")], "test")


def times_told(stand_in):
    """In each call to the model, all of which must have the team's text."""
    assert all(request.system.count(TEAM) == 1 for request in stand_in.requests)
    said = ([text_of(message["content"]) for message in request.messages] for request in stand_in.requests)
    return ["".join(texts).count(GUIDE) for texts in said]


def read(name, **options):
    return call("call_tool", name=name, arguments=API, **options)


@pytest.mark.parametrize(
    ("tools", "text", "told"),
    [
        ("list_issues", SUMMARY, 1),
        ("issues, list_*", SUMMARY, 1),
        ("list_tags", SUMMARY, 0),
        ("get_job_logs", WHY_RED, 1),
    ],
)
async def test_the_one_call_of_a_golden_query(stand_in, tools, text, told):
    stand_in.script(say("Done."))
    async with product() as running:
        await teach(running, tools)
        await running.ask(text)
    assert (stand_in.requests[0].tool_names, times_told(stand_in)) == ([], [told])


async def test_what_is_fetched_ahead(stand_in):
    stand_in.script(say("Done."))
    async with product() as running:
        await teach(running, "pull_request_read")
        await running.ask(f"{VAGUE} with https://github.com/acme/web/pull/612")
    assert stand_in.requests[0].tool_names and " gave r1" in stand_in.requests[0].first_text
    assert times_told(stand_in) == [1]


@pytest.mark.parametrize("name", ["list_releases", "releases"])
async def test_an_unbriefed_read_brings_it_and_holds_back_an_answer_worded_without_it(stand_in, name):
    stand_in.script(read(name, answer="{{r1}}"), read("list_releases", rows=1), say("Done."))
    async with product() as running:
        await teach(running, "list_releases")
        assert (await running.ask(VAGUE)).text.startswith("Done.")
    assert times_told(stand_in) == [0, 1, 1]


async def test_one_that_a_search_for_tools_brings_also_holds_back_the_answer(stand_in):
    both = together(call("find_tools", query="list_tags"), read("list_tags", answer="{{r1}}"))
    stand_in.script(both, say("Done."))
    async with product() as running:
        await teach(running, "list_tags")
        await running.ask(VAGUE)
    assert times_told(stand_in) == [0, 1]


async def test_a_follow_up_and_a_query_of_an_older_result(stand_in):
    stand_in.script(say("Done."), call("query_result", handle="r1"), say("Done."))
    async with product() as running:
        await teach(running, "list_issues")
        thread = (await running.ask("open issues in acme/api")).thread
        for _ in range(2):
            await running.ask(VAGUE, thread=thread)
    assert times_told(stand_in) == [1, 0, 1]


async def test_a_plan_waits_for_it(stand_in):
    stand_in.script(read("list_tags"), read("list_tags"))
    async with product() as running:
        await teach(running, "list_tags")
        assert "list_tags" in (await running.ask(VAGUE, mode=Mode.PLAN)).text
    assert times_told(stand_in) == [0, 1]


async def test_a_write_waits_for_it(stand_in, fresh_world, official_server):
    comment = {"owner": "alice", "repo": "widgets", "issue_number": 2, "body": "Hello"}
    stand_in.script(*[call("call_tool", name="add_issue_comment", arguments=comment)] * 2)
    async with product(demo=False, writes="allow", write_repositories="alice/widgets") as running:
        await teach(running, "add_issue_comment")
        await running.ask(VAGUE)
    assert times_told(stand_in) == [0, 1]
    assert len(fresh_world.api("GET", "/repos/alice/widgets/issues/2/comments")) == 1


@pytest.mark.parametrize(
    ("text", "replies", "told"), [(SUMMARY, [], [1, 1]), (VAGUE, [read("issues")], [0, 1, 1])]
)
async def test_both_models_in_a_takeover(stand_in, two_models, monkeypatch, text, replies, told):
    async def choose_small(*_):
        return ModelChoice(ModelRole.SMALL, "a look-up")

    monkeypatch.setattr("ask_github.ask.two_models.choose_model", choose_small)
    stand_in.script(*replies, say("HAND_OVER"), say("Done."))
    async with product() as running:
        await teach(running, "list_issues")
        await running.ask(text)
    assert stand_in.requests[0].body["model"] != stand_in.requests[-1].body["model"]
    assert times_told(stand_in) == told


def test_no_shipped_guide_is_paid_for_with_a_reader():
    assert guides_for(shipped_prompts(), [*READERS, "get_job_logs", "actions_get", "search_code"]) == {}
