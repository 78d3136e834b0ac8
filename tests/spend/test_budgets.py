from contextlib import suppress
from decimal import Decimal
from functools import partial

import anyio
import pytest

from ask_github.claude.quotes import LastCallOnly
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Layer, Status
from ask_github.spend.budgets import Quote, reserve
from ask_github.store.model_calls import ModelCall
from tests.support.stand_in import Gate, call, say

DEAR = say("Done.").billing_all()


async def exhaust(process, caller=lambda number: None):
    for number in range(200):
        try:
            await process.call(caller=caller(number))
        except AskError as error:
            assert error.status is Status.BUDGET
            return error.message
    raise AssertionError("never refused")


async def at_once(count, work):
    async with anyio.create_task_group() as tasks:
        for _ in range(count):
            tasks.start_soon(work)


async def test_the_ledger_equals_the_bill(start, stand_in, any_database):
    process = start()
    bill = process.bill()
    await process.call(bill=bill)
    await process.call(bill=bill)
    first, second = await process.calls()
    assert first.cache_write_tokens == second.cache_read_tokens == stand_in.bill[0].write_1h > 7000
    assert (first.state, first.stop_reason, first.request_id) == ("settled", "end_turn", bill.request_id)
    assert bill.model_calls == 2
    assert bill.cost_usd == first.cost_usd + second.cost_usd == stand_in.bill.total_usd
    assert {status.spent for status in await process.spend.budgets()} == {stand_in.bill.total_usd}


@pytest.mark.parametrize(
    ("setting", "name", "reset"),
    [
        ("caller_daily_budget_usd", "daily budget of mina ($0.40)", "2027-03-02 00:00 KST"),
        ("daily_budget_usd", "daily budget for all callers ($0.40)", "2027-03-02 00:00 KST"),
        ("monthly_budget_usd", "monthly budget for all callers ($0.40)", "2027-04-01 00:00 KST"),
    ],
)
async def test_a_refusal_names_the_budget_and_its_reset(start, stand_in, clock, setting, name, reset):
    stand_in.always(DEAR)
    process = start(timezone="Asia/Seoul", **{setting: "0.40"})
    message = await exhaust(process)
    assert name in message
    assert reset in message
    assert Decimal("0.34") < stand_in.bill.total_usd <= Decimal("0.40")
    assert 2048 <= stand_in.requests[-1].body["max_tokens"] < 8192

    clock.advance(hours=6)  # midnight in Seoul
    if setting == "monthly_budget_usd":
        assert name in await exhaust(process)
        clock.advance(days=30)
    await process.call()


@pytest.mark.parametrize(("serving", "caps"), [(False, [1500, 5]), (True, [1500, 100, 5])])
async def test_the_default_caps(start, clock, serving, caps):
    assert [budget.cap for budget in start(serving=serving).spend.caps.budgets(Caller(), clock())][
        ::-1
    ] == caps


@pytest.mark.parametrize(
    ("own", "days_later", "caps"),
    [
        ({}, 0, [3, 200, 4000]),
        ({"daily_budget_usd": 1000, "monthly_budget_usd": 9000}, 0, [200, 4000]),
        ({"daily_budget_usd": 20, "monthly_budget_usd": 90}, 0, [20, 90]),
        ({}, 8, [5, 1500]),
    ],
)
async def test_a_command_on_a_teams_database_obeys_its_caps(
    start, clock, any_database, own, days_later, caps
):
    await start(caller_daily_budget_usd=3, daily_budget_usd=200, monthly_budget_usd=4000).call()
    clock.advance(days=days_later)
    command = start(serving=False, **own)
    await command.call()
    assert [budget.cap for budget in command.spend.caps.budgets(Caller(), clock())] == caps


async def test_what_a_team_has_spent_does_not_refuse_a_command(start, stand_in):
    stand_in.script(DEAR)
    await start(prices={"claude-sonnet-5-6": {"input": 2, "output": 700}}, request_budget_usd=20).call(
        caller=Caller("ci", daily_budget_usd=Decimal(20))
    )
    command = start(serving=False)
    await command.call()
    assert await command.spent() > 5
    assert not await command.alerts()


async def test_a_budget_of_nothing_sends_nothing(start, stand_in):
    assert "($0.00)" in await exhaust(start(daily_budget_usd=0))
    assert not stand_in.requests


async def test_calls_in_flight_cannot_pass_the_cap_together(start, stand_in, any_database):
    stand_in.always(DEAR.after(0.02))
    processes = [start(daily_budget_usd=1) for _ in range(3)]

    async def try_once(process):
        with suppress(AskError):
            await process.call()

    async with anyio.create_task_group() as tasks:
        for process in processes * 15:
            tasks.start_soon(try_once, process)
    assert Decimal("0.94") < stand_in.bill.total_usd == await processes[0].spent() <= 1


async def test_a_burst_passes_by_waiting_for_calls_in_flight(start, stand_in):
    stand_in.always(say("Done.").after(0.02))
    process = start(caller_daily_budget_usd="0.60")  # room for about five worst cases
    await at_once(30, process.call)
    assert len(stand_in.bill) == 30


async def test_the_wait_is_brief_and_says_what_holds_the_budget(start, stand_in):
    stand_in.always(say("Done.").held_by(gate := Gate()))
    process = start(daily_budget_usd="0.20", budget_wait_seconds=0.1)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(process.call)
        await gate.reached()
        assert (await process.spend.budgets())[1].in_flight > Decimal("0.15")
        with pytest.raises(AskError, match="held by calls in flight"):
            await process.call(seconds=2)
        gate.release()
    assert not await process.alerts()


async def test_a_dead_process_stays_charged_and_is_not_waited_for(start, clock, database):
    process = start(daily_budget_usd=1, budget_wait_seconds=600)
    budgets = [status.budget for status in await process.spend.budgets()]
    row = ModelCall(None, "gone", "m", None, started_at=clock(), expires_at=clock())
    await database.write(
        partial(reserve, budgets=budgets, quote=Quote(lambda _: Decimal("0.99"), 1, 1), call=row)
    )
    clock.advance(seconds=1)
    with pytest.raises(AskError, match=r"\$0.99 is spent"):
        await process.call(seconds=3600)


async def test_invented_end_users_share_their_keys_budget(start, stand_in):
    stand_in.always(DEAR)
    message = await exhaust(start(), lambda n: Caller("bot", f"user-{n}", daily_budget_usd=Decimal("0.50")))
    assert "daily budget of the key bot ($0.50)" in message
    assert stand_in.bill.total_usd <= Decimal("0.50")


async def test_one_end_user_cannot_spend_the_others_share(start, stand_in):
    stand_in.always(DEAR)
    process = start(caller_daily_budget_usd="0.25", shared_key_daily_budget_usd="0.60")
    assert "daily budget of bot/mina" in await exhaust(process, lambda _: Caller("bot", "mina"))
    await process.call(caller=Caller("bot", "joon"))
    assert "the key bot ($0.60)" in await exhaust(process, lambda n: Caller("bot", f"user-{n}"))


async def test_a_keys_own_budget_replaces_the_default(start, clock):
    budgets = start().spend.caps.budgets(Caller("ci", daily_budget_usd=Decimal(20)), clock())
    assert [budget.cap for budget in budgets] == [20, 100, 1500]


@pytest.mark.parametrize("cap", ["0.35", "0.50", "1"])
async def test_a_request_keeps_back_enough_for_its_closing_call(start, stand_in, cap):
    stand_in.always(call("get_me").billing_all())
    process = start(request_budget_usd=cap)
    bill, messages = process.bill(), [{"role": "user", "content": "Hello"}]
    with pytest.raises(LastCallOnly):
        while True:
            reply = await process.call(process.prompt(*messages), bill)
            result = {"type": "tool_result", "tool_use_id": reply.content[-1].id, "content": "결과 " * 900}
            messages += [
                {"role": "assistant", "content": reply.content},
                {"role": "user", "content": [result]},
            ]
    assert bill.model_calls
    await process.call(process.prompt(*messages), bill, last=True)
    assert bill.cost_usd == stand_in.bill.total_usd <= Decimal(cap)


async def test_a_request_too_dear_for_any_call_names_its_budget(start, stand_in):
    with pytest.raises(AskError, match=r"one request \(\$0.01\).*ASK_GITHUB_REQUEST_BUDGET_USD"):
        await start(request_budget_usd="0.01").call(last=True)
    assert not stand_in.requests


async def test_the_bound_holds_at_a_token_a_byte(start, stand_in):
    stand_in.billing.count_tokens = lambda text: len(text.encode())
    stand_in.always(DEAR)
    process = start(daily_budget_usd="0.35")
    with suppress(AskError):
        while True:
            await process.call(process.prompt({"role": "user", "content": "한" * 9000}), last=True)
    assert 0 < stand_in.bill.total_usd <= Decimal("0.35")


async def test_a_later_turn_reserves_reported_tokens_but_an_edited_history_its_bytes(start, stand_in):
    process = start(request_budget_usd=1)
    bill, long = process.bill(), {"role": "user", "content": "word " * 12_000}
    following = [{"role": "assistant", "content": "Yes?"}, {"role": "user", "content": "Go on."}]

    async def reserved(*messages):
        stand_in.script(say("Done.").held_by(gate := Gate()))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(process.call, process.prompt(*messages), bill)
            await gate.reached()
            amount = (await process.calls())[-1].cost_usd
            gate.release()
        return amount

    assert await reserved(long) > Decimal("0.35")
    assert await reserved(long, *following) < Decimal("0.18")
    assert await reserved(long | {"content": "edit " * 12_000}, *following) > Decimal("0.28")


async def test_nothing_is_sent_while_the_database_is_down(start, stand_in, any_database, monkeypatch):
    process = start()
    await process.call()
    gate = Gate()
    stand_in.script(say("Done.").held_by(gate))

    async def down(work):
        raise AskError("The database is unavailable.", Layer.DATABASE)

    with monkeypatch.context() as outage:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(process.call)
            await gate.reached()
            outage.setattr(any_database, "write", down)
            gate.release()
        with pytest.raises(AskError, match="database"):
            await process.call()
    assert len(stand_in.requests) == 2
    assert sum(row.cost_usd for row in await process.calls()) > stand_in.bill.total_usd

    await process.spend.aclose()
    assert await process.spent() == stand_in.bill.total_usd
