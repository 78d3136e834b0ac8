"""Where a case runs: on GitHub as it is now, or on the sample with its clock stopped."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from ask_github import sample
from ask_github.ask.services import Services
from ask_github.core.settings import Settings
from ask_github.github.client import GitHub
from ask_github.github.repositories import Repositories
from ask_github.github.session import Replies
from ask_github.golden.entry import GOLDEN, Case
from ask_github.golden.queries import Explanation, GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts

SAMPLE_MOMENT = datetime(2026, 9, 17, 15, tzinfo=UTC)
"""A Thursday afternoon in mid-month, so that today, this week and this month all hold something."""
_LIMITS = ("downstream_calls_per_request", "downstream_max_rows")


@dataclass(frozen=True)
class Ground:
    services: Services
    now: datetime
    replies: Replies = field(default_factory=dict)
    """What has been fetched here, so that two versions of a query can be given the same."""

    async def queries(self, prompts: Prompts) -> GoldenQueries:
        return await self.services.golden_queries(prompts, await self.services.github.catalogue(prompts))

    def explain(self, queries: GoldenQueries, request: str, repo: str | None = None) -> Explanation:
        settings = self.services.settings
        return queries.explain(
            request,
            now=self.now,
            zone=settings.timezone,
            repo=repo,
            web_url=settings.web_url,
            owner=settings.default_owner,
        )


@dataclass(frozen=True)
class Grounds:
    sample: Ground
    own: Ground
    """The server's GitHub, which in a demo is the sample."""

    def of(self, case: Case) -> Ground:
        """On GitHub the sample's name is a stranger's, so a shipped request never goes there."""
        return self.sample if (case.request, case.repo) in _shipped_requests() else self.own


def present_ground(services: Services) -> Ground:
    return Ground(services, services.clock().astimezone(services.settings.timezone))


@asynccontextmanager
async def open_grounds(services: Services) -> AsyncIterator[Grounds]:
    """The sample is a fresh one, so neither the day, the zone nor a demo's writes move a case's figures."""
    from ask_github.sample.server import sample_server

    def clock() -> datetime:
        return SAMPLE_MOMENT

    fixed = {name: Settings.model_fields[name].default for name in _LIMITS}
    fixed |= {"default_owner": sample.OWNER, "github_host": None, "timezone": ZoneInfo("UTC")}
    fixed |= {"downstream_calls_per_caller_hour": sys.maxsize}  # the cap guards GitHub's quota
    stopped = copy(services)  # it keeps the ledger, the budgets and their real clock
    stopped.settings = services.settings.model_copy(update=fixed)
    stopped.github = GitHub(stopped.settings, server=sample_server(clock), clock=services.clock)
    stopped.repositories = Repositories(stopped.github, stopped.settings)
    async with stopped.github:
        ground = Ground(stopped, SAMPLE_MOMENT)
        yield Grounds(ground, ground if services.demo else present_ground(services))


@cache
def _shipped_requests() -> frozenset[tuple[str, str | None]]:
    queries = shipped_prompts().entries(GOLDEN).values()
    return frozenset((case.request, case.repo) for query in queries for case in query.tests)
