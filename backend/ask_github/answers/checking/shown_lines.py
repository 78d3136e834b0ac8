"""A view as lines, each with the headings that it stands under and the thing whose row it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ask_github.answers.checking.mentions import Key, KnownNames, Mention, Sort, mentions_in, words_in
from ask_github.answers.checking.senses import Sense, sense_of
from ask_github.core.allowance import checkpoint

LINE_CHARS = 1500
"""A longer line is read in pieces, so that the work on a line has a bound."""
LEADS = (Sort.ITEM, Sort.SHA, Sort.VERSION, Sort.PATH, Sort.NAME)

_HUNK = re.compile(r"@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})(?:,\d+)? @@")
_NUMBERED = re.compile(r"(\d{1,7})(?::|-(?!\d))")
_GUTTER = re.compile(r"[ >]*(\d{1,7}) +\|")
_PAGING = re.compile(r"\b(?:limit|perPage|page|tail_lines)=\d+")
_BULLET = re.compile(r" *[-*] ")
_LABELLED = re.compile(r"([A-Za-z][\w.@-]{0,40}(?: [\w-]{1,20}){0,3})(?:\[bot\])?(?:: | \(|$| · )")
_SECTION = ("== ", "=== ", "Job ", "job ")
_PATCH_TITLE = re.compile(r"[\w/.-]{1,300}\.\w{1,10}:")
_SHARED = "every row below:"
_FRAME = re.compile(r"</?github-data>$|(?:Fields|Omitted|Patches)\b[\w ]*: |\[[\d-]+ omitted\]$")
_ITEM_ARGUMENT = re.compile(r"\b(?:pullNumber|issue_number|number|pull_request|pull|pr)=(?=\d)")
_ITEM_COLUMN = re.compile(r"#|pr|issue|no\.?|번호|이슈|(?:pull|issue_)?number", re.IGNORECASE)
_HEADING_CHARS = 30
_OUTSIDE = ("-", "false", "")


@dataclass(eq=False)
class ShownLine:
    text: str
    names: KnownNames
    under: tuple["ShownLine", ...] = ()
    table: int | None = None
    """Set for a row. Rows of one list share it."""
    label: str = ""
    """The words that a row begins with."""
    numbers: tuple[int, ...] = ()
    """Its number in a file, log or diff, then that before a change or in the source that a log quotes."""
    is_diff: bool = False
    is_heading: bool = False
    is_code: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_code = bool(self.numbers)

    @cached_property
    def mentions(self) -> list[Mention]:
        checkpoint()
        return mentions_in(self.text, self.names)

    @cached_property
    def words(self) -> list[str]:
        return words_in(self.text)

    @cached_property
    def lead(self) -> Key | None:
        """What a row or a heading is about."""
        if self.is_heading:
            items = {each.key for each in self.mentions if each.sort is Sort.ITEM}
            first = self.mentions[0] if self.mentions else None
            return (
                items.pop() if len(items) == 1 else first.key if first and first.sort is Sort.ITEM else None
            )
        if self.table is None:
            return None
        in_cells = (
            self.mentions if " · " in self.text and not self.text.startswith("- ") else self.mentions[:1]
        )
        leads = [each for each in in_cells if each.sort in LEADS and (each.start < 3 or self._is_cell(each))]
        item = next((each for each in leads if each.sort is Sort.ITEM), None)
        return (item or leads[0]).key if leads else None

    @cached_property
    def owners(self) -> set[Key]:
        own = self.lead
        above = [line.lead for line in self.under if line.lead and not (own and own[0] is line.lead[0])]
        return {key for key in (own, *above[-1:]) if key}

    def sense(self, mention: Mention) -> Sense:
        checkpoint()
        return sense_of(mention, self.text)

    def _is_cell(self, mention: Mention) -> bool:
        return self.text.endswith(": ", 0, mention.start) and self.text[mention.end :][:2] in ("", " ·")


def as_row(headings: list[str], cells: list[str]) -> str:
    """With its column's heading before it, a cell reads as it would in a sentence."""
    pairs = zip((heading.partition(" (")[0][:_HEADING_CHARS] for heading in headings), cells, strict=False)
    return " · ".join(
        f"{heading}: {'#' * bool(cell.isdigit() and _ITEM_COLUMN.fullmatch(heading))}{cell}"
        for heading, cell in pairs
        if cell not in _OUTSIDE
    )


def pieces_of(text: str) -> Iterator[str]:
    at = 0
    while len(text) - at > LINE_CHARS:
        end = text.rfind(" ", at + LINE_CHARS // 2, at + LINE_CHARS) + 1 or at + LINE_CHARS
        yield text[at:end]
        at = end
    yield text[at:]


class ViewReader:
    def __init__(self, names: KnownNames) -> None:
        self.lines: list[ShownLine] = []
        self._names = names
        self._table = 0
        self._top: tuple[ShownLine, ...] = ()
        self._section: tuple[ShownLine, ...] = ()
        self._columns: list[str] = []
        self._hunk: tuple[int, int] | None = None
        self._row: tuple[ShownLine, ...] = ()

    def read(self, call: str, view: str) -> None:
        self._top, self._section, self._row, self._columns, self._hunk = (), (), (), [], None
        self._table += 1
        self._top = (self._add(_ITEM_ARGUMENT.sub("#", _PAGING.sub("", call)), is_heading=True),)
        previous = ""
        for text in view.split("\n"):
            checkpoint()
            if text and not _FRAME.match(text) and not self._read_code(text):
                self._read_text(text, is_first=previous == "<github-data>")
            previous = text

    def _read_code(self, text: str) -> bool:
        if hunk := _HUNK.match(text):
            self._hunk = int(hunk[2]), int(hunk[1])
        elif self._hunk and text[0] in " +-":
            new, old = self._hunk
            self._add(text[1:], numbers=(new,) if text[0] == "+" else (new, old), is_diff=True)
            self._hunk = new + (text[0] != "-"), old + (text[0] != "+")
        elif not self._columns and (numbered := _NUMBERED.match(text)):
            quoted = _GUTTER.match(text, numbered.end())
            numbers = (int(numbered[1]), int(quoted[1])) if quoted else (int(numbered[1]),)
            self._add(text[(quoted or numbered).end() :], numbers=numbers)
        else:
            self._hunk = None
            return False
        return True

    def _read_text(self, text: str, *, is_first: bool) -> None:
        if text.startswith((*_SECTION, _SHARED)) or _PATCH_TITLE.fullmatch(text):
            self._section, self._row, self._columns = (), (), []
            self._section = (self._add(_ITEM_ARGUMENT.sub("#", text).replace("\t", " · "), is_heading=True),)
        elif "\t" in text and self._columns:
            cells = text.split("\t")
            self._add_row(as_row(self._columns, cells), cells[0])
        elif "\t" in text:
            self._columns = self._add(text).text.split("\t")
            self._table += 1
        elif bullet := _BULLET.match(text):
            self._add_row(text, text[bullet.end() :])
        else:
            self._row, self._columns = self._row if text[0] in " >" else (), []
            self._table += not self._row
            line = self._add(text, is_heading=is_first)
            self._top += (line,) if is_first else ()

    def _add_row(self, text: str, start: str) -> None:
        label = _LABELLED.match(start)
        if text.startswith(" "):
            self._add(text)
        else:
            self._row = ()
            self._row = (self._add(text, table=self._table, label=label[1].lower() if label else ""),)

    def _add(
        self,
        text: str,
        *,
        table: int | None = None,
        label: str = "",
        numbers: tuple[int, ...] = (),
        is_diff: bool = False,
        is_heading: bool = False,
    ) -> ShownLine:
        under = (*self._top, *self._section, *self._row)
        start, *rest = pieces_of(text)
        line = ShownLine(start, self._names, under, table, label, numbers, is_diff, is_heading)
        self.lines.append(line)
        self.lines += (ShownLine(each, self._names, (*under, line), numbers=numbers) for each in rest)
        return line
