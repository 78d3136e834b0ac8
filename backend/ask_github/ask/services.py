"""The long-lived parts of one process, wired together."""

import gc
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

import anyio
from cachetools import LRUCache

from ask_github import sample
from ask_github.ask.entry_kinds import KINDS, open_library
from ask_github.claude.service import Claude
from ask_github.core.allowance import Capacity
from ask_github.core.background import every
from ask_github.core.caller import Caller
from ask_github.core.clock import Clock, utc_now
from ask_github.core.errors import AskError
from ask_github.core.runtime import share_the_process
from ask_github.core.secrets import callers_secrets, known_secrets
from ask_github.core.settings import Settings
from ask_github.github.catalogue import Catalogue
from ask_github.github.client import GitHub
from ask_github.github.repositories import Repositories
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts
from ask_github.spend.service import Spend
from ask_github.store.database import Database
from ask_github.store.keys import Keys
from ask_github.store.ledger import Ledger
from ask_github.store.retention import prune_when_due

if TYPE_CHECKING:
    from ask_github.routing.router import ToolRouter

logger = logging.getLogger(__name__)


class Services:
    def __init__(
        self,
        settings: Settings,
        *,
        demo: bool = False,
        serving: bool = False,
        clock: Clock = utc_now,
        downstream: Any = None,
    ) -> None:
        """`downstream` is an in-process MCP server in GitHub's place, as the sample is in a demo."""
        if demo:
            from ask_github.sample.server import sample_server

            settings = settings.model_copy(update={"default_owner": sample.OWNER, "github_host": None})
            downstream = downstream or sample_server(clock, writes=True)
        self.settings = settings
        self._secrets = known_secrets(settings)
        self.demo = demo
        self._serving = serving
        self.clock = clock
        self.database = Database(settings)
        self.ledger = Ledger(self.database, store_content=settings.store_content)
        self.keys = Keys(self.database, clock)
        self.library = open_library(self.database)
        self.github = GitHub(settings, server=downstream, clock=clock, people_sign_in=settings.wants_sign_in)
        self.repositories = Repositories(self.github, settings)
        self.spend = Spend(settings, self.database, serving=serving, clock=clock)
        self.capacity = Capacity(settings)
        self.claude = Claude(self.spend)
        self._golden: LRUCache[tuple[Prompts, Catalogue], GoldenQueries] = LRUCache(8)
        self._compiling = anyio.Lock()

    @asynccontextmanager
    async def running(self, *, migrate: bool = True) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.callback(self.database.close)
            if migrate:
                await anyio.to_thread.run_sync(self.database.migrate)
            stack.push_async_callback(self.spend.aclose)
            stack.push_async_callback(self.claude.aclose)
            await stack.enter_async_context(self.github)
            stack.push_async_callback(self._close_router)
            if self._serving:
                await self.router.__aenter__()
            yield

    @cached_property
    def router(self) -> "ToolRouter":
        """Made when first needed, which for one template answer is never."""
        from ask_github.routing.router import ToolRouter

        return ToolRouter(self.settings, serving=self._serving)

    async def _close_router(self) -> None:
        if "router" in vars(self):
            await self.router.__aexit__()

    def secrets_with(self, caller: Caller) -> tuple[str, ...]:
        return (*self._secrets, *callers_secrets(caller))

    async def golden_queries(self, prompts: Prompts, catalogue: Catalogue) -> GoldenQueries:
        """Compiled once for each version, off the event loop."""
        key = (prompts, catalogue)
        if key not in self._golden:
            async with self._compiling:
                self._golden[key] = await anyio.to_thread.run_sync(GoldenQueries, prompts, catalogue)
        return self._golden[key]

    async def prepare(self, prompts: Prompts, catalogue: Catalogue) -> None:
        """Builds the golden queries and the router's index. Free when neither has changed."""
        golden = await self.golden_queries(prompts, catalogue)
        await self.router.prepare(catalogue, prompts, golden.routing_examples)

    async def work_in_background(self) -> None:
        """For a process that stays up. Runs until cancelled."""
        share_the_process()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._load_ahead)
            tasks.start_soon(self.spend.run)
            tasks.start_soon(self.claude.run)
            tasks.start_soon(every, 2, self._follow_edits)
            tasks.start_soon(every, 60, self.prune)

    async def _load_ahead(self) -> None:
        """So that the first request does not wait for it."""
        try:
            await self.prune()
            prompts = await self.library.current()
            await anyio.to_thread.run_sync(lambda: [prompts.entries(kind) for kind in KINDS])
            if not self.github.is_tokenless:
                await self.prepare(prompts, await self.github.catalogue(prompts))
        except AskError as error:
            logger.warning("%s", error.message)
        if self._serving:  # the SDK is 50 MB, which each of a laptop's many idle sessions would hold
            await self.claude.preload()
            gc.freeze()  # so that a full collection need not walk through all that was loaded
            gc.set_threshold(10_000)

    async def _follow_edits(self) -> None:
        if self.github.health.connected:
            prompts = await self.library.current()
            await self.prepare(prompts, await self.github.catalogue(prompts))

    async def prune(self) -> None:
        await prune_when_due(self.database, self.settings, self.clock())
