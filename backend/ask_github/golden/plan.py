"""Runs the plan of a matched query."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import anyio

from ask_github.github.repositories import Repository
from ask_github.github.session import Session
from ask_github.golden.answers import render_answer
from ask_github.golden.entry import Step
from ask_github.golden.queries import Match
from ask_github.golden.rows import Rows, narrowed, value_of
from ask_github.golden.scope import (
    PlanFailed,
    ResolveRepository,
    Scope,
    handing_over,
    needs_login,
    repository_of,
)
from ask_github.golden.slots import Name
from ask_github.golden.templates import evaluate, fill, rows_where
from ask_github.results.handles import Handles
from ask_github.results.query import Query, query
from ask_github.results.result import Result

__all__ = ["Outcome", "PlanFailed", "run_plan"]


@dataclass(frozen=True)
class Outcome:
    answer: str | None
    """Finished Markdown. It holds no reference to expand: a file is already in it."""
    instruction: str | None
    """For one model call over the results, when there is no answer."""
    results: dict[str, Result]
    """By handle, in the plan's order."""
    repository: Repository | None


async def run_plan(
    match: Match, session: Session, handles: Handles, *, resolve_repository: ResolveRepository
) -> Outcome:
    """Raises PlanFailed, having added no handle; or AskError, when the caller must name the repository."""
    repository = await repository_of(match, resolve_repository)
    with handing_over("who the caller is"):
        login = await session.login() if needs_login(match) else None
    scope = Scope(match, session.catalogue, repository, login)
    results = await _Run(match, session, scope).run()
    answer = None
    if not match.uses_model:
        with handing_over("the answer"):
            answer = render_answer(
                match.query.answer or "", match.prompts, scope.values, scope.helpers.functions
            )
        if not answer:
            raise PlanFailed("the answer is empty")
    instruction = None if answer else match.instruction
    return Outcome(answer, instruction, {handles.add(result): result for result in results}, repository)


class _Run:
    def __init__(self, match: Match, session: Session, scope: Scope) -> None:
        self._match = match
        self._session = session
        self._scope = scope
        self._finished = {step.id: anyio.Event() for step in match.query.plan}
        self._results: dict[str, Result] = {}

    async def run(self) -> list[Result]:
        try:
            async with anyio.create_task_group() as tasks:
                for step in self._match.query.plan:
                    tasks.start_soon(self._step, step)
        except* PlanFailed as failures:
            raise failures.exceptions[0] from None
        return [self._results[name] for name in self._finished if name in self._results]

    async def _step(self, step: Step) -> None:
        for name in step.variables & self._finished.keys() - {step.id}:
            await self._finished[name].wait()
        values = self._scope.values
        with handing_over(f"step {step.id}"):
            if step.when is None or evaluate(step.when, values):
                result = self._results[step.id] = await self._fetch(step)
                exact = not self._session.catalogue.tools[step.tool].caveats
                value = values[step.id] = value_of(result, exact=exact)
                self._scope.helpers.remember(value, result)
                self._check(step, value)
            else:
                values[step.id] = None
        self._finished[step.id].set()

    async def _fetch(self, step: Step) -> Result:
        rows = self._row_limit(step)
        if step.for_each:
            each = [
                self._scope.arguments(step, item=item) for item in evaluate(step.for_each, self._scope.values)
            ]
            result = await self._session.read_each(step.tool, {}, each, rows=rows)
            if error := next(filter(None, (part.error for part in result.parts)), None):
                raise PlanFailed(f"step {step.id}: {error}")
        else:
            until = self._test(step.until) if step.until and self._match.applies(step.until) else None
            result = await self._session.read(step.tool, self._scope.arguments(step), rows=rows, until=until)
            result = self._narrow(step, result, until)
        return (
            query(result, Query(step.select), zone=self._match.zone, now=self._match.now)
            if step.select
            else result
        )

    def _row_limit(self, step: Step) -> Any:
        limit = fill(step.rows, self._scope.values) if step.rows else None
        return limit if limit in (None, "all") else int(limit)

    def _test(self, expression: str) -> Callable[[Any], bool]:
        return lambda row: bool(evaluate(expression, {**self._scope.values, "row": row}))

    def _narrow(self, step: Step, result: Result, until: Callable[[Any], bool] | None) -> Result:
        conditions = [condition for condition in step.where if self._match.applies(condition)]
        if not (until or conditions):
            return result
        if (rows := result.rows) is None:
            raise PlanFailed(f"step {step.id}: {step.tool} returned no list")
        reached = list(takewhile(lambda row: not until(row), rows)) if until else rows
        kept = reached
        for condition in conditions:
            kept = rows_where(condition, kept, self._scope.values)
        return narrowed(result, kept, stopped=len(reached) < len(rows))

    def _check(self, step: Step, value: Any) -> None:
        if isinstance(value, Rows) and not value:
            if not value.complete:
                raise PlanFailed(f"step {step.id}: nothing was found, but not everything was examined")
            if doubt := self._name_in_doubt(step):
                raise PlanFailed(f"step {step.id}: nothing was found for {doubt}, which may not exist")
        if step.require and not evaluate(step.require, self._scope.values):
            raise PlanFailed(f"step {step.id}: it is not true that {step.require}")

    def _name_in_doubt(self, step: Step) -> str | None:
        slots = self._match.slots
        for name in sorted(step.variables & slots.keys()):
            # A search in a repository that does not exist finds nothing, where a list would fail.
            if (
                isinstance(slots[name], Name)
                or name == "label"
                or (name == "repo" and "/" not in slots[name])
            ):
                return f"the {name} {slots[name]}"
        return None
