"""The readers for issues and pull requests, against the sample's raw lists."""

from collections import Counter
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from statistics import median
from zoneinfo import ZoneInfo

import pytest
from inline_snapshot import snapshot

from ask_github.core.caller import Caller
from ask_github.core.dates import parse_range
from ask_github.github.errors import ToolError
from ask_github.golden.dates import date_range
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.readers.tools import Reads
from ask_github.sample.dialects import Dialect
from ask_github.sample.server import sample_server
from tests.golden.bench import NOW, bench_on
from tests.golden.test_plan import pull, replying

WEB = {"owner": "acme", "repo": "web"}


@asynccontextmanager
async def reading(server=None, without=(), language="en", **settings):
    off = {f"tools/{tool}.yaml": "enabled: false" for tool in without}
    prompts = Prompts(shipped_prompts().files | off) if off else shipped_prompts()
    async with bench_on(server or sample_server(lambda: NOW), **settings) as bench:
        session = await bench.github.session(Caller(), prompts)
        yield Reads(session, NOW, language), session


def numbers(rows):
    return [row["number"] for row in rows]


def answer(result):
    return result.report.pages[0]


@pytest.mark.parametrize(
    ("dialect", "without"),
    [(Dialect.V0_12, ()), (Dialect.V2, ()), (Dialect.V1_10, ("search_pull_requests", "search_issues"))],
)
async def test_closed_pull_requests_agree_with_the_whole_list(dialect, without):
    async with reading(sample_server(lambda: NOW, dialect), without) as (reads, session):
        merged = await reads.read("pull_requests", WEB | {"state": "merged", "limit": 40})
        closed = await reads.read("pull_requests", WEB | {"state": "closed", "limit": 20})
        timed = await reads.read("pull_requests", WEB | {"median_time": True, "merged": "2026-12-01.."})
        assert {call.tool for call in session.calls}.isdisjoint(without)
        every = (await session.read("list_pull_requests", WEB | {"state": "closed"}, rows="all")).rows
    landed = sorted(
        (row for row in every if row["merged_at"]), key=lambda row: row["merged_at"], reverse=True
    )
    assert (numbers(merged.rows), merged.total) == (numbers(landed[:40]), len(landed))
    ended = sorted(every, key=lambda row: row["closed_at"], reverse=True)[:20]
    assert [(row["number"], row["state"] == "merged") for row in closed.rows] == [
        (row["number"], row["merged"]) for row in ended
    ]
    spans = [
        datetime.fromisoformat(row["merged_at"]) - datetime.fromisoformat(row["created_at"])
        for row in landed
        if row["merged_at"] >= "2026-12-01"
    ]
    assert timed.data["median_hours"] == round(median(spans).total_seconds() / 3600, 2)


@pytest.mark.parametrize("dialect", [Dialect.V0_10, Dialect.V0_12, Dialect.V2])
async def test_issues_agree_with_the_whole_list(dialect):
    async with reading() as (_, session):
        every = (await session.read("list_issues", WEB, rows="all")).rows
    opened = [row for row in every if row["state"] == "OPEN"]
    async with reading(sample_server(lambda: NOW, dialect)) as (reads, _):
        count = await reads.read("issues", WEB | {"limit": 0})
        nobodys = await reads.read("issues", WEB | {"assignee": "none", "limit": 0, "state": "open"})
        mine = await reads.read("issues", WEB | {"author_or_assignee": "@me"})
        ranked = await reads.read("issues", WEB | {"group_by": "author"})
    assert answer(count) == f"Issues of any state in acme/web: {len(every)}, of which {len(opened)} open"
    assert nobodys.total == sum(not row["assignees"] for row in opened)
    assert numbers(mine.rows) == numbers(
        row for row in opened if "mina" in (row["user"]["login"], *row["assignees"])
    )
    assert {row["key"]: row["count"] for row in ranked.rows} == Counter(row["user"]["login"] for row in every)


async def test_an_old_pull_request_that_was_merged_last_comes_first():
    def merged(number, day):
        return pull(number, state="closed", labels=[], closed_at=day, pull_request={"merged_at": day})

    newest = [merged(number, "2026-12-02T00:00:00Z") for number in range(200, 100, -1)]

    async def search(_, arguments):
        if "merged:" in arguments["query"]:
            return {"total_count": 2, "items": [newest[0], merged(7, "2026-12-29T00:00:00Z")]}
        return {"total_count": 900, "items": newest}

    async with reading(replying(search)) as (reads, _):
        last = await reads.read("pull_requests", WEB | {"state": "merged", "limit": 1})
    assert (numbers(last.rows), last.total) == ([7], 900)


async def test_a_row_that_a_lagging_search_still_calls_open_is_left_out():
    async def search(*_):
        return {"total_count": 2, "items": [pull(1), pull(2, state="closed")]}

    async with reading(replying(search)) as (reads, _):
        found = await reads.read("pull_requests", {"author": "mina"})
    assert (numbers(found.rows), found.total) == ([1], 1)


async def test_what_the_cap_on_calls_leaves_out_is_named():
    async with reading(downstream_calls_per_request=3) as (reads, _):
        result = await reads.read("pull_requests", WEB | {"limit": 3, "include": ["size"]})
    assert ["additions" in row for row in result.rows] == [True, True, False]
    third = result.rows[2]["number"]
    assert answer(result).endswith(f"Could not read acme/web#{third}: the limit on GitHub calls was reached.")


async def test_later_pages_hold_the_rows_that_follow():
    async with reading(language="ko") as (reads, _):
        result = await reads.read("pull_requests", WEB)
    pages = result.report.pages
    assert [page.partition("\n")[0] for page in pages] == snapshot(
        [
            "acme/web 열린 PR: 52개 중 처음 15개",
            "acme/web 열린 PR: 52개 중 16–45",
            "acme/web 열린 PR: 52개 중 46–52",
        ]
    )
    assert sum(page.count("\n- ") for page in pages) == 52


async def test_a_reader_is_not_offered_without_its_tools():
    async with reading(without=("list_issues", "search_issues")) as (reads, _):
        assert not reads.is_reader("issues") and reads.is_reader("pull_requests")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Name a repository, an owner or a person"),
        (WEB | {"created": "lately"}, "is no period"),
        (WEB | {"limit": -1}, "limit"),
        (WEB | {"author": 'x" repo:other/secret'}, "cannot go into a search"),
        ({"repos": ["web", "api"]}, "as owner/name"),
    ],
)
async def test_bad_arguments_are_named(arguments, message):
    async with reading() as (reads, session):
        with pytest.raises(ToolError, match=message):
            await reads.read("issues", arguments)
        assert session.calls == []


@pytest.mark.parametrize("dialect", [Dialect.V0_12, Dialect.V2])
async def test_a_number_is_read_as_what_it_is(dialect):
    async with reading(sample_server(lambda: NOW, dialect)) as (reads, _):
        merged = await reads.read("item", WEB | {"number": 592, "kind": "issue"})
        issue = await reads.read("item", WEB | {"number": 588, "include": ["reviews"]})
    assert (merged.data["is_pull_request"], merged.data["state"]) == (True, "merged")
    assert answer(issue).endswith("This is an issue, not a pull request.")


async def test_checks_that_a_server_cannot_read_are_not_called_passing():
    async with reading(sample_server(lambda: NOW, Dialect.V0_12)) as (reads, _):
        text = answer(await reads.read("item", WEB | {"number": 612, "include": ["blockers"]}))
    assert "CI passing" not in text and "Could not read check runs" in text


@pytest.mark.parametrize(
    ("text", "search"),
    [
        ("2026-12-01", "2026-11-30T15:00:00Z..2026-12-01T14:59:59Z"),
        (">2026-12-28", "2026-12-28T15:00:00Z..2026-12-30T03:00:00Z"),
        ("7d", "2026-12-23T03:00:00Z..2026-12-30T03:00:00Z"),
        ("<30d", "<=2026-11-30T02:59:59Z"),
    ],
)
def test_a_period_is_in_the_zone(text, search):
    assert parse_range(text, NOW.astimezone(ZoneInfo("Asia/Seoul"))).in_search() == search


def test_since_today_s_weekday_is_a_week():
    assert str(date_range({"weekday": 2, "since": "yes"}, NOW, UTC)) == "2026-12-23 – 2026-12-30"
    assert str(date_range({"weekday": 2}, NOW, UTC)) == "2026-12-30"


@pytest.mark.parametrize("dialect", [Dialect.V0_12, Dialect.V1_10, Dialect.V2])
@pytest.mark.parametrize("reader", ["issues", "pull_requests"])
async def test_labels_and_assignees_are_columns_for_who_asks(dialect, reader):
    async with reading(sample_server(lambda: NOW, dialect)) as (reads, _):
        found = await reads.read(reader, WEB | {"include": ["labels", "assignees"], "limit": 8})
        items = [(await reads.read("item", WEB | {"number": number})).data for number in numbers(found.rows)]
    for line, item in zip(answer(found).splitlines()[1:], items, strict=True):
        labels, assignees = (", ".join(item[name]) or "none" for name in ("labels", "assignees"))
        assert line.endswith(f"; labels: {labels}; assignees: {assignees})")
