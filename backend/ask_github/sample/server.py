"""The sample organisation as an MCP server."""

from typing import Any

import anyio.to_thread
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext

from ask_github.core.clock import Clock, utc_now
from ask_github.sample import (
    TokenKind,
    writing,  # noqa: F401
)
from ask_github.sample.dialects import SERVER_NAME, Dialect
from ask_github.sample.dialects.v0 import V0, V0WithRestIssues
from ask_github.sample.dialects.v1 import V1, omit_empty_text
from ask_github.sample.dialects.v2 import V2, TypedV2
from ask_github.sample.tools.call import Call, Refusal
from ask_github.sample.world.organisation import Organisation

Context = ServerRequestContext[Any, Any]

TYPED_PROTOCOL = "2026-07-28"
LAYERS: dict[Dialect, type[V1]] = {
    Dialect.V0_10: V0WithRestIssues,
    Dialect.V0_12: V0,
    Dialect.V1_10: V1,
    Dialect.V2: V2,
}


def sample_server(
    clock: Clock = utc_now,
    dialect: Dialect = Dialect.V1_10,
    *,
    token: TokenKind = TokenKind.CLASSIC,
    writes: bool = False,
) -> Server[Any]:
    """`writes` adds the write tools. What they change lasts as long as this server, and only it sees that."""
    organisation = Organisation()

    def layer_for(context: Context) -> V1:
        typed = dialect is Dialect.V2 and context.protocol_version == TYPED_PROTOCOL
        return (TypedV2 if typed else LAYERS[dialect])(token, writes=writes)

    async def list_tools(context: Context, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(layer_for(context).tools().values()))

    async def call_tool(context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        layer = layer_for(context)
        if params.name not in layer.tools():
            raise MCPError(types.INVALID_PARAMS, f'unknown tool "{params.name}"')
        # A repository is generated on first use, which is too slow for the event loop.
        return await anyio.to_thread.run_sync(_answer, layer, params, clock, organisation)

    server: Server[Any] = Server(
        SERVER_NAME,
        version=dialect.version,
        title=LAYERS[dialect].title,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    if dialect in (Dialect.V1_10, Dialect.V2):
        server.middleware.append(_as_go_sends_files)
    return server


def _answer(
    layer: V1, params: types.CallToolRequestParams, clock: Clock, organisation: Organisation
) -> types.CallToolResult:
    try:
        arguments = layer.arguments(params.name, params.arguments or {})
        with organisation.lock:
            return layer.answer(params.name, Call(arguments, clock(), organisation))
    except Refusal as refusal:
        return layer.refused(refusal)


async def _as_go_sends_files(ctx: Context, call_next: CallNext) -> HandlerResult:
    """A middleware, because the SDK would refuse this result from a handler."""
    result = await call_next(ctx)
    if ctx.method == "tools/call" and isinstance(result, dict):
        return result | {"content": omit_empty_text(result["content"])}
    return result
