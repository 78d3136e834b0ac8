"""A golden query run from request to outcome, without the agent."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache, partial

from ask_github.core.caller import Caller
from ask_github.core.settings import Settings
from ask_github.github.catalogue import Catalogue
from ask_github.github.client import GitHub
from ask_github.github.repositories import Repositories
from ask_github.golden.plan import run_plan
from ask_github.golden.planned_calls import planned_calls
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.results.handles import Handles
from ask_github.sample.definitions import definitions
from ask_github.sample.server import sample_server

NOW = datetime(2026, 12, 30, 3, 0, tzinfo=UTC)  # a Wednesday

compiled = lru_cache(maxsize=8)(GoldenQueries)


@cache
def sample_catalogue():
    tools = [tool.model_dump(by_alias=True, exclude_none=True) for tool in definitions().values()]
    return Catalogue(tools, shipped_prompts())


def with_entries(**entries):
    """The shipped prompts with these golden queries in place of the shipped ones."""
    kept = {path: text for path, text in shipped_prompts().files.items() if not path.startswith("golden/")}
    return Prompts(kept | {f"golden/{name}.yaml": text for name, text in entries.items()})


def explain(request, prompts=None, **options):
    queries = compiled(prompts or shipped_prompts(), sample_catalogue())
    return queries.explain(request, **{"now": NOW, "zone": UTC} | options)


@dataclass
class Bench:
    github: GitHub
    settings: Settings
    now: datetime

    async def prepare(self, request, prompts=None, repo=None, zone=UTC, caller=None):
        prompts, caller = prompts or shipped_prompts(), caller or Caller()
        self.session = await self.github.session(caller, prompts)
        self.handles = Handles(None, self.settings, caller, "thread")
        self.queries = compiled(prompts, self.session.catalogue)
        explanation = self.queries.explain(
            request, now=self.now, zone=zone, repo=repo, web_url=self.settings.web_url
        )
        assert explanation.match, explanation.reason
        resolve = partial(Repositories(self.github, self.settings).resolve, self.session, argument=repo)
        return explanation.match, resolve

    async def ask(self, request, **options):
        match, resolve = await self.prepare(request, **options)
        outcome = await run_plan(match, self.session, resolve_repository=resolve)
        for result in outcome.results:
            self.handles.add(result)
        return outcome

    async def plan(self, request, **options):
        match, resolve = await self.prepare(request, **options)
        return await planned_calls(match, self.session, resolve_repository=resolve)


@asynccontextmanager
async def bench_on(server, now=NOW, **settings):
    settings = Settings(**settings)
    async with GitHub(settings, server=server, clock=lambda: now) as github:
        yield Bench(github, settings, now)


def sample_bench():
    return bench_on(sample_server(lambda: NOW), default_owner="acme")
