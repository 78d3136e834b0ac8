"""Runs the cases of the golden queries."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import replace

import anyio

from ask_github.ask.services import Services
from ask_github.core.errors import AskError, Layer, Status
from ask_github.evals.cases import Judge
from ask_github.evals.grounds import open_grounds
from ask_github.golden.entry import Case
from ask_github.library.prompts import Prompts
from ask_github.store.evals import CaseResult, EvalRun, Target, add_run

_AT_ONCE = 4


async def run_evals(
    services: Services,
    prompts: Prompts | None = None,
    *,
    only: Collection[str] = (),
    spend: bool = False,
    before_spending: Callable[[EvalRun], None] = lambda run: None,
) -> EvalRun:
    """Everything free runs first; `before_spending` gets that run, which holds the estimates.

    A run is stored only if it covers all of the prompts in force.
    """
    in_force = await services.library.latest()
    prompts, started_at = prompts or in_force, services.clock()
    catalogue = await services.github.catalogue(prompts)
    queries = await services.golden_queries(prompts, catalogue)
    if unknown := sorted(set(only) - queries.entries.keys()):
        raise AskError(f"There is no golden query {', '.join(unknown)}.", Layer.REQUEST, Status.INVALID)
    chosen = {n: query for n, query in queries.entries.items() if query.enabled and (not only or n in only)}
    cases = [(name, case) for name, query in chosen.items() for case in query.tests]
    async with open_grounds(services) as grounds:
        judge = Judge(services, grounds, prompts, catalogue, queries)
        results = await _judge_all(judge, dict(enumerate(cases)), spend=False)
        near_misses = []
        for name, query in chosen.items():
            near_misses += [judge.near_miss(name, request) for request in query.near_misses]
            await anyio.lowlevel.checkpoint()

        target = Target.SAMPLE if services.demo else Target.GITHUB
        free = (*results.values(), *near_misses)
        run = EvalRun(secrets.token_hex(6), started_at, target, prompts.version, free, tuple(sorted(only)))
        waiting = {
            index: cases[index] for index, result in results.items() if result.estimate_usd is not None
        }
        if spend and waiting:
            before_spending(run)
            await services.claude.client.ready()
            results |= await _judge_all(judge, waiting, spend=True)
            run = replace(run, cases=(*results.values(), *near_misses))
    if not only and prompts.version == in_force.version:
        await services.database.write(lambda connection: add_run(connection, run))
    return run


async def _judge_all(
    judge: Judge, cases: dict[int, tuple[str, Case]], *, spend: bool
) -> dict[int, CaseResult]:
    results, waiting = {}, iter(cases.items())

    async def work() -> None:
        for index, (name, case) in waiting:
            results[index] = await judge.case(name, case, spend=spend)
            await anyio.lowlevel.checkpoint()

    async with anyio.create_task_group() as tasks:
        for _ in range(_AT_ONCE):
            tasks.start_soon(work)
    return {index: results[index] for index in cases}
