"""The sample organisation as an MCP server."""

from typing import Any

import anyio.to_thread
import orjson
from mcp import MCPError, types
from mcp.server import Server

from backend.clock import Clock, utc_now
from backend.sample import writing  # noqa: F401
from backend.sample.definitions import checked_arguments, definitions
from backend.sample.tools import HANDLERS
from backend.sample.tools.call import Call, Refusal
from backend.sample.world.organisation import Organisation


def sample_server(clock: Clock = utc_now, *, writes: bool = False) -> Server[Any]:
    """`writes` adds the write tools. What they change lasts as long as this server, and only it sees that."""
    tools, organisation = definitions(writes=writes), Organisation()

    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools.values()))

    async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in tools:
            raise MCPError(types.INVALID_PARAMS, f'unknown tool "{params.name}"')
        # A repository is generated on first use, which is too slow for the event loop.
        return await anyio.to_thread.run_sync(_answer, params, clock, organisation)

    return Server("sample-organisation", on_list_tools=list_tools, on_call_tool=call_tool)


def _answer(
    params: types.CallToolRequestParams, clock: Clock, organisation: Organisation
) -> types.CallToolResult:
    try:
        arguments = checked_arguments(params.name, params.arguments or {})
        with organisation.lock:
            reply = HANDLERS[params.name](Call(arguments, clock(), organisation))
    except Refusal as refusal:
        return types.CallToolResult(content=[types.TextContent(text=str(refusal))], is_error=True)
    if isinstance(reply, types.CallToolResult):
        return reply
    text = reply if isinstance(reply, str) else _as_go_writes_json(reply)
    return types.CallToolResult(content=[types.TextContent(text=text)])


def _as_go_writes_json(value: object) -> str:
    text = orjson.dumps(value).decode()
    return text.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")
