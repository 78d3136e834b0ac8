"""No caller, and no request, takes more than its share."""

import asyncio
from types import SimpleNamespace

import anyio
import pytest

from ask_github.core import allowance
from ask_github.core.allowance import Capacity, OverAllowance, checkpoint, compute, hold
from ask_github.core.caller import Caller
from ask_github.core.errors import Status
from ask_github.core.newcomers import Newcomers, Patience
from ask_github.core.settings import Settings
from ask_github.core.shares import Shares
from ask_github.library.prompts import shipped_prompts
from ask_github.plans.templates import fill
from ask_github.store.ledger import requests
from ask_github.store.threads import exchanges
from tests.github.fake import WEB, Fake, Hosted
from tests.support.product import product
from tests.support.stand_in import Gate, say

NOISY, QUIET = Caller("noisy"), Caller("quiet")


def take_all(shares, caller_of):
    taken = 0
    while shares.has_room(caller := caller_of(taken)):
        shares.take(caller)
        taken += 1
    return taken


def test_each_caller_leaves_some_for_the_next():
    shares = Shares(64)
    assert [take_all(shares, lambda _, key=key: Caller(key)) for key in "abcd"] == [32, 16, 8, 4]
    assert take_all(Shares(64), lambda number: Caller("bot", f"user-{number}")) == 48
    assert take_all(Shares(64), lambda _: Caller()) == 64


@pytest.mark.parametrize("granted_first", [False, True])
async def test_a_waiter_that_is_cancelled_keeps_no_slot(granted_first):
    shares = Shares(1)

    async def wait():
        async with shares.slot(QUIET):
            await anyio.sleep_forever()

    async with shares.slot(NOISY):
        waiter = asyncio.create_task(wait())
        await anyio.wait_all_tasks_blocked()
        if not granted_first:
            waiter.cancel()
    waiter.cancel()
    await asyncio.wait([waiter])
    assert take_all(shares, lambda _: NOISY) == 1


async def test_slow_fan_outs_leave_the_connection_to_others():
    release, arrived = anyio.Event(), []

    async def reply(arguments):
        if arguments["issue_number"]:
            arrived.append(arguments)
            await release.wait()
        return {"id": 1}

    each = [{"issue_number": number} for number in range(1, 9)]
    async with product(downstream=Fake(reply).server) as app, anyio.create_task_group() as tasks:
        for _ in range(10):
            session = await app.services.github.session(NOISY, shipped_prompts())
            tasks.start_soon(session.read_each, "get_issue", WEB, each)
        await anyio.wait_all_tasks_blocked()
        session = await app.services.github.session(QUIET, shipped_prompts())
        with anyio.fail_after(10):
            assert (await session.read("get_issue", WEB | {"issue_number": 0})).data["id"] == 1
        assert len(arrived) == 16
        release.set()
    assert len(arrived) == 80


async def test_one_key_cannot_take_every_request_slot(stand_in):
    stand_in.always(say("Done.").held_by(gate := Gate()))
    async with product(max_concurrent_requests=2) as app, anyio.create_task_group() as tasks:
        tasks.start_soon(lambda: app.ask("Work out something unusual", caller=NOISY))
        await gate.reached()
        answers = [await app.ask("open PRs in acme/web", caller=caller) for caller in (NOISY, QUIET)]
        gate.release()
    assert [answer.status for answer in answers] == [Status.BUSY, Status.OK]


async def test_a_fan_out_stops_at_the_bound_on_results_and_says_so():
    fake = Fake(lambda _: "A line of a log.\n" * 12_000)
    async with product(downstream=fake.server, request_results_mb=1) as app:
        session = await app.services.github.session(NOISY, shipped_prompts())
        with app.services.capacity.allowing(NOISY):
            result = await session.read_each("get_issue", WEB, [{"issue_number": n} for n in range(40)])
    assert len(result.branches) == 4 and len(fake.calls) <= 12
    assert "may have 1 MB" in result.parts[-1].error and not result.complete


async def test_large_replies_over_http_take_turns_and_give_them_back():
    hosted = Hosted(Fake(lambda _: "A line of a log.\n" * 40_000))
    async with hosted.running(), product(demo=False) as app:
        app.services.settings.downstream = hosted.url
        session, downloads = (
            await app.services.github.session(NOISY, shipped_prompts()),
            app.services.capacity.downloads,
        )
        with app.services.capacity.allowing(NOISY):
            taken = take_all(downloads, lambda _: NOISY)
            with anyio.move_on_after(0.3) as waiting:
                await session.read("get_issue", WEB | {"issue_number": 0})
            downloads.give_back(NOISY, taken)
            result = await session.read_each("get_issue", WEB, [{"issue_number": n} for n in range(5)])
    assert waiting.cancelled_caught and result.complete
    assert take_all(downloads, lambda _: NOISY) == taken


async def test_a_callers_requests_hold_half_the_memory_and_give_it_back():
    capacity = Capacity(Settings(request_results_mb=2))
    for _ in range(2):
        with capacity.allowing(NOISY):
            hold(2_000_000)
            with capacity.allowing(NOISY):
                hold(1_000_000)
                with capacity.allowing(NOISY), pytest.raises(OverAllowance, match="share of the memory"):
                    hold(200_000)
                with capacity.allowing(QUIET):
                    hold(2_000_000)


def spin():
    while True:
        checkpoint()


async def test_a_request_and_then_its_caller_run_out_of_processor_time():
    capacity = Capacity(Settings(request_cpu_seconds=0.05, caller_cpu_seconds_per_minute=0.015))
    for _ in range(2):
        with capacity.allowing(NOISY), pytest.raises(OverAllowance, match=r"has used its 0\.05 s"):
            await compute(spin)
    with capacity.allowing(NOISY), pytest.raises(OverAllowance, match="noisy has used its share"):
        await compute(spin)
    assert capacity.refusal(NOISY).status is Status.RATE_LIMITED
    assert capacity.refusal(QUIET) is None


def test_heavy_work_pauses_for_other_callers_new_requests_but_is_not_starved(monkeypatch):
    now = 0
    monkeypatch.setattr("ask_github.core.newcomers.time", SimpleNamespace(monotonic=lambda: now))
    newcomers = Newcomers()
    patience = Patience(newcomers, NOISY)
    with newcomers.arriving(NOISY):
        assert not list(patience.pauses(1))
    with newcomers.arriving(None):
        assert sum(patience.pauses(1)) == pytest.approx(4.2, abs=0.01)
    with newcomers.arriving(QUIET):
        assert sum(patience.pauses(1.5)) == pytest.approx(2, abs=0.01)
        now = 0.2
        assert not list(patience.pauses(5))


def test_a_light_request_pauses_only_if_its_caller_sends_many_at_once(monkeypatch):
    monkeypatch.setattr("ask_github.core.newcomers.time", SimpleNamespace(monotonic=lambda: 0))
    newcomers = Newcomers()
    with newcomers.arriving(QUIET), newcomers.arriving(NOISY), newcomers.arriving(NOISY):
        assert not list(Patience(newcomers, NOISY).pauses(0))
        with newcomers.arriving(NOISY):
            assert sum(Patience(newcomers, NOISY).pauses(0)) == pytest.approx(0.2, abs=0.01)
            assert not list(Patience(newcomers, QUIET).pauses(0))


async def test_nested_loops_in_a_template_are_stopped_wherever_it_runs(monkeypatch):
    monkeypatch.setattr(allowance, "PIECE_SECONDS", 0.05)
    loops, values = "{% for _ in rows %}" * 6 + "TEXT" + "{% endfor %}" * 6, {"rows": list(range(100))}
    with pytest.raises(OverAllowance, match=r"ran for over 0\.1 s"):
        fill(loops.replace("TEXT", ""), values)
    with Capacity(Settings()).allowing(NOISY), pytest.raises(OverAllowance, match=r"ran for over 0\.05 s"):
        await compute(fill, loops.replace("TEXT", ""), values)
    with pytest.raises(OverAllowance, match="wrote over"):
        fill(loops.replace("TEXT", "x" * 10_000), values)


async def test_refused_requests_are_limited_and_stored_short(monkeypatch):
    monkeypatch.setattr("ask_github.ask.handling._FLOOD_PAUSE_SECONDS", 0)
    async with product(requests_per_minute=2) as app:
        answers = [await app.ask("가" * 40_000, caller=NOISY) for _ in range(100)]
        rows = await app.rows(requests)
    assert [answer.status for answer in answers] == ["invalid"] * 2 + ["rate_limited"] * 98
    assert {row.id for row in rows} == {answer.request_id for answer in answers[:60]}
    assert {row.text for row in rows} == {"가" * 300 + "…"}


async def test_a_long_request_that_no_model_could_take_is_stored_short(stand_in):
    async with product(daily_budget_usd=0) as app:
        answer = await app.ask("Work out something unusual. " * 600)
        (row,) = await app.rows(requests)
        assert (answer.status, len(row.text), await app.rows(exchanges)) == (Status.BUDGET, 301, [])
