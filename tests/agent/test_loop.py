from decimal import Decimal

import anyio
import pytest

from ask_github.core.errors import Layer, Status
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import model_calls
from tests.support.product import calls_settled, product
from tests.support.stand_in import Gate, call, fail, say, together

QUESTION = "Look into what went wrong with billing in acme/web"


def issue(number):
    return call("issue_read", method="get", owner="acme", repo="web", issue_number=number)


def another_issue(request):
    return say("I read some issues.") if request.body.get("tool_choice") else issue(580 + request.turn)


async def test_runs_parallel_calls_and_records_everything(stand_in):
    stand_in.script(together(issue(588), issue(560)), say("It is #588."))
    async with product() as app:
        answer = await app.ask(QUESTION)
        (row,), models, tools = [await app.rows(table) for table in (requests, model_calls, tool_calls)]

    assert answer.status is Status.OK
    assert answer.text == "It is [#588](https://github.com/acme/web/issues/588)."
    assert [result[:2] for result in stand_in.requests[1].tool_results] == ["r1", "r2"]
    assert answer.cost_usd == row.cost_usd == sum(m.cost_usd for m in models) == stand_in.bill.total_usd
    assert [m.stop_reason for m in models] == ["tool_use", "end_turn"]
    assert models[0].cache_write_tokens and models[1].cache_read_tokens == models[0].cache_write_tokens
    assert all(tool.shown_chars > 0 for tool in tools if tool.tool == "issue_read")
    assert (row.status, row.model_calls, row.repository) == ("ok", 2, "acme/web")
    assert "search_code" in row.offered and row.prompts_version


async def test_the_turn_limit_ends_with_what_was_found(stand_in):
    stand_in.always(another_issue)
    async with product(max_turns=3) as app:
        answer = await app.ask(QUESTION)

    assert (answer.status, answer.model_calls) == (Status.TURN_LIMIT, 3)
    assert answer.text.startswith("I read some issues.") and "limit of 3 model turns" in answer.text


async def test_a_stopped_job_goes_on_from_its_results(stand_in):
    stand_in.script(
        issue(588), say("Only #588 so far."), call("query_result", handle="r1", select="title"), "Done."
    )
    async with product(max_turns=2) as app:
        stopped = await app.ask(QUESTION)
    async with product() as app:
        answer = await app.ask("continue", thread=stopped.thread)
        reads = [row for row in await app.rows(tool_calls) if row.tool == "issue_read"]

    recap = stand_in.requests[2].first_text
    assert QUESTION in recap and "Only #588 so far." in recap and "r1 = issue_read(issue_number=588" in recap
    assert "charged" in stand_in.requests[3].tool_results[0].lower()
    assert answer.status is Status.OK and len(reads) == 1


async def test_calls_beyond_the_limit_of_one_turn_do_not_run(stand_in):
    stand_in.script(together(*map(issue, (1, 2, 3))), say("Two were read."))
    async with product(max_calls_per_turn=2) as app:
        answer = await app.ask(QUESTION)
        assert len([row for row in await app.rows(tool_calls) if row.tool == "issue_read"]) == 2
    assert answer.status is Status.CALL_LIMIT and answer.text.startswith("Two were read.")


async def test_the_third_identical_call_ends_the_loop(stand_in):
    stand_in.script(issue(588), issue(588), issue(588), say("It is about double charges."))
    async with product() as app:
        answer = await app.ask(QUESTION)
        assert len([row for row in await app.rows(tool_calls) if row.tool == "issue_read"]) == 2
    assert answer.status is Status.LOOP and "double charges" in answer.text


async def test_the_same_failure_twice_ends_the_loop(stand_in):
    stand_in.script(issue(99999), issue(99999), say("There is no such issue."))
    async with product() as app:
        answer = await app.ask(QUESTION)
    assert answer.status is Status.LOOP and "same failure" in answer.text


@pytest.mark.parametrize(("misses", "status"), [(2, Status.OK), (3, Status.LOOP)])
async def test_a_second_404_is_a_search_and_a_third_a_loop(stand_in, misses, status):
    stand_in.script(*(issue(99990 + number) for number in range(misses)), say("There is none."))
    async with product() as app:
        assert (await app.ask(QUESTION)).status is status


async def test_a_long_request_is_continued_whole_however_often_it_stopped(stand_in):
    request = "Look into acme/web. " + "Some background. " * 200 + "Name the zebra. " + "More of it. " * 200
    stand_in.always(another_issue)
    async with product(max_turns=2) as app:
        thread = (await app.ask(request)).thread
        for _ in range(2):
            await app.ask("continue", thread=thread)
    opening = stand_in.requests[-1].first_text
    assert "Name the zebra" in opening and "r1 = " in opening and "r2 = " in opening


async def test_the_budget_keeps_enough_back_to_say_what_was_found(stand_in):
    stand_in.always(lambda request: another_issue(request).billing_all())
    async with product(request_budget_usd="0.30") as app:
        answer = await app.ask(QUESTION)

    assert answer.status is Status.BUDGET
    assert answer.text.startswith("I read some issues.")
    assert stand_in.bill.total_usd <= Decimal("0.30")


async def test_the_deadline_keeps_enough_back_to_say_what_was_found(stand_in):
    gate = Gate()
    stand_in.script("Warm.", issue(588), issue(560).held_by(gate), say("Only #588 was read."))
    async with product() as app:
        await app.ask(QUESTION)
        app.services.settings.deadline_seconds = 4
        answer = await app.ask(QUESTION)
    gate.release()

    assert answer.status is Status.DEADLINE
    assert "was read" in answer.text and "deadline of 4 s" in answer.text


@pytest.mark.parametrize(
    ("reason", "status"),
    [
        ("stop_sequence", Status.OK),
        ("pause_turn", Status.OK),
        ("schema_enforcement_failed", Status.OK),
        ("max_tokens", Status.OUTPUT_LIMIT),
        ("model_context_window_exceeded", Status.OUTPUT_LIMIT),
        ("refusal", Status.REFUSED),
        ("something_new", Status.ERROR),
    ],
)
async def test_every_stop_reason_has_a_status(stand_in, reason, status):
    stand_in.script(say("First.").stopping(reason), say("Second."))
    async with product() as app:
        answer = await app.ask(QUESTION)
    assert answer.status is status
    assert answer.text and not stand_in.rejections


@pytest.mark.parametrize("reason", ["max_tokens", "schema_enforcement_failed", "refusal"])
async def test_the_calls_of_a_broken_reply_do_not_run(stand_in, reason):
    stand_in.script(issue(588).stopping(reason), say("Nothing."))
    async with product() as app:
        await app.ask(QUESTION)
        assert not [row for row in await app.rows(tool_calls) if row.tool == "issue_read"]


async def test_a_question_from_the_model_is_needs_input(stand_in):
    stand_in.script("NEEDS_INPUT: Which repository?")
    async with product() as app:
        answer = await app.ask("what broke in that thing")
    assert (answer.status, answer.text) == (Status.NEEDS_INPUT, "Which repository?")


async def test_a_failure_of_claude_names_its_layer_and_is_recorded(stand_in):
    stand_in.script(issue(588), fail(401))
    async with product() as app:
        answer = await app.ask(QUESTION)
        (row,) = await app.rows(requests)
    assert answer.status is Status.ERROR and answer.layer in (Layer.CLAUDE, Layer.CONFIGURATION)
    assert row.cost_usd == stand_in.bill.total_usd > 0


async def test_a_cancelled_request_is_recorded_and_harms_no_other(stand_in):
    gate = Gate()
    stand_in.script(issue(588), say("Too late.").held_by(gate), say("Fine."))
    async with product() as app:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(app.ask, QUESTION)
            await gate.reached(1)
            tasks.cancel_scope.cancel()
        (at_first,) = await app.rows(requests)
        gate.release()
        await calls_settled(app.services.database)
        (row,) = await app.rows(requests)
        assert at_first.cost_usd > at_first.estimated_usd > 0.1
        assert (row.cost_usd, row.estimated_usd) == (stand_in.bill.total_usd, 0)
        states = [call.state for call in await app.rows(model_calls)]
        assert "issue_read" in [call.tool for call in await app.rows(tool_calls)]
        assert (await app.ask(QUESTION)).text == "Fine."

    assert (row.status, states) == ("cancelled", ["settled", "settled"])
