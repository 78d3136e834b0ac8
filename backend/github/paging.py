"""Follows page numbers and cursors, and says so when a list stays partial."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal

import anyio
import orjson

from backend.github.catalogue import Tool
from backend.github.errors import ErrorKind, ToolError
from backend.results.result import Page, Result

Rows = int | Literal["all"] | None
Until = Callable[[Any], bool]
Arguments = dict[str, Any]
Fetch = Callable[[Arguments], Awaitable[Result]]
"""One call, as a result of one page."""

FIRST_PAGE = 30
_USUAL_PAGE_SIZES = (30, 100)
_MOST_CHARS = 32_000_000
_PAGES_AT_ONCE = 4
_STOPPED = "Later pages were not fetched: "


def before_deadline() -> anyio.CancelScope:
    """Ends a little before the request does, so that what was fetched is kept."""
    deadline = anyio.current_effective_deadline()
    return anyio.CancelScope(deadline=deadline - min(1.0, max(deadline - anyio.current_time(), 0) / 10))


def check_rows(rows: object) -> Rows:
    if isinstance(rows, str):
        rows = int(rows) if rows.isdecimal() and len(rows) < 10 else rows.lower()
    if rows is None or (type(rows) is int and rows > 0):
        return rows
    if rows == "all":
        return "all"
    raise ToolError(ErrorKind.BAD_ARGUMENTS, 'rows must be a whole number above 0, or "all".')


class Pager:
    """One read of one tool. Empty `next_arguments` say that more may exist but no call can fetch it."""

    def __init__(self, tool: Tool, fetch: Fetch, most_rows: int, until: Until | None = None) -> None:
        self._tool = tool
        self._paging = tool.paging
        self._fetch = fetch
        self._most_rows = most_rows
        self._until = until
        self._pages: list[Page] = []
        self._count = 0
        self._total: int | None = None
        self._next: Arguments | None = None
        self._caveats = dict.fromkeys(tool.caveats)
        self._enough = False

    async def read(self, arguments: Arguments, rows: Rows) -> Result:
        if self._tool.notes.paged_field and self._paging.page:
            return await self._read_item(arguments)
        return await self._read_list(arguments, "all" if rows is None and self._until else rows)

    async def read_on(self, result: Result, rows: Rows) -> Result:
        """`rows` counts those that the result already has; "all" goes on past an earlier stop."""
        assert result.next_arguments
        size, largest, had = self._paging.size, self._paging.largest, len(result.rows or ())
        self._most_rows += had
        wanted = self._wanted(rows or had + FIRST_PAGE)
        self._next = result.next_arguments
        if size and self._paging.cursor in self._next:
            self._next = self._next | {size: max(1, min(wanted - had, largest))}
        elif size and self._paging.page not in result.arguments:
            # Numbered pages cannot change size midway; a new start with large ones may take fewer calls.
            end = min(wanted, result.total or wanted)
            if math.ceil(end / largest) < math.ceil((end - had) / self._size(self._next)):
                again = await self._read_list(result.arguments | {size: largest}, wanted)
                kept = again.complete or self._count >= had
                return replace(again, arguments=result.arguments) if kept else result
        self._pages, self._count, self._total = list(result.pages), had, result.total
        self._caveats |= dict.fromkeys(one for one in result.caveats if not one.startswith(_STOPPED))
        await self._follow(wanted)
        return self._result(result.arguments)

    async def _read_list(self, arguments: Arguments, rows: Rows) -> Result:
        wanted = self._wanted(rows)
        self._take(await self._fetch(self._sized(arguments, wanted)))
        if wanted:
            await self._follow(wanted)
        return self._result(arguments)

    async def _read_item(self, arguments: Arguments) -> Result:
        """One item whose inner list comes in pages, such as a commit's files, is put together again."""
        field, fetch = self._tool.notes.paged_field, self._fetch
        items: list[Page] = []

        async def inner_list(call: Arguments) -> Result:
            reply = await fetch(call)
            items.extend(reply.pages)
            rows = reply.data.get(field) if isinstance(reply.data, dict) else None
            return replace(reply, pages=(Page(orjson.dumps(rows or []).decode()),))

        self._fetch = inner_list
        inner = await self._read_list(arguments, "all")
        item = items[0]
        if len(inner.pages) > 1:
            item = Page(orjson.dumps(item.data | {field: inner.rows}).decode())
        return replace(inner, pages=(item,), next_arguments=None if inner.complete else {})

    def _wanted(self, rows: Rows) -> int:
        return self._most_rows if rows == "all" else min(rows or 0, self._most_rows)

    def _sized(self, arguments: Arguments, wanted: int) -> Arguments:
        size, largest = self._paging.size, self._paging.largest
        if size is None or size in arguments:
            return arguments
        if not wanted or self._paging.page in arguments:
            return arguments | {size: min(FIRST_PAGE, largest)}
        if wanted >= (self._tool.notes.row_limit or math.inf):
            return arguments | {size: largest}  # so that the last page ends at the limit
        return arguments | {size: math.ceil(wanted / math.ceil(wanted / largest))}

    async def _follow(self, wanted: int) -> None:
        """A failure after the first page leaves a partial list, which is better than none."""
        with before_deadline() as time_limit:
            try:
                while self._next and self._count < wanted:
                    if sum(len(page.text) for page in self._pages) > _MOST_CHARS:
                        self._stop("the result is too large.")
                        return
                    await self._fetch_together(self._coming(self._next, wanted))
            except ToolError as error:
                self._stop(error.message)
        if time_limit.cancelled_caught:
            self._stop("time ran out.")
        elif self._next and self._count >= self._most_rows:
            self._stop(f"one read stops at {self._most_rows:,} rows.")

    def _coming(self, following: Arguments, wanted: int) -> list[Arguments]:
        """With page numbers and a total, the next pages are known and need not wait for each other."""
        page = self._paging.page
        if self._until or not page or page not in following or self._total is None:
            return [following]
        size = self._size(following)
        end = min(self._total, self._tool.notes.row_limit or self._total)
        count = math.ceil(min(end - (following[page] - 1) * size, wanted - self._count) / size)
        return [following | {page: following[page] + n} for n in range(min(max(count, 1), _PAGES_AT_ONCE))]

    async def _fetch_together(self, calls: list[Arguments]) -> None:
        replies: dict[int, Result | ToolError] = {}

        async def fetch(index: int) -> None:
            try:
                replies[index] = await self._fetch(calls[index])
            except ToolError as error:
                replies[index] = error

        async with anyio.create_task_group() as tasks:
            for index in range(len(calls)):
                tasks.start_soon(fetch, index)
        for _, reply in sorted(replies.items()):
            if not self._next:
                return
            if isinstance(reply, ToolError):
                raise reply
            self._take(reply)

    def _take(self, reply: Result) -> None:
        if self._pages and (reply.rows is None or reply.pages[0] == self._pages[-1]):
            self._end_early("GitHub gave no further page.")
            return
        self._pages += reply.pages
        self._caveats |= dict.fromkeys(reply.caveats)
        self._next = None
        if reply.rows is None:
            return
        self._count += len(reply.rows)
        self._total = reply.total
        self._enough = bool(self._until and any(map(self._until, reply.rows)))
        if not self._enough:
            self._plan_next(reply, len(reply.rows))

    def _plan_next(self, reply: Result, count: int) -> None:
        arguments, paging, limit = reply.arguments, self._paging, self._tool.notes.row_limit
        number = arguments.get(paging.page or "", 1)
        seen = max(self._count, (number - 1) * self._size(arguments) + count)
        if not self._may_have_more(reply, count, seen):
            return
        if limit and seen >= limit:
            self._end_early(f"GitHub gives only the first {limit:,} results; narrow the query to see others.")
        elif paging.cursor and reply.cursor and reply.cursor != arguments.get(paging.cursor):
            self._next = arguments | {paging.cursor: reply.cursor}
        elif paging.page and count and paging.cursor not in arguments:
            self._next = arguments | {paging.page: number + 1}
        else:
            self._end_early("This tool cannot fetch further rows.")

    def _may_have_more(self, reply: Result, count: int, seen: int) -> bool:
        if reply.has_next_page is not None:
            return reply.has_next_page
        if reply.total is not None:
            return seen < reply.total
        if self._paging.size:
            # A server that ignores the size sends a page of GitHub's own.
            size = self._size(reply.arguments)
            return count == size or count == FIRST_PAGE > size
        return count in _USUAL_PAGE_SIZES and isinstance(reply.data, list) and not self._tool.notes.whole

    def _size(self, arguments: Arguments) -> int:
        return max(1, int(arguments.get(self._paging.size or "", FIRST_PAGE)))

    def _stop(self, reason: str) -> None:
        self._caveats[_STOPPED + reason] = None

    def _end_early(self, caveat: str) -> None:
        self._next = {}
        self._caveats[caveat] = None

    def _result(self, arguments: Arguments) -> Result:
        if self._count and (
            arguments.get(self._paging.page or "", 1) > 1 or self._paging.cursor in arguments
        ):
            self._next, self._enough = self._next or {}, False
            self._caveats["The pages before this one are not included."] = None
        pages, caveats = tuple(self._pages), tuple(self._caveats)
        return Result(self._tool.name, arguments, pages, self._next, caveats, enough=self._enough)
