"""The same calls, billed for each place from which one may ask, with two models and with one."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from benchmarks.cost.caller import EFFORT, MODEL
from benchmarks.cost.models import THINKING_TOKENS
from benchmarks.cost.runs import Json, Run, RunCall
from benchmarks.cost.scores import Score
from tests.support.stand_in.models import find_model

ASSISTANT, SESSION, DIRECTLY = "assistant", "session", "directly"
SITUATIONS = {
    ASSISTANT: "through an assistant",
    SESSION: "inside a coding session",
    DIRECTLY: "asked directly",
}
SESSION_TOKENS, LATER_TURNS = 60_000, 20

Costs = dict[str, Decimal]
"""Dollars by task."""
Calls = Mapping[str, Sequence[RunCall]]


def in_each_situation(
    runs: Mapping[str, Run], scores: Mapping[str, Score], price: Callable[[Calls], Costs], *, is_peer: bool
) -> tuple[dict[str, Costs], dict[str, Costs]]:
    """The costs as the calls were made, and with the main model for all. A peer always needs its caller."""
    callers = price({task: [c for c in run.calls if c.by_caller] for task, run in runs.items()})
    servers = {task: [c for c in run.calls if not c.by_caller] for task, run in runs.items()}

    def with_server(server: Costs) -> dict[str, Costs]:
        whole = {task: callers[task] + server[task] for task in runs}
        session = {task: whole[task] + _session_cost(run, scores[task]) for task, run in runs.items()}
        return {ASSISTANT: whole, SESSION: session, DIRECTLY: whole if is_peer else server}

    on_main = {task: list(on_the_main_model(calls)) for task, calls in servers.items()}
    return with_server(price(servers)), with_server(price(on_main))


def on_the_main_model(calls: Sequence[RunCall]) -> Iterator[RunCall]:
    """No call is dropped, so after a takeover both attempts are paid for."""
    earlier: Counter[str] = Counter()
    for call in calls:
        if call.body["model"] == MODEL:
            yield call
            continue
        body = {key: value for key, value in call.body.items() if key != "thinking"} | {
            "model": MODEL,
            "output_config": call.body.get("output_config", {}) | {"effort": EFFORT},
            "messages": _with_thoughts(call.body["messages"], earlier[call.conversation]),
        }
        usage = call.reply["usage"] | {
            "output_tokens": call.reply["usage"]["output_tokens"] + THINKING_TOKENS
        }
        earlier[call.conversation] += 1
        yield replace(call, body=body, reply=call.reply | {"usage": usage})


def _with_thoughts(messages: list[Json], replies: int) -> list[Json]:
    """The last `replies` of the model get the thinking that the main model would be passed back."""
    its_own = [index for index, each in enumerate(messages) if each["role"] == "assistant"][::-1][:replies]
    thought = {"type": "thinking", "thinking": "", "signature": ""}
    return [
        each | {"content": [thought, *each["content"]]} if index in its_own else each
        for index, each in enumerate(messages)
    ]


def _session_cost(run: Run, score: Score) -> Decimal:
    """Each of the caller's turns rereads the session, and each later turn what the task left behind."""
    read = run.step * SESSION_TOKENS + LATER_TURNS * score.context
    cost: Decimal = find_model(MODEL).cost(fresh=0, output=0, write_5m=0, write_1h=0, read=read)
    return cost
