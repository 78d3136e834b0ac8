"""The agent's recorded calls, billed again as if a feature were missing. Nothing is played again.

So it says nothing about correctness. It overstates what shaping saves, since a model that got raw results
would ask for less. Fetching ahead and answers by reference stay on in every step.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from ask_github.agent.inner_tools import DEFINITIONS
from ask_github.sample.definitions import checked_arguments, definitions
from ask_github.sample.tools.call import Refusal
from benchmarks.cost.bills import Count, bill
from benchmarks.cost.models import THINKING_TOKENS
from benchmarks.cost.runs import Json, Run, RunCall

_OFFERED = re.compile(r"Tools for call_tool:(\n\{.*)+")


def ablate(runs: Mapping[str, Run], count: Count) -> dict[str, dict[str, Decimal]]:
    """Each step's cost by task. A step adds one feature to those before it."""
    removals = {
        "raw passthrough": _without_checks,
        "+ argument checks": _without_lazy_loading,
        "+ lazy loading": _without_shaping,
        "+ shaping": _without_cached_prefix,
    }
    calls = {task: run.calls for task, run in runs.items()}
    steps = {"+ cached prefix": bill(calls, count, THINKING_TOKENS)}
    for step, remove in reversed(removals.items()):
        calls = {task: _on_the_server(remove, runs[task], its_calls) for task, its_calls in calls.items()}
        steps[step] = bill(calls, count, THINKING_TOKENS)
    return dict(reversed(steps.items()))


def _on_the_server(
    remove: Callable[[RunCall, Run], Iterator[Json]], run: Run, calls: list[RunCall]
) -> list[RunCall]:
    return [replace(c, body=body) for c in calls for body in ([c.body] if c.by_caller else remove(c, run))]


def _without_cached_prefix(call: RunCall, run: Run) -> Iterator[Json]:
    """A conversation still caches its own history."""
    yield call.body | {"system": [{"type": "text", "text": block["text"]} for block in call.body["system"]]}


def _without_shaping(call: RunCall, run: Run) -> Iterator[Json]:
    def raw(text: str) -> str:
        for view, sent in run.raw_results.items():
            text = text.replace(view, sent)
        return text

    yield _rewritten(call.body, raw)


def _without_lazy_loading(call: RunCall, run: Run) -> Iterator[Json]:
    every = [
        {"name": tool.name, "description": tool.description, "input_schema": tool.input_schema}
        for tool in definitions().values()
    ]
    yield _rewritten(call.body, lambda text: _OFFERED.sub("", text)) | {"tools": [*every, *DEFINITIONS]}


def _without_checks(call: RunCall, run: Run) -> Iterator[Json]:
    """A turn is taken twice if the checks mended arguments that GitHub would have refused."""
    yield call.body
    following = (c for c in run.calls if c.conversation == call.conversation)
    blocks = (block for c in following for block in c.body["messages"][-1]["content"])
    failed = {block["tool_use_id"] for block in blocks if block.get("is_error")}
    uses = (block for block in call.reply["content"] if block["type"] == "tool_use")
    if any(use["id"] not in failed and _would_be_refused(use) for use in uses):
        yield call.body


def _would_be_refused(use: Json) -> bool:
    given = use["input"] if use["name"] == "call_tool" else {"name": use["name"], "arguments": use["input"]}
    if given.get("name") not in definitions() or given.get("for_each"):
        return False
    try:
        checked_arguments(given["name"], given.get("arguments", {}))
    except Refusal:
        return True
    return False


def _rewritten(body: Json, change: Callable[[str], str]) -> Json:
    def changed(block: Json) -> Json:
        return block | {key: change(block[key]) for key in ("text", "content") if key in block}

    return body | {"messages": [m | {"content": list(map(changed, m["content"]))} for m in body["messages"]]}
