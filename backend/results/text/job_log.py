"""A GitHub Actions job log, read lazily: its lines, its steps, and which steps failed."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from backend.results.text.lines import line_starts
from backend.results.text.terminal import clean_lines

ERROR_MARK = "##[error]"
_STEP_MARK = "##[group]Run "
_CLEANUP_MARKS = ("Post job cleanup.", "Cleaning up orphan processes")
_MOST_MARKS = 100
_MOST_RAW_CHARS = 20_000
_STEP_ENDING = re.compile(
    r"##\[error\](?:Process completed with exit code|The operation was canceled|The action .* has timed out"
    r"|The runner has received a shutdown|The job .* exceeded|The process .* failed with exit code)"
)


@dataclass(frozen=True)
class Step:
    name: str
    header: int | None
    output: range
    errors: list[int]
    """The lines that the runner marked as errors."""


class JobLog:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = line_starts(text)
        self._clean: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        if (line := self._clean.get(index)) is None:
            raw = self._text[self._starts[index] : self._starts[index + 1] - 1]
            line = clean_lines(raw[:_MOST_RAW_CHARS]) + raw[_MOST_RAW_CHARS:]
            line = self._clean[index] = line.rstrip()
        return line

    def holding(self, needle: str, within: range, most: int) -> list[int]:
        """Lines that hold the needle: all of them, or `most` from each end of the range."""
        start, stop = self._starts[within.start], self._starts[within.stop]
        found = []
        for _ in range(most):
            if (at := self._text.find(needle, start, stop)) < 0:
                return found
            found.append(bisect_right(self._starts, at) - 1)
            start = self._starts[found[-1] + 1]
        for _ in range(most):
            if (at := self._text.rfind(needle, start, stop)) < 0:
                break
            found.append(bisect_right(self._starts, at) - 1)
            stop = self._starts[found[-1]]
        return sorted(found)

    def steps(self) -> list[Step]:
        """The steps with errors, likeliest culprit first. If there are none, all of the job before cleanup."""
        everything = range(len(self))
        errors = self._starting_with([ERROR_MARK], everything)
        cleanups = self._starting_with(_CLEANUP_MARKS, everything)
        if not errors:
            return [Step("", None, range(cleanups[0] if cleanups and cleanups[0] else len(self)), [])]
        headers = self._starting_with([_STEP_MARK], everything)
        bounds = sorted({0, *headers, *cleanups, len(self)})
        by_start: dict[int, list[int]] = {}
        for error in errors:
            by_start.setdefault(bisect_right(bounds, error), []).append(error)
        steps = [
            self._step(bounds[next_one - 1], bounds[next_one], own) for next_one, own in by_start.items()
        ]
        # Later failures mostly follow from the first. A step with annotations alone may well have passed.
        return sorted(steps, key=lambda step: not _STEP_ENDING.match(self[step.output[-1]]))

    def _step(self, start: int, stop: int, errors: list[int]) -> Step:
        endings = [error for error in errors if _STEP_ENDING.match(self[error])]
        if endings and endings[-1] == errors[-1]:
            stop = errors[-1] + 1
        else:
            stop = min(stop, errors[-1] + 12)  # an action's own message may run over several lines
        if not self[start].startswith(_STEP_MARK):
            name = "post-job cleanup" if self[start].startswith(_CLEANUP_MARKS) else ""
            return Step(name, None, range(start, stop), errors)
        # The first group echoes the script and its environment, which may mention any error at all.
        echo = self.holding("##[endgroup]", range(start, errors[0]), 1)
        name = self[start].removeprefix("##[group]")
        return Step(name, start, range(echo[0] + 1 if echo else start + 1, stop), errors)

    def _starting_with(self, marks: Iterable[str], within: range) -> list[int]:
        return sorted(
            index
            for mark in marks
            for index in self.holding(mark, within, _MOST_MARKS)
            if self[index].startswith(mark)
        )
