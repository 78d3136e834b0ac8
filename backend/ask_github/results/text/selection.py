"""Lines chosen from a log within a budget, printed with their numbers and with every gap stated."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from ask_github.results.text.clues import is_passing
from ask_github.results.text.job_log import ERROR_MARK, JobLog
from ask_github.results.text.lines import shown

LINE_CHARS = 420
_COMPARED_CHARS = 160
_DISTINCTIVE_CHARS = 60
_REACH_LINES = 200
_SILENT_GAP_LINES = 3
_NUMBER = re.compile(r"\d[\da-f.]*+")
_BLANK = re.compile(r"[\s=_*─━⎯┈│╷╵|-]*+$|##\[endgroup\]|\[(?:INFO|ERROR)\][ -]*+$|npm (?:ERR!|error)$")
_NOISE = re.compile(
    r"##\[debug\]|\s*+(?:\.\.\. \d+ more|\d+: (?:std|core|__rust)"
    r"|at (?:.*(?:node_modules|node:|/rustc/)|(?:java|jdk|sun|org\.(?:junit|gradle|apache)|System)[./]))"
)
_QUOTES = re.compile(r"[\"'`]")
_RULE = re.compile(r"([-=_.*─━⎯┈!])\1{19,}")


class PickedLines:
    def __init__(self, log: JobLog, room: int) -> None:
        self.log = log
        self.room = room - len(self._gap(-1, len(log)))
        self._width = max(40, min(LINE_CHARS, room // 6))
        self._chosen = [-1, len(log)]
        self._rows: dict[int, str] = {}
        self._said: set[str] = set()
        self._shapes: dict[int, str] = {}

    def readable(self, indexes: Iterable[int]) -> Iterator[int]:
        """The nearest lines that say something: no blanks, passes, library frames or runs of one shape."""
        previous, run = "", 0
        for index in islice(indexes, _REACH_LINES):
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
            if index == after or self._is_repeat(index, before, after):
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
            self._said.add(self.log[index].removeprefix(ERROR_MARK).strip())
            allowance -= cost
            self.room -= cost

    def __str__(self) -> str:
        parts = []
        for before, after in zip(self._chosen, self._chosen[1:], strict=False):
            parts += [self._gap(before, after), f"{self._rows[after]}\n" if after in self._rows else ""]
        return "".join(parts).removesuffix("\n")

    def _is_repeat(self, index: int, before: int, after: int) -> bool:
        """A long line is shown once. A short one, such as "Expected: 1", belongs to its neighbours."""
        line = self.log[index]
        if len(line) > _DISTINCTIVE_CHARS:
            return line.removeprefix(ERROR_MARK).strip() in self._said
        return any(other in self._rows and self.log[other] == line for other in (before, after))

    def _shape(self, index: int) -> str:
        """What lines that differ only in their numbers have in common, or "" for a line of no interest."""
        if index not in self._shapes:
            line = self.log[index][:_COMPARED_CHARS]
            self._shapes[index] = (
                "" if _BLANK.match(line) or _NOISE.match(line) or is_passing(line) else _NUMBER.sub("0", line)
            )
        return self._shapes[index]

    def _fitted(self, line: str) -> str:
        # Drawn rules cost tokens, unless the line quotes code.
        if len(line) <= self._width * 4 and not _QUOTES.search(line):
            line = _RULE.sub(r"\1\1\1", line)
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
