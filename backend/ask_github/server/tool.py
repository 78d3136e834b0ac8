"""The one MCP tool.

Its result is text that ends in a footer, because clients differ on whether they show structured content.
"""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import AskError, Status
from ask_github.core.logs import log_request
from ask_github.core.question import Answer, Approval, Channel, Mode, Question
from ask_github.core.settings import Settings
from ask_github.server.arguments import ReadArguments, WriteArguments, question_from
from ask_github.server.confirming import ask_and_confirm, can_elicit

Ask = Callable[[Question, Caller, Channel], Awaitable[Answer]]

NAME = "ask_github"
_DESCRIPTIONS = {
    WriteMode.OFF: (
        "Ask anything about GitHub: issues, pull requests, CI failures, "
        "code, commits, releases, alerts. Send the user's whole question in their own words, in one call. "
        "Returns a finished answer with links."
    ),
    # Shorter, to leave room for two more arguments.
    WriteMode.CONFIRM: "Ask about GitHub or change it, in plain words. The user confirms each change.",
    WriteMode.ALLOW: "Ask about GitHub or change it, in plain words. Some changes run at once.",
}
_PROPERTIES: dict[str, dict[str, Any]] = {
    "request": {"type": "string"},
    "repo": {"type": "string", "description": "owner/name, if the request has none"},
    "thread": {"type": "string", "description": "From an earlier footer, to follow up"},
    "mode": {"enum": [mode.value for mode in Mode], "description": "plan: list the calls, run none"},
}
_WRITE_PROPERTIES: dict[str, dict[str, Any]] = {
    "attachments": {"type": "object", "description": "name: text to write unchanged"},
    "confirm": {"type": "string", "description": "Footer token, if the user agrees"},
}
# With these the caller has something to act on or pass on; the rest are failures.
_NOT_ERRORS = {Status.OK, Status.UNVERIFIED, Status.NEEDS_INPUT, Status.NEEDS_CONFIRMATION, Status.DECLINED}


def _properties(writes: WriteMode) -> dict[str, dict[str, Any]]:
    return _PROPERTIES if writes is WriteMode.OFF else _PROPERTIES | _WRITE_PROPERTIES


def tool_definition(writes: WriteMode) -> types.Tool:
    read_only = writes is WriteMode.OFF
    return types.Tool(
        name=NAME,
        description=_DESCRIPTIONS[writes],
        input_schema={"type": "object", "properties": _properties(writes), "required": ["request"]},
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
    ) -> types.CallToolResult | types.InputRequiredResult:
        if params.name != NAME:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool. The only one is {NAME}.")
        caller = caller_of(context)
        channel = _channel(context, caller)
        model = ReadArguments if caller.writes is WriteMode.OFF else WriteArguments
        try:
            question = question_from(params.arguments or {}, model)
        except AskError as error:
            refusal = Answer(error.message, error.status)
            log_request(refusal, caller, channel)
            return _result(refusal)
        answer = await ask_and_confirm(
            lambda asked: ask(asked, caller, channel),
            question,
            context,
            params,
            settings.confirm_minutes * 60,
        )
        return _result(answer) if isinstance(answer, Answer) else answer

    return Server(
        "ask-github",
        version=version("ask-github"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        get_tool_input_schema=lambda name: None,  # no argument travels in a header
    )


def _channel(context: ServerRequestContext[Any], caller: Caller) -> Channel:
    steps = count(1)

    async def progress(message: str) -> None:
        await context.session.report_progress(next(steps), message=message)

    # Some clients declare elicitation and never show the form, so a key's own right comes first.
    approval = Approval.ELICITATION if can_elicit(context) and not caller.confirm_tokens else None
    if context.request is None:
        return Channel("stdio", Path.cwd(), progress, approval)
    return Channel("http", None, progress, approval)


def _result(answer: Answer) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=answer.with_footer)],
        is_error=answer.status not in _NOT_ERRORS,
        _meta=answer.facts,
    )
