"""What runs is what was shown, at most once."""

import json
from datetime import timedelta

import anyio
import pytest

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Mode
from ask_github.store.confirmations import confirmations
from ask_github.store.retention import prune
from tests.github.fake import failure
from tests.support.product import NOW
from tests.support.stand_in import call, together
from tests.writes.hub import bench, comment, edit, tool, update

THREE = (comment("one"), comment("two"), comment("three"))


def bodies(hub):
    return [arguments["body"] for _, arguments in hub.writes]


def failing_once(body, text):
    left = [failure(text)]

    async def before_write(arguments):
        return left.pop() if arguments["body"] == body and left else None

    return before_write


async def test_nothing_runs_until_confirmed_and_then_no_model_is_called(hub, confirming):
    offered = await confirming.propose(comment("Looks good"))
    assert (offered.status, hub.writes) == (Status.NEEDS_CONFIRMATION, [])
    assert 'body: "Looks good"' in offered.text
    done = await confirming.decide(offered)
    assert (done.status, done.model_calls, bodies(hub)) == (Status.OK, 0, ["Looks good"])
    assert "https://github.com/acme/web/issues/1" in done.text
    (row,) = await confirming.audit()
    assert (row.caller, row.repository, row.outcome, row.approval) == ("local", "acme/web", "done", "prompt")
    assert row.arguments == hub.writes[0][1]


async def test_a_declined_batch_is_logged_and_cannot_be_approved_later(hub, confirming):
    offered = await confirming.propose(*THREE)
    assert (await confirming.decide(offered, False)).status is Status.DECLINED
    assert (await confirming.decide(offered)).status is Status.REFUSED
    assert (await confirming.resume(offered)).offer is None
    assert (hub.writes, await confirming.outcomes()) == ([], ["declined"] * 3)


async def test_two_replicas_and_their_retries_run_it_once(any_database, hub, stand_in):
    async with bench(hub, stand_in) as one, bench(hub, stand_in) as other:
        offered = await one.propose(*THREE)
        async with anyio.create_task_group() as tasks:
            for replica in (one, other) * 6:
                tasks.start_soon(replica.decide, offered)
        again = await other.decide(offered)
        assert (bodies(hub), await one.outcomes()) == (["one", "two", "three"], ["done"] * 3)
        assert "is used" in again.text and "3 of 3" in again.text


async def test_a_failed_batch_resumes_on_another_replica_without_duplicates(any_database, hub, stand_in):
    hub.before_write = failing_once("two", "failed: 422 Validation Failed")
    async with bench(hub, stand_in) as one, bench(hub, stand_in) as other:
        first = await one.propose(*THREE)
        stopped = await one.decide(first)
        assert stopped.status is Status.ERROR
        assert [word in stopped.text for word in ("1 of 3", ": failed", ": not run", "continue")] == [
            True
        ] * 4
        stale, offered = await other.resume(stopped), await other.resume(stopped)
        assert (offered.model_calls, '"one"' in offered.text, '"two"' in offered.text) == (0, False, True)
        assert [(await one.decide(old)).status for old in (first, stale)] == [Status.INVALID] * 2
        assert (await one.decide(offered)).status is Status.OK
        assert bodies(hub) == ["one", "two", "three"]
        assert await one.outcomes() == ["done", "failed", "done", "done"]
        assert (await one.resume(stopped)).model_calls == 0


async def test_an_unknown_outcome_is_reported_and_never_retried(hub, confirming):
    hub.before_write = failing_once("two", "failed: 502 Bad Gateway")
    stopped = await confirming.decide(await confirming.propose(*THREE))
    assert "outcome unknown" in stopped.text
    rest = await confirming.decide(await confirming.resume(stopped))
    assert "2 of 3" in rest.text and "outcome unknown" in rest.text
    assert rest.status is not Status.OK
    assert (bodies(hub), await confirming.outcomes()) == (["one", "three"], ["done", "unknown", "done"])


async def test_a_write_that_hangs_ends_as_unknown_by_the_deadline(hub, confirming):
    offered = await confirming.propose(*THREE)
    hub.before_write = lambda _: anyio.sleep_forever()
    confirming.app.services.settings.deadline_seconds = 1
    answer = await confirming.decide(offered)
    assert "1. `add_issue_comment` on `acme/web`: outcome unknown" in answer.text
    assert await confirming.outcomes() == ["unknown"]


async def test_the_audit_row_comes_first_and_cancelling_finishes_the_step_in_flight(hub, confirming):
    offered, seen = await confirming.propose(*THREE), []
    with anyio.CancelScope() as request:

        async def give_up(_):
            seen.extend(await confirming.outcomes())
            request.cancel()

        hub.before_write = give_up
        await confirming.decide(offered)
    assert (seen, await confirming.outcomes(), bodies(hub)) == (["sent"], ["done"], ["one"])
    hub.before_write = None
    await confirming.decide(await confirming.resume(offered))
    assert bodies(hub) == ["one", "two", "three"]


async def test_a_replica_that_was_thought_dead_sends_no_more(any_database, hub, stand_in):
    reached, release = anyio.Event(), anyio.Event()

    async def stall(arguments):
        if arguments["body"] == "one":
            reached.set()
            await release.wait()

    hub.before_write, now = stall, [NOW]
    async with bench(hub, stand_in) as slow, bench(hub, stand_in, clock=lambda: now[0]) as other:
        offered = await slow.propose(*THREE)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(slow.decide, offered)
            await reached.wait()
            assert (await other.resume(offered)).status is Status.BUSY
            now[0] += timedelta(minutes=3)
            rest = await other.resume(offered)
            assert "outcome unknown" in rest.text
            await other.decide(rest)
            release.set()
    assert sorted(bodies(hub)) == ["one", "three", "two"]


async def test_nothing_is_sent_unrecorded_and_what_was_done_is_still_told(hub, confirming):
    async def down(_):
        raise AskError("The database is unavailable.", Layer.DATABASE)

    async def lose_the_database(_):
        confirming.app.services.database.write = down

    hub.before_write = lose_the_database
    answer = await confirming.decide(await confirming.propose(*THREE))
    assert (answer.layer, bodies(hub)) == (Layer.DATABASE, ["one"])
    assert "1 of 3" in answer.text
    assert await confirming.outcomes() == ["sent"]
    database = confirming.app.services.database
    with pytest.raises(AskError):
        await database.catch_up()
    del database.write
    await database.catch_up()
    assert await confirming.outcomes() == ["done"]
    assert [row.state for row in await confirming.app.rows(confirmations)] == ["stopped"]


async def test_a_confirmation_expires(hub, stand_in):
    now = [NOW]
    async with bench(hub, stand_in, clock=lambda: now[0]) as app:
        offered = await app.propose(comment())
        now[0] += timedelta(minutes=10)
        for _ in range(2):
            assert (await app.decide(offered)).status is Status.REFUSED
        assert (hub.writes, await app.outcomes()) == ([], ["refused"])
        assert (await app.decide(await app.resume(offered))).status is Status.OK


async def test_it_is_refused_once_writes_are_switched_off(hub, confirming):
    answer = await confirming.decide(await confirming.propose(comment()), caller=Caller(writes=WriteMode.OFF))
    assert (answer.status, hub.writes, await confirming.outcomes()) == (Status.REFUSED, [], ["refused"])


@pytest.mark.parametrize(
    ("write", "meanwhile"),
    [
        (edit("return 1", "return 2"), lambda hub: hub.branches["main"].update(other="x")),
        (tool("create_branch", branch="new"), lambda hub: hub.branches["main"].update(other="x")),
        (tool("merge_pull_request", pullNumber=50), lambda hub: hub.pull["head"].update(sha="b" * 40)),
        (tool("merge_pull_request", pullNumber=50), lambda hub: hub.pull["base"].update(ref="release")),
        (update(labels=["p1"]), lambda hub: hub.issues[1]["labels"].append("security")),
        (update(title="necessary"), lambda hub: hub.issues[1].update(title="Theirs")),
        (update(body="necessary"), lambda hub: hub.issues[1].update(body="Theirs")),
        (update(state="closed"), lambda hub: hub.issues[1].update(state="closed")),
    ],
)
async def test_a_changed_head_or_prior_value_stops_the_whole_batch(hub, confirming, write, meanwhile):
    offered = await confirming.propose(comment(), write)
    meanwhile(hub)
    answer = await confirming.decide(offered)
    assert (answer.status, hub.writes) == (Status.REFUSED, [])
    assert "has changed since" in answer.text
    assert await confirming.outcomes() == ["refused"] * 2


async def test_an_unrelated_change_does_not_stop_it(hub, confirming):
    offered = await confirming.propose(update(labels=["p1"]))
    hub.issues[1]["body"] = "Theirs"
    assert (await confirming.decide(offered)).status is Status.OK


async def test_a_review_with_25_comments_is_one_confirmation_pinned_to_its_commit(hub, confirming):
    each = [{"line": line, "body": f"Note {line}. " + "x" * 900} for line in range(1, 26)]
    offered = await confirming.propose(
        tool("pull_request_review_write", method="create", pullNumber=50),
        tool("add_comment_to_pending_review", pullNumber=50, path="a", subjectType="LINE", for_each=each),
        tool("pull_request_review_write", method="submit_pending", pullNumber=50, event="COMMENT"),
    )
    assert all(one["body"] in offered.text for one in each)  # well past one page of an answer
    assert "27 of 27" in (await confirming.decide(offered)).text
    assert hub.writes[0][1]["commitID"] == "a" * 40
    assert [arguments["line"] for _, arguments in hub.writes[1:-1]] == list(range(1, 26))


async def test_many_issues_are_closed_from_a_whole_result_but_not_from_a_partial_one(hub, confirming):
    close = update(state="closed", for_each={"handle": "r1", "select": "[].{issue_number: number}"})
    await confirming.propose(close, after=[tool("list_issues")])
    assert "only the first 30" in confirming.told
    every = call("call_tool", name="list_issues", arguments={"owner": "acme", "repo": "web"}, rows="all")
    await confirming.decide(await confirming.propose(close, after=[every]))
    assert [issue["state"] for issue in hub.issues.values()] == ["closed"] * 40


async def test_a_later_step_can_use_the_number_of_a_new_issue(hub, confirming):
    offered = await confirming.propose(
        tool("issue_write", method="create", title="New", labels=["bug"]),
        update("{{step1.number}}", labels=["p1"]),
        comment("Moved to #{{step1.number}}, see ${{ step1.number }}"),
        tool("sub_issue_write", method="add", issue_number=1, sub_issue_id="{{step1.id}}"),
    )
    assert (await confirming.decide(offered)).status is Status.OK
    assert hub.issues[101]["labels"] == ["bug", "p1"]
    assert hub.writes[2][1]["body"] == "Moved to #101, see ${{ step1.number }}"
    assert hub.writes[3][1]["sub_issue_id"] == 9101


@pytest.mark.parametrize(
    "later",
    [
        comment("{{step2.number}}"),
        comment("{{step1.title}}"),
        comment(repo="{{step1.number}}"),
        update("{{step1.number}}", body="Mine"),
    ],
)
async def test_a_reference_cannot_reach_anything_that_was_not_shown(confirming, later):
    assert (await confirming.propose(comment(), later)).offer is None
    assert "Step 2:" in confirming.told


async def test_writes_sent_beside_reads_wait_for_the_model_to_see_them(hub, allowing):
    read = call("call_tool", name="get_me", arguments={}, answer="Done, {{r1}}")
    answer = await allowing.propose(comment(), read)
    assert (answer.text, hub.writes) == ("I could not.", [])
    assert "Not run" in allowing.told and "mina" in allowing.told


async def test_a_write_that_was_held_back_is_no_repetition(hub, allowing, stand_in):
    read = call("issue_read", method="get", owner="acme", repo="web", issue_number=1)
    mistyped = call("call_tool", name="add_issue_comment", arguments={"owner": "acme", "bodyy": "two"})
    one, two = THREE[:2]
    stand_in.script(together(read, one), together(one, mistyped), together(one, two))
    answer = await allowing.app.ask("Leave two comments on acme/web#1")
    assert (answer.status, bodies(hub)) == (Status.OK, ["one", "two"])


async def test_a_plan_lists_writes_and_runs_none(hub, allowing):
    answer = await allowing.propose(edit("1", "2"), update(remove_labels=["bug"]), mode=Mode.PLAN)
    first, second = json.loads(answer.text.removeprefix("```json").partition("```")[0])
    assert first["arguments"]["edits"] == [{"old": "1", "new": "2"}]
    assert second["arguments"]["remove_labels"] == ["bug"]
    assert (hub.writes, answer.offer) == ([], None)


async def test_old_content_is_pruned_and_the_audit_row_stays(any_database, hub, stand_in):
    async with bench(hub, stand_in) as app:
        await app.decide(await app.propose(comment("a\0b")))
        settings = app.app.services.settings
        await prune(any_database, settings, NOW + timedelta(31))
        (row,) = await app.audit()
        assert (bodies(hub), row.tool, row.arguments) == (["a\0b"], "add_issue_comment", None)
        assert await app.app.rows(confirmations) == []


async def test_the_audit_log_holds_no_content_when_that_is_switched_off(hub, stand_in):
    async with bench(hub, stand_in, store_content=False) as app:
        await app.decide(await app.propose(comment("Private")))
        assert "Private" not in str(await app.audit())
        assert await app.outcomes() == ["done"]
