"""Thirty tasks on the awkward world. They are frozen: changing one voids its recordings and figures."""

from functools import cache

from benchmarks.cost.awkward_tasks import turns
from benchmarks.cost.awkward_tasks.truths import awkward_world
from benchmarks.cost.tasks import KINDS, Task

__all__ = ["awkward_tasks", "awkward_world"]


@cache
def awkward_tasks() -> dict[str, Task]:
    single = (turns.lookups, turns.lists, turns.reports, turns.failures, turns.reviews, turns.jobs)
    by_kind = [*([[turn] for turn in written()] for written in single), turns.threads()]
    return {
        f"{kind}-a{index}": Task(f"{kind}-a{index}", tuple(conversation))
        for kind, conversations in zip(KINDS, by_kind, strict=True)
        for index, conversation in enumerate(conversations, 1)
    }
