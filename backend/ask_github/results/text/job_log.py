"""A GitHub Actions job log, read lazily: its lines, its steps, and which steps failed."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from ask_github.results.text.lines import Lines
from ask_github.results.text.terminal import on_screen, undecorated

ERROR_MARK = "##[error]"
_STEP_MARK = "##[group]Run "
_CLEANUP_MARKS = ("Post job cleanup.", "Cleaning up orphan processes")
_MOST_MARKS = 100
_MESSAGE_LINES = 12
_CLEANED_END_CHARS = 1500
_SCRIPT = re.compile(r"Z (?:\x1b|\^\[)\[36;1m")
_PREAMBLE = re.compile(r"set [-+]|#|cd |export |mkdir |source |$")
_STEP_ENDING = re.compile(
    r"##\[error\](?:Process completed with exit code|The operation was canceled|The action .* has timed out"
    r"|The runner has received a shutdown|The job .* exceeded|The process .* failed with exit code)"
)


def _cleaned(line: str) -> str:
    line = on_screen(line)
    if len(line) <= 2 * _CLEANED_END_CHARS:
        return undecorated(line).rstrip()
    # The middle of so long a line is never shown.
    head, tail = _CLEANED_END_CHARS, -_CLEANED_END_CHARS
    return undecorated(line[:head]) + line[head:tail] + undecorated(line[tail:]).rstrip()


@dataclass(frozen=True)
class JobStep:
    name: str
    header: int | None
    output: range
    errors: list[int]
    """The lines that the runner marked as errors."""


class JobLog(Lines):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._clean: dict[int, str] = {}

    def __getitem__(self, index: int) -> str:
        if index not in self._clean:
            self._clean[index] = _cleaned(super().__getitem__(index))
        return self._clean[index]

    def is_finished(self) -> bool:
        return bool(self._starting_with(_CLEANUP_MARKS, range(len(self))[-200:]))

    def is_script(self, index: int) -> bool:
        """Whether the line is the runner's echo of a step's script, which it prints in bold cyan."""
        return bool(_SCRIPT.search(super().__getitem__(index), 0, 200))

    def steps(self) -> list[JobStep]:
        """The steps with errors, likeliest culprit first. With none, the whole job before cleanup."""
        everything = range(len(self))
        errors = self._starting_with([ERROR_MARK], everything)
        cleanups = self._starting_with(_CLEANUP_MARKS, everything)
        if not errors:
            return [JobStep("", None, range(cleanups[0] if cleanups and cleanups[0] else len(self)), [])]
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

    def steps_before(self, step: JobStep) -> list[JobStep]:
        """The steps that ran before it, nearest first, whatever their marks."""
        headers = self._starting_with([_STEP_MARK], range(step.header or 0))
        ends = [*headers[1:], step.header or 0]
        return [self._step(start, stop, []) for start, stop in zip(headers, ends, strict=False)][::-1]

    def _step(self, start: int, stop: int, errors: list[int]) -> JobStep:
        # The runner's verdict ends a step, but an action's own message may run over several lines.
        if errors:
            stop = min(stop, errors[-1] + (1 if _STEP_ENDING.match(self[errors[-1]]) else _MESSAGE_LINES))
        if not self[start].startswith(_STEP_MARK):
            name = "post-job cleanup" if self[start].startswith(_CLEANUP_MARKS) else ""
            return JobStep(name, None, range(start, stop), errors)
        # The first group echoes the script and its environment, which may mention any error at all.
        echo = self.holding("##[endgroup]", range(start, errors[0] if errors else stop), 1)
        name = self[start].removeprefix("##[group]")
        if echo and _PREAMBLE.match(name.removeprefix("Run ")):
            script = (self[index] for index in range(start + 1, echo[0])[:10] if self.is_script(index))
            name = next((f"{name} … {line}" for line in script if not _PREAMBLE.match(line)), name)
        return JobStep(name, start, range(echo[0] + 1 if echo else start + 1, stop), errors)

    def _starting_with(self, marks: Iterable[str], within: range) -> list[int]:
        return sorted(
            index
            for mark in marks
            for index in self.holding(mark, within, _MOST_MARKS)
            if self[index].startswith(mark)
        )
