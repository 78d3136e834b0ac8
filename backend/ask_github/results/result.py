"""What a tool returned, whole. Everything that the model or the caller sees is derived from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import orjson

from ask_github.core.language import Sentence
from ask_github.results.envelope import Envelope, open_envelope
from ask_github.results.report import ReaderReport
from ask_github.results.unread import Unread


@dataclass(frozen=True)
class Page:
    """One downstream reply."""

    text: str
    """The embedded resource's text, if the reply has one."""
    note: str = ""
    """The status text beside a resource, which holds the file's SHA."""
    uri: str = ""
    binary_type: str | None = None
    binary_size: int = 0

    @classmethod
    def of(cls, data: Any, note: str = "") -> "Page":
        page = cls(orjson.dumps(data).decode(), note)
        vars(page)["data"] = data  # saves parsing it again
        return page

    @cached_property
    def data(self) -> Any:
        """The parsed JSON, or None. A file is text, even when it holds JSON."""
        return None if self.uri else parse_json(self.text)


@dataclass(frozen=True)
class Part:
    """One branch of a fan-out."""

    arguments: dict[str, Any]
    result: "Result | None" = None
    error: str | None = None


@dataclass(frozen=True)
class Selection:
    """How a query's result came from another."""

    shortfall: Unread | str | None = None
    """The first release stored it as English text."""
    whole_rows: bool = False
    """The query only picked or ordered rows, so their view still applies."""
    columns: tuple[str, ...] = ()
    """The fields by which it picked them."""
    search: str | None = None
    origins: tuple[dict[str, Any], ...] = ()
    """For each row, what a link to the thing behind it is made from."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Focus:
    """The part of a text that a query asked to see."""

    search: str | None = None
    lines: str | None = None
    file: str | None = None


@dataclass(frozen=True)
class Result:
    tool: str
    arguments: dict[str, Any]
    pages: tuple[Page, ...]
    next_arguments: dict[str, Any] | None = None
    """The arguments of the next page; None when all was fetched."""
    caveats: tuple[Sentence | str, ...] = ()
    """Plain text is for the model alone: it tells how the rows were got, or why paging stopped."""
    parts: tuple[Part, ...] = ()
    enough: bool = False
    """Paging stopped because no later row was wanted."""
    selection: Selection | None = None
    focus: Focus | None = None
    remarks: tuple[str, ...] = ()
    """What the server said to qualify its reply. Unlike `caveats`, these are not our words."""
    sanitised: bool = False
    """The server filters titles and bodies, so they may lack something and must not be written back."""
    shifted: bool = False
    """The list changed between two pages."""
    rows_passed: int = 0
    last_row: str = ""
    """With `rows_passed`, where paging stopped: the next page must hold this row in that place."""
    report: ReaderReport | None = None
    """Set if a reader made this result. `tool` and `arguments` are then its subject."""

    @cached_property
    def text(self) -> str:
        return "\n".join(page.text for page in self.pages)

    @property
    def size(self) -> int:
        """The characters of all pages and branches."""
        return sum(branch.size for _, branch in self.branches) + sum(len(page.text) for page in self.pages)

    @property
    def branches(self) -> list[tuple[Part, "Result"]]:
        """A fan-out's parts that succeeded, each with its result."""
        return [(part, part.result) for part in self.parts if part.result]

    @property
    def leaves(self) -> list["Result"]:
        """A fan-out's branches that succeeded, or else the result itself."""
        return [branch for _, branch in self.branches] or [self]

    @property
    def data(self) -> Any:
        """The first page's JSON, or None."""
        return self.pages[0].data if self.pages else None

    @cached_property
    def rows(self) -> list[Any] | None:
        """The rows of all pages or branches; None when this is not a list."""
        if self.parts:
            return [_branch_row(part) for part in self.parts]
        if not self.envelopes:
            return None
        return [row for envelope in self.envelopes for row in envelope.rows]

    @property
    def value(self) -> Any:
        """What a query runs over: the rows, the item or the text."""
        if self.rows is not None:
            return self.rows
        return self.data if self.data is not None or self.selection else self.text

    @property
    def records(self) -> list[Any]:
        """The rows, or else the one item or text as a list."""
        return self.rows if self.rows is not None else [self.value]

    @property
    def total(self) -> int | None:
        """The number of rows that GitHub reports."""
        if self.report:
            return self.report.total
        return self.envelopes[0].total if self.envelopes else None

    @property
    def cursor(self) -> str | None:
        return self.envelopes[-1].cursor if self.envelopes else None

    @property
    def has_next_page(self) -> bool | None:
        """None when the payload does not say."""
        return self.envelopes[-1].has_next_page if self.envelopes else None

    @property
    def complete(self) -> bool:
        return self.unread is None

    @property
    def has_holes(self) -> bool:
        """Whether rows may be missing from the part that was read, and not only after it."""
        return self.shifted or any(envelope.cut_short for envelope in self.envelopes)

    @property
    def shortfall(self) -> str | None:
        """`unread` as a phrase for the model."""
        return str(self.unread) if self.unread else None

    @cached_property
    def unread(self) -> Unread | str | None:
        """What was asked for and not fetched."""
        if self.selection:
            return self.selection.shortfall
        if self.parts:
            return _unread_branches(self.parts)
        if self.rows is None:
            return Unread("first_page") if self.next_arguments is not None else None
        count = len(self.rows)
        total = self.total if (self.total or 0) > count else None
        if self.report:
            return Unread("may_go_on", count, total) if self.report.shortfall else None
        if self.shifted:
            return Unread("shifted", count)
        if any(envelope.cut_short for envelope in self.envelopes):
            return Unread("cut_short", count, total)
        if self.enough:
            return None
        if total or self.has_next_page:
            return Unread("stopped", count, total, is_approximate=bool(self.caveats))
        return Unread("may_go_on", count) if self.next_arguments is not None else None

    @cached_property
    def envelopes(self) -> list[Envelope]:
        if self.selection or self.report:
            return [Envelope(self.data)] if isinstance(self.data, list) else []
        return [envelope for page in self.pages if (envelope := open_envelope(page.data))]


def parse_json(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None


def _branch_row(part: Part) -> dict[str, Any]:
    if part.result is None:
        return {**part.arguments, "result": None, "error": part.error}
    return {**part.arguments, "result": part.result.value}


def _unread_branches(parts: tuple[Part, ...]) -> Unread | None:
    failed = sum(part.result is None for part in parts)
    whole = sum(part.result is not None and part.result.complete for part in parts)
    return Unread("branches", whole, len(parts), failed=failed) if whole < len(parts) else None
