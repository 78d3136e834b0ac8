"""The two sets of tasks, each with the organisation that it asks about."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from ask_github.sample.dialects import Dialect
from ask_github.sample.server import sample_server
from benchmarks.cost.awkward_tasks import awkward_tasks, awkward_world
from benchmarks.cost.tasks import NOW, Task, tasks
from tests.awkward.server import AwkwardGitHub

FORTY, THIRTY = "forty", "thirty"


@dataclass(frozen=True, eq=False)
class TaskSet:
    name: str
    tasks: dict[str, Task]
    now: datetime
    """In the time zone of the person who asks."""
    github: Callable[[], Any]
    """Makes an MCP server with the read tools of GitHub's v1.10, which every contender gets."""


@cache
def forty() -> TaskSet:
    return TaskSet(FORTY, tasks(), NOW, lambda: sample_server(lambda: NOW))


@cache
def thirty() -> TaskSet:
    world = awkward_world()
    return TaskSet(THIRTY, awkward_tasks(), world.now, lambda: AwkwardGitHub(Dialect.V1_10, world).server)


TASK_SETS = {FORTY: forty, THIRTY: thirty}


def set_of(task: str) -> TaskSet:
    return forty() if task in tasks() else thirty()


def find_tasks(names: Iterable[str]) -> list[Task]:
    """Each name is that of a task or of a set."""
    found: dict[str, Task] = {}
    for name in names:
        if name in TASK_SETS:
            found |= TASK_SETS[name]().tasks
        elif name in set_of(name).tasks:
            found[name] = set_of(name).tasks[name]
        else:
            raise LookupError(f"No task or set is called {name}.")
    return list(found.values())


def by_set(chosen: Iterable[Task]) -> dict[TaskSet, list[Task]]:
    groups: dict[TaskSet, list[Task]] = {}
    for task in chosen:
        groups.setdefault(set_of(task.name), []).append(task)
    return groups
