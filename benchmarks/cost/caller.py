"""The developer's assistant. It is the same for every contender; only its tools differ."""

import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from mcp import Client, MCPError, types

from benchmarks.cost.models import Replier, Unfit, ask
from benchmarks.cost.runs import Json, Run
from benchmarks.cost.task_sets import set_of
from benchmarks.cost.tasks import Task

MODEL = "claude-sonnet-5-6"
EFFORT = "low"
MAX_STEPS = 20
SYSTEM = (
    "You assist a developer at acme, whose GitHub organisation is acme and whose login is mina. "
    "It is {now:%A %Y-%m-%d %H:%M %Z}. Get facts about GitHub with your tools, and never guess them. "
    "Make independent calls together, and fetch no more than you need. "
    "Answer in the user's language, briefly but completely: the user does not see tool results."
)


@dataclass(frozen=True)
class CallerOutcome:
    text: str
    failed: bool = False


@dataclass(frozen=True)
class Tools:
    definitions: list[Json]
    call: Callable[[str, Json], Awaitable[CallerOutcome]]


Contender = Callable[[Run], AbstractAsyncContextManager[Tools]]


async def perform(task: Task, contender: Contender, model: Replier) -> Run:
    run = Run(task)
    messages: list[Json] = []
    async with contender(run) as tools:
        started = time.perf_counter()
        for turn in task.turns:
            messages.append({"role": "user", "content": [{"type": "text", "text": turn.text}]})
            try:
                run.answers.append(await _answer(run, messages, tools, model))
            except Unfit:
                break
        run.seconds = time.perf_counter() - started
    return run


async def _answer(run: Run, messages: list[Json], tools: Tools, model: Replier) -> str:
    for _ in range(MAX_STEPS):
        content = (await ask(model, run, f"caller {run.step}", _request(run, tools, messages)))["content"]
        messages.append({"role": "assistant", "content": content})
        uses = [block for block in content if block["type"] == "tool_use"]
        if not uses:
            return "".join(block["text"] for block in content if block["type"] == "text")
        messages.append({"role": "user", "content": [await _use(tools, use) for use in uses]})
        if run.unfit:
            raise Unfit(run.unfit)
    return ""


async def _use(tools: Tools, use: Json) -> Json:
    if any(tool["name"] == use["name"] for tool in tools.definitions):
        outcome = await tools.call(use["name"], use["input"])
    else:
        outcome = CallerOutcome(f"No such tool: {use['name']}", failed=True)
    result = {"type": "tool_result", "tool_use_id": use["id"], "content": outcome.text or "(empty)"}
    return result | ({"is_error": True} if outcome.failed else {})


def _request(run: Run, tools: Tools, messages: list[Json]) -> Json:
    """The prefix is cached for an hour and shared by the team; the history for five minutes."""
    *earlier, last = messages
    system = SYSTEM.format(now=set_of(run.task.name).now)
    marked = last["content"][-1] | {"cache_control": {"type": "ephemeral"}}
    return {
        "model": MODEL,
        "output_config": {"effort": EFFORT},
        "max_tokens": 8192,
        "tools": tools.definitions,
        "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral", "ttl": "1h"}}],
        "messages": [*earlier, last | {"content": [*last["content"][:-1], marked]}],
    }


async def tools_of(client: Client) -> Tools:
    """An MCP server's tools, as a client attaches them. A result is passed on whole, however long."""

    async def call(name: str, arguments: Json) -> CallerOutcome:
        try:
            result = await client.call_tool(name, arguments)
        except MCPError as error:
            return CallerOutcome(str(error), failed=True)
        return CallerOutcome("\n".join(map(_text, result.content)), bool(result.is_error))

    listed = (await client.list_tools()).tools
    return Tools(
        [{"name": t.name, "description": t.description, "input_schema": t.input_schema} for t in listed], call
    )


def _text(part: types.ContentBlock) -> str:
    return getattr(getattr(part, "resource", part), "text", "(binary content)")
