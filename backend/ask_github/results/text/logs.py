"""The cause of a CI job's failure, out of its log."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from ask_github.results.text.clues import (
    Clue,
    is_aftermath,
    is_passing,
    is_recovered,
    is_warning,
    reports_something_missing,
)
from ask_github.results.text.findings import JUDGED_CHARS, LogFinding, find, ranked, wording
from ask_github.results.text.job_log import JobLog, JobStep
from ask_github.results.text.lines import counted, shown
from ask_github.results.text.selection import LINE_CHARS, PickedLines
from ask_github.results.text.terminal import clean_log

__all__ = ["LOG_BUDGET_CHARS", "clean_log", "summarise_log"]

LOG_BUDGET_CHARS = 6000
_LEAST_BUDGET_CHARS = 3400
_LARGE_LOG_SHARE = 0.034
_QUIET_BUDGET_CHARS = 1800
_MOST_STEPS = 3
_TERSE_STEP_LINES = 5
_NEAR_LINES = 150
_LARGE_LOG_CHARS = 100_000
_CROWDED_LOG_SHARE = 0.042
_LEADING_FINDINGS = 10
_EARLIER_STEPS_READ = 12
_STEP_END_LINES = 12
_TEST_OUTPUT_LINES = 60
_MOST_ALIKE = 2
_LISTING_SHARE = 0.85
_NUMBER_AND_GAP_CHARS = 20


def summarise_log(text: str, budget_chars: int = LOG_BUDGET_CHARS) -> str:
    """The failing step, then numbered lines: what went wrong, its context and the step's last words."""
    log = JobLog(text)
    if not len(log):
        return "[empty log]"
    budget = min(budget_chars, max(_LEAST_BUDGET_CHARS, int(len(text) * _LARGE_LOG_SHARE)))
    steps = log.steps()
    examined = [(step, find(log, step, 1 if step is steps[0] else 0.3)) for step in steps[:_MOST_STEPS]]
    culprit, findings = examined[0]
    has_lead = any(finding.clue > Clue.HINT for finding in findings)
    heading = f"Log of {counted(len(log), 'line')}. {_verdict(log, steps, has_lead)}"
    is_silent = not has_lead and len(culprit.output) <= _TERSE_STEP_LINES
    unmarked = list(islice(_unmarked_failures(log, steps, findings, is_silent=is_silent), _MOST_STEPS - 1))
    if unmarked:
        names = "; ".join(_step_name(log, step) for step, _ in unmarked)
        heading += f" Passed earlier, but printed errors: {names}."
    # Where every failure can have a line, the summary grows to hold them.
    ceiling = min(
        budget_chars, int(len(text) * _CROWDED_LOG_SHARE) if len(text) > _LARGE_LOG_CHARS else budget_chars
    )
    failures = [found.line for found in findings if found.clue > Clue.HINT]
    if _cost(log, failures) <= ceiling * _LISTING_SHARE:
        budget = min(ceiling, budget + _cost(log, failures[_LEADING_FINDINGS:]))
    if not culprit.errors and (not has_lead or log.is_finished()):
        budget = min(budget, _QUIET_BUDGET_CHARS)
    picked = PickedLines(log, budget - len(heading) - 1)
    if culprit.header and is_silent:
        script = range(culprit.header + 1, culprit.output.start)[:12]
        picked.take(filter(log.is_script, script), picked.room // 6)
    for step, found in unmarked:
        _pick(picked, step, found, picked.room // (2 if len(culprit.output) <= _STEP_END_LINES else 6))
    for step, found in examined[:0:-1]:
        _pick(picked, step, found, picked.room // 4)
    _pick(picked, culprit, findings, picked.room)
    return f"{heading}\n{picked}"


def _cost(log: JobLog, lines: list[int]) -> int:
    return sum(min(len(log[line]), LINE_CHARS) + _NUMBER_AND_GAP_CHARS for line in lines)


def _unmarked_failures(
    log: JobLog, steps: list[JobStep], findings: list[LogFinding], *, is_silent: bool
) -> Iterator[tuple[JobStep, list[LogFinding]]]:
    """Earlier steps that printed a failure and exited with 0, nearest first."""
    culprit = steps[0]
    marked = {step.header for step in steps}
    # A step that fails without a word, or for want of something, is often reporting on an earlier one.
    blames_earlier = is_silent or any(
        reports_something_missing(log[line][:JUDGED_CHARS])
        for line in (*culprit.output[-_STEP_END_LINES:], *(found.line for found in findings[:3]))
    )
    for step in log.steps_before(culprit)[:_EARLIER_STEPS_READ]:
        if step.header in marked:
            continue
        found = [each for each in find(log, step, 0.2) if not is_recovered(log[each.line][:JUDGED_CHARS])]
        ending = step.output[-_STEP_END_LINES:]
        if any(
            blames_earlier or each.line in ending
            if each.clue > Clue.HINT or is_aftermath(log[each.line][:JUDGED_CHARS])
            else blames_earlier and each.line in ending[-2:]
            for each in found
        ):
            yield step, found


def _verdict(log: JobLog, steps: list[JobStep], has_lead: bool) -> str:
    if not steps[0].errors:
        outcome = (
            "The job ran to its end with no failed step"
            if log.is_finished()
            else "No step is marked as failed"
        )
        return f"{outcome}, though some lines read like errors." if has_lead else f"{outcome}."
    names = [_step_name(log, step) for step in steps[:_MOST_STEPS]]
    if len(steps) > _MOST_STEPS:
        names.append(f"and {len(steps) - _MOST_STEPS} more")
    others = f" Errors also in: {'; '.join(names[1:])}." if names[1:] else ""
    return f"Failed step: {names[0]}.{others}"


def _step_name(log: JobLog, step: JobStep) -> str:
    if step.header is not None:
        return f"{shown(step.name, 120)} (lines {step.header + 1}-{step.output.stop})"
    if step.name:
        return step.name
    if log[0].startswith("Current runner version"):
        return "job set-up"
    return "unknown, as it starts before these lines"


def _pick(picked: PickedLines, step: JobStep, findings: list[LogFinding], room: int) -> None:
    """Spend the room in rounds, so that no one kind of evidence crowds out the others."""
    log, output, floor = picked.log, step.output, picked.room - room
    best_first = ranked(log, step, findings)
    strong = [finding.line for finding in best_first if finding.clue > Clue.HINT]

    hints = [
        finding.line
        for finding in best_first
        if finding.clue == Clue.HINT
        and (step.errors or step.header is not None)
        and (not strong or output.stop - finding.line < _NEAR_LINES)
    ]
    # With no error near the end, warnings may be what failed the step (prettier --check, sphinx -W).
    explained = any(
        found.clue == Clue.CAUSE and output.stop - found.line < _NEAR_LINES for found in best_first
    )
    last_words = list(islice(picked.readable(output[::-1]), 60))
    unwarned = [index for index in last_words if not is_warning(log[index][:JUDGED_CHARS])]

    def belongs(index: int) -> bool:
        line = log[index][:JUDGED_CHARS]
        return not (is_passing(line) or is_warning(line) or line.startswith("##[group]"))

    def beside(indexes: range, count: int) -> Iterator[int]:
        return islice(picked.readable(takewhile(belongs, indexes[: count * 4])), count)

    def context(lines: list[int], before: int, after: int) -> Iterator[int]:
        for line in lines:
            yield line
            yield from beside(range(line + 1, output.stop), after)
            yield from beside(range(line - 1, output.start - 1, -1), before)

    def spend(share: float, lines: Iterable[int]) -> None:
        picked.take(lines, min(int(room * share), picked.room - floor))

    def own_output(line: int) -> Iterator[int]:
        """What a failed test printed, where it stands between its name and the test before."""
        above = range(line - 1, output.start - 1, -1)[:_TEST_OUTPUT_LINES]
        start = next((index for index in above if is_passing(log[index][:JUDGED_CHARS])), line)
        return picked.readable(range(start + 1, line))

    def varied(lines: Iterable[int]) -> list[int]:
        """Where the cause is known, routine lines that differ only in names and numbers add nothing."""
        seen: Counter[frozenset[str]] = Counter()
        kept = []
        for line in lines:
            seen[words := wording(log[line])] += 1
            if not strong or len(words) < 3 or seen[words] <= _MOST_ALIKE:
                kept.append(line)
        return kept

    failed_tests = [finding.line for finding in best_first if finding.clue == Clue.FAILURE]
    spend(0.4, [*step.errors[-1:], *strong[:1]])
    if _cost(log, strong) <= room * _LISTING_SHARE and len(strong) == sum(
        found.clue > Clue.HINT for found in findings
    ):
        # Every failure gets its line before any gets much context.
        spend(0.2, context(strong[:5], 0, 2))
        spend(0.05, [line + 1 for line in sorted(strong) if line + 2 in strong])  # or a gap would stand there
        spend(_LISTING_SHARE, strong)
    spend(0.17, varied(unwarned if explained else last_words)[:10])
    spend(0.3, strong[:_LEADING_FINDINGS])
    spend(0.3, context(strong[:3], 2, 6))
    spend(0.2, context(strong[:_LEADING_FINDINGS], 1, 2))
    spend(0.1, [finding.line for finding in findings if finding.clue == Clue.CAUSE][:1])
    spend(0.2, varied(strong))
    spend(0.25, (index for line in failed_tests[:3] for index in varied(own_output(line))))
    spend(0.1, varied(hints)[:5] if strong else context(hints[:3], 1, 2))
    spend(0.2, context(strong[:3], 5, 14))
    spend(0.3, context(strong, 0, 1))
    spend(1, varied(unwarned[:25]) if strong or not step.errors else last_words)
