"""The one MCP tool."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from pydantic import BaseModel, ConfigDict, ValidationError

from backend.caller import Caller, WriteMode
from backend.errors import Status
from backend.question import Answer, Channel, Mode, Question
from backend.settings import Settings

Ask = Callable[[Question, Caller, Channel], Awaitable[Answer]]

NAME = "ask_github"
_DESCRIPTION = (
    "Ask anything about GitHub in plain words, in any language: issues, pull requests, CI failures, "
    "code, commits, releases, alerts. Returns a short answer with links. Send the whole question at once."
)
_PROPERTIES: dict[str, dict[str, Any]] = {
    "request": {"type": "string"},
    "repo": {"type": "string", "description": "owner/name, if the request has none"},
    "thread": {"type": "string", "description": "From an earlier footer, to follow up"},
    "mode": {"enum": [mode.value for mode in Mode], "description": "plan: list the calls, run none"},
}
# With these the caller has something to act on or pass on; the rest are failures.
_NOT_ERRORS = {Status.OK, Status.NEEDS_INPUT, Status.NEEDS_CONFIRMATION, Status.DECLINED}


class _Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    request: str
    repo: str | None = None
    thread: str | None = None
    mode: Mode | None = None


def tool_definition(writes: WriteMode) -> types.Tool:
    read_only = writes is WriteMode.OFF
    return types.Tool(
        name=NAME,
        description=_DESCRIPTION,
        input_schema={"type": "object", "properties": _PROPERTIES, "required": ["request"]},
        annotations=types.ToolAnnotations(read_only_hint=read_only, destructive_hint=not read_only),
    )


def create_server(
    ask: Ask, settings: Settings, on_listed: Callable[[], object] = lambda: None
) -> Server[Any]:
    def caller_of(context: ServerRequestContext[Any]) -> Caller:
        if context.request is None:
            return Caller(writes=settings.writes)
        caller: Caller = context.request.scope["caller"]
        return caller

    async def list_tools(context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        on_listed()
        return types.ListToolsResult(tools=[tool_definition(caller_of(context).writes)])

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name != NAME:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool. The only one is {NAME}.")
        try:
            arguments = _Arguments.model_validate(params.arguments or {})
        except ValidationError as error:
            problems = "; ".join(f"{e['loc'][0]}: {e['msg']}" for e in error.errors())
            return _result(Answer(f"{problems}. It takes {', '.join(_PROPERTIES)}.", Status.INVALID))
        question = Question(**arguments.model_dump(exclude_none=True))
        return _result(await ask(question, caller_of(context), _channel(context)))

    return Server(
        "ask-github",
        version=version("ask-github"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        get_tool_input_schema=lambda name: None,  # no argument travels in a header
    )


def _channel(context: ServerRequestContext[Any]) -> Channel:
    steps = count(1)

    async def progress(message: str) -> None:
        await context.session.report_progress(next(steps), message=message)

    if context.request is None:
        return Channel("stdio", Path.cwd(), progress)
    return Channel("http", None, progress)


def _result(answer: Answer) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=answer.with_footer)],
        is_error=answer.status not in _NOT_ERRORS,
        _meta=answer.facts,
    )
