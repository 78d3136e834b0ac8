"""A comparison as text for a terminal and as JUnit XML for CI."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ask_github.evals.comparison import Comparison
from ask_github.evals.effects import Effects
from ask_github.spend.prices import format_dollars
from ask_github.store.evals import CaseResult, EvalRun, Target, Verdict

# A reason may quote GitHub; XML cannot hold these, and a terminal would obey them.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_CHANGED_LINES, _LINE_CHARS = 3, 160
_TARGETS = {Target.SAMPLE: "the sample organisation", Target.GITHUB: "GitHub"}


def as_text(comparison: Comparison, effects: Effects | None = None) -> str:
    run, baseline = comparison.run, comparison.baseline
    sections = (
        _listed("Regressions" if baseline else "Failures", comparison.regressions),
        _listed("Failed in the baseline too", comparison.known_failures),
        _listed("Fixed", comparison.fixed),
        _listed("Only in the baseline", comparison.removed),
        _changed_answers(effects) if effects else (),
        _not_run(run),
        _summary(comparison),
    )
    return _printable("\n\n".join(filter(None, ("\n".join(lines) for lines in sections))))


def estimate(run: EvalRun, request_cap_usd: Decimal) -> str:
    count, likely = len(run.estimates_usd), sum(run.estimates_usd, Decimal(0))
    return (
        f"Cases that need a model call: {count}. They cost about {format_dollars(likely)} in all, "
        f"and at most {format_dollars(count * request_cap_usd)}."
    )


def as_junit(comparison: Comparison) -> bytes:
    """Only a regression is a failure, so that the report agrees with the exit code."""
    run, regressions = comparison.run, set(comparison.regressions)
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="ask-github eval", timestamp=f"{run.started_at:%Y-%m-%dT%X}")
    for case in sorted(run.cases, key=lambda case: case not in regressions):
        test = SubElement(suite, "testcase", classname=f"golden.{case.query}", name=_printable(case.title))
        reasons = _printable("\n".join(case.reasons))
        if case in regressions:
            SubElement(test, "failure", message=reasons).text = reasons
        elif case.verdict is not Verdict.PASSED:
            known = "Failed in the baseline too. " if case.verdict is Verdict.FAILED else ""
            SubElement(test, "skipped", message=known + reasons)
    for name, path in (("tests", "*"), ("failures", "*/failure"), ("skipped", "*/skipped")):
        suite.set(name, str(len(suite.findall(path))))
    suite.set("errors", "0")
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _listed(heading: str, cases: Sequence[CaseResult]) -> Iterator[str]:
    if cases:
        yield f"{heading} ({len(cases)}):"
    for case in cases:
        yield f"  {case.query}: {case.title}"
        yield from ("    " + " ".join(reason.split()) for reason in case.reasons)


def _changed_answers(effects: Effects) -> Iterator[str]:
    if effects.changed:
        yield f"Answers that differ from those in force ({len(effects.changed)} of {effects.compared}):"
    for one in effects.changed:
        yield f"  {one.handover}: {one.request}" + (f" [{one.repo}]" if one.repo else "")
        for sign in "-+":
            lines = [line[:_LINE_CHARS] for line in one.diff if line.startswith(sign)]
            yield from (f"    {line}" for line in lines[:_CHANGED_LINES])
            if len(lines) > _CHANGED_LINES:
                yield f"    {sign}... and {len(lines) - _CHANGED_LINES} more"


def _not_run(run: EvalRun) -> Iterator[str]:
    skipped = (case for case in run.cases if case.verdict in (Verdict.SKIPPED, Verdict.UNSUPPORTED))
    for reason, count in Counter(case.reasons[0] for case in skipped).most_common():
        yield f"{count} skipped. {reason}"


def _summary(comparison: Comparison) -> Iterator[str]:
    run, baseline, counts = comparison.run, comparison.baseline, comparison.run.counts
    yield (
        f"{counts[Verdict.PASSED]} passed, {counts[Verdict.FAILED]} failed, "
        f"{counts[Verdict.SKIPPED] + counts[Verdict.UNSUPPORTED]} skipped on {_TARGETS[run.target]}, "
        f"with prompts {run.prompts_version}. Spent {format_dollars(run.cost_usd)}."
    )
    if baseline:
        yield (
            f"Regressions against the baseline of {baseline.started_at:%Y-%m-%d %H:%M %Z} "
            f"(prompts {baseline.prompts_version}): {len(comparison.regressions)}."
        )
    else:
        yield "There is no baseline, so every failure counts."


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)
