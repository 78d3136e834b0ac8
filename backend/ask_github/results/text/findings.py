"""The suspicious lines of a step, found with bounded work however long the log is."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass

from ask_github.results.text.clues import NEEDLES, PASS_MARKS, Clue, judge
from ask_github.results.text.job_log import ERROR_MARK, JobLog, JobStep

JUDGED_CHARS = 240
_HITS_PER_END = 30
_MOST_JUDGED = 360
_TAIL_JUDGED = 100
_MOST_FINDINGS = 60
_PATIENCE_LINES = 3000


@dataclass(frozen=True)
class LogFinding:
    line: int
    clue: Clue


class _Sieve:
    """Passes over passing tests, and lines that differ from earlier ones only in their digits."""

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
            self._seen[shape] = 0 if any(mark in line for mark in PASS_MARKS) else 4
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
    return list(findings.values())


def _from_both_ends(items: list[int], count: int) -> list[int]:
    return items if len(items) <= count else items[: count // 2] + items[len(items) - (count + 1) // 2 :]


def ranked(log: JobLog, step: JobStep, findings: list[LogFinding]) -> list[LogFinding]:
    """Best first: strong wording, near the end or first of its strength, and unlike those before it."""
    first = {finding.clue: finding.line for finding in reversed(findings)}
    failures = [finding.line for finding in findings if finding.clue == Clue.FAILURE]
    seen: Counter[str] = Counter()
    scores = {}
    for finding in findings:
        line = log[finding.line]
        distance = step.output.stop - finding.line
        kind = " ".join(word for word in line[:JUDGED_CHARS].split() if word.isalpha())[:60]
        # Passing tests print errors too, but not beside the name of a failed one.
        beside_failure = bisect(failures, finding.line + 5) > bisect(failures, finding.line - 20)
        scores[finding.line] = (
            (0, 0, 3, 4)[finding.clue]
            + 3 * 100 / (100 + distance)
            + (finding.clue > Clue.HINT and first[finding.clue] == finding.line)
            + (finding.clue > Clue.HINT and line.startswith(ERROR_MARK))
            + (finding.clue > Clue.HINT and beside_failure) * 1.5
            - min(seen[kind], 4) * 0.75
        )
        seen[kind] += 1
    return sorted(findings, key=lambda finding: -scores[finding.line])[:_MOST_FINDINGS]
