"""Record a contender, with players in the model's part.

    python -m benchmarks.cost.record CONTENDER FOLDER [--tasks SET_SHARD_OR_TASK ...] [--afresh]

The set `forty` has the shards a, b and c, and the set `thirty` has x, y and z.
The caller's requests go to FOLDER/caller, and those of ask-github's own model to FOLDER/server.

A player never sees the checks, and is told to be right first and cheap second. Each folder needs its own,
so that neither knows what only the other saw. Only changed requests are played again, and `golden` takes a
reply from `agent` for an identical request. In a replay, a changed request gets its old reply and the task
is listed as drifted, so record again before publishing figures.
"""

import argparse
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import anyio

from benchmarks.cost.contenders import AGENT, GOLDEN, PEERS, TITLES, run_tasks
from benchmarks.cost.models import RECORDINGS, Played
from benchmarks.cost.runs import Run
from benchmarks.cost.task_sets import FORTY, find_tasks, thirty
from tests.support.stand_in import Relay

# About equal in reading. Tasks that would give away each other's answers are kept apart.
SHARDS = {
    "a": "lookup-1 lookup-5 lookup-6 lookup-8 list-1 list-4 list-8 report-2 report-3 "
    "ci-1 ci-5 review-1 review-3 thread-2",
    "b": "lookup-2 lookup-3 lookup-7 list-2 list-5 list-7 report-5 "
    "ci-2 ci-6 review-4 review-5 job-1 thread-1",
    "c": "lookup-4 lookup-9 lookup-10 list-3 list-6 report-1 report-4 "
    "ci-3 ci-4 review-2 job-2 job-3 thread-3",
}
AWKWARD_SHARDS = ("x", "y", "z")
"""Every third task of the thirty."""


def in_shard(name: str) -> list[str]:
    """The tasks of a shard. Any other name stands for itself."""
    if name in AWKWARD_SHARDS:
        return list(thirty().tasks)[AWKWARD_SHARDS.index(name) :: len(AWKWARD_SHARDS)]
    return SHARDS.get(name, name).split()


async def record(contender: str, names: list[str], folder: Path, recordings: Path = RECORDINGS) -> None:
    with ExitStack() as stack:
        caller = stack.enter_context(Relay(folder / "caller"))
        server = None if contender in PEERS else stack.enter_context(Relay(folder / "server"))
        borrowed = [recordings / AGENT] if contender == GOLDEN else []
        model = Played(recordings / contender, caller, server, borrowed)

        def done(run: Run) -> None:
            model.keep(run)
            print(f"{run.task.name}: {len(run.calls)} model calls", flush=True)

        await run_tasks(contender, find_tasks(names), model, at_once=len(names), done=done)
    print("Finished.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("contender", choices=TITLES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tasks", nargs="+", default=[FORTY], metavar="NAME")
    parser.add_argument("--afresh", action="store_true", help="discard these tasks' recordings first")
    parser.add_argument("--recordings", type=Path, default=RECORDINGS)
    options = parser.parse_args()
    try:
        names = [task.name for task in find_tasks(name for each in options.tasks for name in in_shard(each))]
    except LookupError as unknown:
        parser.error(str(unknown))
    if options.afresh:
        for name in names:
            (options.recordings / options.contender / f"{name}.json").unlink(missing_ok=True)
    anyio.run(partial(record, options.contender, names, options.folder, options.recordings))


if __name__ == "__main__":
    main()
