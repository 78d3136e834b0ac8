"""Judges one case: first what needs no request, then the request itself."""

from collections.abc import Iterator
from dataclasses import replace

from ask_github import sample
from ask_github.ask.services import Services
from ask_github.core.errors import Status
from ask_github.core.question import Answer
from ask_github.evals.trial import CALLER, Trial, run_trial
from ask_github.github.catalogue import Catalogue
from ask_github.github.names import parse_repository
from ask_github.github.policy import permitted_tools
from ask_github.golden.entry import GOLDEN, Case
from ask_github.golden.match import Match
from ask_github.golden.queries import Explanation, GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.spend.prices import format_dollars
from ask_github.store.evals import CaseResult, Verdict

NEEDS_THE_MODEL = "The answer needs a model call, which this run may not make."
ABOUT_THE_SAMPLE = "A shipped case speaks of the sample organisation, so its plan runs only with --demo."
NOT_IN_THE_SAMPLE = "The repository is not in the sample organisation, so the plan runs only without --demo."


class Judge:
    def __init__(
        self, services: Services, prompts: Prompts, catalogue: Catalogue, queries: GoldenQueries
    ) -> None:
        self._services = services
        self._prompts = prompts
        self._catalogue = catalogue
        self._queries = queries
        self._shipped = shipped_prompts().entries(GOLDEN)

    def near_miss(self, name: str, request: str) -> CaseResult:
        result = CaseResult(name, request, None, True, Verdict.PASSED)
        match = self._explain(request).match
        if match and match.name == name:
            return _ended(result, Verdict.FAILED, f"match: it must not match, but gives {match.slot_texts}")
        return result

    async def case(self, name: str, case: Case, *, spend: bool) -> CaseResult:
        result = CaseResult(name, case.request, case.repo, False, Verdict.PASSED)
        if why := self._queries.disabled.get(name):
            shipped = name in self._shipped and self._shipped[name].plan == self._queries.entries[name].plan
            verdict = Verdict.UNSUPPORTED if shipped and not self._services.demo else Verdict.FAILED
            return _ended(result, verdict, f"The query is disabled: {why}")
        explanation = self._explain(case.request, case.repo)
        match = explanation.match
        if match is None or match.name != name:
            return _ended(result, Verdict.FAILED, f"match: {explanation.reason}")
        if faults := [*_faults_of_match(case, match), *await self._faults_of_route(case)]:
            return _ended(result, Verdict.FAILED, *faults)
        if why := self._belongs_elsewhere(case, match):
            return _ended(result, Verdict.SKIPPED, why)

        trial = await run_trial(self._services, case, match, spend=spend)
        answer = trial.answer
        result = replace(result, request_id=answer.request_id, cost_usd=answer.cost_usd)
        if faults := list(_faults_of_answer(case, trial, answer)):
            return _ended(result, Verdict.FAILED, *faults)
        if trial.estimate_usd is not None:
            return _ended(replace(result, estimate_usd=trial.estimate_usd), Verdict.SKIPPED, NEEDS_THE_MODEL)
        return result

    def _explain(self, request: str, repo: str | None = None) -> Explanation:
        settings = self._services.settings
        now = self._services.clock().astimezone(settings.timezone)
        return self._queries.explain(
            request,
            now=now,
            zone=settings.timezone,
            repo=repo,
            web_url=settings.web_url,
            owner=settings.default_owner,
        )

    async def _faults_of_route(self, case: Case) -> list[str]:
        if not case.route:
            return []
        routing = await self._services.router.route(
            self._catalogue,
            self._prompts,
            case.request,
            permitted=permitted_tools(self._catalogue, CALLER),
            extra_examples=self._queries.routing_examples,
        )
        return [f"route: {tool} is not offered" for tool in case.route if tool not in routing.offered]

    def _belongs_elsewhere(self, case: Case, match: Match) -> str | None:
        if not self._services.demo:
            # On GitHub the sample's name is a stranger's, and its viewer is not the token's owner.
            shipped = any(case in query.tests for query in self._shipped.values())
            return ABOUT_THE_SAMPLE if shipped else None
        named = match.slot_texts.get("repo") or case.repo or ""
        repository = parse_repository(named, self._services.settings.web_url)
        return NOT_IN_THE_SAMPLE if repository and repository.owner.lower() != sample.OWNER else None


def _ended(result: CaseResult, verdict: Verdict, *reasons: str) -> CaseResult:
    return replace(result, verdict=verdict, reasons=reasons)


def _faults_of_match(case: Case, match: Match) -> Iterator[str]:
    if case.slots not in (None, match.slot_texts):
        yield f"slots: expected {case.slots}, got {match.slot_texts}"
    if case.max_cost_usd == 0 and match.uses_model:
        yield "cost: it must be free, but needs a model call"


def _faults_of_answer(case: Case, trial: Trial, answer: Answer) -> Iterator[str]:
    answered = trial.estimate_usd is None
    if answered and answer.status is not Status.OK:
        yield f"{answer.status}: {answer.text}"
        return
    if case.calls not in (None, trial.calls):
        yield f"calls: expected {case.calls}, got {trial.calls}"
    if answered:
        yield from (f"text: the answer lacks “{text}”" for text in case.text if text not in answer.text)
    if case.max_cost_usd is not None and answer.cost_usd > case.max_cost_usd:
        yield f"cost: {format_dollars(answer.cost_usd)} is over the limit of ${case.max_cost_usd}"
