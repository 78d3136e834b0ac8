"""The sizes that `ask-github simulate` assumes: those of the first message of each of the forty tasks."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from ask_github.core.model_choice import ModelRole
from ask_github.spend.forecast_sizes import STORED_SIZES
from benchmarks.cost.bills import Count, warm_charges
from benchmarks.cost.caller import MODEL
from benchmarks.cost.models import RECORDINGS, THINKING_TOKENS
from benchmarks.cost.runs import Json, Run, RunCall
from benchmarks.cost.scores import tool_results
from benchmarks.cost.situations import on_the_main_model

STORED_CENTS = RECORDINGS / "first_messages.json"


def first_messages(runs: Mapping[str, Run], count: Count) -> Json:
    """Sizes in tokens and, to check a forecast made from them, the cents billed with warm caches."""
    firsts = [[call for call in run.calls if call.turn == 0] for run in runs.values()]
    callers = [[call for call in calls if call.by_caller] for calls in firsts]
    servers = [own for calls in firsts if (own := [call for call in calls if not call.by_caller])]
    on_main = [list(on_the_main_model(calls)) for calls in servers]
    roles = {
        role: [
            [c for c in calls if (c.body["model"] == MODEL) == (role is ModelRole.MAIN)] for calls in servers
        ]
        for role in ModelRole
    }
    ends = (warm_charges(calls, count, THINKING_TOKENS)[-1] for calls in callers)

    def cents(requests: Sequence[Sequence[RunCall]]) -> float:
        charges = (charge for calls in requests for _, charge in warm_charges(calls, count, THINKING_TOKENS))
        return round(float(100 * sum(charge.cost_usd for charge in charges) / len(runs)), 4)

    return {
        "template_share": round(1 - len(servers) / len(runs), 3),
        "two_models": {role: _usage(requests, count) for role, requests in roles.items() if any(requests)},
        "one_model": {ModelRole.MAIN: _usage(on_main, count)} if servers else {},
        "caller": {
            "usage": _usage(callers, count),
            "results": round(fmean(sum(map(count, tool_results(calls[-1]))) for calls in callers)),
            "left": round(fmean(charge.input + charge.output - prefix for prefix, charge in ends)),
        },
        "cents": {"caller": cents(callers), "two_models": cents(servers), "one_model": cents(on_main)},
    }


def store(ours: Json, attached: Json, sizes: Path = STORED_SIZES, cents: Path = STORED_CENTS) -> None:
    """`attached` is the peer that has all of GitHub's tools."""
    assumed = {key: value for key, value in ours.items() if key != "cents"} | {"attached": attached["caller"]}
    billed = ours["cents"] | {"attached": attached["cents"]["caller"]}
    for path, figures in ((sizes, assumed), (cents, billed)):
        path.write_text(json.dumps(figures, indent=2) + "\n")


def _usage(requests: Sequence[Sequence[RunCall]], count: Count) -> Json:
    charged = [warm_charges(calls, count, THINKING_TOKENS) for calls in requests]
    every = [each for of_request in charged for each in of_request]
    prefixes = [prefix for prefix, _ in every if prefix]
    totals = {
        "share": sum(map(bool, charged)),
        "calls": len(every),
        "fresh": sum(charge.fresh for _, charge in every),
        "written": sum(charge.write_5m + charge.write_1h for _, charge in every),
        "reread": sum(charge.read - prefix for prefix, charge in every),
        "output": sum(charge.output for _, charge in every),
    }
    return {
        "prefix": round(fmean(prefixes or [0])),
        "prefixed_share": round(len(prefixes) / len(every), 3),
    } | {name: round(total / len(requests), 3) for name, total in totals.items()}
