"""The summary as Markdown: whole for the terminal, and in short for docs/figures.md."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.cost.chart import chart
from benchmarks.cost.contenders import AGENT, GOLDEN, PEERS, TITLES
from benchmarks.cost.models import THINKING_TOKENS
from benchmarks.cost.runs import Json
from benchmarks.cost.scores import ROUTES
from benchmarks.cost.situations import ASSISTANT, LATER_TURNS, SESSION_TOKENS, SITUATIONS
from benchmarks.cost.targets import HEADING, targets
from benchmarks.cost.task_sets import FORTY, THIRTY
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
_PUBLISHED = {FORTY: ("right", "cents", "context_tokens"), THIRTY: ("right", "cents")}
_ASSUMPTIONS = (
    "Costs are shares of the cheapest peer's on the forty, and meet a target only with as many right answers "
    f"as that peer. In a coding session, each of the assistant's turns rereads {SESSION_TOKENS:,} cached "
    f"tokens, and {LATER_TURNS} later turns reread what the task left. Asked directly, only ask-github's own "
    "calls count, on the requests as the assistant worded them, against the peer's whole cost. With one "
    "model, the same calls are billed at the main model's prices and thinking, and a takeover pays for both "
    "attempts."
)
_PLAYED = (
    "The model that played the recordings is not the small model, so the small model's accuracy and its rate "
    "of takeovers are unmeasured. `--live` measures both."
)
_LIVE = f"With one model, each of the small model's calls is given {THINKING_TOKENS} tokens of thinking."


def report(summary: Json) -> str:
    sections = {"Targets": _targets(summary)}
    for name, figures in _sets(summary).items():
        sections |= {f"The {name}: {title}": text for title, text in _sections(figures).items()}
    return "\n\n".join(f"### {title}\n\n{text}" for title, text in sections.items() if text)


def publish(summary: Json, page: Path) -> None:
    """Replaces the page's figures, and the chart beside it."""
    parts = [_targets(summary), _in_short(summary), " ".join(_gaps(summary))]
    if summary["by_kind"]:
        picture = page.with_name("benchmark.svg")
        picture.write_text(chart(summary), encoding="utf-8")
        parts.insert(0, f"![Cents a task, by kind and contender]({picture.name})")
    figures = "\n\n".join(filter(None, parts)) + "\n"
    page.write_text(_FIGURES.sub(lambda _: figures, page.read_text(encoding="utf-8")), encoding="utf-8")


def _sets(summary: Json) -> dict[str, Json]:
    return {FORTY: summary, THIRTY: summary[THIRTY]}


def _targets(summary: Json) -> str:
    return f"{_table(HEADING, targets(summary))}\n\n{_ASSUMPTIONS}\n\n{_LIVE if summary['live'] else _PLAYED}"


def _in_short(summary: Json) -> str:
    names = [*PEERS, GOLDEN]
    rows = (
        [f"{_MEASURES[key][0]}, the {name}", *_cells(figures["by_kind"]["all"], key, names)]
        for name, figures in _sets(summary).items()
        for key in _PUBLISHED[name]
        if figures["by_kind"]
    )
    return _table(["", *(TITLES[peer] for peer in PEERS), "ask-github"], rows)


def _gaps(summary: Json) -> Iterator[str]:
    for name, figures in _sets(summary).items():
        if not figures["tasks_compared"]:
            yield f"The {name} have no recordings to compare."
        elif unfit := {t for who in figures["wrong"] for t in figures["unfit"].get(who, ())}:
            yield f"Tasks of the {name} that are left out for want of a recording: {len(unfit)}."
        if drifted := sum(len(its_tasks) for who, its_tasks in figures["drifted"].items() if who != AGENT):
            yield f"Runs of the {name} whose requests have changed since they were recorded: {drifted}."


def _sections(figures: Json) -> dict[str, str]:
    remarks = {"wrong answers and recordings": "\n".join(_remarks(figures))}
    if not figures["by_kind"]:
        return remarks
    steps = ([step, f"{cents:.2f}"] for step, cents in figures["ablation"].items())
    return {
        "all tasks": _overall(figures["by_kind"]["all"]),
        "cents a task in each situation": _situations(figures),
        "right answers by the server's model": _by_model(figures["by_model"]),
        "by kind of task": "\n\n".join(filter(None, _by_kind(figures))),
        "where ask-github costs more": "\n".join(_losses(figures)),
        "other assumptions": _variants(figures),
        "ablation": _table(["Step", "Cents a task"], steps),
    } | remarks


def _overall(figures: Json) -> str:
    rows = ([_MEASURES[key][0], *_cells(figures, key, figures)] for key in _measures_in(figures))
    return _table(["", *_titles(figures)], rows)


def _situations(summary: Json) -> str:
    figures, versus = summary["by_kind"]["all"], summary["versus"]
    rows = (
        [
            title.capitalize() + note,
            *(f"{each[models][situation]:.2f}" for each in figures.values()),
            ", ".join(f"{each[models][situation]:.2f}" for each in versus.values()),
        ]
        for situation, title in SITUATIONS.items()
        for models, note in (("situations", ""), ("one_model", ", one model"))
    )
    return _table(["", *_titles(figures), "Against the cheapest peer"], rows)


def _by_model(by_model: Json) -> str:
    rows = (
        [title, *("{right}/{messages}".format(**each[route]) for each in by_model.values())]
        for route, title in ROUTES.items()
    )
    return _table(["Right, of the user's messages", *_titles(by_model)], rows) if by_model else ""


def _by_kind(summary: Json) -> Iterator[str]:
    overall, versus = summary["by_kind"]["all"], summary["versus"]
    kinds = {kind: figures for kind, figures in summary["by_kind"].items() if kind != "all"}
    for key in _measures_in(overall):
        if key != "result_tokens":
            rows = ([KINDS[kind], *_cells(figures, key, overall)] for kind, figures in kinds.items())
            yield _table([_MEASURES[key][0], *_titles(overall)], rows)

    def ratio(of_kind: Json) -> str:
        return f"{of_kind['situations'][ASSISTANT]:.2f} ({of_kind['one_model'][ASSISTANT]:.2f})"

    ratios = ([KINDS[kind], *(ratio(v["kinds"][kind]) for v in versus.values())] for kind in kinds if versus)
    yield _table(["Cost against the kind's cheapest peer (with one model)", *_titles(versus)], ratios)


def _measures_in(figures: Json) -> list[str]:
    return [key for key in _MEASURES if all(key in each for each in figures.values())]


def _titles(names: Iterable[str]) -> list[str]:
    return [TITLES[name] for name in names]


def _cells(figures: Json, key: str, names: Iterable[str]) -> list[str]:
    form = _MEASURES[key][1]
    return ["none" if figures.get(n, {}).get(key) is None else form.format(**figures[n]) for n in names]


def _losses(summary: Json) -> Iterator[str]:
    for ours, versus in summary["versus"].items():
        dearer = ", ".join(f"`{task}` {ratio:.2f}" for task, ratio in versus["dearer_tasks"].items())
        peer = TITLES[versus["cheapest_peer"]].lower()
        yield f"- {TITLES[ours]}, as a multiple of {peer}: {dearer or 'no task'}."


def _variants(summary: Json) -> str:
    def row(variant: str, cents: Json) -> list[str]:
        peers = [cents[peer] for peer in PEERS if peer in cents]
        ratios = (f"{cents[ours] / min(peers):.2f}" for ours in summary["versus"])
        return [variant.capitalize(), *(f"{each:.2f}" for each in cents.values()), ", ".join(ratios)]

    heading = ["Cents a task", *_titles(summary["by_kind"]["all"]), "Against the cheapest peer"]
    return _table(heading, (row(*each) for each in summary["variants"].items()))


def _remarks(summary: Json) -> Iterator[str]:
    for name in summary["left_out"]:
        yield f"- {TITLES[name]} is left out, for want of recordings that fit."
    kinds = {
        "wrong": "was wrong in",
        "drifted": "has been sent changed requests since it was recorded in",
        "unfit": "has no recording that fits, so no contender is scored on",
    }
    for key, remark in kinds.items():
        for name, its_tasks in summary[key].items():
            if its_tasks and name not in summary["left_out"]:
                yield f"- {TITLES[name]} {remark} {', '.join(f'`{task}`' for task in its_tasks)}."
    for name, share in summary["estimated_token_share"].items():
        if share:
            yield f"- {TITLES[name]}: {share:.1%} of its tokens are estimated, as ctok is not installed."


def _table(heading: list[str], rows: Iterable[list[str]]) -> str:
    body = list(rows)
    lines = [heading, ["---"] * len(heading), *body] if body else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
