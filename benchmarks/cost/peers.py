"""The four other ways to give an assistant GitHub.

The clusters' keywords were written with the tasks in view. A peer's result is never cut, since Claude
Code's cap of 25,000 tokens would keep it from reading the largest diff and logs.
"""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

import anyio
import orjson
import yaml
from mcp import Client

from benchmarks.cost.caller import CallerOutcome, Tools, tools_of
from benchmarks.cost.runs import Json, Run
from benchmarks.cost.task_sets import set_of


@asynccontextmanager
async def direct(run: Run) -> AsyncIterator[Tools]:
    async with Client(set_of(run.task.name).github()) as client:
        yield await tools_of(client)


@asynccontextmanager
async def clusters(run: Run) -> AsyncIterator[Tools]:
    """The first message picks the tools. The rest stay in reach without a change to the cached prefix."""
    picked = pick_clusters(run.task.turns[0].text)
    attached = {name for cluster in picked for name in _clusters()[cluster]["tools"]}
    others = [cluster for cluster in _clusters() if cluster not in picked]
    async with direct(run) as github:

        async def call(name: str, arguments: Json) -> CallerOutcome:
            if name == "call_tool":
                return await github.call(str(arguments.get("name")), arguments.get("arguments") or {})
            if name != "more_tools":
                return await github.call(name, arguments)
            found = [tool for tool in github.definitions if tool["name"] in arguments.get("names", ())]
            return CallerOutcome(orjson.dumps(found).decode(), failed=not found)

        offered = [tool for tool in github.definitions if tool["name"] in attached]
        rest = [tool["name"] for tool in github.definitions if tool["name"] not in attached]
        yield Tools(offered + (_way_out(rest) if others else []), call)


def pick_clusters(text: str) -> list[str]:
    """Every cluster whose keywords occur, or all of them when none does."""
    picked = [name for name, each in _clusters().items() if re.search(each["keywords"], text, re.I | re.A)]
    return picked or list(_clusters())


@cache
def _clusters() -> Json:
    loaded: Json = yaml.safe_load(Path(__file__).with_name("clusters.yaml").read_bytes())
    return loaded


def _way_out(names: list[str]) -> list[Json]:
    wanted = {"names": {"type": "array", "items": {"enum": names}}}
    called = {"name": {"type": "string"}, "arguments": {"type": "object"}}
    return [
        {
            "name": "more_tools",
            "description": "Returns the definitions of further GitHub tools. Run them with call_tool.",
            "input_schema": {"type": "object", "properties": wanted, "required": ["names"]},
        },
        {
            "name": "call_tool",
            "description": "Runs a tool that more_tools described.",
            "input_schema": {"type": "object", "properties": called, "required": ["name", "arguments"]},
        },
    ]


@asynccontextmanager
async def search(run: Run) -> AsyncIterator[Tools]:
    """FastMCP's BM25 transform with its defaults."""
    from fastmcp.server.transforms.search import BM25SearchTransform

    async with direct(run) as github, _behind(BM25SearchTransform(), github) as tools:
        yield tools


@asynccontextmanager
async def code(run: Run) -> AsyncIterator[Tools]:
    from benchmarks.cost.code_mode import code_mode

    now = set_of(run.task.name).now
    async with direct(run) as github, _behind(code_mode(github.definitions, now), github) as tools:
        yield tools


@asynccontextmanager
async def _behind(transform: Any, github: Tools) -> AsyncIterator[Tools]:
    from fastmcp import FastMCP
    from fastmcp.exceptions import ToolError
    from fastmcp.tools import Tool, ToolResult

    in_order = anyio.Lock()  # of calls made together, the same one must fail first in every replay

    class Forwarded(Tool):
        async def run(self, arguments: dict[str, Any]) -> ToolResult:
            async with in_order:
                outcome = await github.call(self.name, arguments)
            if outcome.failed:
                raise ToolError(outcome.text)
            return ToolResult(content=outcome.text)

    tools = [
        Forwarded(name=tool["name"], description=tool["description"], parameters=tool["input_schema"])
        for tool in github.definitions
    ]
    async with Client(FastMCP("github", tools=tools, transforms=[transform])._mcp_server) as client:
        yield await tools_of(client)
