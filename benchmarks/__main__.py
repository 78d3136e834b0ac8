"""What forty tasks cost through ask-github and through three alternatives. See docs/figures.md."""

import argparse
import json
import os
import sys
from pathlib import Path

import anyio

from benchmarks.cost.contenders import TITLES
from benchmarks.cost.measure import Measured, replay, run_live
from benchmarks.cost.models import RECORDINGS
from benchmarks.cost.report import publish, report
from benchmarks.cost.summary import NothingToCompare, summarise
from benchmarks.cost.tasks import tasks

PAGE = Path(__file__).parents[1] / "docs" / "figures.md"


async def measure(options: argparse.Namespace) -> dict[str, Measured]:
    chosen = [tasks()[name] for name in options.tasks or tasks()]
    if options.live:
        return {name: await run_live(name, chosen, options.recordings) for name in TITLES}
    return {
        name: await replay(name, chosen, options.recordings, quick=options.quick, store_counts=options.write)
        for name in TITLES
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="leave out the other assumptions and the ablation")
    mode.add_argument("--live", action="store_true", help="ask Claude, at your expense, and time it")
    mode.add_argument("--write", action="store_true", help="update the docs, chart and stored token counts")
    parser.add_argument("--json", action="store_true")
    parser.add_argument(
        "--tasks", nargs="+", choices=tasks(), metavar="TASK", help="such as ci-1; default all"
    )
    parser.add_argument("--recordings", type=Path, default=RECORDINGS)
    options = parser.parse_args(arguments)
    if options.live and not os.environ.get("ANTHROPIC_API_KEY"):
        parser.error("--live needs ANTHROPIC_API_KEY")
    if options.write and options.tasks:
        parser.error("--write publishes all tasks, so it takes no --tasks")
    try:
        summary = summarise(anyio.run(measure, options), live=options.live)
    except NothingToCompare as problem:
        sys.exit(str(problem))
    if options.write:
        publish(summary, PAGE)
    print(json.dumps(summary, ensure_ascii=False) if options.json else report(summary))


if __name__ == "__main__":
    main()
