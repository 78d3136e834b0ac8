"""Judges one case: first what needs no request, then the request itself."""

from collections.abc import Iterator
from dataclasses import replace

from ask_github import sample
from ask_github.ask.services import Services
from ask_github.core.errors import Status
from ask_github.core.question import Answer
from ask_github.evals.expectations import faults_of_steps
from ask_github.evals.grounds import Grounds
from ask_github.evals.trial import CALLER, Trial, run_trial
from ask_github.github.catalogue import Catalogue
from ask_github.github.names import parse_repository
from ask_github.github.policy import permitted_tools
from ask_github.golden.entry import GOLDEN, Case
from ask_github.golden.match import Match
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.spend.prices import format_dollars
from ask_github.store.evals import CaseResult, Verdict

NEEDS_THE_MODEL = "The answer needs a model call, which this run may not make."
ABOUT_THE_SAMPLE = "A shipped case speaks of the sample organisation, so it calls the model only with --demo."
NOT_IN_THE_SAMPLE = "The repository is not in the sample organisation, so the plan runs only without --demo."


class Judge:
    def __init__(
        self,
        services: Services,
        grounds: Grounds,
        prompts: Prompts,
        catalogue: Catalogue,
        queries: GoldenQueries,
    ) -> None:
        self._services = services
        self._grounds = grounds
        self._prompts = prompts
        self._catalogue = catalogue
        self._queries = queries
        self._shipped = shipped_prompts().entries(GOLDEN)

    def near_miss(self, name: str, request: str) -> CaseResult:
        result = CaseResult(name, request, None, True, Verdict.PASSED)
        match = self._grounds.own.explain(self._queries, request).match
        if match and match.name == name:
            return _ended(result, Verdict.FAILED, f"match: it must not match, but gives {match.slot_texts}")
        return result

    async def case(self, name: str, case: Case, *, spend: bool) -> CaseResult:
        result = CaseResult(name, case.request, case.repo, False, Verdict.PASSED)
        if why := self._queries.disabled.get(name):
            shipped = name in self._shipped and self._shipped[name].plan == self._queries.entries[name].plan
            verdict = Verdict.UNSUPPORTED if shipped and not self._services.demo else Verdict.FAILED
            return _ended(result, verdict, f"The query is disabled: {why}")
        ground = self._grounds.of(case)
        queries = await ground.queries(self._prompts)
        if why := queries.disabled.get(name):
            return _ended(result, Verdict.SKIPPED, f"The query cannot run on the sample: {why}")
        explanation = ground.explain(queries, case.request, case.repo)
        match = explanation.match
        if match is None or match.name != name:
            why = f"{match.name} answers it instead." if match else explanation.reason
            return _ended(result, Verdict.FAILED, f"match: {why}")
        if faults := [*_faults_of_match(case, match), *await self._faults_of_route(case)]:
            return _ended(result, Verdict.FAILED, *faults)
        if self._is_a_stranger(case, match):
            return _ended(result, Verdict.SKIPPED, NOT_IN_THE_SAMPLE)

        trial = await run_trial(ground, case, match, spend=spend)
        answer = trial.answer
        result = replace(result, request_id=answer.request_id, cost_usd=answer.cost_usd)
        if faults := list(_faults_of_answer(case, trial, answer)):
            return _ended(result, Verdict.FAILED, *faults)
        if trial.estimate_usd is not None and ground is not self._grounds.own:
            return _ended(result, Verdict.SKIPPED, ABOUT_THE_SAMPLE)
        if trial.estimate_usd is not None:
            return _ended(replace(result, estimate_usd=trial.estimate_usd), Verdict.SKIPPED, NEEDS_THE_MODEL)
        return result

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

    def _is_a_stranger(self, case: Case, match: Match) -> bool:
        named = match.slot_texts.get("repo") or case.repo or ""
        repository = parse_repository(named, self._services.settings.web_url)
        return bool(self._services.demo and repository and repository.owner.lower() != sample.OWNER)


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
    if case.calls not in (None, calls := [result.tool for result in trial.steps.values()]):
        yield f"calls: expected {case.calls}, got {calls}"
    yield from faults_of_steps(case, trial.steps)
    if answered:
        yield from (f"text: the answer lacks “{text}”" for text in case.text if text not in answer.text)
    if case.max_cost_usd is not None and answer.cost_usd > case.max_cost_usd:
        yield f"cost: {format_dollars(answer.cost_usd)} is over the limit of ${case.max_cost_usd}"
