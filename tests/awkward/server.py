"""A world as GitHub's MCP server, which counts how it is used."""

from collections import deque

import anyio
from mcp import MCPError, types
from mcp.server import Server

from ask_github.sample import TokenKind
from ask_github.sample.definitions import input_schema_as_read
from ask_github.sample.dialects import SERVER_NAME, Dialect
from ask_github.sample.dialects.v1 import V1, operation
from ask_github.sample.dialects.v2 import TypedV2
from ask_github.sample.tokens import authorise
from ask_github.sample.tools.call import Call, Refusal
from tests.awkward.tools import HANDLERS

SEARCHES_A_MINUTE = {"search_issues": 10, "search_code": 10, "search": 30}


class _Awkward:
    def reply(self, tool, call):
        authorise(call.organisation.token, operation(tool, call), call)
        return HANDLERS[tool](call)


class _V1(_Awkward, V1):
    pass


class _V2(_Awkward, TypedV2):
    pass


class AwkwardGitHub:
    """`world` may be replaced between requests. `clock` gives seconds, and turns on the search limits."""

    def __init__(self, dialect, world=None, *, delay=0, clock=None):
        self.world, self.delay, self.clock = world, delay, clock
        self._layer = {Dialect.V1_10: _V1, Dialect.V2: _V2}[dialect](TokenKind.CLASSIC, writes=False)
        self._searches = {name: deque() for name in SEARCHES_A_MINUTE}
        self.server = Server(
            SERVER_NAME,
            version=dialect.version,
            title=V1.title,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
        )
        self.start_counting()

    def start_counting(self):
        self.calls = []
        self.faults = []  # calls that this server does not understand
        self.round_trips = 0  # the longest chain of calls, each begun after the last ended; needs a delay

    async def _list_tools(self, context, params):
        return types.ListToolsResult(tools=list(self._layer.tools().values()))

    async def _call_tool(self, context, params):
        tool, given = params.name, params.arguments or {}
        if tool not in self._layer.tools():
            raise MCPError(types.INVALID_PARAMS, f'unknown tool "{tool}"')
        self.calls.append((tool, given))
        depth = self.round_trips + 1
        await anyio.sleep(self.delay)
        self.round_trips = max(self.round_trips, depth)
        try:
            self._count_search(tool)
            _check_names(input_schema_as_read(tool), given)
            arguments = self._layer.arguments(tool, given)
            return self._layer.answer(tool, Call(arguments, self.world.now, self.world))
        except Refusal as refusal:
            return self._layer.refused(refusal)
        except Exception as error:
            self.faults.append(f"{tool} {given}: {error!r}")
            raise

    def _count_search(self, tool):
        if not self.clock or not tool.startswith("search_"):
            return
        now, limits = self.clock(), [name for name in SEARCHES_A_MINUTE if tool.startswith(name)]
        for name in limits:
            recent = self._searches[name]
            while recent and recent[0] <= now - 60:
                recent.popleft()
            if len(recent) >= SEARCHES_A_MINUTE[name]:
                wait = round(recent[0] + 60 - now)
                raise Refusal(f"failed to search: GitHub API rate limit exceeded. Retry after {wait}s.")
        for name in limits:
            self._searches[name].append(now)


def _check_names(schema, given):
    """GitHub's server ignores an argument that it does not know, and so a filter would be lost."""
    for name, value in given.items():
        # v1.10 advertises per_page, and ignores it.
        if name not in schema["properties"] and name != "per_page":
            raise NotImplementedError(f"the argument {name}")
        if isinstance(value, dict):
            _check_names(schema["properties"][name], value)
