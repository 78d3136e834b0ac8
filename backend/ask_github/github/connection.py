"""All that one GitHub identity has: its link, its tools, its login and its back-off."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import orjson
from mcp_types import CallToolResult

from ask_github.core.clock import Clock
from ask_github.core.secrets import redact
from ask_github.core.settings.github import GitHubSettings
from ask_github.core.shares import Shares
from ask_github.github.catalogue import Tool
from ask_github.github.downstream import Downstream
from ask_github.github.errors import ErrorKind, RateLimited, ToolError, explain
from ask_github.github.limits import BackOff
from ask_github.github.link import Link, LinkLost, Refusal, ServerRefused
from ask_github.github.replies import text_of
from ask_github.github.servers import Server, operation_of

RECONNECT_SECONDS = 1.0
"""Attempts to connect are at least this far apart; requests that arrive between two share the next."""
REFUSED_TOKEN_SECONDS = 10.0
"""How long a 401 is believed, since GitHub locks out an address that keeps sending bad credentials."""
_MOST_CALLS_AT_ONCE = 64  # GitHub's secondary limit is 100


@dataclass(frozen=True)
class Listing:
    digest: bytes
    tools: list[dict[str, Any]] = field(compare=False)


class _TryAgain(Exception):
    pass


class Connection:
    def __init__(
        self,
        downstream: Downstream,
        settings: GitHubSettings,
        secrets: tuple[str, ...],
        clock: Clock,
        on_link: Callable[[Link], None],
    ) -> None:
        self.downstream = downstream
        self.secrets = secrets
        self.back_off = BackOff(clock, settings.timezone)
        self.listing: Listing | None = None
        self.server = Server()
        self.login: str | None = None
        self.problem: str | None = None
        self.used_at = time.monotonic()
        self._timeout = settings.downstream_timeout_seconds
        self._on_link = on_link
        self._link: Link | None = None
        self._users = 0
        self._released = False
        self._failed_at = -math.inf
        self._refused: ToolError | None = None
        self.shares = Shares(_MOST_CALLS_AT_ONCE, most_each=2 * settings.downstream_concurrency)
        """A call holds a slot from before it is sent until its reply has been read."""

    @property
    def is_open(self) -> bool:
        return self._link is not None and self._link.is_open

    async def tools(self) -> Listing:
        """The last listing serves while the server is away."""
        while self.listing is None:
            with self._in_use():
                await self.back_off.wait(search=False)
                await self._open_link()
        return self.listing

    async def call(self, tool: Tool, arguments: dict[str, Any]) -> CallToolResult:
        """Tries once more after a lost link, an outage or a short back-off, but never sends a write twice."""
        with self._in_use():
            try:
                return await self._attempt(tool, arguments, last=False)
            except _TryAgain:
                return await self._attempt(tool, arguments, last=True)

    def release(self) -> None:
        """From now on no link stays open between calls; a request that still holds this can finish."""
        self._released = True
        if self._link and not self._users:
            self._link.retire()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        self._users += 1
        self.used_at = time.monotonic()
        try:
            yield
        finally:
            self._users -= 1
            if self._released:
                self.release()

    async def _attempt(self, tool: Tool, arguments: dict[str, Any], *, last: bool) -> CallToolResult:
        await self.back_off.wait(search=tool.notes.search)
        link = await self._open_link()
        try:
            reply = await link.call(tool.name, arguments, once=not tool.read_only)
        except LinkLost as lost:
            if lost.sent and not tool.read_only:
                raise _unknown_outcome(tool, lost.error) from None
            if not last:
                raise _TryAgain from None
            self._note_failure(lost.error)
            raise lost.error from None
        except ToolError as unanswered:
            raise unanswered if tool.read_only else _unknown_outcome(tool, unanswered) from None
        except ServerRefused as failed:
            refusal = failed.refusal
        else:
            if not reply.is_error:
                self.problem = None
                return reply
            refusal = Refusal(text=text_of(reply) or str(reply.structured_content or ""))
        error = self._explain(tool, arguments, refusal)
        if error.kind is ErrorKind.UNKNOWN_TOOL:
            await link.list_again().wait()
        raise _TryAgain if error.retry_helps and tool.read_only and not last else error

    def _explain(self, tool: Tool, arguments: dict[str, Any], refusal: Refusal) -> ToolError:
        error = explain(
            redact(refusal.text, self.secrets),
            arguments,
            status=refusal.status,
            retry_after=refusal.retry_after,
            search=tool.notes.search,
            hint=tool.notes.hint,
            operation=operation_of(tool.name, arguments),
        )
        if isinstance(error, RateLimited):
            self.back_off.begin(error.seconds, only_search=tool.notes.search and not error.secondary)
            return self.back_off.error(search=tool.notes.search)
        if error.kind is ErrorKind.OUTAGE and not tool.read_only:
            return _unknown_outcome(tool, error)
        if error.kind is ErrorKind.UNAUTHORISED:
            self.problem = error.message
        return error

    async def _open_link(self) -> Link:
        since_failure = time.monotonic() - self._failed_at
        if self._refused and since_failure < REFUSED_TOKEN_SECONDS:
            raise ToolError(self._refused.kind, self._refused.message)
        if self._link is None or self._link.retired:
            delay = max(0.0, RECONNECT_SECONDS - since_failure)
            self._link = Link(self.downstream, self._timeout, self._take_tools, self.secrets, delay)
            self._on_link(self._link)
        link = self._link
        if failure := await link.opened():
            self._note_failure(failure)
            if isinstance(failure, RateLimited):
                self.back_off.begin(failure.seconds, only_search=False)
                raise self.back_off.error(search=False)
            raise ToolError(failure.kind, failure.message)
        return link

    def _note_failure(self, error: ToolError) -> None:
        self._failed_at, self.problem = time.monotonic(), error.message
        self._refused = error if error.kind is ErrorKind.UNAUTHORISED else None

    def _take_tools(self, server: Server, tools: list[dict[str, Any]]) -> None:
        self.server = server
        tools.sort(key=lambda tool: tool["name"])
        self.listing = Listing(sha256(orjson.dumps(tools, option=orjson.OPT_SORT_KEYS)).digest(), tools)
        self.problem = None


def _unknown_outcome(tool: Tool, cause: ToolError) -> ToolError:
    reason = "timed out" if cause.kind is ErrorKind.TIMEOUT else "failed on the way"
    return ToolError(
        ErrorKind.UNKNOWN_OUTCOME,
        f"{tool.name} was sent and then {reason}, so it is unknown whether GitHub made the change."
        " It was not retried. Look on GitHub before trying again.",
    )
