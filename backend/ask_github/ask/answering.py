"""The cheapest way to a right answer: a template, else one model call, else the agent."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ask_github.agent.loop import Agent, Toolbox
from ask_github.agent.offers import Offers
from ask_github.agent.opening import fetch_what_is_named, opening, show_fetched
from ask_github.agent.planning import PlanningToolbox
from ask_github.agent.prefix import build_prefix, one_call_prefix
from ask_github.agent.recap import recap
from ask_github.agent.system import SYSTEM
from ask_github.agent.toolbox import ReadingToolbox
from ask_github.agent.writing import WritingToolbox
from ask_github.answers.draft import Draft
from ask_github.answers.pages import asks_for_more
from ask_github.ask.services import Services
from ask_github.core.errors import AskError, Layer
from ask_github.core.question import Mode
from ask_github.github.planned import render_plan
from ask_github.github.repositories import Repository
from ask_github.golden.plan import PlanFailed, run_plan
from ask_github.golden.planned_calls import planned_calls
from ask_github.golden.queries import GoldenQueries, Match
from ask_github.request.job import Job
from ask_github.writes.desk import Desk
from ask_github.writes.references import check_attachments, describe_attachments

logger = logging.getLogger(__name__)

_NEEDS_MORE = "NEEDS_MORE"


class Answering:
    def __init__(self, services: Services, job: Job) -> None:
        self._services = services
        self._job = job
        self._may_call_model = False
        self._desk = Desk(job, services.database, services.clock)

    async def draft(self) -> Draft:
        job, last = self._job, self._job.thread.last
        if job.question.decision:
            return await self._desk.decide(job.question.decision)
        check_attachments(job.question.attachments)
        goes_on = asks_for_more(job.question.request)
        if goes_on and last and last.rest:
            return Draft(last.rest)
        if goes_on and (resumed := await self._desk.resume()):
            return resumed
        golden = await self._services.golden_queries(job.prompts, job.session.catalogue)
        matching = partial(
            golden.match,
            job.question.request,
            now=job.now,
            zone=job.settings.timezone,
            web_url=job.settings.web_url,
        )
        if match := matching(repo=self._repository_argument):
            try:
                draft = await self._follow_somehow(match, matching)
                job.record.golden = match.name
                return draft
            except PlanFailed as failure:
                logger.info("The golden query %s handed over to the agent: %s", match.name, failure)
                await self._take_over(failure)
        return await self._run_agent(golden)

    async def _follow_somehow(self, match: Match, matching: Callable[..., Match | None]) -> Draft:
        """With no model to confirm that a bare name is a repository, the template answers and says so."""
        try:
            return await self._follow(match)
        except AskError:
            repository = self._job.repository
            plain = matching(repo=repository.full_name) if repository and match.doubts else None
            if plain is None or plain.uses_model:
                raise
            return await self._follow(plain)

    async def _take_over(self, failure: PlanFailed) -> None:
        """With no model to be had, why the plan failed is the more useful thing to say."""
        if failure.error and failure.error.layer is Layer.GITHUB and self._job.session.is_cut_off:
            raise failure.error  # the agent would be paid to meet the same fault
        try:
            await self._admit_to_model()
        except AskError as refusal:
            cause = failure.error or refusal
            both = dict.fromkeys((cause.message, refusal.message))
            raise AskError("\n".join(both), cause.layer, cause.status) from None

    async def _follow(self, match: Match) -> Draft:
        job = self._job
        if job.question.mode is Mode.PLAN:
            return Draft(
                render_plan(await planned_calls(match, job.session, resolve_repository=self._resolve))
            )
        await job.channel.progress("Reading GitHub")
        outcome = await run_plan(match, job.session, job.handles, resolve_repository=self._resolve)
        if outcome.answer is not None:
            return Draft(outcome.answer)
        await self._admit_to_model()
        text = self._opening(*await show_fetched(job), outcome.instruction)
        draft = await Agent(job, self._services.claude.meter, one_call_prefix(job.prompts), text).answer_once()
        if not draft.text or draft.text.startswith(_NEEDS_MORE):
            raise PlanFailed("the results were not enough")
        return draft

    async def _run_agent(self, golden: GoldenQueries) -> Draft:
        job, services = self._job, self._services
        await self._admit_to_model()
        await self._find_repository()
        prefix = build_prefix(
            job.session.catalogue, job.prompts, job.record.caller.writes, job.settings.cache_ttl
        )
        offers = Offers(job, services.router, prefix, golden.routing_examples)
        sections: list[str | None] = [await offers.first(), await recap(job, services.router)]
        sections.append(describe_attachments(job.question.attachments))
        toolbox: Toolbox
        if job.question.mode is Mode.PLAN:
            toolbox = PlanningToolbox(job, offers)
            sections.append(job.prompts.entries(SYSTEM)["plan"])
        else:
            toolbox = WritingToolbox(job, ReadingToolbox(job, offers), self._desk)
            failures = await fetch_what_is_named(job)
            sections += [*await show_fetched(job), *failures]
        if not job.handles.added:
            sections.insert(1, golden.worked_example(job.question.request))
        return await Agent(job, services.claude.meter, prefix, self._opening(*sections)).run(toolbox)

    async def _admit_to_model(self) -> None:
        if not self._may_call_model:
            job, spend = self._job, self._services.spend
            await self._services.claude.client.ready()
            await spend.guard.before_model(job.record.caller, job.question.request, self._repository_argument)
            self._may_call_model = True

    def _opening(self, *sections: str | None) -> str:
        return opening(self._job, self._services.repositories.default_owner, *sections)

    @property
    def _repository_argument(self) -> str | None:
        last = self._job.thread.last
        return self._job.question.repo or (last.repository if last else None)

    @property
    def _working_directory(self) -> Path | None:
        """A clone's remotes are on GitHub, of which the demo knows nothing."""
        return None if self._services.demo else self._job.channel.working_directory

    async def _resolve(self, name: str | None) -> Repository:
        job = self._job
        resolve = partial(self._services.repositories.resolve, job.session, name)
        found = await resolve(argument=self._repository_argument, working_directory=self._working_directory)
        job.repository = self._credited(found)
        return job.repository

    async def _find_repository(self) -> None:
        job = self._job
        found = await self._services.repositories.context(
            job.session, job.question.request, self._repository_argument, self._working_directory
        )
        job.repository = found and self._credited(found)

    def _credited(self, repository: Repository) -> Repository:
        """Nothing is assumed where the thread was there already, or where request and argument agree."""
        question = self._job.question
        agreed = not question.repo or repository.name.lower() in question.request.lower()
        settled = agreed and repository.full_name == self._repository_argument
        return replace(repository, assumed=None) if settled else repository
