"""The contenders side by side, as JSON values."""

from collections.abc import Mapping, Sequence
from statistics import fmean, median

from benchmarks.cost.contenders import AGENT, GOLDEN, PEERS
from benchmarks.cost.measure import Costs, Measured
from benchmarks.cost.runs import Json
from benchmarks.cost.tasks import KINDS, tasks

OURS = (AGENT, GOLDEN)


class NothingToCompare(Exception):
    pass


def summarise(measured: Mapping[str, Measured], *, live: bool = False) -> Json:
    """Only tasks that every contender could play are compared. The rest are named under `unfit`."""
    names = [task for task in tasks() if all(task in each.scores for each in measured.values())]
    if not names:
        lacking = ", ".join(name for name, each in measured.items() if each.unfit)
        raise NothingToCompare(f"No task has a recording that fits for every contender. Record: {lacking}.")
    kinds = {kind: [task for task in names if tasks()[task].kind == kind] for kind in KINDS}
    groups = {"all": names} | {kind: group for kind, group in kinds.items() if group}
    by_kind = {
        kind: {name: _figures(each, group, live) for name, each in measured.items()}
        for kind, group in groups.items()
    }
    versus = {ours: _versus(ours, measured, by_kind, names) for ours in OURS}
    variants = {
        variant: {name: _cents(each.variants[variant], names) for name, each in measured.items()}
        for variant in measured[GOLDEN].variants
    }
    steps = measured[AGENT].ablation and measured[AGENT].ablation | {
        "+ golden queries": measured[GOLDEN].costs
    }
    return {
        "cost_vs_best_peer": versus[GOLDEN]["cost"],
        "agent_only_cost_vs_best_peer": versus[AGENT]["cost"],
        "live": live,
        "tasks_compared": len(names),
        "versus": versus,
        "by_kind": by_kind,
        "variants": variants,
        "ablation": {step: _cents(costs, names) for step, costs in steps.items()},
        "wrong": {
            name: {task: each.scores[task].faults for task in names if each.scores[task].faults}
            for name, each in measured.items()
        },
        "unfit": {name: each.unfit for name, each in measured.items() if each.unfit},
        "drifted": {name: each.drifted for name, each in measured.items() if each.drifted},
        "estimated_token_share": {name: round(each.estimated_share, 3) for name, each in measured.items()},
    }


def best_peer(figures: Json, measure: str) -> str:
    return min(PEERS, key=lambda peer: figures[peer][measure])


def against_best_peer(figures: Json, ours: str, measure: str) -> float:
    return round(float(figures[ours][measure] / figures[best_peer(figures, measure)][measure]), 3)


def _figures(measured: Measured, names: Sequence[str], live: bool) -> Json:
    scores = [measured.scores[task] for task in names]
    right, cents = sum(not each.faults for each in scores), _cents(measured.costs, names)
    first_calls = max(sum(each.first_calls for each in scores), 1)
    return {
        "tasks": len(names),
        "right": right,
        "cents": cents,
        "usd_per_right_answer": round(cents * len(names) / right / 100, 4) if right else None,
        "first_calls_failed": round(sum(each.first_calls_failed for each in scores) / first_calls, 3),
        "context_tokens": round(fmean(each.context for each in scores)),
        "result_tokens": round(fmean(each.results for each in scores)),
        "turns": round(fmean(each.turns for each in scores), 2),
    } | ({"median_seconds": round(median(each.seconds for each in scores), 2)} if live else {})


def _versus(ours: str, measured: Mapping[str, Measured], by_kind: Json, names: Sequence[str]) -> Json:
    overall, mine = by_kind["all"], measured[ours]
    cheapest = best_peer(overall, "cents")
    extra = {task: mine.scores[task].turns - measured["search"].scores[task].turns for task in names}
    worst = max(extra, key=extra.__getitem__)
    return {
        "cheapest_peer": cheapest,
        "cost": against_best_peer(overall, ours, "cents"),
        "correctness_no_lower": overall[ours]["right"] >= overall[cheapest]["right"],
        "lookup_cost": against_best_peer(by_kind["lookup"], ours, "cents") if "lookup" in by_kind else None,
        "context": against_best_peer(overall, ours, "context_tokens"),
        "extra_turns": round(fmean(extra.values()), 2),
        "most_extra_turns": extra[worst],
        "most_extra_turns_in": worst,
        "dearer_tasks": {
            task: round(float(mine.costs[task] / measured[cheapest].costs[task]), 2)
            for task in names
            if mine.costs[task] > measured[cheapest].costs[task]
        },
    }


def _cents(costs: Costs, names: Sequence[str]) -> float:
    """For the average task."""
    return round(100 * fmean(costs[task] for task in names), 3)
