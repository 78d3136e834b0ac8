"""Both error rates of the check on a model's answers: python -m benchmarks.checked

The answers are those of the model-played recordings, which are taken to be right. Each is judged as it
is, and then with one fact altered at a time. The thirty tasks are held out: only their totals are shown.
"""

import argparse
import json
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import anyio

from ask_github.answers.checking.seen import Seen
from ask_github.answers.checking.untraced import untraced
from benchmarks.alterations import Alteration, alterations
from benchmarks.cost.contenders import GOLDEN, run_tasks
from benchmarks.cost.models import RECORDINGS, Replayed
from benchmarks.cost.task_sets import TASK_SETS, THIRTY, find_tasks
from tests.played.questions import questions
from tests.played.record import RECORDING
from tests.support.product import product
from tests.support.stand_in import Recording, StandIn


@dataclass(frozen=True)
class RecordedAnswer:
    text: str
    seen: Seen


@contextmanager
def _noting(answers: list[RecordedAnswer]) -> Iterator[None]:
    """Every answer passes, so that the product asks for no turn that a mend would take."""

    def note(text: str, seen: Seen) -> tuple[str, ...]:
        answers.append(RecordedAnswer(text, seen))
        return ()

    with patch("ask_github.answers.checking.untraced.untraced", note):
        yield


async def recorded_answers() -> dict[str, list[RecordedAnswer]]:
    """By set: those with words of the model's own, each once."""
    answers: dict[str, list[RecordedAnswer]] = defaultdict(list)
    recording = Replayed(RECORDINGS / GOLDEN)
    for name in TASK_SETS:
        with _noting(answers[name]):
            await run_tasks(GOLDEN, filter(recording.holds, find_tasks([name])), recording)
    with (
        StandIn(Recording(RECORDING)) as stand_in,
        TemporaryDirectory() as home,
        _noting(answers["played"]),
        patch.dict(os.environ, stand_in.environment),
    ):
        async with product(home=home, encoder="none", timezone="UTC", daily_budget_usd=100) as app:
            for question in questions():
                await app.ask(question)
    return {name: _worded(each) for name, each in answers.items()}


def _worded(answers: list[RecordedAnswer]) -> list[RecordedAnswer]:
    worded = (each for each in answers if any(map(str.isalnum, each.text)) and each.text != "NEEDS_MORE")
    return list({(each.seen.request, each.text): each for each in worded}.values())


def measure(answers: list[RecordedAnswer], seeds: int, *, explain: bool = False) -> dict[str, Any]:
    stopped, milliseconds = 0, []
    passed: dict[str, list[bool]] = defaultdict(list)
    for answer in answers:
        started = time.process_time()
        faults = untraced(answer.text, answer.seen)
        milliseconds.append((time.process_time() - started) * 1000)
        stopped += bool(faults)
        if faults and explain:
            print(f"STOPPED {faults}\n  {answer.seen.request}\n  {answer.text!r}")
        for each in _altered(answer, seeds):
            # In an answer that was stopped anyway, only a new fault shows that the alteration was seen.
            is_missed = set(untraced(each.answer, answer.seen)) <= set(faults)
            for group in ("all", f"fact: {each.kind}", f"way: {each.way}"):
                passed[group].append(is_missed)
            if is_missed and explain:
                at = each.at
                print(
                    f"PASSED {each.kind} {each.old} -> {each.new}: {each.answer[max(0, at - 70) : at + 50]!r}"
                )
    return {
        "answers": len(answers),
        "right_answers_stopped": stopped,
        "median_ms": round(statistics.median(milliseconds), 1),
        "longest_ms": round(max(milliseconds), 1),
        "altered": {name: {"made": len(each), "passed": sum(each)} for name, each in sorted(passed.items())},
    }


def _altered(answer: RecordedAnswer, seeds: int) -> Iterator[Alteration]:
    shown, raw = "\n".join(view for _, view in answer.seen.views), "\n".join(answer.seen.raw)
    for seed in range(seeds):
        yield from alterations(answer.text, shown, raw, seed)


def report(figures: dict[str, Any]) -> str:
    stopped, answers = figures["right_answers_stopped"], figures["answers"]
    lines = [
        f"Right answers stopped: {stopped} of {answers} ({stopped / answers:.1%}; the target is 3%)",
        f"Processor time of a check: median {figures['median_ms']} ms, longest {figures['longest_ms']} ms",
        "Altered facts that passed (the target is 2% of all):",
    ]
    for name, each in figures["altered"].items():
        lines.append(
            f"  {name:<20}{each['passed']:>5} of {each['made']:<6}{each['passed'] / each['made']:.1%}"
        )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="how often each fact is altered in each way")
    parser.add_argument(
        "--explain", action="store_true", help="print each error, but for the held-out thirty"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = {
        name: measure(answers, options.seeds, explain=options.explain and name != THIRTY)
        for name, answers in anyio.run(recorded_answers).items()
    }
    reports = (f"== {name}\n{report(each)}" for name, each in figures.items())
    print(json.dumps(figures) if options.json else "\n\n".join(reports))


if __name__ == "__main__":
    main()
