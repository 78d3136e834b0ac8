"""The cause of a CI job's failure, out of its log."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from backend.results.text.clues import NEEDLES, Clue, judge
from backend.results.text.job_log import ERROR_MARK, JobLog, Step
from backend.results.text.lines import counted, shown
from backend.results.text.selection import Selection, shape
from backend.results.text.terminal import clean_log

__all__ = ["LOG_BUDGET_CHARS", "clean_log", "summarise_log"]

LOG_BUDGET_CHARS = 6000
_LEAST_BUDGET_CHARS = 3400
_LARGE_LOG_SHARE = 0.034
_QUIET_BUDGET_CHARS = 1800
_JUDGED_CHARS = 240
_MOST_STEPS = 3
_HITS_PER_END = 40
_MOST_JUDGED = 500
_TAIL_JUDGED = 120
_MOST_FINDINGS = 60
# Docker's build steps, Compose services and monorepo runners put a label before each line.
_LABEL = re.compile(r"#\d+ [\d.]+ |\d+\.\d{3} |[\w.-]+ +\| (?=\S)|[@\w/.-]+[: ][\w:-]+: ")


@dataclass
class _Finding:
    line: int
    clue: Clue


def summarise_log(text: str, budget_chars: int = LOG_BUDGET_CHARS) -> str:
    """The failing step, then numbered lines: what went wrong, its context and the step's last words."""
    log = JobLog(text)
    if not len(log):
        return "[empty log]"
    budget = min(budget_chars, max(_LEAST_BUDGET_CHARS, int(len(text) * _LARGE_LOG_SHARE)))
    steps = log.steps()
    findings = [_find(log, step) for step in steps[:_MOST_STEPS]]
    heading = _heading(log, steps, findings[0])
    if not steps[0].errors and all(finding.clue < Clue.FAILURE for finding in findings[0]):
        budget, findings = min(budget, _QUIET_BUDGET_CHARS), [[]]
    picked = Selection(log, budget - len(heading) - 1)
    for position, (step, found) in reversed(list(enumerate(zip(steps, findings, strict=False)))):
        _pick(picked, step, found, picked.room // 4 if position else picked.room)
    return f"{heading}\n{picked}"


def _heading(log: JobLog, steps: list[Step], findings: list[_Finding]) -> str:
    size = f"Log of {counted(len(log), 'line')}"
    if not steps[0].errors:
        if any(finding.clue >= Clue.FAILURE for finding in findings):
            return f"{size}. No step is marked as failed, but some lines read like errors."
        return f"{size}. No step is marked as failed and no error was found. It ends:"
    names = [_step_name(log, step) for step in steps[:_MOST_STEPS]]
    if len(steps) > _MOST_STEPS:
        names.append(f"and {len(steps) - _MOST_STEPS} more")
    others = f" Errors also in: {'; '.join(names[1:])}." if names[1:] else ""
    return f"{size}. Failed step: {names[0]}.{others}"


def _step_name(log: JobLog, step: Step) -> str:
    if step.header is not None:
        return f"{shown(step.name, 120)} (lines {step.header + 1}-{step.output.stop})"
    if step.name:
        return step.name
    if log[0].startswith("Current runner version"):
        return "job set-up"
    return "unknown, as it starts before these lines"


def _find(log: JobLog, step: Step) -> list[_Finding]:
    """Suspicious lines in order, each text once."""
    hits = [log.holding(needle, step.output, _HITS_PER_END) for needle in NEEDLES]
    candidates = {*_from_both_ends(step.errors, _HITS_PER_END), *step.output[-_TAIL_JUDGED:]}
    # Needles take turns, so that thousands of harmless matches of one cannot hide the only match of another.
    for lines in sorted(hits, key=len):
        hits.remove(lines)
        share = (_MOST_JUDGED - len(candidates)) // (len(hits) + 1)
        candidates.update(_from_both_ends([line for line in lines if line not in candidates], share))
    findings: dict[str, _Finding] = {}
    for index in sorted(candidates):
        line = log[index][:_JUDGED_CHARS]
        if label := _LABEL.match(line):
            rest = judge(line[label.end() :])
            clue = max(rest, judge(line)) if rest or "rror" in label[0] else rest
        else:
            clue = judge(line)
        if clue:
            findings.setdefault(line.removeprefix(ERROR_MARK).strip(), _Finding(index, clue))
    return list(findings.values())


def _from_both_ends(items: list[int], count: int) -> list[int]:
    return items if len(items) <= count else items[: count // 2] + items[len(items) - (count + 1) // 2 :]


def _ranked(log: JobLog, step: Step, findings: list[_Finding]) -> list[_Finding]:
    """Best first: strong wording, near the end or first of its strength, and unlike those before it."""
    first = {finding.clue: finding.line for finding in reversed(findings)}
    seen: Counter[str] = Counter()
    scores = {}
    for finding in findings:
        line = log[finding.line]
        distance = step.output.stop - finding.line
        kind = shape(line).strip()[:60]
        scores[finding.line] = (
            (0, 0, 3, 4)[finding.clue]
            + 3 * 100 / (100 + distance)
            + (finding.clue > Clue.HINT and first[finding.clue] == finding.line)
            + (finding.clue > Clue.HINT and line.startswith(ERROR_MARK))
            - min(seen[kind], 4) * 0.75
        )
        seen[kind] += 1
    return sorted(findings, key=lambda finding: -scores[finding.line])[:_MOST_FINDINGS]


def _pick(picked: Selection, step: Step, findings: list[_Finding], room: int) -> None:
    """Spend the room in rounds, so that no one kind of evidence crowds out the others."""
    log, output, floor = picked.log, step.output, picked.room - room
    ranked = _ranked(log, step, findings)
    strong = [finding.line for finding in ranked if finding.clue > Clue.HINT]

    def context(lines: list[int], before: int, after: int) -> Iterator[int]:
        for line in lines:
            yield line
            yield from islice(picked.readable(range(line + 1, output.stop)), after)
            yield from islice(picked.readable(range(line - 1, output.start - 1, -1)), before)

    def spend(share: float, lines: Iterable[int]) -> None:
        picked.take(lines, min(int(room * share), picked.room - floor))

    spend(0.4, [*step.errors[-1:], *strong[:1]])
    spend(0.17, islice(picked.readable(output[::-1]), 10))
    spend(0.3, strong[:10])
    spend(0.3, context(strong[:3], 2, 6))
    spend(0.2, context(strong[:10], 1, 2))
    spend(0.1, [finding.line for finding in ranked if finding.clue == Clue.HINT][:5])
    spend(0.2, context(strong[:3], 5, 14))
    spend(0.3, context(strong, 0, 1))
    spend(1, islice(picked.readable(output[::-1]), 30 if strong else 60))
