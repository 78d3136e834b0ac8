"""Run one contender on the tasks of a set, and score and bill it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from benchmarks.cost.ablation import ablate
from benchmarks.cost.bills import bill, reported_cost
from benchmarks.cost.contenders import AGENT, ALL_TOOLS, GOLDEN, PEERS, run_tasks
from benchmarks.cost.models import THINKING_TOKENS, Live, Replayed
from benchmarks.cost.runs import Json, Run
from benchmarks.cost.scores import Score, score
from benchmarks.cost.situations import ASSISTANT, Calls, Costs, in_each_situation
from benchmarks.cost.sizes import first_messages
from benchmarks.cost.task_sets import FORTY, set_of
from benchmarks.cost.tasks import Task
from benchmarks.cost.tokens import TokenCounts

THINKING_LEVELS = (0, THINKING_TOKENS, 1000)
RESULT_CAP = 25_000


@dataclass
class Measured:
    scores: dict[str, Score]
    situations: dict[str, Costs]
    one_model: dict[str, Costs]
    """By situation, if the main model made every call."""
    variants: dict[str, Costs] = field(default_factory=dict)
    """The same calls under other assumptions."""
    ablation: dict[str, Costs] = field(default_factory=dict)
    sizes: Json = field(default_factory=dict)
    drifted: list[str] = field(default_factory=list)
    unfit: dict[str, str] = field(default_factory=dict)
    estimated_share: float = 0

    @property
    def costs(self) -> Costs:
        return self.situations[ASSISTANT]


async def replay(
    name: str, tasks: list[Task], recordings: Path, *, quick: bool = False, store_counts: bool = False
) -> Measured:
    model = Replayed(recordings / name)
    played = await run_tasks(name, filter(model.holds, tasks), model)
    runs = {task: run for task, run in played.items() if not run.unfit}
    count = _token_counts(name, tasks, recordings)
    measured = _measured(name, runs, count, partial(bill, count=count, thinking=THINKING_TOKENS))
    measured.drifted = [task for task, run in runs.items() if run.drifted]
    measured.unfit = {
        task.name: played[task.name].unfit if task.name in played else "it was not recorded"
        for task in tasks
        if task.name not in runs
    }
    count.calibrate()
    if quick:
        return measured
    calls = {task: run.calls for task, run in runs.items()}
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
    if name in (GOLDEN, ALL_TOOLS) and runs:
        measured.sizes = first_messages(runs, count)
    if store_counts and runs:
        count.save()
    return measured


async def run_live(name: str, tasks: list[Task], recordings: Path) -> Measured:
    async with aclosing(Live()) as live:
        runs = await run_tasks(name, tasks, live)

    def price(calls: Calls) -> Costs:
        return {task: reported_cost(its_calls) for task, its_calls in calls.items()}

    return _measured(name, runs, _token_counts(name, tasks, recordings), price)


def _measured(
    name: str, runs: Mapping[str, Run], count: TokenCounts, price: Callable[[Calls], Costs]
) -> Measured:
    scores = {task: score(run, count) for task, run in runs.items()}
    situations, one_model = in_each_situation(runs, scores, price, is_peer=name in PEERS)
    return Measured(scores, situations, one_model, estimated_share=count.estimated_share)


def _token_counts(name: str, tasks: Iterable[Task], recordings: Path) -> TokenCounts:
    (task_set,) = {set_of(task.name).name for task in tasks}
    return TokenCounts(recordings / f"{name if task_set == FORTY else f'{name}.{task_set}'}.tokens.json")
