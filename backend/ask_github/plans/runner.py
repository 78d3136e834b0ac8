"""Runs the steps of a golden query, or of a rule for fetching ahead."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import anyio

from ask_github.core.allowance import compute
from ask_github.core.errors import AskError
from ask_github.core.language import Language
from ask_github.github.session import Session
from ask_github.plans.arguments import filled
from ask_github.plans.fitting import FittedStep
from ask_github.plans.rows import narrowed
from ask_github.plans.templates import TEMPLATE_FAULTS, evaluate, fill, rows_where
from ask_github.plans.values import Values
from ask_github.readers.tools import Reads
from ask_github.results.result import Result

PLAN_FAULTS = (AskError, *TEMPLATE_FAULTS)


@dataclass(frozen=True)
class StepResults:
    results: dict[str, Result]
    """By the step's id, in the plan's order."""
    failures: dict[str, Exception]
    """By the step's id, earliest first."""
    underlying: list[Result]
    """What the steps' readers read."""


def cause_of(fault: Exception) -> str:
    if isinstance(fault, AskError):
        return fault.message
    return str(fault) if type(fault) is ValueError else f"{type(fault).__name__}: {fault}"


async def run_steps(
    steps: Sequence[FittedStep], values: Values, session: Session, language: Language
) -> StepResults:
    """A step starts when those that it reads have ended, and adds to `values`. A failure stops the rest."""
    reads = Reads(session, values.now, language)
    ended = {step.id: anyio.Event() for step in steps}
    results: dict[str, Result] = {}
    failures: dict[str, Exception] = {}

    async def run(step: FittedStep) -> None:
        for name in step.variables & ended.keys() - {step.id}:
            await ended[name].wait()
        try:
            if step.applies(values):
                results[step.id] = await _execute(step, values, reads)
                values.add_result(step.id, results[step.id], session.catalogue)
                if step.require and not evaluate(step.require, values):
                    raise ValueError(f"it is not true that {step.require}")
            else:
                values[step.id] = None
            ended[step.id].set()
        except PLAN_FAULTS as fault:
            failures[step.id] = fault
            tasks.cancel_scope.cancel()

    async with anyio.create_task_group() as tasks:
        for step in steps:
            tasks.start_soon(run, step)
    return StepResults({name: results[name] for name in ended if name in results}, failures, reads.underlying)


async def _execute(step: FittedStep, values: Values, reads: Reads) -> Result:
    """The only place where a step reads GitHub."""
    limit = fill(step.rows, values) if step.rows else None
    rows = limit if limit in (None, "all") else int(limit)
    if step.for_each:
        own, each = step.item_arguments, list(evaluate(step.for_each, values))
        if own:
            each = [filled(own, {**values, "item": item}) for item in each]
        shared = values.arguments(step, waiting=frozenset({"item"}))
        shared = {name: value for name, value in shared.items() if name not in own}
        result = await reads.read_each(step.tool, shared, each, rows=rows)
    else:
        until = (lambda row: _stops_at(row, step, values)) if step.until else None
        result = await reads.read(step.tool, values.arguments(step), rows=rows, until=until)
        result = await compute(_narrow, result, step, values) if step.until or step.where else result
    return await compute(values.selected, result, step.select) if step.select else result


def _stops_at(row: Any, step: FittedStep, values: Values) -> bool:
    return bool(step.until and evaluate(step.until, {**values, "row": row}))


def _narrow(result: Result, step: FittedStep, values: Values) -> Result:
    if (rows := result.rows) is None:
        raise ValueError(f"{step.tool} returned no list")
    kept = reached = list(takewhile(lambda row: not _stops_at(row, step, values), rows))
    for condition in step.where:
        kept = rows_where(condition, kept, values)
    return narrowed(result, kept, stopped=len(reached) < len(rows))
