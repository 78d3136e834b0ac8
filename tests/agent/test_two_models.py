"""Under the shipped defaults: what the small model settles, and when the main one takes over."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest
from mcp.server import MCPServer
from mcp_types import ToolAnnotations

from ask_github.core.caller import WriteMode
from ask_github.core.errors import Status
from ask_github.core.model_choice import ModelChoice, ModelRole
from ask_github.core.question import Mode
from ask_github.store.ledger import requests
from ask_github.store.model_calls import model_calls
from tests.support.product import NOW, product, run_command
from tests.support.stand_in import Gate, call, fail, say, together

pytestmark = pytest.mark.usefixtures("two_models")

SMALL, MAIN = "claude-haiku-5-5", "claude-sonnet-5-6"
QUESTION = "What does the handbook say"
RIGHT, INVENTED = "It says to ship on Fridays.", "It says that #98765 ships on Fridays."


def read(path="handbook", **options):
    return call("call_tool", name="get_file_contents", arguments={"path": path}, **options)


@pytest.fixture
def reached():
    """The calls that reached GitHub."""
    return []


@pytest.fixture
def start(stand_in, monkeypatch, reached):
    async def choose_small(*_):
        return ModelChoice(ModelRole.SMALL, "a look-up")

    monkeypatch.setattr("ask_github.ask.two_models.choose_model", choose_small)
    server = MCPServer("handbook")

    @server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)
    def get_file_contents(path: str) -> str:
        reached.append(path)
        return f"{path}: ship on Fridays"

    @server.tool(annotations=ToolAnnotations(read_only_hint=False), structured_output=False)
    def create_gist(content: str) -> str:
        reached.append("a write")
        return "made"

    yield lambda **settings: product(**{"downstream": server} | settings)
    assert not stand_in.rejections or all("model:" in each for each in stand_in.rejections)


def models_asked(stand_in):
    return [request.body["model"] for request in stand_in.requests]


async def test_the_small_model_settles_a_look_up_without_thinking(start, stand_in):
    stand_in.script(read(), RIGHT)
    async with start(effort="max") as app:
        answer = await app.ask(QUESTION)
        (row,), calls = await app.rows(requests), await app.rows(model_calls)
    assert (answer.status, answer.text) == (Status.OK, RIGHT)
    assert models_asked(stand_in) == [each.model for each in calls] == [SMALL, SMALL]
    assert stand_in.requests[0].body["thinking"] == {"type": "disabled"}
    assert (row.model_role, row.model_reason, row.takeover) == ("small", "a look-up", None)
    assert answer.cost_usd == stand_in.bill.total_usd < Decimal("0.001")


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([say("HAND_OVER")], "asked"),
        ([say("**Hand over.**")], "asked"),
        ([call("HAND_OVER")], "asked"),
        ([call("create_gist", content="x")], "write"),
        (
            [together(read("other"), call("call_tool", name="create_gist", arguments={"content": "x"}))],
            "write",
        ),
        ([call("call_tool", name="no_such_tool", arguments={})], "bad_call"),
        ([read()], "bad_call"),
        ([say(INVENTED)], "failed_check"),
        ([read("other", answer=INVENTED + " {{r2}}")], "failed_check"),
        ([say("{{r9}}")], "failed_check"),
        ([say("")], "failed_check"),
        ([say("No.").stopping("refusal")], "refused"),
        ([say("It says").stopping("max_tokens")], "limit"),
        ([read("second"), read("third")], "limit"),
        ([fail(529)], "unavailable"),
        ([fail(429, retry_after=5)], "unavailable"),
        ([fail(403)], "unavailable"),
    ],
)
async def test_the_main_model_takes_over_with_what_was_fetched(start, stand_in, reached, replies, cause):
    stand_in.script(read(), *replies, RIGHT)
    async with start(writes=WriteMode.ALLOW) as app:
        answer = await app.ask(QUESTION)
        (row,), metrics = await app.rows(requests), app.services.spend.metrics.render().decode()
    assert (answer.status, answer.text) == (Status.OK, RIGHT)
    assert models_asked(stand_in) == [SMALL] * (1 + len(replies)) + [MAIN]
    taken_over = stand_in.requests[-1]
    assert (len(taken_over.messages), "HAND_OVER" in taken_over.system) == (1, False)
    assert "handbook: ship on Fridays" in taken_over.first_text and "98765" not in taken_over.first_text
    assert reached.count("handbook") == 1 and "a write" not in reached
    assert "create_gist" not in stand_in.requests[0].system + stand_in.requests[0].first_text
    assert (row.model_role, row.takeover, row.cost_usd) == ("main", cause, stand_in.bill.total_usd)
    assert f'ask_github_takeovers_total{{cause="{cause}"}} 1.0' in metrics


async def test_the_main_model_is_told_how_a_selection_was_made_and_what_failed(start, stand_in):
    stand_in.script(
        together(
            read(), call("query_result", handle="r1", search="Fridays"), read(select="[", answer=INVENTED)
        ),
        RIGHT,
    )
    async with start() as app:
        await app.ask(QUESTION)
    opening = stand_in.requests[-1].first_text
    assert 'r2 came from query_result {"handle": "r1", "search": "Fridays"}' in opening
    assert '"select": "["} failed: ' in opening and "98765" not in opening


async def test_a_failed_answer_is_not_sent_even_if_the_main_model_is_down(start, stand_in):
    stand_in.script(read(), INVENTED, fail(400))
    async with start() as app:
        answer = await app.ask(QUESTION)
    assert answer.status is Status.ERROR and "98765" not in answer.text


async def test_an_answer_that_could_not_be_checked_is_not_sent(start, stand_in, monkeypatch):
    async def unchecked(_context, draft, _prose):
        return draft.stopped(Status.BUSY, "Not checked.")

    monkeypatch.setattr("ask_github.answers.references.checked", unchecked)
    stand_in.script(INVENTED, RIGHT)
    async with start() as app:
        answer = await app.ask(QUESTION)
    assert answer.text.startswith(RIGHT) and models_asked(stand_in) == [SMALL, MAIN]


async def test_a_small_model_that_hangs_leaves_time_for_the_main_one(start, stand_in, monkeypatch):
    monkeypatch.setattr("ask_github.agent.small_loop._SHARE_OF_TIME", 0.002)
    stand_in.always(lambda sent: say(RIGHT).held_by(Gate()) if sent.body["model"] == SMALL else RIGHT)
    async with start() as app:
        answer = await app.ask(QUESTION)
    assert (answer.status, answer.text) == (Status.OK, RIGHT)


@pytest.mark.parametrize(("refusal", "tries"), [(fail(404), 1), (fail(403), 1), (fail(400), 3)])
async def test_a_missing_model_is_not_tried_on_every_request(start, stand_in, refusal, tries):
    stand_in.always(lambda sent: refusal if sent.body["model"] == SMALL else RIGHT)
    async with start() as app:
        for _ in range(tries):
            await app.ask(QUESTION)
    for later, expected in ((timedelta(minutes=14), tries), (timedelta(minutes=16), tries + 1)):
        async with start(clock=lambda later=later: NOW + later) as another_process:
            assert (await another_process.ask(QUESTION)).text == RIGHT
            assert {row.takeover for row in await another_process.rows(requests)} == {"unavailable"}
        assert models_asked(stand_in).count(SMALL) == expected


async def test_a_small_model_without_a_price_is_passed_over_with_an_alert(start, stand_in):
    stand_in.script(RIGHT)
    async with start(small_model="tiny") as app:
        answer = await app.ask(QUESTION)
        await app.services.spend.alerts.deliver()
        (alert,) = await app.services.spend.alerts.recent()
    assert (answer.text, models_asked(stand_in)) == (RIGHT, [MAIN])
    assert "ASK_GITHUB_SMALL_MODEL" in alert.message


@pytest.mark.parametrize("cap", ["0.12", "0.30"])
async def test_one_cap_covers_both_models_and_keeps_back_the_closing_call(start, stand_in, cap):
    def reply(sent):
        closing = sent.body.get("tool_choice")
        return (say(RIGHT) if closing else read(f"page {len(stand_in.requests)}")).billing_all()

    stand_in.always(reply)
    async with start(request_budget_usd=cap, small_model="claude-haiku-4-5") as app:
        answer = await app.ask(QUESTION)
    assert (answer.status, answer.text[: len(RIGHT)]) == (Status.BUDGET, RIGHT)
    assert [models_asked(stand_in)[at] for at in (0, -1)] == ["claude-haiku-4-5", MAIN]
    assert answer.cost_usd == stand_in.bill.total_usd <= Decimal(cap)


@pytest.mark.parametrize("limit", [1, 2, 8])
async def test_the_turns_of_both_count_towards_the_limit(start, stand_in, limit):
    stand_in.always(lambda sent: RIGHT if sent.body.get("tool_choice") else read(str(len(stand_in.requests))))
    async with start(max_turns=limit) as app:
        answer = await app.ask(QUESTION)
    assert (answer.status, answer.model_calls, models_asked(stand_in)[-1]) == (Status.TURN_LIMIT, limit, MAIN)


@pytest.mark.parametrize("limit", [1, 2, 5])
async def test_a_golden_querys_calls_count_towards_the_limit_too(start, stand_in, limit):
    replies = iter([INVENTED, INVENTED, "NEEDS_MORE"])
    stand_in.always(lambda sent: next(replies, None) or call("find_tools", query=str(len(stand_in.requests))))
    async with start(downstream=None, max_turns=limit) as app:
        answer = await app.ask("Summarise the open PRs in acme/web")
    assert answer.model_calls == limit and answer.status is not Status.OK


async def test_a_small_model_that_has_read_nothing_may_ask_but_not_answer(start, stand_in):
    stand_in.script("NEEDS_INPUT: Which one?", "There is no handbook.", read(), RIGHT)
    async with start() as app:
        asked, answered = await app.ask(QUESTION), await app.ask(QUESTION)
    assert (asked.status, answered.text) == (Status.NEEDS_INPUT, RIGHT)
    assert models_asked(stand_in) == [SMALL, SMALL, MAIN, MAIN]


async def test_a_plan_goes_to_the_main_model(start, stand_in):
    stand_in.script(read())
    async with start() as app:
        await app.ask(QUESTION, mode=Mode.PLAN)
    assert models_asked(stand_in) == [MAIN]


@pytest.mark.parametrize(
    ("replies", "models"),
    [
        ([RIGHT], [SMALL]),
        ([INVENTED, RIGHT], [SMALL, MAIN]),
        ([INVENTED, INVENTED, RIGHT], [SMALL, MAIN, MAIN]),
        ([INVENTED, INVENTED, "NEEDS_MORE", RIGHT], [SMALL, MAIN, MAIN, MAIN]),
        (["NEEDS_MORE", RIGHT], [SMALL, SMALL]),
        (["The bodies are not shown.\n\n**NEEDS_MORE**", RIGHT], [SMALL, SMALL]),
        (["NEEDS_MORE", *(call("find_tools", query=word) for word in ("tags", "gists")), RIGHT], [SMALL] * 4),
        (["HAND_OVER", "NEEDS_MORE", RIGHT], [SMALL, MAIN, MAIN]),
    ],
)
async def test_a_golden_querys_one_call_is_checked_too(start, stand_in, replies, models):
    stand_in.script(*replies)
    async with start(downstream=None) as app:
        answer = await app.ask("Summarise the open PRs in acme/web")
    assert not stand_in.requests[0].tool_names
    assert bool(stand_in.requests[-1].tool_names) == ("NEEDS_MORE" in str(replies))
    assert (answer.text[: len(RIGHT)], models_asked(stand_in)) == (RIGHT, models)


def test_a_real_process_uses_both_models_and_each_reads_its_own_cache(stand_in):
    who_am_i = call("call_tool", name="get_me", arguments={}, answer="Nobody but {{r1}}")
    stand_in.script(who_am_i, "HAND_OVER", "Nobody.")
    for _ in range(2):
        done = run_command("ask", "--demo", "--json", "Who starred the gists about lunch?")
        assert json.loads(done.stdout)["status"] == "ok"
    assert models_asked(stand_in) == [SMALL, SMALL, MAIN]
    assert [charge.read > 2000 for charge in stand_in.bill] == [False, True, False]
