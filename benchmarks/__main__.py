"""What seventy tasks cost through ask-github and through four alternatives. See docs/figures.md."""

import argparse
import json
import os
import sys
from functools import partial
from pathlib import Path

import anyio

from benchmarks.cost import sizes
from benchmarks.cost.contenders import ALL_TOOLS, GOLDEN, TITLES
from benchmarks.cost.measure import Measured, replay, run_live
from benchmarks.cost.models import RECORDINGS
from benchmarks.cost.report import publish, report
from benchmarks.cost.summary import NothingToCompare, summarise
from benchmarks.cost.task_sets import FORTY, TASK_SETS, by_set, find_tasks
from benchmarks.cost.tasks import Task

PAGE = Path(__file__).parents[1] / "docs" / "figures.md"


async def measure(chosen: list[Task], options: argparse.Namespace) -> dict[str, dict[str, Measured]]:
    run = run_live if options.live else partial(replay, quick=options.quick, store_counts=options.write)
    return {
        task_set.name: {name: await run(name, its_tasks, options.recordings) for name in options.contenders}
        for task_set, its_tasks in by_set(chosen).items()
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="only the forty, without other assumptions")
    mode.add_argument("--live", action="store_true", help="ask Claude, at your expense, and time it")
    mode.add_argument(
        "--write", action="store_true", help="update the docs, token counts and simulate's sizes"
    )
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--tasks", nargs="+", metavar="NAME", help="such as ci-1, forty or thirty")
    parser.add_argument("--contenders", nargs="+", choices=TITLES, default=list(TITLES))
    parser.add_argument("--recordings", type=Path, default=RECORDINGS)
    options = parser.parse_args(arguments)
    if options.live and not os.environ.get("ANTHROPIC_API_KEY"):
        parser.error("--live needs ANTHROPIC_API_KEY")
    if options.write and (options.tasks or options.contenders != list(TITLES)):
        parser.error("--write publishes everything, so it takes no --tasks or --contenders")
    try:
        chosen = find_tasks(options.tasks or ([FORTY] if options.quick else TASK_SETS))
    except LookupError as unknown:
        parser.error(str(unknown))
    measured = anyio.run(measure, chosen, options)
    try:
        summary = summarise(measured, live=options.live)
    except NothingToCompare as problem:
        sys.exit(str(problem))
    if options.write:
        publish(summary, PAGE)
        ours, attached = (measured[FORTY][name].sizes for name in (GOLDEN, ALL_TOOLS))
        if ours and attached:
            sizes.store(ours, attached)
    print(json.dumps(summary, ensure_ascii=False) if options.json else report(summary))


if __name__ == "__main__":
    main()
