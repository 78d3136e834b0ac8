"""Follows page numbers and cursors, and says so when a list stays partial or changes meanwhile."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal

import anyio
import orjson

from ask_github.core.language import Sentence
from ask_github.github.caps import LARGEST_PAGES, ROW_LIMITS
from ask_github.github.catalogue import Tool
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.servers import operation_of
from ask_github.github.windows import Window, window_after
from ask_github.results.result import Page, Result

Rows = int | Literal["all"] | None
Until = Callable[[Any], bool]
Arguments = dict[str, Any]
Fetch = Callable[[Arguments], Awaitable[Result]]
"""One call, as a result of one page."""

FIRST_PAGE = 30
_OWN_PAGE_SIZES = (30, 50)  # what GitHub sends when it passes over the size that was asked for
_MOST_CHARS = 32_000_000
_PAGES_AT_ONCE = 4
_STOPPED = "Later pages were not fetched: "
_STARTS_LATER = Sentence(
    "The pages before this one are not included.", "앞 페이지의 항목은 포함되지 않았습니다."
)
_IDENTITY = ("id", "number", "sha", "filename", "path", "name", "login", "repository")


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

    def __init__(
        self, tool: Tool, arguments: Arguments, fetch: Fetch, most_rows: int, until: Until | None = None
    ) -> None:
        self._tool, self._paging, self._arguments = tool, tool.paging, arguments
        self._fetch = fetch
        self._most_rows = most_rows
        self._until = until
        self._largest = min(tool.paging.largest, LARGEST_PAGES.get(tool.name, tool.paging.largest))
        self._limit = tool.notes.row_limit or ROW_LIMITS.get(operation_of(tool.name, arguments))
        self._wanted = 0
        self._start_over()

    def _start_over(self) -> None:
        self._so_far = Result(self._tool.name, self._arguments, (), caveats=self._tool.caveats)
        self._seen: set[str] = set()
        self._cursors: set[str] = set()
        self._count = 0
        # Pages can overlap only where the list is read from its start, in the sizes that are asked for.
        self._overlaps = bool(self._paging.size) and self._arguments.get(self._paging.page or "", 1) == 1

    async def read(self, rows: Rows) -> Result:
        if self._tool.notes.paged_field and self._paging.page:
            return await self._read_item()
        return await self._read_list("all" if rows is None and self._until else rows)

    async def read_on(self, result: Result, rows: Rows) -> Result:
        """`rows` counts those that the result already has; "all" goes on past an earlier stop."""
        self._seen, self._count = set(map(_identity, result.rows or ())), len(result.rows or ())
        self._most_rows += self._count
        self._want(rows or self._count + FIRST_PAGE)
        self._so_far = replace(
            result, caveats=tuple(c for c in result.caveats if not str(c).startswith(_STOPPED))
        )
        self._overlaps &= bool(result.last_row)
        await self._follow()
        return self._result()

    async def _read_list(self, rows: Rows) -> Result:
        self._want(rows)
        first, size = dict(self._arguments), self._paging.size
        if size:
            usual = FIRST_PAGE if self._paging.page in first else self._wanted or FIRST_PAGE
            first[size] = min(first.get(size) or usual, self._largest)
        self._take(await self._call(first))
        if self._wanted:
            await self._follow()
        return self._result()

    async def _read_item(self) -> Result:
        """One item whose inner list comes in pages, such as a commit's files, is put together again."""
        field, fetch = self._tool.notes.paged_field, self._fetch
        items: list[Page] = []

        async def inner_list(call: Arguments) -> Result:
            reply = await fetch(call)
            items.extend(reply.pages)
            rows = reply.data.get(field) if isinstance(reply.data, dict) else None
            return replace(reply, pages=(Page.of(rows or []),))

        self._fetch = inner_list
        inner = await self._read_list("all")
        item = items[0] if len(inner.pages) == 1 else Page.of(items[0].data | {field: inner.rows})
        return replace(inner, pages=(item,), next_arguments=None if inner.complete else {})

    def _want(self, rows: Rows) -> None:
        self._wanted = self._most_rows if rows == "all" else min(rows or 0, self._most_rows)

    async def _call(self, arguments: Arguments) -> Result:
        if self._tool.name == "actions_list" and "per_page" in arguments:
            # Up to v1.10 it advertises one spelling and reads the other.
            arguments = arguments | {"perPage": arguments["per_page"]}
        return await self._fetch(arguments)

    async def _follow(self) -> None:
        """A failure after the first page leaves a partial list, which is better than none."""
        with before_deadline() as time_limit:
            try:
                while (following := self._so_far.next_arguments) and self._count < self._wanted:
                    if self._so_far.size > _MOST_CHARS:
                        self._caution(_STOPPED + "the result is too large.")
                        return
                    await self._fetch_together(self._coming(following))
            except ToolError as error:
                self._caution(_STOPPED + error.message)
        if time_limit.cancelled_caught:
            self._caution(_STOPPED + "time ran out.")
        elif self._so_far.next_arguments and self._count >= self._most_rows:
            self._caution(f"{_STOPPED}one read stops at {self._most_rows:,} rows.")

    def _coming(self, following: Arguments) -> list[Arguments]:
        """With page numbers and a total, the next pages are known and need not wait for each other."""
        size, page, missing = self._paging.size, self._paging.page, self._wanted - self._count
        if size and self._paging.cursor in following:
            return [following | {size: min(missing, self._largest)}]
        if not (self._overlaps and size and page):
            return [following]
        passed, total = self._so_far.rows_passed, None if self._until else self._so_far.total
        end = min(total or 0, self._limit or total or 0, passed + missing)
        windows = [window_after(passed, self._largest, self._limit)]
        while windows[0].start and windows[-1].end < end and len(windows) < _PAGES_AT_ONCE:
            windows.append(window_after(windows[-1].end, self._largest, self._limit))
        return [following | {size: window.size, page: window.page} for window in windows]

    async def _fetch_together(self, calls: list[Arguments]) -> None:
        replies: dict[int, Result | ToolError] = {}

        async def fetch(index: int) -> None:
            try:
                replies[index] = await self._call(calls[index])
            except ToolError as error:
                replies[index] = error

        async with anyio.create_task_group() as tasks:
            for index in range(len(calls)):
                tasks.start_soon(fetch, index)
        for _, reply in sorted(replies.items()):
            if not self._so_far.next_arguments or self._count >= self._wanted:
                return
            if isinstance(reply, ToolError):
                raise reply
            self._take(reply)

    def _take(self, reply: Result) -> None:
        window, is_later = self._window(reply.arguments), bool(self._so_far.pages)
        if is_later and reply.rows and window.page == 1 and self._paging.cursor not in reply.arguments:
            self._start_over()  # a larger first page holds all that came before
        if self._so_far.pages and (reply.rows is None or self._repeats_the_last_page(reply)):
            self._end_early("GitHub gave no further page.")
        elif reply.rows is None:
            self._add(reply, reply.pages[0])
        else:
            self._take_rows(reply, reply.rows, window, trim=is_later)

    def _repeats_the_last_page(self, reply: Result) -> bool:
        return len(reply.rows or ()) > 1 and reply.pages[0].text == self._so_far.pages[-1].text

    def _take_rows(self, reply: Result, rows: list[Any], window: Window, *, trim: bool) -> None:
        names = [_identity(row) for row in rows]
        if self._so_far.pages and self._has_shifted(reply, names, window):
            self._update(shifted=True)
        kept, taken = self._new_rows(rows, names, trim=trim)
        is_whole = len(kept) == len(rows)
        self._add(reply, reply.pages[0] if is_whole else Page.of(reply.envelopes[0].holding(kept)))
        self._plan_next(reply, names, taken, window)
        if self._until and any(map(self._until, kept)):
            self._update(enough=True, next_arguments=None)

    def _has_shifted(self, reply: Result, names: list[str], window: Window) -> bool:
        so_far = self._so_far
        if reply.total != so_far.total:
            return True
        if self._paging.cursor in reply.arguments:
            return not self._seen.isdisjoint(names)
        overlap = so_far.rows_passed - window.start
        if not self._overlaps or overlap < 1:
            # With neither an overlap nor a total, a row that was removed leaves no trace.
            return bool(names) and (reply.total is None or not self._seen.isdisjoint(names))
        return names[overlap - 1 : overlap] != [so_far.last_row] or not self._seen.isdisjoint(names[overlap:])

    def _new_rows(self, rows: list[Any], names: list[str], *, trim: bool) -> tuple[list[Any], int]:
        """The rows to keep, and how many of the page that leaves behind."""
        kept: list[Any] = []
        taken = 0
        for row, name in zip(rows, names, strict=True):
            if (
                trim
                and self._overlaps
                and not self._paging.cursor
                and self._count + len(kept) >= self._wanted
            ):
                break
            taken += 1
            if name not in self._seen and not self._is_foreign(row):
                kept.append(row)
        self._seen.update(names[:taken])
        self._count += len(kept)
        return kept, taken

    def _is_foreign(self, row: Any) -> bool:
        """The REST API lists pull requests among issues, and older servers pass them on."""
        return self._tool.name == "list_issues" and isinstance(row, dict) and bool(row.get("pull_request"))

    def _plan_next(self, reply: Result, names: list[str], taken: int, window: Window) -> None:
        arguments, paging, count = reply.arguments, self._paging, len(names)
        by_cursor = bool(paging.cursor and reply.cursor)
        if window.page == 1:
            self._overlaps &= count == window.size
        elif not self._overlaps:
            window = Window(self._so_far.rows_passed // (window.page - 1) or window.size, window.page)
        passed = (self._so_far.rows_passed if by_cursor else window.start) + taken
        self._update(rows_passed=passed, last_row=names[taken - 1] if self._overlaps and taken else "")
        if taken == count and not self._may_have_more(reply, count, window, passed):
            return
        if self._limit and passed >= self._limit:
            advice = "; narrow the query to see others" if self._tool.notes.search else ""
            self._end_early(f"GitHub gives only the first {self._limit:,} results{advice}.")
        elif paging.cursor and reply.cursor and reply.cursor not in self._cursors:
            self._cursors.add(reply.cursor)
            self._update(next_arguments=arguments | {paging.cursor: reply.cursor})
        elif paging.page and count and not by_cursor and paging.cursor not in arguments:
            self._update(next_arguments=arguments | {paging.page: window.page + 1})
        else:
            self._end_early("This tool cannot fetch further rows.")

    def _may_have_more(self, reply: Result, count: int, window: Window, passed: int) -> bool:
        if reply.has_next_page is not None:
            return reply.has_next_page
        if reply.total is not None:
            return passed < reply.total
        if passed == self._limit:
            return True
        if self._paging.size:
            return count == window.size or (window.page == 1 and count in _OWN_PAGE_SIZES)
        return count in (FIRST_PAGE, 100) and isinstance(reply.data, list) and not self._tool.notes.whole

    def _window(self, arguments: Arguments) -> Window:
        size = max(1, int(arguments.get(self._paging.size or "", FIRST_PAGE)))
        return Window(size, max(1, int(arguments.get(self._paging.page or "", 1))))

    def _add(self, reply: Result, page: Page) -> None:
        so_far = self._so_far
        self._update(
            pages=(*so_far.pages, page),
            next_arguments=None,
            caveats=tuple(dict.fromkeys(so_far.caveats + reply.caveats)),
            remarks=tuple(dict.fromkeys(so_far.remarks + reply.remarks)),
            sanitised=reply.sanitised,
        )

    def _update(self, **fields: Any) -> None:
        self._so_far = replace(self._so_far, **fields)

    def _caution(self, caveat: Sentence | str) -> None:
        self._update(caveats=tuple(dict.fromkeys((*self._so_far.caveats, caveat))))

    def _end_early(self, caveat: str) -> None:
        self._update(next_arguments={})
        self._caution(caveat)

    def _result(self) -> Result:
        given = self._arguments
        if self._count and (given.get(self._paging.page or "", 1) > 1 or self._paging.cursor in given):
            self._update(next_arguments=self._so_far.next_arguments or {}, enough=False)
            self._caution(_STARTS_LATER)
        return self._so_far


def _identity(row: Any) -> str:
    """What stays the same when a row is edited."""
    keys = [row[key] for key in _IDENTITY if row.get(key)] if isinstance(row, dict) else []
    is_numbered = isinstance(row, dict) and bool(row.get("id"))
    return orjson.dumps(keys[:1] if is_numbered else keys or row).decode()
