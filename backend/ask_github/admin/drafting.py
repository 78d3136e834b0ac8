"""A golden query from a paid request. It is offered only if it keeps the run and replays to its facts."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

import anyio
from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select

from ask_github.admin.draft_run import check_enough_rows, shown_by
from ask_github.admin.figures.shapes import note_shapes
from ask_github.admin.panel import Panel
from ask_github.admin.views.request import RequestDetail
from ask_github.answers.notes import without_headings
from ask_github.core.errors import AskError, Status
from ask_github.evals.expectations import count_of, row_names
from ask_github.evals.grounds import Ground, open_grounds, present_ground
from ask_github.evals.trial import CALLER, Trial, run_trial
from ask_github.evals.writing import with_expectations
from ask_github.golden.draft import draft_from_run
from ask_github.golden.draft_slots import refusal
from ask_github.golden.entry import GOLDEN, Case
from ask_github.golden.facts import difference
from ask_github.golden.queries import GoldenQueries
from ask_github.library.library import Change
from ask_github.store.ledger import requests

_OTHER_PAID = 2
_COMPARABLE = timedelta(hours=1)  # an older answer may differ only because GitHub has moved on
_OTHER_REPOSITORIES = 3


class Proof(BaseModel):
    request: str
    repo: str | None
    request_id: str | None = Field(default=None, description="Of the paid answer.")
    paid: str | None = Field(default=None, description="The model's answer, if it has been asked.")
    replayed: str = Field(description="The draft's answer, or why it leaves the request to the agent.")
    is_answered: bool


class _Paid(NamedTuple):
    id: str
    started_at: datetime
    text: str
    repository: str | None
    answer: str


@dataclass
class Drafting:
    """`proofs` holds what has been replayed, also when `proved` refuses."""

    panel: Panel
    request: RequestDetail
    name: str
    proofs: list[Proof] = field(default_factory=list)

    async def proved(self) -> str:
        """The entry's text. Raises AskError with the reason why there is none."""
        request, services = self.request, self.panel.services
        text = await self._drafted()
        prompts = await services.library.preview([Change(GOLDEN.path(self.name), text, "")])
        ground = present_ground(services)
        queries = await ground.queries(prompts)
        (case,) = queries.entries[self.name].tests
        if not self._takes(ground, queries, case):
            in_force = await ground.queries(await services.library.latest())
            if taken := ground.explain(in_force, case.request, case.repo).match:
                raise refusal(f"the golden query {taken.name} already takes this request")
        paid = _Paid(request.id, request.started_at, case.request, request.repository, request.answer or "")
        await self._replay_paid(ground, queries, case, paid)
        await note_shapes(self.panel.database)
        for other in await self.panel.database.read(self._same_wording):
            asked = Case(request=other.text, repo=other.repository if case.repo else None)
            if self._takes(ground, queries, asked):
                await self._replay_paid(ground, queries, asked, other)
        if case.repo and all(proof.repo == case.repo for proof in self.proofs):
            await self._try_elsewhere(ground, queries, case)
        async with open_grounds(services) as grounds:
            return await with_expectations(grounds, prompts, self.name)

    async def _drafted(self) -> str:
        request, panel = self.request, self.panel
        if request.status != Status.OK:
            raise refusal("the request was not answered")
        if not (request.text and request.answer and request.trace):
            raise refusal("no calls of the model are on record for this request")
        prompts = await panel.services.library.latest()
        draft = partial(draft_from_run, request.text, shown_by(request.trace), prompts)
        asked_at, web_url = request.started_at.astimezone(panel.zone), panel.services.settings.web_url
        catalogue = await panel.catalogue(prompts)
        text = await anyio.to_thread.run_sync(partial(draft, catalogue, asked_at=asked_at, web_url=web_url))
        check_enough_rows(request.trace)
        return text

    def _takes(self, ground: Ground, queries: GoldenQueries, case: Case) -> bool:
        match = ground.explain(queries, case.request, case.repo).match
        return bool(match and match.name == self.name and not match.uses_model)

    async def _replay(self, ground: Ground, queries: GoldenQueries, case: Case) -> Trial:
        found = ground.explain(queries, case.request, case.repo)
        if not (found.match and self._takes(ground, queries, case)):
            why = queries.disabled.get(self.name) or found.reason
            raise refusal(f"no template would take “{case.request}”. {why.rstrip('.')}")
        trial = await run_trial(ground, case, found.match, spend=False)
        is_answered = trial.answer.status is Status.OK
        self.proofs.append(
            Proof(request=case.request, repo=case.repo, replayed=trial.answer.text, is_answered=is_answered)
        )
        return trial

    async def _replay_paid(self, ground: Ground, queries: GoldenQueries, case: Case, paid: _Paid) -> None:
        then = replace(ground, now=paid.started_at.astimezone(self.panel.zone))
        trial, proof = await self._replay(then, queries, case), self.proofs[-1]
        proof.request_id, proof.paid = paid.id, paid.answer
        where = "" if paid.id == self.request.id else f"for “{case.request}”, "
        if not proof.is_answered:
            raise refusal(f"{where}its replay failed. {proof.replayed.rstrip('.')}")
        if differs := difference(
            case.request, without_headings(paid.answer), proof.replayed, _reported(trial)
        ):
            raise refusal(f"{where}{differs}. If GitHub has changed since, ask again in the playground")

    async def _try_elsewhere(self, ground: Ground, queries: GoldenQueries, case: Case) -> None:
        """Until the plan runs on one. Giving up is safe, as on a number that is not there."""
        first = str(case.repo)
        named = re.compile(
            rf"(?<![\w.-])({re.escape(first)}|{re.escape(first.split('/')[1])})(?![\w-])", re.I
        )
        for tried, other in enumerate(await self._other_repositories(first)):
            if tried:
                self.proofs.pop()
            asked = Case(request=named.sub(other, case.request), repo=other)
            trial = await self._replay(ground, queries, asked)
            for result in trial.steps.values():
                for arguments in (result.arguments, *(part.arguments for part in result.parts)):
                    given = f"{arguments.get('owner')}/{arguments.get('repo')} {arguments.get('query')}"
                    if re.search(rf"{re.escape(first)}(?![\w.-])", given, re.I):
                        raise refusal(f"asked about {other}, it still reads {first}")
            if self.proofs[-1].is_answered:
                return

    async def _other_repositories(self, first: str) -> list[str]:
        """Those that people ask about, then the default owner's."""
        services, row = self.panel.services, requests.c
        latest = select(row.repository).where(row.status == Status.OK, row.interface != "eval")
        latest = latest.order_by(row.started_at.desc()).limit(200)
        names = await self.panel.database.read(lambda connection: list(connection.scalars(latest)))
        with suppress(AskError):
            session = await services.github.session(CALLER, await services.library.latest())
            names += [one.full_name for one in (await services.repositories.known_names(session)).values()]
        others = dict.fromkeys(name for name in names if name and name.lower() != first.lower())
        return list(others)[:_OTHER_REPOSITORIES]

    def _same_wording(self, connection: Connection) -> list[_Paid]:
        """The latest paid answer to each other request of this shape, those of other repositories first."""
        row, request = requests.c, self.request
        shape = connection.scalar(select(row.shape).where(row.id == request.id))
        query = select(row.id, row.started_at, row.text, row.repository, row.answer, row.trace).where(
            row.shape == (shape or ""),
            row.answer.is_not(None),
            row.started_at >= request.started_at - _COMPARABLE,
        )
        is_here = func.coalesce(row.repository, "") == (request.repository or "")
        latest: dict[tuple[str, str | None], _Paid] = {}
        for one in connection.execute(query.order_by(is_here, row.started_at.desc()).limit(100)):
            if one.trace and not one.trace.get("is_follow_up"):
                latest.setdefault((one.text, one.repository), _Paid(*one[:-1]))
        latest.pop((str(request.text), request.repository), None)
        return list(latest.values())[:_OTHER_PAID]


def _reported(trial: Trial) -> list[str]:
    """The rows or the count of one whole read, which a model may give without the template's wording."""
    [result, *others] = trial.steps.values()
    if others or result.selection or not (result.report or result.complete):
        return []
    count = count_of(result)
    return row_names(result) or ([] if count is None else [str(count)])
