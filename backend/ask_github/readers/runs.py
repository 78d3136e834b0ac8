"""The reader for lists of workflow runs."""

from typing import Literal

from pydantic import Field

from ask_github.core.dates import DateRange
from ask_github.readers.actions import PAGE, Actions, WorkflowRun
from ask_github.readers.checks import CheckState
from ask_github.readers.ci_states import own_runs
from ask_github.readers.ci_wording import run_said
from ask_github.readers.newest import newest_first, rows_for
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InRepository
from ask_github.readers.source import Source, together
from ask_github.readers.wording import Wording

_MOST_RUNS = 1000  # GitHub's limit for a filtered list
_SEARCHED_FOR_FAILURES = 3 * PAGE
_TITLES = {
    None: ("Workflow runs", "워크플로 실행"),
    "failed": ("Failed runs", "실패한 실행"),
    "running": ("Runs in progress or queued", "실행 중이거나 대기 중인 워크플로"),
}


class RunsArguments(InRepository):
    branch: str | None = None
    state: Literal["failed", "running"] | None = None
    created: str | None = None
    limit: int | None = Field(default=None, ge=0)


async def read_runs(source: Source, asked: RunsArguments) -> Reading:
    actions = Actions(source, asked.place)
    dates = source.period(asked.created) if asked.created else None
    statuses = ("in_progress", "queued") if asked.state == "running" else (None,)
    lists = await together(*(_listed(source, asked, dates, status) for status in statuses))
    runs = sorted((run for found, _ in lists for run in found), key=lambda run: run.created_at, reverse=True)
    examined, complete = len(runs), all(is_whole for _, is_whole in lists)
    # A fork's main is not this repository's.
    if (
        any(run.is_for_pull_request for run in runs)
        and asked.branch
        and asked.branch == await actions.default_branch()
    ):
        runs = own_runs(runs)
    runs = [
        run
        for run in runs
        if (dates is None or run.created_at in dates)
        and (asked.state != "failed" or run.state is CheckState.FAILING)
    ]
    total = len(runs) if complete else None

    def render(w: Wording) -> list[str]:
        filters = [
            asked.branch and f"{w.t('branch', '브랜치')} {w.text(asked.branch)}",
            f"{w.t('started', '시작')} {w.period(dates)}" if dates else None,
        ]
        if not complete and (dates or asked.state):
            filters.append(w.t(f"among the newest {examined:,} runs", f"최근 실행 {examined:,}개 중"))
        heading = w.heading(w.t(*_TITLES[asked.state]), w.text(asked.place), filters)
        lines = [run_said(run, w, with_branch=not asked.branch) for run in runs]
        return newest_first(w, heading, lines, total=total, limit=asked.limit)

    return Reading(runs, render, total=total, has_more=not complete, limit=asked.limit)


async def _listed(
    source: Source, asked: RunsArguments, dates: DateRange | None, status: str | None
) -> tuple[list[WorkflowRun], bool]:
    """The server filters by neither date nor conclusion."""
    rows = rows_for(source, asked.limit)
    if dates or asked.state:
        rows = _MOST_RUNS if dates else max(rows, _SEARCHED_FOR_FAILURES)
    filters = {name: value for name, value in (("branch", asked.branch), ("status", status)) if value}
    found = await source.read(
        "actions_list",
        asked.place.arguments(method="list_workflow_runs", workflow_runs_filter=filters or None),
        rows=min(rows, _MOST_RUNS),
        until=(lambda row: dates.starts_after(row["created_at"])) if dates else None,
    )
    return [WorkflowRun.of(row) for row in found.rows or ()], found.complete


RUNS = Reader("runs", "Workflow runs, newest first.", RunsArguments, read_runs, needs=("actions_list",))
