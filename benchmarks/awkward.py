"""Answers without a model, against an oracle, on generated organisations: `python -m benchmarks.awkward`."""

import argparse
import logging
import os
import sys
import time
from collections import Counter
from tempfile import TemporaryDirectory

import anyio

from ask_github.sample.dialects import Dialect
from tests.awkward.comparison import Judged, examiners, share
from tests.awkward.generator import generate
from tests.awkward.questions import ACROSS_REPOSITORIES, KINDS, cases

DIALECTS = [Dialect.V1_10, Dialect.V2]
MOST_ROUND_TRIPS = 3


def show(judged: Judged, options: argparse.Namespace) -> None:
    if judged.outcome not in ("right", "partial", "model") or options.verbose:
        print(judged, flush=True)
        if options.calls:
            print(*(f"    > {tool} {arguments}" for tool, arguments in judged.calls), "", sep="\n")


async def compare(options: argparse.Namespace) -> list[Judged]:
    results = []
    seeds = [options.seed] if options.seed is not None else range(options.worlds)
    async with examiners(*DIALECTS) as both:
        for seed in seeds:
            world = generate(seed)
            for rank, each in enumerate(both):
                size = len(KINDS) if options.seed is not None else options.questions
                for case in cases(world, options.kind) if options.kind else share(world, size, rank * size):
                    results.append(await each.judge(world, case))
                    show(results[-1], options)
    for kind in KINDS:
        if outcomes := Counter(each.outcome for each in results if each.case.kind == kind):
            print(f"{kind:24}", ", ".join(f"{number} {name}" for name, number in sorted(outcomes.items())))
    totals = Counter(each.outcome for each in results)
    print(f"{len(seeds)} worlds, {len(results):,} questions: {dict(totals.most_common())}")
    return results


async def round_trips(options: argparse.Namespace) -> list[Judged]:
    world, results = generate(1, open_issues=5000), []
    kinds = [kind for kind in options.kind or KINDS if kind not in ACROSS_REPOSITORIES or kind == "my_issues"]
    print("\nRound trips in sequence, with 5,000 open issues:")
    async with examiners(Dialect.V2, delay=0.15) as (asked,):
        for case in cases(world, kinds, place=next(iter(world.repositories.values()))):
            results.append(judged := await asked.judge(world, case))
            excess = " TOO MANY" * (judged.round_trips > MOST_ROUND_TRIPS)
            print(
                f"{case.kind:24} {judged.round_trips} ({len(judged.calls)} calls, {judged.outcome}){excess}"
            )
            show(judged, options)
    return results


async def many_repositories(options: argparse.Namespace) -> list[Judged]:
    world, results = generate(2, repositories=100), []
    print("\n100 repositories, at 0.5 s a call and within the search limits:")
    for case in cases(world, [kind for kind in options.kind or KINDS if kind in ACROSS_REPOSITORIES]):
        async with examiners(Dialect.V2, delay=0.5, clock=time.monotonic) as (asked,):
            started = time.monotonic()
            results.append(judged := await asked.judge(world, case))
            seconds = time.monotonic() - started
        print(f"{case.kind:24} {seconds:.1f} s ({len(judged.calls)} calls, {judged.outcome})")
        show(judged, options)
    return results


PARTS = {"worlds": compare, "round-trips": round_trips, "repositories": many_repositories}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", type=int, default=10)
    parser.add_argument("--questions", type=int, default=12, help="for each world and dialect")
    parser.add_argument("--seed", type=int, help="ask this one world every kind of question")
    parser.add_argument("--kind", nargs="+", choices=KINDS, metavar="KIND", help="ask only these kinds")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--verbose", action="store_true", help="print right answers too")
    parser.add_argument("--calls", action="store_true", help="print the calls behind each printed answer")
    options = parser.parse_args()
    logging.getLogger("ask_github").addHandler(logging.NullHandler())
    only = options.only or (options.seed is not None and "worlds")
    for name in [name for name in os.environ if name.startswith(("ASK_GITHUB_", "ANTHROPIC_", "GITHUB_"))]:
        del os.environ[name]
    with TemporaryDirectory() as home:
        os.environ["ASK_GITHUB_HOME"] = home
        results = [each for name in ([only] if only else PARTS) for each in anyio.run(PARTS[name], options)]
    return any(each.outcome == "wrong" for each in results)


if __name__ == "__main__":
    sys.exit(main())
