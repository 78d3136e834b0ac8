"""The readers `issues` and `pull_requests`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from pydantic import Field

from ask_github.core.language import Sentence
from ask_github.github.errors import ToolError
from ask_github.readers.checks import CheckState
from ask_github.readers.item_filters import PEOPLE, ItemFilter, same_login
from ask_github.readers.item_finding import ENOUGH, PAGE, FoundItems, Wanted, find_items
from ask_github.readers.item_joins import joined, most_joined, unreviewed
from ask_github.readers.item_totals import grouped, time_taken
from ask_github.readers.items import DATE_LABELS, Item, checks_word
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InScope
from ask_github.readers.source import Source, both
from ask_github.readers.wording import MOST_ROWS, Wording

_JOINED_ROWS = 15
_IN_THE_ROW = frozenset({"labels", "assignees"})
_COUNTED = {"comments": ("comment", "댓글"), "reactions": ("reaction", "반응")}
_ORDERS = {
    "updated": (("last updated first", "최근 업데이트 순"), ("longest idle first", "오래 방치된 순")),
    "comments": (("most comments first", "댓글 많은 순"), ("fewest comments first", "댓글 적은 순")),
    "reactions": (("most reactions first", "반응 많은 순"), ("fewest reactions first", "반응 적은 순")),
    "size": (("largest first", "큰 순"), ("smallest first", "작은 순")),
}


class ListArguments(InScope):
    author: str | None = None
    assignee: str | None = None
    author_or_assignee: str | None = None
    mentions: str | None = None
    involves: str | None = None
    labels: tuple[str, ...] = ()
    without_labels: tuple[str, ...] = ()
    milestone: str | None = None
    created: str | None = None
    updated: str | None = None
    closed: str | None = None
    oldest_first: bool = False
    limit: int | None = Field(default=None, ge=0)
    group_by: Literal["author", "assignee", "label", "milestone", "repository"] | None = None
    median_time: bool = False


class IssuesArguments(ListArguments):
    state: Literal["open", "closed", "all"] | None = None
    sort: Literal["created", "updated", "closed", "comments", "reactions"] | None = None
    include: tuple[Literal["labels", "assignees"], ...] = ()


class PullsArguments(ListArguments):
    state: Literal["open", "merged", "unmerged", "closed", "all"] | None = None
    sort: Literal["created", "updated", "comments", "size"] | None = None
    merged: str | None = None
    base: str | None = None
    head: str | None = None
    draft: bool | None = None
    review_requested: str | None = None
    reviewed_by: str | None = None
    review: Literal["none", "required", "approved", "changes_requested"] | None = None
    checks: Literal["failing", "passing", "pending"] | None = None
    include: tuple[Literal["size", "checks", "reviews", "labels", "assignees"], ...] = ()


Asked = IssuesArguments | PullsArguments


def _is_for_unreviewed(asked: Asked) -> bool:
    return isinstance(asked, PullsArguments) and asked.review == "none"


def _state(asked: Asked) -> str:
    """A plain list is of what is open. A count, a ranking or a period is of everything."""
    is_pulls = isinstance(asked, PullsArguments)
    if asked.state:
        return asked.state
    if is_pulls and (getattr(asked, "merged", None) or asked.median_time):
        return "merged"
    if asked.closed or asked.median_time or asked.sort == "closed":
        return "closed"
    if any(getattr(asked, name, None) for name in ("checks", "review_requested")) or _is_for_unreviewed(
        asked
    ):
        return "open"
    return "all" if asked.created or asked.updated or asked.group_by or asked.limit == 0 else "open"


async def _filter(source: Source, asked: Asked) -> ItemFilter:
    given = {name: value for name, value in asked if value}
    where = ItemFilter(
        isinstance(asked, PullsArguments),
        _state(asked),
        {role: await source.login(given[role]) for role in PEOPLE if role in given},
        {event: source.period(given[event]) for event in DATE_LABELS if event in given},
        asked.labels,
        asked.without_labels,
        asked.milestone,
    )
    if isinstance(asked, PullsArguments):
        return replace(where, base=asked.base, head=asked.head, draft=asked.draft, review=asked.review)
    return where


def _sort(asked: Asked, where: ItemFilter) -> str:
    ending = {"merged": "merged", "closed": "closed", "unmerged": "closed"}.get(where.state)
    return asked.sort or next(iter(where.dates), ending or "created")


def _wanted(source: Source, asked: Asked, where: ItemFilter) -> Wanted:
    if asked.group_by or asked.median_time:
        fields = {"assignees" if asked.group_by == "assignee" else asked.group_by or "closed_at"}
        return Wanted(rows=None, fields=frozenset(fields))
    shown = _IN_THE_ROW.intersection(asked.include)
    if asked.sort == "size" or getattr(asked, "checks", None):
        return Wanted("created" if asked.sort == "size" else _sort(asked, where), rows=PAGE, fields=shown)
    if asked.limit == 0 and not _is_for_unreviewed(asked):
        return Wanted(rows=1)
    rows = max(asked.limit or 0, source.rows or 0, ENOUGH)
    return Wanted(_sort(asked, where), asked.oldest_first, rows, shown)


async def _with_joins(source: Source, asked: PullsArguments, found: FoundItems) -> FoundItems:
    """To filter or sort by something, every row needs it; otherwise only those that are shown."""
    deciding = {*["checks"] * bool(asked.checks), *["size"] * (asked.sort == "size")}
    if deciding:
        examined = found.items[: most_joined(deciding)]
        items, gaps = await joined(source, examined, deciding, likely_failing=asked.checks == "failing")
        if found.total != len(items):
            of_total = f" of {found.total:,}" if found.total else ""
            gaps.append(
                Sentence(
                    f"Only the newest {len(items)}{of_total} were examined.",
                    f"최근 {len(items)}개만 확인했습니다.",
                )
            )
        is_exact = found.total == len(items) and not (
            asked.checks and any(item.checks is None for item in items)
        )
        kept = [item for item in items if not asked.checks or item.checks == asked.checks]
        if asked.sort == "size":
            kept = Wanted("size", asked.oldest_first).ordered(
                [item for item in kept if item.additions is not None]
            )
        elif asked.oldest_first:
            kept.reverse()
        total = (len(kept) if is_exact else None) if asked.checks else found.total
        found = FoundItems(kept, total, (*found.gaps, *gaps))
    if (parts := {*asked.include} - deciding - _IN_THE_ROW) and asked.limit != 0 and not asked.group_by:
        usual = len(found.items) if found.complete and len(found.items) <= 2 * _JOINED_ROWS else _JOINED_ROWS
        count = min(asked.limit or source.rows or usual, most_joined(parts))
        items, gaps = await joined(source, found.items[:count], parts)
        found = FoundItems([*items, *found.items[count:]], found.total, (*found.gaps, *gaps))
    return found


async def _candidates(source: Source, asked: Asked, where: ItemFilter, wanted: Wanted) -> FoundItems:
    """The search says which pull requests may be failing, so that only their checks need reading."""
    if isinstance(asked, PullsArguments) and asked.checks == "failing":
        with suppress(ToolError):
            return await find_items(source, asked.scope, replace(where, status="failure"), wanted)
    return await find_items(source, asked.scope, where, wanted)


def _heading(asked: Asked, where: ItemFilter, w: Wording) -> str:
    filters = list(where.said(w))
    if isinstance(asked, PullsArguments) and asked.checks:
        filters.append(checks_word(CheckState(asked.checks), w))
    if not (asked.group_by or asked.median_time or asked.limit == 0):
        orders = _ORDERS.get(_sort(asked, where), (("", ""), ("oldest first", "오래된 순")))
        filters.append(w.t(*orders[asked.oldest_first]))
    return w.heading(where.title(w), asked.scope.said(w), filters)


def _line(item: Item, asked: Asked, where: ItemFilter, w: Wording, *, placed: bool) -> str:
    also, sort = "", _sort(asked, where)
    if sort in _COUNTED:
        en, ko = _COUNTED[sort]
        also = w.t("", f"{ko} ") + w.count(getattr(item, sort), en, "개")
    elif any(same_login(one, where.people.get("author_or_assignee", "")) for one in item.assignees):
        also = w.t("assigned", "담당")
    event = "merged" if sort == "closed" and item.merged_at else sort if sort in DATE_LABELS else "created"
    is_mixed = where.state == "all" or (where.pulls and where.state == "closed")
    return item.line(
        w, event, placed=placed, state=is_mixed and event != item.state, also=also, columns=asked.include
    )


async def _read(source: Source, asked: Asked) -> Reading:
    where, scope = await _filter(source, asked), asked.scope
    wanted, sort = _wanted(source, asked, where), _sort(asked, where)
    finding, still_open = _candidates(source, asked, where, wanted), None
    if asked.limit == 0 and not asked.state and where.state == "all" and not asked.group_by:
        # "How many issues?" can mean either.
        found, opened = await both(finding, find_items(source, scope, replace(where, state="open"), wanted))
        still_open = opened.total
    else:
        found = await finding
    if _is_for_unreviewed(asked):
        found = await unreviewed(source, found)
    if isinstance(asked, PullsArguments):
        found = await _with_joins(source, asked, found)
    heading = partial(_heading, asked, where)
    if asked.group_by:
        return grouped(found, asked.group_by, heading, asked.limit)
    if asked.median_time:
        return time_taken(found, "merged" if where.state == "merged" else "closed", heading)

    def render(w: Wording) -> list[str]:
        lines = [_line(item, asked, where, w, placed=bool(scope.only)) for item in found.items[:MOST_ROWS]]
        # "The first" of a list that runs newest first would read as the oldest.
        is_latest = sort in DATE_LABELS and not asked.oldest_first
        pages = w.listing(heading(w), lines, total=found.total, limit=asked.limit, latest_first=is_latest)
        if still_open is not None and found.total:
            pages[0] += w.t(f", of which {still_open:,} open", f" (열린 것 {still_open:,}개)")
        return pages

    rows = [item.as_row() for item in found.items[: asked.limit]]
    has_more = not found.complete and (asked.limit is None or len(rows) < asked.limit)
    return Reading(rows, render, found.gaps, found.total, has_more)


ISSUES = Reader(
    "issues",
    'List, count (limit 0) or rank (group_by) issues, exactly. A person may be "@me"; assignee, labels and'
    ' milestone may be "none". median_time: from opening to close. For a topic, use search_issues.',
    IssuesArguments,
    _read,
    needs=("list_issues|search_issues",),
    probes=({}, {"state": "closed", "limit": 5}),
)
PULL_REQUESTS = Reader(
    "pull_requests",
    "As issues, for pull requests. closed includes merged. include adds columns to the rows shown.",
    PullsArguments,
    _read,
    needs=("list_pull_requests|search_pull_requests",),
    probes=({"include": ["size", "checks", "reviews"], "limit": 2}, {"state": "merged", "limit": 5}),
)
