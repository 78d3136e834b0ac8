"""The summary as Markdown, for the terminal and for docs/figures.md."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.cost.chart import chart
from benchmarks.cost.contenders import AGENT, GOLDEN, PEERS, TITLES
from benchmarks.cost.runs import Json
from benchmarks.cost.summary import OURS, against_best_peer
from benchmarks.cost.tasks import KINDS

_FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- /figures -->)", re.DOTALL)
_MEASURES = {
    "right": ("Right answers", "{right}/{tasks}"),
    "cents": ("Cents a task", "{cents:.2f}"),
    "usd_per_right_answer": ("Dollars a right answer", "{usd_per_right_answer:.4f}"),
    "first_calls_failed": ("First calls that fail", "{first_calls_failed:.1%}"),
    "context_tokens": ("Tokens left in the caller's context", "{context_tokens:,}"),
    "result_tokens": ("Tool results among those tokens", "{result_tokens:,}"),
    "turns": ("Model turns in sequence", "{turns:.1f}"),
    "median_seconds": ("Median seconds a task", "{median_seconds:.1f}"),
}


def report(summary: Json, *, brief: bool = False) -> str:
    sections = {
        "Targets": _targets(summary),
        "All tasks": _overall(summary),
        "By kind of task": "" if brief else "\n\n".join(_by_kind(summary)),
        "Where ask-github costs more": "\n".join(_losses(summary)),
        "Other assumptions": "" if brief else _variants(summary),
        "Ablation": "" if brief else _ablation(summary),
        "Wrong answers and recordings": "\n".join(_remarks(summary)),
    }
    return "\n\n".join(f"### {title}\n\n{text}" for title, text in sections.items() if text)


def publish(summary: Json, page: Path) -> None:
    """Replaces the page's figures, and the chart beside it."""
    picture = page.with_name("benchmark.svg")
    picture.write_text(chart(summary), encoding="utf-8")
    figures = f"![Cents a task, by kind and contender]({picture.name})\n\n{report(summary, brief=True)}\n"
    page.write_text(_FIGURES.sub(lambda _: figures, page.read_text(encoding="utf-8")), encoding="utf-8")


def _targets(summary: Json) -> str:
    def row(title: str, target: str, key: str, off: float, on: float, form: str = ".2f") -> list[str]:
        cells = [title, target]
        for ours, limit in ((AGENT, off), (GOLDEN, on)):
            versus = summary["versus"][ours]
            less_right = key == "cost" and not versus["correctness_no_lower"]
            if versus[key] is None:
                cells.append("not measured")
            else:
                verdict = "missed, fewer right" if less_right else "met" if versus[key] <= limit else "missed"
                where = f" in `{versus['most_extra_turns_in']}`" if key == "most_extra_turns" else ""
                cells.append(f"{versus[key]:{form}}{where} ({verdict})")
        return cells

    peer = TITLES[summary["versus"][GOLDEN]["cheapest_peer"]].lower()
    rows = [
        row(f"Cost against the cheapest peer ({peer})", "1/2 off, 1/3 on", "cost", 1 / 2, 1 / 3),
        row("The same on small look-ups", "1.1", "lookup_cost", 1.1, 1.1),
        row("Tokens left in the caller's context, against the best peer", "1/10", "context", 0.1, 0.1),
        row("Turns beyond search and execute, on average", "0", "extra_turns", 0, 0, "+.2f"),
        row("The same in the worst task", "1", "most_extra_turns", 1, 1, "+d"),
    ]
    return _table(["Measure", "At most", *(TITLES[ours] for ours in OURS)], rows)


def _overall(summary: Json) -> str:
    figures = summary["by_kind"]["all"]
    rows = ([title, *_cells(figures, key)] for key, (title, _) in _MEASURES.items() if key in figures[GOLDEN])
    return _table(["", *TITLES.values()], rows)


def _by_kind(summary: Json) -> Iterator[str]:
    kinds = {KINDS[kind]: figures for kind, figures in summary["by_kind"].items() if kind != "all"}
    for key, (title, _) in _MEASURES.items():
        if key in summary["by_kind"]["all"][GOLDEN] and key != "result_tokens":
            yield _table([title, *TITLES.values()], ([kind, *_cells(f, key)] for kind, f in kinds.items()))
    ratios = ([kind, *(f"{against_best_peer(f, o, 'cents'):.2f}" for o in OURS)] for kind, f in kinds.items())
    yield _table(["Cost against the kind's cheapest peer", *(TITLES[ours] for ours in OURS)], ratios)


def _cells(figures: Json, key: str) -> list[str]:
    return ["none" if figures[n][key] is None else _MEASURES[key][1].format(**figures[n]) for n in TITLES]


def _losses(summary: Json) -> Iterator[str]:
    for ours in OURS:
        versus = summary["versus"][ours]
        dearer = ", ".join(f"`{task}` {ratio:.2f}" for task, ratio in versus["dearer_tasks"].items())
        peer = TITLES[versus["cheapest_peer"]].lower()
        yield f"- {TITLES[ours]}, as a multiple of {peer}: {dearer or 'no task'}."


def _variants(summary: Json) -> str:
    def row(variant: str, cents: Json) -> list[str]:
        ratios = (f"{cents[ours] / min(cents[peer] for peer in PEERS):.2f}" for ours in OURS)
        return [variant.capitalize(), *(f"{cents[name]:.2f}" for name in TITLES), ", ".join(ratios)]

    heading = ["Cents a task", *TITLES.values(), "Against the cheapest peer"]
    return _table(heading, (row(*each) for each in summary["variants"].items()))


def _ablation(summary: Json) -> str:
    return _table(["Step", "Cents a task"], ([step, f"{c:.2f}"] for step, c in summary["ablation"].items()))


def _remarks(summary: Json) -> Iterator[str]:
    kinds = {
        "wrong": "was wrong in",
        "drifted": "has been sent changed requests since it was recorded in",
        "unfit": "has no recording that fits, so no contender is scored on",
    }
    for key, remark in kinds.items():
        for name, its_tasks in summary[key].items():
            if its_tasks:
                yield f"- {TITLES[name]} {remark} {', '.join(f'`{task}`' for task in its_tasks)}."
    for name, share in summary["estimated_token_share"].items():
        if share:
            yield f"- {TITLES[name]}: {share:.1%} of its tokens are estimated, as ctok is not installed."


def _table(heading: list[str], rows: Iterable[list[str]]) -> str:
    body = list(rows)
    lines = [heading, ["---"] * len(heading), *body] if body else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
