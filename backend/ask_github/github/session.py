"""One request's use of GitHub: policy, argument check, caps, paging and record."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import anyio
import orjson
from mcp_types import CallToolResult

from ask_github.core.allowance import OverAllowance, check_allowance, hold, wait_for_newcomers
from ask_github.core.caller import Caller
from ask_github.core.clock import Clock
from ask_github.core.secrets import MARKER, redact
from ask_github.core.settings.github import GitHubSettings
from ask_github.core.tracing import span
from ask_github.github.allotment import take_allotted_call
from ask_github.github.arguments import argument_name, check_arguments
from ask_github.github.catalogue import Catalogue, Tool
from ask_github.github.confinement import Confinement
from ask_github.github.connection import Connection
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.fallbacks import completed, read_instead
from ask_github.github.limits import CallerCaps
from ask_github.github.notes import Role
from ask_github.github.paging import Arguments, Pager, Rows, Until, before_deadline, check_rows
from ask_github.github.policy import bound_login, permitted_tools, refusal, says_me, with_login
from ask_github.github.replies import ReplyParser, memory_of, size_of
from ask_github.github.servers import Server
from ask_github.library.prompts import Prompts
from ask_github.results.result import Page, Part, Result
from ask_github.store.ledger import ToolCallRecord

_MOST_BRANCHES = 1000

Replies = dict[tuple[str, bytes], CallToolResult]


class Session:
    def __init__(
        self,
        caller: Caller,
        prompts: Prompts,
        *,
        connection: Connection,
        current_catalogue: Callable[[], Catalogue],
        caller_caps: CallerCaps,
        settings: GitHubSettings,
        clock: Clock,
    ) -> None:
        self.caller = caller
        self.catalogue = current_catalogue()
        """Fixed for the request, unless GitHub says that one of its tools is gone."""
        self.calls: list[ToolCallRecord] = []
        """Every call that was tried, in order."""
        self.replies: Replies | None = None
        """Sessions that are given the same one make each read once between them."""
        self.confinement = Confinement(caller.repositories)
        self._prompts = prompts
        self._connection = connection
        self._current_catalogue = current_catalogue
        self._caller_caps = caller_caps
        self.settings = settings
        self.clock = clock
        self._calls_left = settings.downstream_calls_per_request
        self._slots = asyncio.Semaphore(settings.downstream_concurrency)
        self._calls_by_page: dict[int, tuple[Page, ToolCallRecord]] = {}

    @property
    def permitted(self) -> frozenset[str]:
        return permitted_tools(self.catalogue, self.caller)

    @property
    def server(self) -> Server:
        return self._connection.server

    @property
    def is_cut_off(self) -> bool:
        """Whether the server cannot be reached, or refuses the token, whichever tool is called."""
        return self._connection.problem is not None

    def check(self, tool: str, arguments: Mapping[str, Any]) -> Arguments:
        """The arguments as they would be sent. Nothing is called or recorded."""
        found = self._tool(tool)
        try:
            checked = check_arguments(
                found, arguments, zone=self.settings.timezone, web_url=self.settings.web_url
            )
        except ToolError as error:
            raise ToolError(error.kind, redact(error.message, self._connection.secrets)) from None
        if not found.read_only:
            _refuse_redacted(found, checked)
            self.confinement.allowed(found, checked)  # so that nobody is asked to confirm it
        if self.caller.shares_token:
            if found.notes.me_argument in found.properties and not checked.get(found.notes.me_argument):
                checked[found.notes.me_argument] = bound_login(self.caller)
            if says_me(checked, in_queries=True):
                checked = with_login(checked, bound_login(self.caller), in_queries=True)
        return checked

    async def read(
        self, tool: str, arguments: Mapping[str, Any], *, rows: Rows = None, until: Until | None = None
    ) -> Result:
        """By default the first page. With `until`, pages are followed to the first row that meets it."""
        try:
            found, rows = self._read_tool(tool), check_rows(rows)
            checked = self.check(tool, arguments)
            if found.notes.role is Role.VIEWER and self.caller.shares_token:
                return Result(tool, checked, (Page.of({"login": await self.login()}),))
        except ToolError as error:
            self._begin_record(tool, arguments).error = error.kind
            raise
        if "fields" in found.server_arguments:  # a trimmed row could be neither told apart nor made regular
            checked.pop("fields", None)
        # Only searches understand @me; a list would look for a user of that name and find nothing.
        if says_me(checked, in_queries=False):
            checked = with_login(checked, await self.login(), in_queries=False)
        try:
            result = await self._pager(found, checked, until).read(rows)
        except ToolError as error:
            return await read_instead(self, tool, checked, error)
        return await completed(self, result)

    async def read_more(self, result: Result, rows: Rows = "all") -> Result:
        """The same list with further pages, up to `rows` in all."""
        if result.parts:
            return await self.fan_out(
                result, lambda part: self._finish_part(result.tool, result.arguments, part, rows)
            )
        if not result.next_arguments:
            return result
        return await self._pager(self._read_tool(result.tool), result.arguments).read_on(
            result, check_rows(rows)
        )

    async def read_each(
        self, tool: str, arguments: Mapping[str, Any], each: Sequence[Mapping[str, Any]], *, rows: Rows = None
    ) -> Result:
        """One read for each set of overrides. A branch that fails keeps its error, and the others go on."""
        found = self._read_tool(tool)
        if len(each) > _MOST_BRANCHES or not all(isinstance(one, Mapping) for one in (arguments, *each)):
            message = (
                f"A fan-out takes a list of at most {_MOST_BRANCHES} objects, each of arguments to override."
            )
            raise ToolError(ErrorKind.BAD_ARGUMENTS, message)
        common = _own_spelling(found, arguments)
        parts = tuple(Part(_own_spelling(found, one)) for one in each)
        planned = Result(tool, common, (), parts=parts)
        return await self.fan_out(planned, lambda part: self.read(tool, common | part.arguments, rows=rows))

    async def login(self) -> str:
        """Who "me" is."""
        if self.caller.shares_token:
            return bound_login(self.caller)
        try:
            return await self.account()
        except ToolError as error:
            if error.kind in (ErrorKind.NO_VIEWER, ErrorKind.UNKNOWN_TOOL) and self.caller.github_login:
                return self.caller.github_login
            raise

    async def account(self) -> str:
        """The login of the token's owner, in whose name writes appear."""
        if self._connection.login is None and (tool := self.catalogue.with_role(Role.VIEWER)):
            profile = (await self._call(self._read_tool(tool.name), {})).data
            self._connection.login = profile.get("login") if isinstance(profile, dict) else None
        if login := self._connection.login:
            return login
        raise ToolError(
            ErrorKind.UNKNOWN_TOOL,
            'This GitHub MCP server cannot say who "me" is. Name the login in the request.',
        )

    async def send_write(self, tool: str, checked_arguments: Arguments) -> Result:
        """Sends exactly these arguments, at most once. The caller has had them confirmed."""
        try:
            found = self._tool(tool)
            _refuse_redacted(found, checked_arguments)
        except ToolError as error:
            self._begin_record(tool, checked_arguments).error = error.kind
            raise
        return await self._call(found, checked_arguments)

    def note_shown(self, result: Result, chars: int) -> None:
        """Adds to the record how much of a result was shown, shared among the calls that fetched it."""
        results = (result, *(part.result for part in result.parts if part.result))
        fetched = (self._calls_by_page.get(id(page)) for one in results for page in one.pages)
        calls = [found[1] for found in fetched if found]
        calls = calls or [call for call in self.calls if call.tool == result.tool][-1:]
        for index, call in enumerate(calls):
            call.shown_chars += (chars + index) // len(calls)

    def _tool(self, name: str) -> Tool:
        if name not in self.permitted:
            raise refusal(name, self.catalogue, self.caller, self._prompts)
        return self.catalogue.tools[name]

    def _read_tool(self, name: str) -> Tool:
        tool = self._tool(name)
        if not tool.read_only:
            raise ToolError(ErrorKind.NOT_PERMITTED, f"{name} may change GitHub, so it cannot run as a read.")
        return tool

    def _pager(self, tool: Tool, arguments: Arguments, until: Until | None = None) -> Pager:
        return Pager(tool, arguments, partial(self._call, tool), self.settings.downstream_max_rows, until)

    async def _finish_part(self, tool: str, common: Arguments, part: Part, rows: Rows) -> Result:
        if part.result:
            return await self.read_more(part.result, rows)
        return await self.read(tool, common | part.arguments, rows=rows)

    async def fan_out(self, result: Result, read: Callable[[Part], Awaitable[Result]]) -> Result:
        """Reads each of the result's parts, and ends before the deadline."""
        parts = [
            part if part.result else replace(part, error="Time ran out before this was read.")
            for part in result.parts
        ]
        errors: list[ToolError] = []
        waiting = iter(enumerate(result.parts))

        async def work() -> None:
            for index, part in waiting:
                try:
                    parts[index] = Part(part.arguments, await read(part))
                except ToolError as error:
                    errors.append(error)
                    parts[index] = part if part.result else Part(part.arguments, error=error.message)

        with before_deadline():
            async with anyio.create_task_group() as tasks:
                for _ in range(min(len(parts), self.settings.downstream_concurrency)):
                    tasks.start_soon(work)
        # One mistake in what the branches share is told once.
        if errors and len(errors) == len(parts) and len({error.message for error in errors}) == 1:
            raise errors[0]
        branches = [part.result for part in parts if part.result]
        return replace(
            result,
            parts=tuple(parts),
            caveats=tuple(dict.fromkeys(caveat for branch in branches for caveat in branch.caveats)),
            remarks=tuple(dict.fromkeys(remark for branch in branches for remark in branch.remarks)),
            sanitised=any(branch.sanitised for branch in branches),
        )

    async def _call(self, tool: Tool, arguments: Arguments) -> Result:
        """The only place where a call leaves."""
        await wait_for_newcomers()
        async with self._slots, self._connection.shares.slot(self.caller):
            await take_allotted_call()
            call, started = self._begin_record(tool.name, arguments), time.perf_counter()
            call.error = "cancelled" if tool.read_only else ErrorKind.UNKNOWN_OUTCOME
            try:
                confined = self.confinement.allowed(tool, arguments)
                self._count_call()
                if tool.read_only:
                    check_allowance()
                with span(f"github {tool.name}"):
                    reply = await self._reply(tool, confined)
                if tool.read_only:
                    hold(held := memory_of(reply))
                # The reply to a write is the only proof that it happened.
                with anyio.CancelScope(shield=not tool.read_only):
                    secrets, secret_fields = self._connection.secrets, tool.notes.secret_fields
                    result = await ReplyParser(
                        tool.name, arguments, self.server, secrets, secret_fields
                    ).parse(reply)
                if tool.read_only and result.size > held:  # the data came beside the text
                    hold(result.size - held)
                result = self.confinement.screened(tool, result)
            except OverAllowance as refusal:
                call.error, reply = (
                    ErrorKind.OVER_ALLOWANCE,
                    CallToolResult(content=[]),
                )  # the traceback would keep it
                raise ToolError(ErrorKind.OVER_ALLOWANCE, refusal.message, refusal.status) from None
            except ToolError as error:
                call.error = error.kind
                raise self._after_relisting(tool, error) from None
            finally:
                call.duration_ms = round((time.perf_counter() - started) * 1000)
        (page,) = result.pages
        call.error, call.raw_chars = None, size_of(reply) or len(page.text)
        self._calls_by_page[id(page)] = (page, call)
        return result

    async def _reply(self, tool: Tool, arguments: Arguments) -> CallToolResult:
        if self.replies is None or not tool.read_only:
            return await self._connection.call(tool, arguments)
        key = (tool.name, orjson.dumps(arguments, option=orjson.OPT_SORT_KEYS))
        if key not in self.replies:
            self.replies.setdefault(key, await self._connection.call(tool, arguments))
        return self.replies[key]

    def _count_call(self) -> None:
        if self._calls_left <= 0:
            raise ToolError(
                ErrorKind.CALL_LIMIT,
                f"This request has used its {self.settings.downstream_calls_per_request} GitHub calls."
                " Answer from what is fetched and say what is missing; a follow-up can go on.",
            )
        self._caller_caps.take(self.caller.name)
        self._calls_left -= 1

    def _after_relisting(self, tool: Tool, error: ToolError) -> ToolError:
        if error.kind is ErrorKind.UNKNOWN_TOOL:
            self.catalogue = self._current_catalogue()
            if tool.name not in self.permitted:
                return refusal(tool.name, self.catalogue, self.caller, self._prompts)
        return error

    def _begin_record(self, tool: str, arguments: object) -> ToolCallRecord:
        try:
            stored = orjson.loads(redact(orjson.dumps(arguments).decode(), self._connection.secrets))
        except (orjson.JSONEncodeError, orjson.JSONDecodeError):
            stored = None
        call = ToolCallRecord(
            self.clock(),
            redact(tool, self._connection.secrets)[:80],
            stored if isinstance(stored, dict) else {},
        )
        self.calls.append(call)
        return call


def _own_spelling(tool: Tool, arguments: Mapping[str, Any]) -> Arguments:
    """So that an override replaces a shared argument that is spelled another way."""
    return {argument_name(tool, key) or key: value for key, value in arguments.items()}


def _refuse_redacted(tool: Tool, arguments: Arguments) -> None:
    if MARKER in str(arguments):
        raise ToolError(
            ErrorKind.NOT_PERMITTED,
            f"{tool.name} would write {MARKER} over a real value, so it is refused. Change it by hand.",
        )
