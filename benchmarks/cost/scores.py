"""One task's figures, apart from its cost."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.cost.bills import Count, with_thinking
from benchmarks.cost.caller import MODEL
from benchmarks.cost.runs import TAKEOVER, Json, Run, RunCall
from tests.support.stand_in import Billing

_DISCOVERY = {"search_tools", "more_tools", "find_tools"}

ROUTES = {
    "none": "No model",
    "small": "The small model",
    "main": "The main model",
    TAKEOVER: "The main model, taking over",
}


@dataclass(frozen=True)
class Score:
    faults: list[str]
    messages: list[tuple[str, bool]]
    """For each of the user's: its route through the server, and whether the answer was right."""
    server_calls: int
    turns: int
    """Model calls that wait for one another, the caller's and the server's."""
    context: int
    """Tokens in the caller's context at the end, tool definitions included and thinking not."""
    results: int
    """Those of them that are tool results."""
    first_calls: int
    first_calls_failed: int
    seconds: float


def score(run: Run, count: Count) -> Score:
    last = next(call for call in reversed(run.calls) if call.by_caller)
    ended = last.body | {"messages": _whole(last)}
    failures = list(_first_calls(run))
    faults = [list(_faults(run, index)) for index in range(len(run.task.turns))]
    return Score(
        faults=[fault for of_message in faults for fault in of_message],
        messages=[(_route(run, index), not of_message) for index, of_message in enumerate(faults)],
        server_calls=len(run.calls) - run.step,
        turns=turns_in_sequence(run),
        context=Billing(count_tokens=count).input_tokens(with_thinking(ended, 0)),
        results=sum(map(count, tool_results(last))),
        first_calls=len(failures),
        first_calls_failed=sum(failures),
        seconds=run.seconds,
    )


def turns_in_sequence(run: Run) -> int:
    """Of the ask_github calls that the caller makes together, the longest counts."""
    behind = Counter((call.step, call.place.split()[1]) for call in run.calls if not call.by_caller)
    longest = (max((n for (at, _), n in behind.items() if at == step), default=0) for step in range(run.step))
    return run.step + sum(longest)


def tool_results(call: RunCall) -> Iterator[str]:
    return (block["content"] for block in _blocks(call, "tool_result"))


def _faults(run: Run, index: int) -> Iterator[str]:
    check = run.task.turns[index].check
    yield from check.faults(run.answers[index])
    if run.drifted:
        # The recorded answer was written for other results, so today's must bear it out.
        last = next(call for call in reversed(run.calls) if call.by_caller and call.turn == index)
        heard = "\n".join(tool_results(last))
        missing = (fault for fault in check.faults(heard) if fault.startswith("lacks"))
        yield from (f"today's tool results: {fault}" for fault in missing)


def _route(run: Run, index: int) -> str:
    calls = [call for call in run.calls if call.turn == index and not call.by_caller]
    if any(call.is_takeover for call in calls):
        return TAKEOVER
    return "main" if any(call.body["model"] == MODEL for call in calls) else "small" if calls else "none"


def _first_calls(run: Run) -> Iterator[bool]:
    """Whether the first use of each tool in each conversation failed."""
    for last in {call.conversation: call for call in run.calls}.values():
        failed = {block["tool_use_id"] for block in _blocks(last, "tool_result") if block.get("is_error")}
        seen = set(_DISCOVERY)
        for use in _blocks(last, "tool_use"):
            name = str(use["input"].get("name")) if use["name"] == "call_tool" else use["name"]
            if name not in seen:
                seen.add(name)
                yield use["id"] in failed


def _whole(call: RunCall) -> list[Json]:
    return [*call.body["messages"], {"role": "assistant", "content": call.reply["content"]}]


def _blocks(call: RunCall, kind: str) -> Iterator[Json]:
    return (block for message in _whole(call) for block in message["content"] if block["type"] == kind)
