"""What GitHub or its server drops without an error is reported, or sent another way."""

import pytest

from ask_github.core.errors import Status
from tests.github.fake import failure
from tests.writes.hub import comment, tool, update

CREATE = tool("issue_write", method="create", title="New", labels=["bug", "p1"])


def open_pull(*reviewers):
    return tool("create_pull_request", title="New", head="main", base="next", reviewers=list(reviewers))


def review(method, number=50, **arguments):
    return tool("pull_request_review_write", method=method, pullNumber=number, **arguments)


@pytest.mark.parametrize(
    ("write", "dropped", "told"),
    [
        (CREATE, "p1", "labels were not added: p1."),
        (update(assignees=["ann", "bo"]), "bo", "assignees were not added: bo."),
        (update(remove_labels=["bug"]), "labels", "labels are still there: bug."),
        (update(milestone=3), "milestone", "milestone was not set to 3"),
        (update(type="Bug"), "type", "type was not set to Bug"),
        (update(state_reason="not_planned"), "state_reason", "not set to not_planned"),
        (update(body="{{attachment:nothing}}"), "body", "body was not cleared"),
        (tool("issue_write", method="create", title="New", state="closed"), "state", "not set to closed"),
        (open_pull("ann", "bo"), "ann", "reviewers were not added: ann."),
        (tool("update_pull_request", pullNumber=50, reviewers=["ann"]), "ann", "were not added: ann."),
    ],
)
async def test_what_did_not_take_is_named_and_not_sent_again(hub, confirming, write, dropped, told):
    hub.dropped = {dropped}
    answer = await confirming.decide(await confirming.propose(write, comment(), attachments={"nothing": ""}))
    assert (answer.status, "partly done" in answer.text, told in answer.text) == (Status.ERROR, True, True)
    again = await confirming.resume(answer)
    assert (again.offer, again.status is Status.OK, len(hub.writes)) == (None, False, 2)
    assert told in (await confirming.audit())[0].detail


async def test_what_cannot_be_seen_is_not_called_dropped(hub, allowing):
    answer = await allowing.propose(open_pull("ann", "acme/core"))
    assert (answer.status, "does not show whether acme/core was asked" in answer.text) == (Status.OK, True)


@pytest.mark.parametrize(
    ("write", "error", "told"),
    [
        (CREATE, 'missing=["p1"], issue_url="https://github.com/acme/web/issues/2"', "not added: p1."),
        (open_pull("ann"), "failed to request reviewers: 422 Not a collaborator", "Not a collaborator"),
    ],
)
async def test_an_error_that_follows_the_write_does_not_invite_a_duplicate(hub, allowing, write, error, told):
    async def fail(_):
        return failure(error)

    hub.before_write = fail
    answer = await allowing.propose(write)
    assert ("partly done" in answer.text, told in answer.text) == (True, True)
    assert (await allowing.resume(answer)).offer is None


@pytest.mark.parametrize(
    ("own", "submitted"),
    [({}, "Summary"), ({"body": "Summary"}, "Summary"), ({"body": "Thanks"}, "Summary\n\nThanks")],
)
async def test_a_pending_reviews_body_is_submitted(hub, allowing, own, submitted):
    await allowing.propose(
        review("create", body="{{attachment:a}}" if not own else "Summary"),
        review("submit_pending", event="COMMENT", **own),
        attachments={"a": "Summary"},
    )
    assert [arguments.get("body") for _, arguments in hub.writes] == [None, submitted]


@pytest.mark.parametrize("rest", [[], [review("submit_pending", 51, event="COMMENT")]])
async def test_a_body_that_would_never_be_submitted_is_refused(hub, allowing, rest):
    await allowing.propose(review("create", body="Summary"), *rest)
    assert ("would discard it" in allowing.told, hub.writes) == (True, [])


async def test_a_later_step_can_link_to_an_earlier_one(hub, allowing):
    await allowing.propose(CREATE, comment("See {{step1.url}}"))
    assert hub.writes[1][1]["body"] == "See https://github.com/acme/web/issues/101"
