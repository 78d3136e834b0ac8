"""Finds issues or pull requests in the fewest round trips.

GitHub allows 30 searches a minute, so a list is read where one page settles the question.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ask_github.core.allowance import compute
from ask_github.core.dates import DateRange
from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers.item_filters import NOBODY, ItemFilter
from ask_github.readers.items import DATE_LABELS, Item
from ask_github.readers.reader import INLINE_ROWS
from ask_github.readers.scope import Place, ReadScope
from ask_github.readers.search import Search
from ask_github.readers.source import Source, together
from ask_github.results.result import Result

PAGE = 100
ENOUGH = 45
"""An answer, and its next page."""
SEARCH_LIMIT = 1000
_LISTED_ORDERS = {"created": "CREATED_AT", "updated": "UPDATED_AT", "comments": "COMMENTS"}
_ENDINGS = ("merged", "closed")
_FINAL = (ErrorKind.CALL_LIMIT, ErrorKind.TIMEOUT, ErrorKind.BAD_ARGUMENTS)
_UNSURE = Sentence(
    "GitHub's list changed or was cut short while it was read, so rows may be missing.",
    "읽는 동안 GitHub 목록이 바뀌었거나 잘려서 빠진 항목이 있을 수 있습니다.",
)


@dataclass(frozen=True)
class Wanted:
    """How many rows, and in which order."""

    sort: str = "created"
    ascending: bool = False
    rows: int | None = ENOUGH
    """At least so many; None for all."""
    fields: frozenset[str] = frozenset()
    """Those that the caller reads and that not every list has."""

    def fetched(self, everything: int) -> int:
        """A full page costs no more calls than part of one, but a count needs no rows."""
        return everything if self.rows is None else 1 if self.rows == 1 else max(self.rows, PAGE)

    def ordered(self, items: Sequence[Item]) -> list[Item]:
        def key(item: Item) -> tuple[str, int]:
            return (
                (item.at(self.sort) or "", 0) if self.sort in DATE_LABELS else ("", getattr(item, self.sort))
            )

        return sorted(items, key=key, reverse=not self.ascending)


@dataclass(frozen=True)
class FoundItems:
    items: list[Item]
    """The first of them, in order."""
    total: int | None
    gaps: tuple[Sentence, ...] = ()

    @property
    def complete(self) -> bool:
        return self.total == len(self.items)


async def find_items(source: Source, scope: ReadScope, where: ItemFilter, wanted: Wanted) -> FoundItems:
    if not (scope.places or scope.owner or set(where.people.values()) - {NOBODY}):
        raise ToolError(ErrorKind.BAD_ARGUMENTS, "Name a repository, an owner or a person.")
    place = scope.only
    listing = "list_pull_requests" if where.pulls else "list_issues"
    can_list = source.has(listing) and not where.needs_search
    if place and can_list:
        directly = _open_pulls if where.pulls else _listed_issues
        if found := await directly(source, place, where, wanted):
            return found
    try:
        return await _searched(source, scope, where, wanted)
    except ToolError as error:
        if not (place and can_list) or error.kind in _FINAL:
            raise
        # GitHub refuses to search for a deleted user, and a list names a missing repository plainly.
        found = await _scanned(source, place, where, wanted)
        if found is None or (error.kind is ErrorKind.BAD_QUERY and not found.items):
            raise
        return found


async def _items(source: Source, result: Result, place: Place | None) -> list[Item]:
    if result.rows is None:
        raise ValueError(f"{result.tool} returned no list")
    items = (Item.of(row, place, source.web_url) for row in result.rows)
    return await compute(list, items) if len(result.rows) > INLINE_ROWS else list(items)


def _has_fields(items: Sequence[Item], where: ItemFilter, wanted: Wanted) -> bool:
    read = where.fields | wanted.fields | {wanted.sort, f"{wanted.sort}_at"}
    return all(read.isdisjoint(item.unknown) for item in items)


async def _open_pulls(source: Source, place: Place, where: ItemFilter, wanted: Wanted) -> FoundItems | None:
    """Most repositories' open pull requests fit one page, which unlike a search never lags."""
    if where.state != "open" or wanted.sort not in DATE_LABELS:
        return None
    result = await source.read(
        "list_pull_requests", place.arguments(state="open", base=where.base), rows=PAGE
    )
    if not result.complete:
        return None
    kept = wanted.ordered(list(filter(where.keeps, await _items(source, result, place))))
    return FoundItems(kept, len(kept))


async def _listed_issues(
    source: Source, place: Place, where: ItemFilter, wanted: Wanted
) -> FoundItems | None:
    """The list has a total and no limit on rows, but filters only by state and one label."""
    is_plain = where == ItemFilter(False, where.state, labels=where.labels[:1]) and NOBODY not in where.labels
    if not (is_plain and wanted.sort in _LISTED_ORDERS and source.has("list_issues", "orderBy")):
        return None

    async def read(*, ascending: bool, rows: int) -> Result:
        arguments = place.arguments(
            state=None if where.state == "all" else where.state.upper(),
            labels=list(where.labels) or None,
            orderBy=_LISTED_ORDERS[wanted.sort],
            direction="ASC" if ascending else "DESC",
        )
        return await source.read("list_issues", arguments, rows=rows)

    first = await read(ascending=wanted.ascending, rows=wanted.fetched(PAGE))
    results, total = [first], first.total
    if total is None or not _has_fields(await _items(source, first, place), where, wanted):
        return None
    if wanted.rows is None and not first.complete:
        # Cursors are followed one by one, so the list is read from both ends.
        half = max(total // 2, PAGE)
        results = await together(
            source.session.read_more(first, half), read(ascending=not wanted.ascending, rows=total - half)
        )
    items = {item.number: item for result in results for item in await _items(source, result, place)}
    gaps = (_UNSURE,) if any(result.has_holes for result in results) else ()
    return FoundItems(wanted.ordered(list(items.values())), total, gaps)


async def _scanned(source: Source, place: Place, where: ItemFilter, wanted: Wanted) -> FoundItems | None:
    """Where no search can be had. Whatever happened to a row in a period also updated it."""
    state = where.state if where.state in ("open", "all") else "closed"
    if where.pulls or not source.has("list_issues", "orderBy"):
        order = {"state": state, "sort": "updated", "direction": "desc"}
    else:
        order = {"orderBy": "UPDATED_AT", "direction": "DESC"} | ({} if state == "all" else {"state": state})
    result = await source.read(
        "list_pull_requests" if where.pulls else "list_issues",
        place.arguments(**order),
        rows=SEARCH_LIMIT,
        until=lambda row: any(dates.starts_after(row["updated_at"]) for dates in where.dates.values()),
    )
    items = await _items(source, result, place)
    if not _has_fields(items, where, wanted):
        return None
    kept = wanted.ordered(list(filter(where.keeps, items)))
    if result.complete:
        return FoundItems(kept, len(kept))
    gap = Sentence(
        f"GitHub's search was not available, so only the {len(items):,} last updated were examined.",
        f"GitHub 검색을 쓸 수 없어 최근 업데이트된 {len(items):,}개만 확인했습니다.",
    )
    return FoundItems(kept, None, (gap,))


async def _searched(source: Source, scope: ReadScope, where: ItemFilter, wanted: Wanted) -> FoundItems:
    searches = where.searches()
    if where.pulls and where.state in ("closed", "all") and source.session.server.trims_typed_results:
        # Its rows do not say whether they were merged, and asking afterwards costs a round trip.
        searches = [search.where("is", merge) for search in searches for merge in ("merged", "unmerged")]
    tool = "search_pull_requests" if where.pulls and source.has("search_pull_requests") else "search_issues"
    if not source.has(tool):
        raise ToolError(
            ErrorKind.NOT_PERMITTED, "This needs GitHub's search, which is missing or switched off."
        )

    async def search_in(part: ReadScope) -> FoundItems:
        reads = (_in_order(source, tool, search.within(part), where, wanted) for search in searches)
        return _current(_joined(await together(*reads), wanted), where)

    if len(scope.places) < 2:
        return await search_in(scope)
    # Whether two repo: qualifiers mean either or both depends on which search GitHub runs.
    each = await source.each(scope.places, lambda place: search_in(ReadScope((place,))))
    if not each.done:
        raise next(iter(each.failed.values()))
    found = _joined(list(each.done.values()), wanted)
    return replace(found, total=None, gaps=(*found.gaps, *each.gaps())) if each.failed else found


def _current(found: FoundItems, where: ItemFilter) -> FoundItems:
    kept = list(filter(where.is_current, found.items))
    return replace(found, items=kept, total=found.total and found.total - (len(found.items) - len(kept)))


def _joined(parts: Sequence[FoundItems], wanted: Wanted) -> FoundItems:
    """Only as far as every part was read."""
    items = wanted.ordered([item for part in parts for item in part.items])
    if wanted.rows:
        last_read = {id(part.items[-1]) for part in parts if part.items and not part.complete}
        items = items[: next((at + 1 for at, item in enumerate(items) if id(item) in last_read), None)]
    totals = [part.total for part in parts if part.total is not None]
    gaps = tuple(gap for part in parts for gap in part.gaps)
    return FoundItems(items, sum(totals) if len(totals) == len(parts) else None, gaps)


async def _in_order(
    source: Source, tool: str, search: Search, where: ItemFilter, wanted: Wanted
) -> FoundItems:
    """A search cannot sort by merging or closing, and a bot's edits spoil the order of updates.

    The newest rows give a date that enough rows ended after, and a second search takes all since then.
    """
    if wanted.sort not in _ENDINGS:
        return await _search(source, tool, search, wanted)
    first = await _search(source, tool, search, replace(wanted, sort="created"))
    ended = wanted.ordered([item for item in first.items if item.at(wanted.sort)])
    if first.complete or wanted.rows is None or not ended:
        return replace(first, items=wanted.ordered(first.items))
    bound = datetime.fromisoformat(str(ended[: wanted.rows][-1].at(wanted.sort)))
    period = where.dates.get(wanted.sort) or source.period("..")
    window = period.up_to(bound) if wanted.ascending else DateRange(bound, period.end)
    later = await _search(
        source, tool, search.without(wanted.sort).where(wanted.sort, window), Wanted(rows=None)
    )
    gaps = (*first.gaps, *later.gaps) if later.complete else (_UNSURE,)
    return FoundItems(wanted.ordered(later.items), first.total, gaps)


async def _search(source: Source, tool: str, search: Search, wanted: Wanted) -> FoundItems:
    """Without words, even a search by meaning is exact."""
    arguments = {"query": str(search), "sort": wanted.sort, "order": "asc" if wanted.ascending else "desc"}
    result = await source.read(tool, arguments, rows=min(wanted.fetched(SEARCH_LIMIT), SEARCH_LIMIT))
    items = await _items(source, result, None)
    return FoundItems(items, None, (_UNSURE,)) if result.has_holes else FoundItems(items, result.total)
