"""One live MCP connection. A background task owns it, so that no request's cancellation can close it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from contextvars import Context, ContextVar
from dataclasses import dataclass
from typing import Any

import anyio
import httpx2
from mcp import Client, MCPError
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError
from mcp_types import CONNECTION_CLOSED, PARSE_ERROR, CallToolResult, ToolListChangedNotification
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from ask_github.core.secrets import redact
from ask_github.github.downstream import Command, Downstream, InProcess
from ask_github.github.errors import MALFORMED_TOKEN, ErrorKind, ToolError, explain
from ask_github.github.schemas import listable
from ask_github.github.servers import Server

log = logging.getLogger(__name__)

RELIST_SECONDS = 900.0  # a stateless server cannot announce a change
_CLOSE_SECONDS = 5
_MOST_TOOL_PAGES = 100


@dataclass
class Refusal:
    """What the SDK drops from an HTTP error."""

    status: int | None = None
    retry_after: float | None = None
    text: str = ""

    @property
    def is_about_the_token(self) -> bool:
        return self.status == 400 and bool(MALFORMED_TOKEN.search(self.text))


# The SDK posts each message in the context of the task that sent it.
_refusal: ContextVar[Refusal] = ContextVar("refusal")


class ServerRefused(Exception):
    """The server answered with an error."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class LinkLost(Exception):
    """The server did not answer, and a new connection may."""

    def __init__(self, error: ToolError, *, sent: bool) -> None:
        self.error = error
        self.sent = sent


class Link:
    def __init__(
        self,
        downstream: Downstream,
        timeout: float,
        on_tools: Callable[[Server, list[dict[str, Any]]], None],
        secrets: tuple[str, ...],
        delay: float = 0,
    ) -> None:
        self.retired = False
        self._failure: ToolError | None = None
        self._downstream = downstream
        self._timeout = timeout
        self._on_tools = on_tools
        self._secrets = secrets
        self._client: Client | None = None
        self._calls = 0
        self._heard_at = 0.0
        self._settled = asyncio.Event()
        self._wake = asyncio.Event()
        self._listed: asyncio.Event | None = None
        self._scope = anyio.CancelScope()
        self.task = asyncio.create_task(self._run(delay), context=Context())

    @property
    def is_open(self) -> bool:
        return self._client is not None and not self.retired

    async def opened(self) -> ToolError | None:
        """Waits for the attempt to connect, and returns why it failed."""
        await self._settled.wait()
        return self._failure

    async def call(self, tool: str, arguments: dict[str, Any], *, once: bool) -> CallToolResult:
        """`once` is for a call that cannot be repeated, and so should not go to a child that has died."""
        if once and isinstance(self._downstream, Command):
            await self.list_again().wait()
        if self._client is None or self.retired:
            raise LinkLost(self._unreachable("the connection closed"), sent=False)
        refusal, started = Refusal(), time.monotonic()
        previous = _refusal.set(refusal)
        self._calls += 1
        try:
            with anyio.fail_after(self._timeout):
                reply = await self._client.call_tool(tool, arguments)
        except TimeoutError:
            raise self._timed_out(tool, started) from None
        except ValidationError:
            self._heard_at = time.monotonic()
            message = f"The GitHub MCP server's reply to {tool} is not valid MCP, so it could not be read."
            raise ToolError(ErrorKind.UNKNOWN, message) from None
        except Exception as error:  # the SDK also raises RuntimeError and stream errors
            raise self._failed(error, refusal) from None
        finally:
            _refusal.reset(previous)
            self._calls -= 1
            if self.retired:
                self._wake.set()
        self._heard_at = time.monotonic()
        return reply

    def list_again(self) -> asyncio.Event:
        """Callers who ask together share one listing. The event is set when it is over."""
        self._listed = listed = self._listed or asyncio.Event()
        self._wake.set()
        if self.retired:
            listed.set()
        return listed

    def retire(self) -> None:
        """Takes no more calls, and closes when those in flight have ended."""
        self.retired = True
        self._wake.set()
        if self._listed:
            self._listed.set()

    def close(self) -> None:
        self.retire()
        self._scope.deadline = anyio.current_time() + (
            _CLOSE_SECONDS if self._client and not self._calls else 0
        )

    def _timed_out(self, tool: str, started: float) -> Exception:
        error = ToolError(
            ErrorKind.TIMEOUT,
            f"GitHub did not answer {tool} within {self._timeout:g} s. Ask for less, or retry in a minute.",
        )
        if self._heard_at > started:  # other calls get answers, so only this one is slow
            return error
        self.retire()
        return LinkLost(error, sent=True)

    def _failed(self, error: Exception, refusal: Refusal) -> Exception:
        if (
            isinstance(error, SessionNotFoundError)
            or refusal.status in (401, 404, 405)
            or refusal.is_about_the_token
        ):
            self.retire()
            return LinkLost(self._not_opened(error, refusal), sent=False)
        if isinstance(error, ConnectionClosedError) or not isinstance(error, MCPError) or _is_garbled(error):
            self.retire()
            sent = not isinstance(error.__cause__, httpx2.ConnectError)
            return LinkLost(self._unreachable(_reason(error)), sent=sent)
        self._heard_at = time.monotonic()
        refusal.text = refusal.text or error.message
        return ServerRefused(refusal)

    async def _run(self, delay: float) -> None:
        refusal = Refusal()
        _refusal.set(refusal)
        try:
            with self._scope:
                await anyio.sleep(delay)
                with anyio.fail_after(self._timeout) as opening:
                    async with AsyncExitStack() as stack:
                        client = await self._connect(stack)
                        await self._list(client)
                        opening.deadline = math.inf
                        await self._serve(client)
        except Exception as error:  # the top of a background task
            if not self._settled.is_set():
                self._failure = self._not_opened(error, refusal)
            log.debug("The connection to %s ended: %s", self._downstream, _reason(error))
        finally:
            if not self._settled.is_set():
                self._failure = self._failure or self._unreachable("the connection closed")
            self._client = None
            self._settled.set()
            self.retire()

    async def _connect(self, stack: AsyncExitStack) -> Client:
        """On the newest protocol, unless the server says more on an older one and still speaks it."""
        client = await self._open(stack, "auto")
        is_modern = client.protocol_version in MODERN_PROTOCOL_VERSIONS
        if not (is_modern and _server_of(client, []).trims_typed_results) or isinstance(
            self._downstream, InProcess
        ):
            return client
        await stack.aclose()
        with suppress(MCPError, ExceptionGroup):
            async with AsyncExitStack() as attempt:
                client = await self._open(attempt, "legacy")
                stack.push_async_exit(attempt.pop_all())
                return client
        return await self._open(stack, "auto")

    async def _open(self, stack: AsyncExitStack, mode: str) -> Client:
        client = Client(
            await stack.enter_async_context(self._downstream.open(_note_refusal)),
            mode=mode,
            message_handler=self._on_message,
            middleware=[_mend],
            validate_tool_results=False,
            cache=None,
        )
        return await stack.enter_async_context(client)

    async def _serve(self, client: Client) -> None:
        self._client = client
        self._settled.set()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._watch_tools, client)
            while not self.retired or self._calls:
                with anyio.move_on_after(RELIST_SECONDS) as quiet:
                    await self._wake.wait()
                self._wake.clear()
                if not self.retired and (self._listed or quiet.cancelled_caught):
                    await self._relist(client)
            tasks.cancel_scope.cancel()

    async def _relist(self, client: Client) -> None:
        listed, self._listed = self._listed or asyncio.Event(), None
        try:
            with anyio.fail_after(self._timeout):
                await self._list(client)
        except (MCPError, TimeoutError):
            self.retire()
        finally:
            listed.set()

    async def _list(self, client: Client) -> None:
        tools, cursor = [], None
        for _ in range(_MOST_TOOL_PAGES):
            page = await client.list_tools(cursor=cursor)
            tools += [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in page.tools]
            if not (cursor := page.next_cursor):
                break
        self._on_tools(_server_of(client, tools), tools)

    async def _watch_tools(self, client: Client) -> None:
        """From protocol 2026-07-28 on, changes come only to a subscriber."""
        offered = client.server_capabilities.tools
        if offered and offered.list_changed:
            with suppress(Exception):  # without a subscription, the regular listing finds the change
                async with client.listen(tools_list_changed=True) as changes:
                    async for _ in changes:
                        self.list_again()

    async def _on_message(self, message: object) -> None:
        if isinstance(message, ToolListChangedNotification):
            self.list_again()

    def _not_opened(self, error: Exception, refusal: Refusal) -> ToolError:
        cause = _innermost(error)
        if refusal.status in (401, 403, 429) or refusal.is_about_the_token:
            text = redact(refusal.text, self._secrets)
            return explain(text, {}, status=refusal.status, retry_after=refusal.retry_after)
        if isinstance(cause, FileNotFoundError | PermissionError):
            message = f"`{self._downstream}` cannot be run ({cause.strerror}): check ASK_GITHUB_DOWNSTREAM."
            return ToolError(ErrorKind.CONFIGURATION, message)
        if isinstance(cause, TimeoutError):
            return self._unreachable(f"no answer within {self._timeout:g} s")
        return self._unreachable(f"HTTP {refusal.status}" if refusal.status else _reason(cause))

    def _unreachable(self, reason: str) -> ToolError:
        said = redact(reason, self._secrets)[:200]
        return ToolError(
            ErrorKind.OUTAGE,
            f"The GitHub MCP server ({self._downstream}) cannot be reached: {said}."
            " A retry may help; if it lasts, run `ask-github doctor`.",
        )


def _server_of(client: Client, tools: list[dict[str, Any]]) -> Server:
    info = client.server_info
    return Server.identify(info.name if info else "", info.version if info else "", tools)


async def _note_refusal(response: httpx2.Response) -> None:
    refusal = _refusal.get(None)
    if refusal is None or response.request.method != "POST":
        return
    refusal.status, refusal.text = None, ""
    if response.status_code < 400:
        return
    await response.aread()
    if response.status_code not in (401, 403, 429) and '"jsonrpc"' in response.text:
        return  # an ordinary error, which the SDK passes on
    wait = response.headers.get("retry-after", "")
    is_page = "html" in response.headers.get("content-type", "")
    challenge = response.headers.get("www-authenticate", "") if response.status_code == 403 else ""
    refusal.status = response.status_code
    refusal.retry_after = float(wait) if wait.isdecimal() else None
    refusal.text = f"HTTP {response.status_code} {'' if is_page else response.text} {challenge}".strip()


def _is_garbled(error: MCPError) -> bool:
    """The reply was cut off or unreadable, so the call may well have run."""
    cut_off = error.code == CONNECTION_CLOSED and ("closed" in error.message or "SSE" in error.message)
    return cut_off or error.code == PARSE_ERROR or error.message.startswith("Unexpected content type")


async def _mend(message: Any, call_next: Any) -> Any:
    """The SDK would refuse a whole listing over one malformed tool, and a whole reply over an empty text."""
    reply = await call_next(message)
    if message.method == "tools/list" and isinstance(reply.get("tools"), list):
        return reply | {"tools": [mended for tool in reply["tools"] if (mended := listable(tool))]}
    if message.method == "tools/call" and isinstance(blocks := reply.get("content") or [], list):
        return reply | {"content": [_with_empty_text(block) for block in blocks]}
    return reply


def _with_empty_text(block: Any) -> Any:
    """Go leaves out a text that is empty."""
    match block:
        case {"type": "text"}:
            return block | {"text": block.get("text") or ""}
        case {"type": "resource", "resource": dict(resource)} if not resource.get("blob"):
            return block | {"resource": resource | {"text": resource.get("text") or ""}}
    return block


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _reason(error: BaseException) -> str:
    """Other exceptions may quote a header or a whole reply."""
    error = _innermost(error)
    return error.message if isinstance(error, MCPError) else type(error).__name__
