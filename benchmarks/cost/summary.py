"""The contenders side by side, as JSON values."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, median

from benchmarks.cost.contenders import AGENT, GOLDEN, PEERS
from benchmarks.cost.measure import Measured
from benchmarks.cost.runs import Json
from benchmarks.cost.scores import ROUTES
from benchmarks.cost.situations import ASSISTANT, DIRECTLY, SITUATIONS, Costs
from benchmarks.cost.task_sets import FORTY, THIRTY, set_of
from benchmarks.cost.tasks import KINDS

OURS = (AGENT, GOLDEN)


class NothingToCompare(Exception):
    pass


def summarise(sets: Mapping[str, Mapping[str, Measured]], *, live: bool = False) -> Json:
    """The figures of the forty, with those of the thirty under `thirty`. One that is not measured is null."""
    forty, thirty = (_of_a_set(sets.get(name, {}), live) for name in (FORTY, THIRTY))
    if not (forty["tasks_compared"] or thirty["tasks_compared"]):
        lacking = ", ".join(forty["unfit"] | thirty["unfit"])
        raise NothingToCompare(f"No task has a recording that fits for every contender. Record: {lacking}.")
    agent, golden = (forty["versus"].get(ours, {}) for ours in OURS)
    return {
        "cost_vs_best_peer": golden.get("cost"),
        "agent_only_cost_vs_best_peer": agent.get("cost"),
        "direct_cost_vs_best_peer": golden.get("situations", {}).get(DIRECTLY),
        "direct_same_model_cost_vs_best_peer": golden.get("one_model", {}).get(DIRECTLY),
        "live": live,
        **forty,
        THIRTY: thirty,
    }


def _of_a_set(everyone: Mapping[str, Measured], live: bool) -> Json:
    names, measured = _comparable(everyone)
    kinds = {kind: [task for task in names if set_of(task).tasks[task].kind == kind] for kind in KINDS}
    by_kind = {
        kind: {name: _figures(each, group, live) for name, each in measured.items()}
        for kind, group in ({"all": names} | kinds).items()
        if group
    }
    versus = {
        ours: _versus(ours, measured, by_kind, names)
        for ours in OURS
        if ours in measured and measured.keys() & PEERS.keys()
    }
    variants = {
        variant: {name: _cents(each.variants[variant], names) for name, each in measured.items()}
        for variant in next((each.variants for each in measured.values()), ())
    }
    steps = measured[AGENT].ablation if AGENT in measured else {}
    if steps and GOLDEN in measured:
        steps = steps | {"+ golden queries": measured[GOLDEN].costs}
    return {
        "tasks_compared": len(names),
        "versus": versus,
        "by_kind": by_kind,
        "by_model": {ours: _by_model(measured[ours], names) for ours in OURS if ours in measured},
        "variants": variants,
        "ablation": {step: _cents(costs, names) for step, costs in steps.items()},
        "wrong": {
            name: {task: each.scores[task].faults for task in names if each.scores[task].faults}
            for name, each in measured.items()
        },
        "left_out": [name for name in everyone if name not in measured],
        "unfit": {name: each.unfit for name, each in everyone.items() if each.unfit},
        "drifted": {name: each.drifted for name, each in measured.items() if each.drifted},
        "estimated_token_share": {name: round(each.estimated_share, 3) for name, each in measured.items()},
    }


def _comparable(everyone: Mapping[str, Measured]) -> tuple[list[str], dict[str, Measured]]:
    """The tasks that all who have recordings could play. Golden off, a side issue, takes no task away."""
    deciding = [each.scores for name, each in everyone.items() if each.scores and name != AGENT]
    names = [task for task in next(iter(deciding), ()) if all(task in scores for scores in deciding)]
    return names, {name: each for name, each in everyone.items() if names and each.scores.keys() >= {*names}}


def best_peer(figures: Json, *measure: str) -> str:
    return min((peer for peer in PEERS if peer in figures), key=lambda peer: _at(figures[peer], measure))


def against_best_peer(figures: Json, ours: str, *measure: str) -> float:
    return round(_at(figures[ours], measure) / _at(figures[best_peer(figures, *measure)], measure), 3)


def _at(figures: Json, keys: Sequence[str]) -> float:
    return _at(figures[keys[0]], keys[1:]) if len(keys) > 1 else float(figures[keys[0]])


def _figures(measured: Measured, names: Sequence[str], live: bool) -> Json:
    scores = [measured.scores[task] for task in names]
    right, cents = sum(not each.faults for each in scores), _cents(measured.costs, names)
    first_calls = max(sum(each.first_calls for each in scores), 1)
    messages = sum(len(each.messages) for each in scores)
    return {
        "tasks": len(names),
        "right": right,
        "cents": cents,
        "situations": {each: _cents(measured.situations[each], names) for each in SITUATIONS},
        "one_model": {each: _cents(measured.one_model[each], names) for each in SITUATIONS},
        "usd_per_right_answer": round(cents * len(names) / right / 100, 4) if right else None,
        "first_calls_failed": round(sum(each.first_calls_failed for each in scores) / first_calls, 3),
        "context_tokens": round(fmean(each.context for each in scores)),
        "result_tokens": round(fmean(each.results for each in scores)),
        "turns": round(fmean(each.turns for each in scores), 2),
        "server_calls_a_message": round(sum(each.server_calls for each in scores) / messages, 3),
    } | ({"median_seconds": round(median(each.seconds for each in scores), 2)} if live else {})


def _versus(ours: str, measured: Mapping[str, Measured], by_kind: Json, names: Sequence[str]) -> Json:
    overall, mine = by_kind["all"], measured[ours]
    cheapest = best_peer(overall, "cents")
    kinds = {kind: _ratios(figures, ours) for kind, figures in by_kind.items() if kind != "all"}
    return {
        "cheapest_peer": cheapest,
        "cost": against_best_peer(overall, ours, "cents"),
        **_ratios(overall, ours),
        "kinds": kinds,
        "correctness_no_lower": overall[ours]["right"] >= overall[cheapest]["right"],
        "lookup_cost": kinds["lookup"]["situations"][ASSISTANT] if "lookup" in kinds else None,
        "context": against_best_peer(overall, ours, "context_tokens"),
        **_extra_turns(mine, measured.get("search"), names),
        "dearer_tasks": {
            task: round(float(mine.costs[task] / measured[cheapest].costs[task]), 2)
            for task in names
            if mine.costs[task] > measured[cheapest].costs[task]
        },
    }


def _ratios(figures: Json, ours: str) -> Json:
    """Against the peer that is cheapest in each situation, even if it is right less often."""
    peers = {each: best_peer(figures, "situations", each) for each in SITUATIONS}
    return {
        models: {each: against_best_peer(figures, ours, models, each) for each in SITUATIONS}
        for models in ("situations", "one_model")
    } | {"as_often_right": {each: figures[ours]["right"] >= figures[peers[each]]["right"] for each in peers}}


def _extra_turns(mine: Measured, search: Measured | None, names: Sequence[str]) -> Json:
    if search is None:
        return dict.fromkeys(("extra_turns", "most_extra_turns", "most_extra_turns_in"))
    extra = {task: mine.scores[task].turns - search.scores[task].turns for task in names}
    worst = max(extra, key=extra.__getitem__)
    return {
        "extra_turns": round(fmean(extra.values()), 2),
        "most_extra_turns": extra[worst],
        "most_extra_turns_in": worst,
    }


def _by_model(measured: Measured, names: Sequence[str]) -> Json:
    """The user's messages, by which of the server's models worked on them."""
    messages = Counter(message for task in names for message in measured.scores[task].messages)
    return {
        route: {"messages": messages[route, True] + messages[route, False], "right": messages[route, True]}
        for route in ROUTES
    }


def _cents(costs: Costs, names: Sequence[str]) -> float:
    """For the average task."""
    return round(100 * fmean(costs[task] for task in names), 3)
