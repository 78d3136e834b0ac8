"""Lines chosen from a log within a budget, printed with their numbers and with every gap stated."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from backend.results.text.job_log import JobLog
from backend.results.text.lines import shown

_LINE_CHARS = 420
_COMPARED_CHARS = 160
_REACH_LINES = 200
_SILENT_GAP_LINES = 3
_NUMBER = re.compile(r"\d[\da-f.]*+")
_BLANK = re.compile(r"[\s=_*~─━⎯-]*+$|##\[endgroup\]|\[(?:INFO|ERROR)\][ -]*+$|npm (?:ERR!|error)$")
_NOISE = re.compile(
    r"##\[debug\]|\s*+(?:[✓✔√] |\.\.\. \d+ more"
    r"|at (?:.*(?:node_modules|node:)|(?:java|jdk|sun|org\.(?:junit|gradle|apache)|System)[./]))"
)
_RULE = re.compile(r"([-=_.*~ ─━⎯])\1{11,}")


def shape(line: str) -> str:
    """What lines that differ only in their numbers have in common."""
    return _NUMBER.sub("0", line[:_COMPARED_CHARS])


class Selection:
    def __init__(self, log: JobLog, room: int) -> None:
        self.log = log
        self.room = room - len(self._gap(-1, len(log)))
        self._width = max(40, min(_LINE_CHARS, room // 6))
        self._chosen = [-1, len(log)]
        self._rows: dict[int, str] = {}
        self._shapes: dict[int, str] = {}

    def readable(self, indexes: range) -> Iterator[int]:
        """The nearest lines that say something: no blanks, library stack frames or runs of similar lines."""
        previous, run = "", 0
        for index in indexes[:_REACH_LINES]:
            if current := self._shape(index):
                run = run + 1 if current == previous else 0
                previous = current
                if run < 3:
                    yield index

    def take(self, indexes: Iterable[int], allowance: int) -> None:
        """Add lines in order until one does not fit the allowance."""
        for index in indexes:
            position = bisect_left(self._chosen, index)
            before, after = self._chosen[position - 1 : position + 1]
            if index == after or self.log[index] in (self._text(before), self._text(after)):
                continue
            row = f"{index + 1}:{self._fitted(self.log[index])}"
            gaps = (
                len(self._gap(before, index)) + len(self._gap(index, after)) - len(self._gap(before, after))
            )
            cost = len(row) + 1 + gaps
            if cost > allowance:
                return
            self._chosen.insert(position, index)
            self._rows[index] = row
            allowance -= cost
            self.room -= cost

    def __str__(self) -> str:
        parts = []
        for before, after in zip(self._chosen, self._chosen[1:], strict=False):
            parts += [self._gap(before, after), f"{self._rows[after]}\n" if after in self._rows else ""]
        return "".join(parts).removesuffix("\n")

    def _text(self, index: int) -> str | None:
        return self.log[index] if index in self._rows else None

    def _shape(self, index: int) -> str:
        if index not in self._shapes:
            line = self.log[index][:_COMPARED_CHARS]
            self._shapes[index] = "" if _BLANK.match(line) or _NOISE.match(line) else shape(line)
        return self._shapes[index]

    def _fitted(self, line: str) -> str:
        if len(line) > self._width * 4:
            return self._cut(line)
        # Rules and padding cost tokens. Indentation stays, since markers such as ^^^ depend on it.
        text = line.lstrip()
        line = line[: len(line) - len(text)] + _RULE.sub(lambda rule: rule[1] * 3, text)
        return self._cut(line)

    def _cut(self, line: str) -> str:
        if len(line) <= self._width:
            return shown(line, self._width)
        # Messages wrap their causes, so the end of a long one matters as much as its start.
        head, tail = self._width * 3 // 5, self._width * 2 // 5
        cut = f"…[{len(line) - head - tail:,} characters cut]…"
        return shown(line[:head], head) + cut + shown(line[-tail:], tail)

    def _gap(self, before: int, after: int) -> str:
        missing = range(before + 1, after)
        if len(missing) <= _SILENT_GAP_LINES and all(
            _BLANK.match(self.log[index][:_COMPARED_CHARS]) for index in missing
        ):
            return ""
        span = f"{missing.start + 1}-{missing.stop}" if len(missing) > 1 else str(missing.stop)
        if (
            before >= 0
            and len(missing) <= _REACH_LINES
            and all(self.log[index] == self.log[before] for index in missing)
        ):
            return f"[{span} omitted: the same again]\n"
        return f"[{span} omitted]\n"
