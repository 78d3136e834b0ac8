"""Text that GitHub's server has filtered is never written back or copied."""

import pytest

from ask_github.core.errors import Status
from ask_github.library.library import Change, fingerprint
from ask_github.library.prompts import Prompts
from ask_github.writes.policy import Effect, policy_of
from tests.github import fake
from tests.writes.hub import APP, Hub, bench, comment, put, tool, update

TITLE = "Don't drop R&D  rows"  # as `Don't drop R&D <Order> rows` arrives
STEPS = "Call load with a List of more than a thousand rows, and then watch how the export ends too early."
READ = tool("issue_read", method="get", issue_number=1)
EARLY_POLICY = """
tools:
  issue_write.create: {effect: change, numbered: true}
  issue_write.update: {effect: change, item: issue, lists: [labels], bodies: [body]}
  pull_request_review_write.create: {effect: change}
items:
  issue:
    keys: [owner, repo, issue_number]
    tools: {issue_read: {method: get}}
    fields: {title: title, labels: "labels[*].name || labels"}
"""


def create(**fields):
    return tool("issue_write", method="create", **{"title": "New"} | fields)


@pytest.fixture
def hub():
    hub = Hub("github-mcp-server", "1.10.1")
    hub.issues[1] |= {"title": TITLE, "body": f"It fails.\n\n{STEPS}\n\n```\n{APP}```"}
    return hub


@pytest.mark.parametrize(
    ("write", "told"),
    [
        (update(title=f"WIP {TITLE}"), "whole new title"),
        (update(title="Keep the rows", labels=["p1"]), "whole new title"),
        (tool("update_pull_request", pullNumber=50, title="WIP Fix"), "whole new title"),
        (create(title=TITLE), "title repeats a title"),
        (create(for_each={"handle": "r1", "select": "{body: body}"}), "body repeats a body"),
        (comment("> " + STEPS[:90].replace(", ", ",\n> ")), "body repeats a body"),
        (comment("Like Don't drop R&D rows", 2), "body repeats a title"),
        (put("BUG.md", STEPS), "content repeats a body"),
        (tool("merge_pull_request", pullNumber=50, commit_title=f"{TITLE} (#50)"), "repeats a title"),
        (comment("{{r1}}"), "only in an answer"),
    ],
)
async def test_a_write_made_from_filtered_text_is_refused_with_the_reason(hub, allowing, write, told):
    answer = await allowing.propose(write, after=[READ])
    assert (told in allowing.told, answer.offer, hub.writes) == (True, None, [])


async def test_that_holds_for_what_an_earlier_request_read(hub, allowing):
    earlier = await allowing.propose(READ)
    await allowing.propose(create(body=STEPS), thread=earlier.thread)
    assert ("repeats a body" in allowing.told, hub.writes) == (True, [])


async def test_the_askers_words_and_the_models_own_are_written(hub, allowing):
    title = "WIP Don't drop R&D <Order> rows"
    answer = await allowing.propose(
        update(title=title),
        create(title="Exports lose rows", body="{{attachment:steps}}"),
        comment("The export stops after a thousand rows; see #1."),
        request=f"Retitle acme/web#1 to {title} and follow it up",
        attachments={"steps": STEPS},
        after=[READ],
    )
    assert (answer.status, hub.issues[1]["title"], hub.writes[1][1]["body"]) == (Status.OK, title, STEPS)


async def test_text_that_is_also_in_a_file_may_be_repeated(hub, allowing):
    hub.branches["main"]["NOTES.md"] = STEPS
    reads = [READ, tool("get_file_contents", path="NOTES.md")]
    assert (await allowing.propose(comment(STEPS), after=reads)).status is Status.OK


@pytest.mark.parametrize(("title", "written"), [("Vec<T> is slow", 1), ("Zero\u200bwidth", 0)])
async def test_an_exact_title_can_be_prefixed_if_the_model_saw_all_of_it(stand_in, title, written):
    hub = Hub("github-mcp-server", "0.12.1")
    hub.issues[1]["title"] = title
    async with bench(hub, stand_in, "allow", write_repositories="acme/web") as app:
        await app.propose(update(title="WIP " + title.replace("\u200b", "")), after=[READ])
    assert len(hub.writes) == written


async def test_a_tool_for_one_field_has_the_same_checks(hub, confirming):
    text, number = {"type": "string"}, {"type": "number"}
    properties = {"owner": text, "repo": text, "issue_number": number, "title": text}
    hub.tools.append(fake.tool("update_issue_title", properties, reads=False))
    await confirming.propose(tool("update_issue_title", issue_number=1, title="WIP"))
    assert "whole new title" in confirming.told


async def test_an_edited_policy_from_an_earlier_version_has_every_check(hub, allowing):
    library = allowing.app.services.library
    shipped = (await library.current()).files["policy/github.yaml"]
    await library.save([Change("policy/github.yaml", EARLY_POLICY, fingerprint(shipped))], "t")
    hub.dropped = {"ann"}
    assert "were not added: ann" in (await allowing.propose(create(assignees=["ann"]))).text
    for write, told in (
        (update(title="WIP"), "whole new title"),
        (tool("pull_request_review_write", method="create", pullNumber=50, body="Mine"), "discard"),
    ):
        await allowing.propose(write)
        assert told in allowing.told


def test_a_rule_that_was_removed_gets_its_checks_back_but_not_its_effect():
    rule = policy_of(Prompts({"policy/github.yaml": EARLY_POLICY})).rule("update_pull_request", {})
    assert (rule.effect, rule.bodies) == (Effect.UNCLASSIFIED, ("body",))
