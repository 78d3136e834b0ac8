"""A scriptable GitHub MCP server, in process or behind loopback HTTP."""

import inspect
import json
import socket
from contextlib import asynccontextmanager

import anyio
import uvicorn
from mcp import MCPError, types
from mcp.server import Server
from starlette.responses import PlainTextResponse

from ask_github.core.caller import Caller
from ask_github.library.prompts import shipped_prompts

TEXT, NUMBER, FLAG = {"type": "string"}, {"type": "number"}, {"type": "boolean"}
PLACE = {"owner": TEXT, "repo": TEXT}
PAGES = {"page": NUMBER, "perPage": {"type": "number", "minimum": 1, "maximum": 100}}
WEB = {"owner": "acme", "repo": "web"}


def tool(name, properties=None, required=(), *, reads=True, description="A tool."):
    schema = {"type": "object", "properties": properties or {}, "required": list(required)}
    annotations = {"readOnlyHint": reads}
    return {"name": name, "description": description, "inputSchema": schema, "annotations": annotations}


TOOLS = [
    tool("get_me"),
    tool("get_issue", PLACE | {"issue_number": NUMBER}, ["issue_number"]),
    tool("get_commit", PLACE | PAGES | {"sha": TEXT}),
    tool("get_file_contents", PLACE | {"path": TEXT}),
    tool("get_secret_scanning_alert", PLACE),
    tool("list_commits", PLACE | PAGES | {"author": TEXT}),
    tool("list_issues", PLACE | {"perPage": PAGES["perPage"], "after": TEXT}),
    tool("list_alerts", PLACE),
    tool("list_gists", {"username": TEXT}),
    tool("list_notifications"),
    tool("search_pull_requests", PAGES | {"query": TEXT}),
    tool("search_repositories", PAGES | {"query": TEXT}),
    tool("create_issue", PLACE | {"body": TEXT, "assignees": {"type": "array"}}, reads=False),
]


def failure(text):
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)


def page_of(rows, arguments):
    size = arguments.get("perPage", 30)
    return rows[(arguments.get("page", 1) - 1) * size :][:size]


class Fake:
    """`reply` takes the arguments and returns JSON data, text or a whole result. It may be async."""

    def __init__(self, reply=lambda arguments: {"id": 1}):
        self.reply = reply
        self.tools = list(TOOLS)
        self.calls = []
        self.listings = 0
        self.server = Server("fake", on_list_tools=self._list, on_call_tool=self._call)

    async def _list(self, context, params):
        start = int(params.cursor) if params and params.cursor else 0
        self.listings += start == 0
        following = str(start + 8) if start + 8 < len(self.tools) else None
        tools = [types.Tool.model_validate(one) for one in self.tools[start : start + 8]]
        return types.ListToolsResult(tools=tools, next_cursor=following)

    async def _call(self, context, params):
        if params.name not in {one["name"] for one in self.tools}:
            raise MCPError(types.INVALID_PARAMS, f'unknown tool "{params.name}"')
        self.calls.append((params.name, params.arguments))
        reply = self.reply(params.arguments)
        reply = await reply if inspect.isawaitable(reply) else reply
        if isinstance(reply, types.CallToolResult):
            return reply
        text = reply if isinstance(reply, str) else json.dumps(reply)
        return types.CallToolResult(content=[types.TextContent(text=text)])


class Hosted:
    """The fake over HTTP. `refuse` takes a request's headers and may return (status, text, headers)."""

    def __init__(self, fake):
        self.fake = fake
        self.refuse = lambda headers: None
        self.requests = []
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/mcp"

    @asynccontextmanager
    async def running(self):
        inner = self.fake.server.streamable_http_app()

        async def app(scope, receive, send):
            if scope["type"] == "http":
                headers = {name.decode(): value.decode() for name, value in scope["headers"]}
                self.requests.append(headers)
                if refused := self.refuse(headers):
                    return await PlainTextResponse(refused[1], refused[0], refused[2])(scope, receive, send)
            return await inner(scope, receive, send)

        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(server.serve, [listener])
            await eventually(lambda: server.started)
            try:
                yield self
            finally:
                server.should_exit = True


async def eventually(condition):
    """For a state that announces itself with no event."""
    with anyio.fail_after(20):
        while not condition():
            await anyio.sleep(0.005)


async def open_session(github, caller=None, prompts=None):
    return await github.session(caller or Caller(), prompts or shipped_prompts())
