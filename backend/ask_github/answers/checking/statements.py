"""An answer as statements: a sentence or a table's row, with the facts in it."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ask_github.answers.checking.mentions import KnownNames, Mention, Sort, mentions_in
from ask_github.answers.checking.senses import Sense, sense_of
from ask_github.answers.checking.shown_lines import as_row, pieces_of
from ask_github.core.allowance import checkpoint

MASK = "\ufff9"
"""Stands for each character of a quotation or a piece of code, which is checked whole."""

_FENCE = re.compile(r"[ >]*(```+|~~~+)")
_MARKER = re.compile(r"( *)(?:[-*+•]|\d{1,3}[.)]) +(?:\[[ x]\] )?")
_HEADING = re.compile(r"#{1,6} +(?:\d{1,2}[.)] )?|\*\*\d{1,2}[.)] ")
_OF_FIELDS = re.compile(r"|field|property|detail|항목|구분", re.IGNORECASE)
_RULE = re.compile(r"[ |:-]+$")
_LINK = re.compile(r"\[((?:[^\[\]]|\[\w{1,9}\]){1,300})\]\([^\s)]{0,1000}\)")
_MARKUP = re.compile(
    r"\*\*|\\(?=[^\w\s])|<?https?://[\x21-\x7e]*[\w/]>?|\(\d\)(?= \w)(?<![\w`] \(\d\))", re.ASCII
)
_SET_APART = re.compile(r'(`+)(?P<code>.{1,500}?)\1(?!`)|["“「](?P<quote>[^"“”「」]{1,600})["”」]')
ONE_TOKEN = re.compile(r"[\w@#./:-]+(?:\[bot\])?", re.ASCII)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!vs)(?<!\b[A-Z][a-z]{2})(?<!\d\. \d\d)[.!?。] +|; ")
_PART_END = re.compile(r"[()]|, | (?:and|but|while|whereas) |(?<=[고며만]) ")
_ADVISES = re.compile(
    r"(?:^|[,:] |\b(?:then|or|and|to) )(?:add|use|try|set|change|replace|raise|lower|increase|reduce"
    r"|create|move|rename|restore|wrap|cap|limit|retry|rerun|run(?! \d)|keep|make|put|return|extract"
    r"|write|ask|wait|pin|say|prefer|clamp|upgrade)\b(?!:)"
    r"|\b(?:should|consider|suggest|recommend|instead|e\.g\.(?! \ufff9)|for example|such as"
    r"|needs? to|fix is)(?!\w)"
    r"|^(?:suggested )?fix\b",
    re.IGNORECASE,
)
_ADVISES_IN_KOREAN = re.compile(r"세요|권장|권합|추천|제안(?!했)|좋[겠습]|[어아해여]야 |예:|예를 들|대신")
_SUPPOSES = re.compile(
    r"\b(?:if|when|once|given|would|could)\b|^with\b|(?<!따르)면 |경우| 때(?!문)", re.IGNORECASE
)
DENIES = re.compile(
    r"\b(?:not?|none|neither|nor|without|except|unlike|than|un(?:assigned|labell?ed)|other)\b"
    r"|n't|않|없|아[니닌닙]|제외|보다",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Excerpt:
    """A quotation, or a piece of code."""

    text: str
    start: int
    is_code: bool


@dataclass(eq=False)
class Statement:
    text: str
    mentions: list[Mention]
    excerpts: list[Excerpt]
    is_row: bool = False
    """It is an item of a list or a row of a table."""
    head: "Statement | None" = None
    """What the item or row that it goes on from began with."""
    previous: "Statement | None" = None
    listed: list["Statement"] = field(default_factory=list)
    """The rows that follow it."""

    @cached_property
    def senses(self) -> dict[Mention, Sense]:
        return {mention: sense_of(mention, self.text) for mention in self.mentions}

    @cached_property
    def parts(self) -> list[range]:
        """Its clauses. Neither a list of like things nor what is in brackets is split."""
        ends, depth = [0], 0
        starts = {each.start: each.sort for each in self.mentions}
        stops = {each.end: each.sort for each in self.mentions}
        for found in _PART_END.finditer(self.text):
            depth = max(0, depth + (found[0] == "(") - (found[0] == ")"))
            following = starts.get(found.end(), starts.get(found.end() + len("and ")))
            is_list = following not in (None, Sort.NUMBER) and stops.get(found.start()) is following
            if not (depth or is_list or found[0] == ")"):
                ends.append(found.end())
        return [range(start, end) for start, end in zip(ends, [*ends[1:], len(self.text) + 1], strict=True)]

    @cached_property
    def groups(self) -> list[list[Mention]]:
        return list(groups_in(self.text, self.mentions))

    def part_at(self, position: int) -> range:
        return next(part for part in self.parts if position in part)

    def clause_at(self, position: int) -> str:
        part = self.part_at(position)
        return self.text[part.start : part.stop]

    def is_code_at(self, position: int) -> bool:
        return any(each.start == position for each in self.excerpts)

    def advises_at(self, position: int) -> bool:
        return self._advice_starts <= position

    @cached_property
    def supposes(self) -> bool:
        return bool(_SUPPOSES.search(self.text))

    @cached_property
    def _advice_starts(self) -> int:
        if _ADVISES_IN_KOREAN.search(self.text):
            return 0
        found = _ADVISES.search(self.text)
        return found.start() if found else len(self.text) + 1


class StatementReader:
    def __init__(self, names: KnownNames, days: Container[tuple[int, int]]) -> None:
        self._names, self._days = names, days
        self._statements: list[Statement] = []
        self._introduction: Statement | None = None
        self._item: Statement | None = None
        self._columns: list[str] = []

    def read(self, answer: str) -> list[Statement]:
        fence = ""
        for line in answer.splitlines():
            if (mark := _FENCE.match(line)) and mark[1].startswith(fence):
                fence = "" if fence else mark[1]
            elif fence:
                self._add_code(line)
            elif line.strip():
                for piece in pieces_of(line):
                    checkpoint()
                    self._read_line(_MARKUP.sub("", _HEADING.sub("", _LINK.sub(r"\1", piece), count=1)))
        return self._statements

    def _add_code(self, line: str) -> None:
        """A block is advice if the sentence before it is, and a line that a patch adds always is."""
        before = self._statements[-1] if self._statements else None
        if not (line.startswith("+") or (before and before.advises_at(len(before.text)))):
            self._statements.append(Statement("", [], [Excerpt(line[:500].lstrip("-"), 0, is_code=True)]))

    def _read_line(self, line: str) -> None:
        if line.lstrip().startswith("|"):
            cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
            if self._columns and not _RULE.match(line):
                ranked = self._columns[0] in ("#", "Rank", "순위") and cells[0] == str(self._rows_so_far + 1)
                is_field = len(cells) == 2 and _OF_FIELDS.fullmatch(self._columns[0])
                row = ": ".join(cells) if is_field else as_row(self._columns[ranked:], cells[ranked:])
                self._add(row, is_row=True, is_whole=True)
            self._columns = self._columns or cells
            return
        self._columns = []
        if marker := _MARKER.match(line):
            self._add(line[marker.end() :], is_row=True, head=self._item if marker[1] else None)
        elif line.startswith(">"):
            self._add(f"“{line.lstrip('> ')}”" if not _SET_APART.search(line) else line.lstrip("> "))
        else:
            self._add(line.strip())

    @property
    def _rows_so_far(self) -> int:
        return len(self._introduction.listed) if self._introduction else 0

    def _add(
        self, line: str, *, is_row: bool = False, is_whole: bool = False, head: Statement | None = None
    ) -> None:
        text, excerpts = _set_apart(line)
        ends = [] if is_whole else [found.end() for found in _SENTENCE_END.finditer(text)]
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
            own = [Excerpt(e.text, e.start - start, e.is_code) for e in excerpts if start <= e.start < end]
            mentions = mentions_in(text[start:end], self._names, self._days)
            previous = self._statements[-1] if self._statements else None
            statement = Statement(text[start:end], mentions, own, is_row and not head, head, previous)
            self._statements.append(statement)
            if not is_row:
                self._introduction, self._item = statement, None
            elif not head:
                self._introduction = self._introduction or Statement("", [], [])
                self._introduction.listed.append(statement)
                head = self._item = statement


def _set_apart(line: str) -> tuple[str, list[Excerpt]]:
    """Code or a quotation of one token is left in the text, where it may be a path or a login."""
    text, excerpts, at = "", [], 0
    for found in _SET_APART.finditer(line):
        inner = (found["code"] or found["quote"]).strip()
        text += line[at : found.start()]
        excerpts.append(Excerpt(inner, len(text), is_code=bool(found["code"])))
        text += inner if ONE_TOKEN.fullmatch(inner) else MASK * 3
        at = found.end()
    return text + line[at:], excerpts


def groups_in(text: str, mentions: list[Mention]) -> Iterator[list[Mention]]:
    """Like things that are listed together, as in "#1, #2 and #3"."""
    group: list[Mention] = []
    for mention in mentions:
        between = text[group[-1].end : mention.start].strip(" ,") if group else ""
        if group and (group[-1].sort is not mention.sort or between not in ("", "and", "와", "과", "및")):
            yield group
            group = []
        group.append(mention)
    if group:
        yield group
