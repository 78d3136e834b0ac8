"""The suspicious lines of a step, found with bounded work however long the log is."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass

from ask_github.results.text.clues import NEEDLES, PASS_MARKS, Clue, is_passing, judge, names_a_cause
from ask_github.results.text.job_log import ERROR_MARK, JobLog, JobStep

JUDGED_CHARS = 240
_HITS_PER_END = 30
_MOST_JUDGED = 360
_TAIL_JUDGED = 100
_MOST_FINDINGS = 60
_PATIENCE_LINES = 3000
_LOGGED_LINES = 8
_LEAST_ROUTINE = 8
_LIKENESS_PENALTY = 3
_ERROR_AT_A_PLACE = re.compile(r"\d\)?(?::| -) .{0,20}error|ERROR\] .*:\[\d|error(?:\[\w+\])?: ")
_WORDING = re.compile(r"(?<![^\s\[])(?:[^\W\d_]++|[A-Z]{1,4}\d++)(?=[\s:,\]]|$)")


@dataclass(frozen=True)
class LogFinding:
    line: int
    clue: Clue


class _Sieve:
    """Passes over passing tests, and repeats that differ only in digits, of which a compiler has more."""

    def __init__(self, patience: int) -> None:
        self._patience = patience
        self._seen: dict[bytes, int] = {}

    def __call__(self, line: str) -> bool:
        self._patience -= 1
        if self._patience < 0:
            return False
        line = line[:JUDGED_CHARS]
        shape = line.encode(errors="replace").translate(None, b"0123456789")
        if shape not in self._seen:
            allowed = 2 * _HITS_PER_END if _ERROR_AT_A_PLACE.search(line) else 4
            self._seen[shape] = 0 if any(mark in line for mark in PASS_MARKS) else allowed
        self._seen[shape] -= 1
        return self._seen[shape] < 0


def find(log: JobLog, step: JobStep, effort: float = 1) -> list[LogFinding]:
    """Suspicious lines in order, each text once. `effort` scales the work down for a lesser step."""
    sieve = _Sieve(int(_PATIENCE_LINES * effort))
    per_end = int(_HITS_PER_END * effort)
    hits = sorted((log.holding(needle, step.output, per_end, sieve) for needle in NEEDLES), key=len)
    candidates = {*_from_both_ends(step.errors, per_end), *step.output[-int(_TAIL_JUDGED * effort) :]}
    # Needles share the work, so that many matches of one cannot hide the only match of another.
    for done, lines in enumerate(hits):
        share = max(2, (int(_MOST_JUDGED * effort) - len(candidates)) // (len(hits) - done))
        candidates.update(_from_both_ends([line for line in lines if line not in candidates], share))
    findings: dict[str, LogFinding] = {}
    for index in sorted(candidates):
        line = log[index][:JUDGED_CHARS]
        if (clue := judge(line)) and not log.is_script(index):
            findings.setdefault(line.removeprefix(ERROR_MARK).strip(), LogFinding(index, clue))
    return _without_routine(log, list(findings.values()))


def _without_routine(log: JobLog, findings: list[LogFinding]) -> list[LogFinding]:
    """Where a test is named as failed, what one passing test after another logs is not the cause."""
    if not any(finding.clue == Clue.FAILURE for finding in findings):
        return findings
    alike: dict[frozenset[str], list[LogFinding]] = defaultdict(list)
    passed: Counter[frozenset[str]] = Counter()
    for finding in findings:
        if finding.clue == Clue.FAILURE or names_a_cause(log[finding.line][:JUDGED_CHARS]):
            continue
        after = (log[index][:JUDGED_CHARS] for index in range(finding.line + 1, len(log))[:_LOGGED_LINES])
        verdict = next((line for line in after if is_passing(line) or judge(line) == Clue.FAILURE), "")
        if (not verdict or is_passing(verdict)) and len(words := wording(log[finding.line])) > 2:
            alike[words].append(finding)
            passed[words] += bool(verdict)
    routine = {finding for words in alike if passed[words] >= _LEAST_ROUTINE for finding in alike[words]}
    return [finding for finding in findings if finding not in routine]


def _from_both_ends(items: list[int], count: int) -> list[int]:
    return items if len(items) <= count else items[: count // 2] + items[len(items) - (count + 1) // 2 :]


def ranked(log: JobLog, step: JobStep, findings: list[LogFinding]) -> list[LogFinding]:
    """Best first: strong wording, near the end or first of its strength, and unlike those that lead it."""
    first = {finding.clue: finding.line for finding in reversed(findings)}
    failures = [finding.line for finding in findings if finding.clue == Clue.FAILURE]
    scores = {}
    for finding in findings:
        line = log[finding.line]
        distance = step.output.stop - finding.line
        # Passing tests print errors too, but not beside the name of a failed one.
        beside_failure = bisect(failures, finding.line + 5) > bisect(failures, finding.line - 20)
        scores[finding.line] = (
            (0, 0, 3, 4)[finding.clue]
            + 3 * 100 / (100 + distance)
            + (finding.clue > Clue.HINT and first[finding.clue] == finding.line)
            + (finding.clue > Clue.HINT and line.startswith(ERROR_MARK))
            + (finding.clue > Clue.HINT and beside_failure) * 1.5
        )
    words = {finding.line: wording(log[finding.line]) for finding in findings}
    for index in {own: index for index, own in reversed(words.items())}.values():
        scores[index] += 1  # the first of its wording
    likeness = dict.fromkeys(words, 0.0)
    waiting, best_first = list(findings), list[LogFinding]()
    while waiting and len(best_first) < _MOST_FINDINGS:
        best = max(waiting, key=lambda found: scores[found.line] - _LIKENESS_PENALTY * likeness[found.line])
        waiting.remove(best)
        best_first.append(best)
        for index, own in words.items():
            if shared := len(own & words[best.line]):
                likeness[index] = max(likeness[index], shared / len(own | words[best.line]))
    return best_first


def wording(line: str) -> frozenset[str]:
    """A line's plain words and error codes, without the names, paths and numbers that vary."""
    return frozenset(_WORDING.findall(line[:JUDGED_CHARS]))
