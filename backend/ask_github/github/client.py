"""The long-lived client of GitHub's MCP server, with one connection for each GitHub identity."""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import anyio
from cachetools import LRUCache

from ask_github.core.caller import Caller
from ask_github.core.clock import Clock, utc_now
from ask_github.core.errors import AskError, Layer
from ask_github.core.secrets import known_secrets
from ask_github.core.settings.github import GitHubSettings
from ask_github.github.catalogue import Catalogue
from ask_github.github.connection import Connection, Listing
from ask_github.github.downstream import InProcess, locate
from ask_github.github.errors import ToolError
from ask_github.github.limits import CallerCaps
from ask_github.github.link import Link
from ask_github.github.notes import TOOL_NOTES, Role
from ask_github.github.session import Session
from ask_github.library.prompts import Prompts

IDLE_SECONDS = 900.0
"""How long a caller's own connection, and with it the token, stays in memory unused."""
_SERVER = Caller()


@dataclass(frozen=True)
class Health:
    """The state of the server's own identity, and how many others are connected."""

    downstream: str | None
    """A host or a program's name; None until first use."""
    connected: bool
    tools: int
    problem: str | None
    rate_limited_seconds: float
    caller_connections: int


class GitHub:
    def __init__(
        self,
        settings: GitHubSettings,
        *,
        server: Any = None,
        clock: Clock = utc_now,
        people_sign_in: bool = False,
    ) -> None:
        """`server` is an in-process MCP server that takes GitHub's place."""
        # Where people sign in, having no token is no fault, and the tools are known from their requests.
        self.is_tokenless = people_sign_in and not settings.github_token and not server
        self._latest_listing: Listing | None = None
        self._settings = settings
        self._server = server
        self._clock = clock
        self._secrets = known_secrets(settings)
        self._caller_caps = CallerCaps(settings.downstream_calls_per_caller_hour)
        self._shared: Connection | None = None
        self._misconfigured: str | None = None
        self._own: OrderedDict[str, Connection] = OrderedDict()
        self._links: set[Link] = set()
        self._catalogues: LRUCache[tuple[Listing, str], Catalogue] = LRUCache(16)

    async def __aenter__(self) -> Self:
        self._sweeper = asyncio.create_task(self._sweep())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._sweeper.cancel()
        for link in self._links:
            link.close()
        with anyio.CancelScope(shield=True):
            await asyncio.wait([self._sweeper, *(link.task for link in self._links)])

    async def session(self, caller: Caller, prompts: Prompts) -> Session:
        connection = self._connection(caller)
        self._latest_listing = listing = await connection.tools()
        session = Session(
            caller,
            prompts,
            connection=connection,
            current_catalogue=lambda: self._catalogue(connection.listing or listing, prompts),
            caller_caps=self._caller_caps,
            settings=self._settings,
            clock=self._clock,
        )
        if caller.person_id:
            await _require_own_account(session)
        return session

    async def catalogue(self, prompts: Prompts, caller: Caller = _SERVER) -> Catalogue:
        """The same object until the tools or their notes change."""
        if self.is_tokenless and caller.github_token is None:
            if self._latest_listing is None:
                message = "There is no GITHUB_TOKEN, so GitHub's tools are unknown until someone has asked."
                raise AskError(message, Layer.CONFIGURATION)
            return self._catalogue(self._latest_listing, prompts)
        return self._catalogue(await self._connection(caller).tools(), prompts)

    @property
    def health(self) -> Health:
        if self.is_tokenless:
            tools = len(self._latest_listing.tools) if self._latest_listing else 0
            return Health(None, bool(tools), tools, None, 0, len(self._own))
        if (shared := self._shared) is None:
            return Health(None, False, 0, self._misconfigured, 0, len(self._own))
        tools = len(shared.listing.tools) if shared.listing else 0
        waiting = shared.back_off.seconds_left(search=False)
        return Health(str(shared.downstream), shared.is_open, tools, shared.problem, waiting, len(self._own))

    def _catalogue(self, listing: Listing, prompts: Prompts) -> Catalogue:
        key = (listing, _notes_text(prompts))
        if key not in self._catalogues:
            self._catalogues[key] = Catalogue(listing.tools, prompts, self._settings.read_tools)
        return self._catalogues[key]

    def _connection(self, caller: Caller) -> Connection:
        if caller.github_token is None:
            try:
                self._shared = self._shared or self._connect(None)
            except ToolError as error:
                self._misconfigured = error.message
                raise
            return self._shared
        identity = caller.token_digest
        connection = self._own.pop(identity, None) or self._connect(caller.github_token.get_secret_value())
        connection.used_at = time.monotonic()
        self._own[identity] = connection
        if len(self._own) > self._settings.downstream_max_connections:
            self._own.popitem(last=False)[1].release()
        return connection

    def _connect(self, own_token: str | None) -> Connection:
        downstream = InProcess(self._server) if self._server else locate(self._settings, own_token)
        secrets = (*self._secrets, own_token) if own_token else self._secrets
        return Connection(downstream, self._settings, secrets, self._clock, self._track)

    def _track(self, link: Link) -> None:
        self._links.add(link)
        link.task.add_done_callback(lambda _: self._links.discard(link))

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            oldest = time.monotonic() - IDLE_SECONDS
            for identity in [identity for identity, one in self._own.items() if one.used_at < oldest]:
                self._own.pop(identity).release()


async def _require_own_account(session: Session) -> None:
    """A gateway with a token of its own would lend each person that account. Asked once a connection."""
    viewer = session.catalogue.with_role(Role.VIEWER)
    if viewer is None or viewer.name not in session.permitted:
        return
    if (await session.account()).lower() != str(session.caller.github_login).lower():
        raise AskError(
            f"The GitHub MCP server does not act as {session.caller.github_login}, so nothing was read."
            " ASK_GITHUB_DOWNSTREAM must use the token that each request carries, as `github-mcp-server http`"
            " does. If you have just changed your login, sign in again.",
            Layer.CONFIGURATION,
        )


@lru_cache(maxsize=4)
def _notes_text(prompts: Prompts) -> str:
    return repr([entry for entry in prompts.files.items() if entry[0].startswith(TOOL_NOTES.folder + "/")])
