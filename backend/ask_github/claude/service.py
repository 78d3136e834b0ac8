"""One process's client, meter, prompt cache and warmer, wired together."""

from contextlib import suppress

import anyio

from ask_github.claude.cache import PrefixCache
from ask_github.claude.client import ClaudeClient
from ask_github.claude.meter import Meter
from ask_github.claude.warmer import Warmer
from ask_github.core.background import every
from ask_github.core.errors import AskError
from ask_github.spend.service import Spend


class Claude:
    def __init__(self, spend: Spend) -> None:
        self._cache = PrefixCache(spend)
        self.client = ClaudeClient(spend)
        self.meter = Meter(spend, self.client, self._cache)
        self.warmer = Warmer(spend, self.meter, self._cache)

    async def preload(self) -> None:
        """Do the slow imports now. A missing key or price is left for the call that needs it to report."""
        with suppress(AskError):
            await self.client.ready()

    async def aclose(self) -> None:
        await self.meter.aclose()
        await self.client.aclose()

    async def run(self) -> None:
        """The background work, until cancelled."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(every, 5, self.warmer.tick)
            tasks.start_soon(every, 600, self._cache.prune)
