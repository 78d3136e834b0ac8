"""Honest work fits the budget of a request, and odd text loses no answer."""

import json
from decimal import Decimal

import pytest
from mcp.server import MCPServer
from mcp_types import ToolAnnotations

from ask_github.claude.client import ClaudeClient
from ask_github.core.errors import Status
from ask_github.store.ledger import requests, tool_calls
from tests.support.product import product
from tests.support.stand_in import call, say, together
from tests.support.stand_in import server as stand_in_server

QUESTION = "Compare the six handbooks for me"
ENGLISH, KOREAN = "The quick brown fox jumps over it.", "다람쥐헌쳇바퀴에타고파서오늘도열심히달린다"


def handbooks(line):
    server = MCPServer("handbooks")

    @server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)
    def get_file_contents(path: str) -> str:
        return "\n".join(f"{path} {line} {line}" for _ in range(17_000 // (2 * len(line))))

    return server


def reads(count, first=0):
    each = ({"path": str(number)} for number in range(first, first + count))
    return together(*(call("call_tool", name="get_file_contents", arguments=one) for one in each))


@pytest.fixture(params=["counted", "no count"])
def counting(request, monkeypatch):
    async def no_count(*_):
        return None

    if request.param == "no count":
        monkeypatch.setattr(ClaudeClient, "count", no_count)
    return request.param == "counted"


@pytest.mark.parametrize("line", [ENGLISH, KOREAN], ids=["English", "Korean"])
async def test_six_parallel_reads_of_long_files_get_an_answer(stand_in, counting, line):
    stand_in.script(reads(6), say("They agree."))
    async with product(downstream=handbooks(line)) as app:
        answer = await app.ask(QUESTION)
    assert (answer.status, answer.text[:11]) == (Status.OK, "They agree.")
    shown = stand_in.requests[1].tool_results
    assert all(line in view and "</github-data>" in view for view in shown)
    if counting and line is ENGLISH:
        assert min(map(len, shown)) > 10_000


async def test_the_closing_call_is_there_however_much_was_read(stand_in, counting):
    def reply(request):
        closing = request.body.get("tool_choice")
        return (say("So far they agree.") if closing else reads(10, 10 * request.turn)).billing_all()

    stand_in.always(reply)
    async with product(downstream=handbooks(KOREAN), request_budget_usd="0.30") as app:
        answer = await app.ask(QUESTION)
    assert (answer.status, answer.text[:18]) == (Status.BUDGET, "So far they agree.")
    assert stand_in.bill.total_usd <= Decimal("0.30")
    assert not stand_in.rejections


async def test_views_shrink_to_what_is_left_of_the_day(stand_in):
    stand_in.script(reads(6), say("They agree.").billing_all())
    async with product(downstream=handbooks(KOREAN), daily_budget_usd="0.25", request_budget_usd=2) as app:
        answer = await app.ask(QUESTION)
        await app.services.spend.alerts.deliver()
        alerts = await app.services.spend.alerts.recent()
    assert (answer.status, answer.text[:11]) == (Status.OK, "They agree.")
    assert stand_in.bill.total_usd <= Decimal("0.25")
    assert "budget_100" not in [alert.kind for alert in alerts]


@pytest.mark.parametrize("cap", ["caller_daily_budget_usd", "daily_budget_usd", "monthly_budget_usd"])
async def test_the_closing_call_is_kept_back_in_every_budget(stand_in, cap):
    def reply(request):
        closing = request.body.get("tool_choice")
        return (say("So far they agree.") if closing else reads(1, request.turn)).billing_all()

    stand_in.always(reply)
    async with product(downstream=handbooks(ENGLISH), request_budget_usd=5, **{cap: "0.40"}) as app:
        answer = await app.ask(QUESTION)
    assert (answer.status, answer.text[:18]) == (Status.BUDGET, "So far they agree.")
    assert "($0.40) cannot cover" in answer.text
    assert stand_in.bill.total_usd <= Decimal("0.40")


@pytest.mark.parametrize("odd", ["\\u0000", "\\ud800"])
async def test_odd_text_from_the_model_loses_no_answer(stand_in, any_database, monkeypatch, odd):
    send = stand_in_server._Handler._send
    monkeypatch.setattr(
        stand_in_server._Handler,
        "_send",
        lambda self, status, payload, **rest: send(self, status, payload.replace(b"~", odd.encode()), **rest),
    )
    place = {"owner": "a~", "repo": "b~", "x~": "~"}
    stand_in.script(
        together(call("call_tool", name="no~tool", arguments=place), reads(1)), say("They~ agree.")
    )
    url = any_database.engine.url.render_as_string(hide_password=False)
    async with product(downstream=handbooks(ENGLISH), database_url=url) as app:
        answer = await app.ask(QUESTION)
        (row,), calls = await app.rows(requests), await app.rows(tool_calls)
    assert (answer.status, row.status, len(calls)) == ("ok", "ok", 2)
    assert answer.thread and json.dumps([answer.text, calls[0].arguments], ensure_ascii=False).encode()
