"""Run one contender on every task, and score and bill it."""

from collections.abc import Iterable
from contextlib import aclosing
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from benchmarks.cost.ablation import ablate
from benchmarks.cost.bills import bill, reported_cost
from benchmarks.cost.contenders import AGENT, PEERS, run_tasks
from benchmarks.cost.models import THINKING_TOKENS, Live, Replayed
from benchmarks.cost.scores import Score, score
from benchmarks.cost.tasks import Task
from benchmarks.cost.tokens import TokenCounts

THINKING_LEVELS = (0, THINKING_TOKENS, 1000)
RESULT_CAP = 25_000

Costs = dict[str, Decimal]
"""Dollars by task."""


@dataclass
class Measured:
    scores: dict[str, Score]
    costs: Costs
    variants: dict[str, Costs] = field(default_factory=dict)
    """The same calls under other assumptions."""
    ablation: dict[str, Costs] = field(default_factory=dict)
    drifted: list[str] = field(default_factory=list)
    unfit: dict[str, str] = field(default_factory=dict)
    estimated_share: float = 0


async def replay(
    name: str, tasks: Iterable[Task], recordings: Path, *, quick: bool = False, store_counts: bool = False
) -> Measured:
    played = await run_tasks(name, tasks, Replayed(recordings / name))
    runs = {task: run for task, run in played.items() if not run.unfit}
    calls = {task: run.calls for task, run in runs.items()}
    count = TokenCounts(recordings / f"{name}.tokens.json")
    measured = Measured(
        {task: score(run, count) for task, run in runs.items()},
        bill(calls, count, THINKING_TOKENS),
        drifted=[task for task, run in runs.items() if run.drifted],
        unfit={task: run.unfit for task, run in played.items() if run.unfit},
    )
    measured.estimated_share = count.estimated_share
    count.calibrate()
    if quick:
        return measured
    measured.variants = {
        f"{level:,} thinking tokens a turn": bill(calls, count, level) for level in THINKING_LEVELS
    }
    capped = bill(calls, lambda text: min(count(text), RESULT_CAP), THINKING_TOKENS)
    measured.variants[f"peers' results cut to {RESULT_CAP:,} tokens"] = (
        capped if name in PEERS else measured.costs
    )
    callers = {task: [call for call in its_calls if call.by_caller] for task, its_calls in calls.items()}
    measured.variants["the caller's turns alone, as if the server were free"] = bill(
        callers, count, THINKING_TOKENS
    )
    if name == AGENT:
        measured.ablation = ablate(runs, count)
    if store_counts:
        count.save()
    return measured


async def run_live(name: str, tasks: Iterable[Task], recordings: Path) -> Measured:
    async with aclosing(Live()) as live:
        runs = await run_tasks(name, tasks, live)
    count = TokenCounts(recordings / f"{name}.tokens.json")
    scores = {task: score(run, count) for task, run in runs.items()}
    costs = {task: reported_cost(run.calls) for task, run in runs.items()}
    return Measured(scores, costs, estimated_share=count.estimated_share)
