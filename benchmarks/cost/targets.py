"""What ask-github aims at with its defaults, and whether it gets there."""

from collections.abc import Iterator

from benchmarks.cost.contenders import GOLDEN, PEERS
from benchmarks.cost.runs import Json
from benchmarks.cost.situations import ASSISTANT, DIRECTLY, SESSION
from benchmarks.cost.task_sets import THIRTY

HEADING = ["Measure", "At most", "ask-github", "With one model"]
_UNMEASURED = "not measured"
# The title, the kind of task, the situation, and the limits with two models and with one.
_COSTS = (
    ("Cost through an assistant", None, ASSISTANT, 0.48, None),
    ("The same on look-ups", "lookup", ASSISTANT, 1.0, None),
    ("The same on lists", "list", ASSISTANT, 1.0, None),
    ("The same on threads", "thread", ASSISTANT, 1.0, None),
    ("Cost inside a coding session", None, SESSION, None, None),
    ("Cost asked directly", None, DIRECTLY, 0.10, 0.25),
)
_CALLS_A_MESSAGE = 0.7
_WRONG_ANSWERS = 1


def targets(summary: Json) -> Iterator[list[str]]:
    versus = summary["versus"].get(GOLDEN)
    for title, kind, situation, limit, one_model_limit in _COSTS:
        target = f"{limit:.2f}" if limit else "no target"
        target += f", or {one_model_limit:.2f} with one model" if one_model_limit else ""
        if ratios := versus["kinds"].get(kind) if versus and kind else versus:
            as_right = ratios["as_often_right"][situation]
            two, one = ratios["situations"][situation], ratios["one_model"][situation]
            yield [title, target, _judged(two, limit, as_right), _judged(one, one_model_limit, as_right)]
        else:
            yield [title, target, _UNMEASURED, ""]
    everyone = summary["by_kind"].get("all", {})
    ours = everyone.get(GOLDEN)
    for title, situation in (("Through an assistant", ASSISTANT), ("Asked directly", DIRECTLY)):
        if ours and (attached := everyone.get("direct")):
            shares = (ours[models][situation] / attached["cents"] for models in ("situations", "one_model"))
            yield [f"{title}, against all tools attached", "no target", *(f"{each:.2f}" for each in shares)]
    calls = _judged(ours["server_calls_a_message"], _CALLS_A_MESSAGE) if ours else _UNMEASURED
    yield ["Its model calls for each message", f"{_CALLS_A_MESSAGE:.2f}", calls, ""]
    wrong = _wrong_answers(summary[THIRTY])
    yield ["Wrong answers on the thirty", f"{_WRONG_ANSWERS}, and fewer than any peer", wrong, ""]


def _judged(figure: float, limit: float | None, as_often_right: bool = True) -> str:
    if limit is None:
        return f"{figure:.2f}"
    verdict = "missed" if figure > limit else "met" if as_often_right else "missed, fewer right"
    digits = 3 if figure > limit >= round(figure, 2) else 2
    return f"{figure:.{digits}f} ({verdict})"


def _wrong_answers(thirty: Json) -> str:
    if GOLDEN not in thirty["versus"]:
        return _UNMEASURED
    wrong = {name: len(its_tasks) for name, its_tasks in thirty["wrong"].items()}
    fewest = min(wrong[peer] for peer in PEERS if peer in wrong)
    is_met = wrong[GOLDEN] <= _WRONG_ANSWERS and wrong[GOLDEN] < fewest
    verdict = "missed" if not is_met else "met so far" if thirty["unfit"].keys() & {*PEERS, GOLDEN} else "met"
    return f"{wrong[GOLDEN]}, against {fewest} ({verdict})"
