"""Runs of the golden queries' cases, regressions first."""

from datetime import datetime

from fastapi import HTTPException
from pydantic import BaseModel, ConfigDict, Field

from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.core.errors import AskError, Layer
from ask_github.evals.comparison import Comparison, compare, save_baseline, stored_comparison
from ask_github.evals.runner import run_evals
from ask_github.store.evals import CaseResult, EvalRun, Verdict, latest_runs

routes = Routes("evals")

_RUNS = 6


class CaseRow(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    query: str
    title: str
    verdict: Verdict
    reasons: list[str]
    request_id: str | None


class RunSummary(BaseModel):
    id: str
    started_at: datetime
    target: str
    prompts_version: str
    counts: dict[Verdict, int]
    cost_usd: float


class Report(RunSummary):
    baseline: RunSummary | None
    regressions: list[CaseRow]
    known_failures: list[CaseRow]
    fixed: list[CaseRow]
    removed: list[CaseRow]
    not_run: list[CaseRow] = Field(description="Skipped or unsupported.")
    passed: list[CaseRow]
    waiting: int = Field(description="Cases that need a model call.")
    estimate_usd: float = Field(description="What those would cost.")


class Evals(BaseModel):
    report: Report | None
    runs: list[RunSummary]
    prompts_version: str = Field(description="Of the prompts in force.")


class Start(BaseModel):
    spend: bool = Field(default=False, description="Whether the cases that need the model may call it.")


@routes.api.get("/evals")
async def get_evals(panel: ThePanel, run: str = "") -> Evals:
    """One run against the baseline, by default the latest."""
    comparison = await stored_comparison(panel.database, run)
    if run and not comparison:
        raise HTTPException(404, "No stored run has this id.")
    runs = await panel.database.read(lambda connection: latest_runs(connection, _RUNS))
    return Evals(
        report=report(comparison) if comparison else None,
        runs=list(map(_summary, runs)),
        prompts_version=(await panel.services.library.latest()).version,
    )


@routes.api.post("/evals")
async def start_evals(panel: ThePanel, start: Start) -> Report:
    """Runs every case, never writing, and answers when they have ended."""
    health = panel.services.github.health
    if health.problem and not health.tools:
        raise AskError(health.problem, Layer.GITHUB)
    return report(await compare(panel.database, await run_evals(panel.services, spend=start.spend)))


@routes.api.post("/evals/{run}/baseline", status_code=204)
async def make_baseline(panel: ThePanel, author: Author, run: str) -> None:
    if not (comparison := await stored_comparison(panel.database, run)):
        raise HTTPException(404, "No stored run has this id.")
    await save_baseline(panel.database, comparison.run)
    await panel.note(author, "accept", "baseline of the evals", run)


def report(comparison: Comparison) -> Report:
    run = comparison.run
    unrun = (Verdict.SKIPPED, Verdict.UNSUPPORTED)
    groups: dict[str, list[CaseResult]] = {
        "regressions": comparison.regressions,
        "known_failures": comparison.known_failures,
        "fixed": comparison.fixed,
        "removed": comparison.removed,
        "not_run": [case for case in run.cases if case.verdict in unrun],
        "passed": [case for case in run.cases if case.verdict is Verdict.PASSED],
    }
    return Report(
        **vars(_summary(run)),
        **{name: list(map(CaseRow.model_validate, cases)) for name, cases in groups.items()},
        baseline=_summary(comparison.baseline) if comparison.baseline else None,
        waiting=len(run.estimates_usd),
        estimate_usd=float(sum(run.estimates_usd)),
    )


def _summary(run: EvalRun) -> RunSummary:
    counts = run.counts
    return RunSummary(
        id=run.id,
        started_at=run.started_at,
        target=run.target,
        prompts_version=run.prompts_version,
        counts={verdict: counts[verdict] for verdict in Verdict},
        cost_usd=float(run.cost_usd),
    )


routes.page("/evals", "evals.html", get_evals)
