"""The contenders by name, and running tasks through one."""

import logging
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext

import anyio

from benchmarks.cost import peers
from benchmarks.cost.caller import Contender, perform
from benchmarks.cost.models import Replier
from benchmarks.cost.runs import Run
from benchmarks.cost.task_sets import TaskSet, by_set
from benchmarks.cost.tasks import Task

PEERS: dict[str, Contender] = {
    "direct": peers.direct,
    "clusters": peers.clusters,
    "search": peers.search,
    "code": peers.code,
}
ALL_TOOLS, AGENT, GOLDEN = "direct", "agent", "golden"
TITLES = {
    "direct": "All tools",
    "clusters": "Keyword clusters",
    "search": "Search and execute",
    "code": "Code mode",
    AGENT: "ask-github, golden off",
    GOLDEN: "ask-github, golden on",
}


async def run_tasks(
    name: str,
    tasks: Iterable[Task],
    model: Replier,
    *,
    at_once: int = 1,
    done: Callable[[Run], None] | None = None,
) -> dict[str, Run]:
    runs: dict[str, Run] = {}
    limiter = anyio.CapacityLimiter(at_once)

    async def run_one(task: Task, contender: Contender) -> None:
        async with limiter:
            runs[task.name] = await perform(task, contender, model)
        if done:
            done(runs[task.name])

    logging.disable(logging.ERROR)  # a failed call is a result here, and FastMCP logs each with a traceback
    try:
        for task_set, its_tasks in by_set(tasks).items():
            async with _open(name, model, task_set) as contender, anyio.create_task_group() as group:
                for task in its_tasks:
                    group.start_soon(run_one, task, contender)
    finally:
        logging.disable(logging.NOTSET)
    return runs


def _open(name: str, model: Replier, task_set: TaskSet) -> AbstractAsyncContextManager[Contender]:
    if name in PEERS:
        return nullcontext(PEERS[name])
    from benchmarks.cost.product import ask_github

    return ask_github(model, task_set, golden=name == GOLDEN)
