"""v1.10, which the other dialects are told apart from."""

from typing import Any

import orjson
from mcp import MCPError, types

from ask_github.sample import TokenKind
from ask_github.sample.content import Json, content
from ask_github.sample.definitions import checked_arguments, definitions
from ask_github.sample.dialects import sanitiser
from ask_github.sample.dialects.reshape import at
from ask_github.sample.tokens import authorise
from ask_github.sample.tools import HANDLERS
from ask_github.sample.tools.call import Call, Refusal


class V1:
    title: str | None = "GitHub MCP Server"
    # Failures of these are sent as JSON-RPC errors, with this code, and not as results.
    protocol_errors: tuple[str, ...] = (
        "get issue",
        "get issue comments",
        "get latest release",
        "list releases",
    )
    error_code = 0

    def __init__(self, token: TokenKind, *, writes: bool) -> None:
        self.token, self.writes = token, writes

    def tools(self) -> dict[str, types.Tool]:
        return definitions(writes=self.writes)

    def arguments(self, tool: str, given: Json) -> Json:
        return checked_arguments(tool, given)

    def answer(self, tool: str, call: Call) -> types.CallToolResult:
        return as_result(self.sanitised(operation(tool, call), self.reply(tool, call)))

    def refused(self, refusal: Refusal) -> types.CallToolResult:
        if str(refusal).startswith(tuple(f"failed to {action}:" for action in self.protocol_errors)):
            raise MCPError(self.error_code, str(refusal))
        return types.CallToolResult(content=[types.TextContent(text=str(refusal))], is_error=True)

    def reply(self, tool: str, call: Call) -> Any:
        authorise(self.token, operation(tool, call), call)
        return HANDLERS[tool](call)

    def sanitised(self, operation: str, reply: Any) -> Any:
        for path in content("sanitised")["v1.10"].get(operation, "").split():
            reply = at(path, sanitiser.escaped)(reply)
        return reply


def operation(tool: str, call: Call) -> str:
    return f"{tool} {call['method']}" if call["method"] else tool


def as_result(reply: object) -> types.CallToolResult:
    if isinstance(reply, types.CallToolResult):
        return reply
    text = reply if isinstance(reply, str) else as_go_writes_json(reply)
    return types.CallToolResult(content=[types.TextContent(text=text)])


def as_go_writes_json(value: object) -> str:
    text = orjson.dumps(value).decode()
    return text.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")


def omit_empty_text(blocks: list[Json]) -> list[Json]:
    """Go leaves out an empty file's `text`, although the protocol requires it."""
    return [
        block | {"resource": {name: value for name, value in block["resource"].items() if value != ""}}
        if "resource" in block
        else block
        for block in blocks
    ]
