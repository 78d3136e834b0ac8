from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select

from ask_github.admin.figures.conditions import EVALS
from ask_github.admin.figures.periods import Span
from ask_github.admin.figures.totals import Sums
from ask_github.spend.health import cache_health
from ask_github.store.ledger import requests
from ask_github.store.model_calls import WARMER, model_calls
from benchmarks.panel_ledger import fill
from tests.support.panel import panel
from tests.support.product import NOW

ZONES = ["UTC", "Asia/Seoul", "Asia/Kolkata", "America/New_York", "America/Santiago", "Australia/Lord_Howe"]


@given(
    st.datetimes(datetime(2025, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    st.sampled_from(ZONES),
    st.sampled_from(Span),
)
def test_a_span_is_distinct_periods_that_end_now(now, zone, span):
    starts = span.starts(now, ZoneInfo(zone))
    assert all(earlier < later for earlier, later in pairwise(starts))
    assert starts[-1] <= now
    assert len(starts) == int(span[:-1])


@given(st.lists(st.integers(50, 10**6), min_size=1))
def test_percentiles_are_exact(durations):
    figures, ordered = Sums(durations=durations).figures(), sorted(durations)
    for percent, found in ((50, figures.p50_ms), (95, figures.p95_ms)):
        assert found == ordered[-(-len(ordered) * percent // 100) - 1]


async def test_the_figures_agree_with_the_ledger(any_database):
    fill(any_database, 700, 20, NOW)
    async with panel() as opened:
        cost = select(func.sum(model_calls.c.cost_usd))
        spent = await any_database.read(lambda c: c.scalar(cost))
        pinged = await any_database.read(lambda c: c.scalar(cost.where(model_calls.c.request_id.is_(None))))
        health = await any_database.read(lambda c: cache_health(c, NOW - timedelta(days=30), NOW))
        for span in ("30d", "12m"):
            found = await opened.get("api/overview", span=span)
            assert (found["total"]["requests"], found["total"]["cost_usd"]) == (700, float(spent))
            assert found["total"]["cache_hit_rate"] == pytest.approx(health.hit_rate)
            assert found["total"]["expansion_ratio"] == pytest.approx(health.expansion_ratio)
            assert found["warmer"]["cost_usd"] == float(pinged)
        for day in (await opened.get("api/overview"))["periods"]:
            listed = await opened.get("api/requests", since=day["start"], until=day["end"] or "")
            assert day["requests"] == listed["total"]["requests"]
        top = found["callers"][0]
        alone = (await opened.get("api/overview", span="12m", caller=top.pop("caller")))["total"]
        assert alone == top


async def test_each_figure_has_the_rows_that_it_links_to(any_database):
    async with panel() as opened:
        await opened.record(golden="open_pulls")
        await opened.record(turns=[{"cache_miss": "cold"}, {}], calls=[{"tool": "get_me", "error": "outage"}])
        await opened.record(turns=[{}], status="deadline", duration_ms=9000, caller="bot/kim")
        await opened.record(status="budget", caller="botany")
        await opened.record(ago=timedelta(days=40))
        total = (await opened.get("api/overview"))["total"]
        assert [total[name] for name in ("requests", "failed", "limited", "without_model")] == [4, 1, 1, 1]
        assert (total["cost_usd"], total["cache_hit_rate"]) == (0.03, 0.5)
        for name, value, expected in (
            ("q", "", 4),
            ("status", "failed", 1),
            ("status", "limited", 1),
            ("answered_by", "template", 1),
            ("answered_by", "model", 2),
            ("flag", "cache_miss", 1),
            ("flag", "tool_error", 1),
            ("tool", "get_me", 1),
            ("tool", "get", 0),
            ("golden", "open_pulls", 1),
            ("model", "m", 2),
            ("key", "bot", 1),
            ("caller", "bot", 0),
            ("min_ms", 5000, 1),
            ("min_usd", "0.015", 1),
        ):
            found = await opened.get("api/requests", span="30d", **{name: value})
            assert len(found["requests"]) == expected, (name, value)


async def test_a_request_is_counted_when_it_ends_however_late():
    async with panel() as opened:
        await opened.record(status="running", ago=timedelta(hours=3), turns=[{}], cost_usd=0)
        await opened.record()
        assert (await opened.get("api/overview"))["total"]["requests"] == 1
        await opened.panel.database.write(lambda c: c.execute(requests.update().values(status="error")))
        total = (await opened.get("api/overview"))["total"]
        assert (total["requests"], total["cost_usd"]) == (2, 0.01)


async def test_pings_and_evals_add_to_spend_but_not_to_traffic():
    async with panel() as opened:
        await opened.record(caller=EVALS, turns=[{}])
        ping = {"caller": WARMER, "model": "m", "started_at": NOW, "cost_usd": Decimal("0.5")}
        await opened.insert(model_calls, ping | {"state": "settled"})
        await opened.insert(
            model_calls, ping | {"state": "reserved", "expires_at": NOW + timedelta(seconds=9)}
        )
        total = (await opened.get("api/overview"))["total"]
        assert (total["requests"], total["cost_usd"]) == (0, 0.51)
        assert not (await opened.get("api/requests"))["requests"]
        assert (await opened.get("api/requests", caller=EVALS))["requests"]
        assert "$0.51" in await opened.get("")


async def test_days_are_those_of_the_configured_zone():
    async with panel(timezone="Asia/Kolkata") as opened:
        since_midnight = timedelta(hours=14, minutes=30)
        await opened.record(ago=since_midnight)
        await opened.record(ago=since_midnight + timedelta(seconds=1))
        *_, yesterday, today = (await opened.get("api/overview", span="7d"))["periods"]
        assert (yesterday["requests"], today["requests"]) == (1, 1)
        rows = await opened.get("api/requests", since=yesterday["start"], until=yesterday["end"])
        assert len(rows["requests"]) == 1
