"""One process's client, and each model's meter, prompt cache and warmer, wired together."""

from contextlib import suppress

import anyio

from ask_github.claude.cache import PrefixCache
from ask_github.claude.client import ClaudeClient
from ask_github.claude.meter import Meter
from ask_github.claude.models import ClaudeModel
from ask_github.claude.warmer import Warmer
from ask_github.core.background import every
from ask_github.core.errors import AskError
from ask_github.core.model_choice import ModelRole
from ask_github.spend.service import Spend


class MeteredModel:
    def __init__(self, spend: Spend, client: ClaudeClient, model: ClaudeModel) -> None:
        self.model = model
        self.cache = PrefixCache(spend, model)
        self.meter = Meter(spend, client, self.cache)
        self.warmer = Warmer(spend, self.meter, self.cache)


class Claude:
    def __init__(self, spend: Spend) -> None:
        settings, self.client = spend.settings, ClaudeClient(spend)
        self.main = MeteredModel(
            spend, self.client, ClaudeModel(ModelRole.MAIN, settings.model, settings.effort)
        )
        self.small: MeteredModel | None = None
        if name := settings.small_model_name:
            self.small = MeteredModel(spend, self.client, ClaudeModel(ModelRole.SMALL, name, None))
        self.models = [self.main, self.small] if self.small else [self.main]

    async def preload(self) -> None:
        """Do the slow imports now. A missing key or price is left for the call that needs it to report."""
        with suppress(AskError):
            await self.client.ready()

    async def aclose(self) -> None:
        for each in self.models:
            await each.meter.aclose()
        await self.client.aclose()

    async def run(self) -> None:
        """The background work, until cancelled."""
        async with anyio.create_task_group() as tasks:
            for each in self.models:
                tasks.start_soon(every, 5, each.warmer.tick)
                tasks.start_soon(every, 600, each.cache.prune)
