"""Why jobs failed, and the evidence on whether they are flaky."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ask_github.core.allowance import compute
from ask_github.core.language import Sentence
from ask_github.readers.actions import Actions, WorkflowRun
from ask_github.readers.checks import CheckState, outcome_of, state_of
from ask_github.readers.commits import CommitSummary, list_commits
from ask_github.readers.source import FanOut, both
from ask_github.results.text.logs import LOG_BUDGET_CHARS, summarise_log

Job = Mapping[str, Any]

_MOST_RUNS = 8
_MOST_LOGS = 12
_MOST_COMMITS = 2
_ALL_LOGS_CHARS = 18_000
_MOST_HISTORIES = 3
_RECENT_RUNS = 30
_FEWEST_RECENT_RUNS = 10
_MOST_RUNS_OPENED = 7


@dataclass(frozen=True)
class Flakiness:
    passed_on_same_commit: bool
    """On another attempt, or in another run of the workflow."""
    recent_runs: int
    """The workflow's newest runs that passed or failed, on any branch."""
    recent_failures: int
    """Those of them in which this job failed, on any attempt."""
    passed_on_retry: int
    """Those failures whose commit also passed."""
    other_flaky_jobs: tuple[str, ...]
    """The workflow's other jobs that both failed and passed on one commit in those runs."""


@dataclass(frozen=True)
class FailedJob:
    job_id: int
    job_name: str
    run: WorkflowRun
    attempt: int
    outcome: str
    step: str | None
    html_url: str | None
    passed_later: bool
    """A later attempt of the run passed this job."""
    flakiness: Flakiness | None = None


@dataclass(frozen=True)
class JobLogText:
    """Named as `get_job_logs` names it, so that a query can search it."""

    job_id: int
    job_name: str
    logs_content: str
    original_length: int | None


@dataclass(frozen=True)
class Failures:
    runs: list[WorkflowRun] = field(default_factory=list)
    jobs: list[FailedJob] = field(default_factory=list)
    logs: list[JobLogText] = field(default_factory=list)
    gaps: list[Sentence] = field(default_factory=list)
    commits: dict[str, CommitSummary] = field(default_factory=dict)
    """Those on which jobs failed, by SHA."""

    async def excerpts(self) -> dict[int, str]:
        """By job id."""
        budget = min(LOG_BUDGET_CHARS, _ALL_LOGS_CHARS // max(len(self.logs), 1))
        return await compute(
            lambda: {log.job_id: summarise_log(log.logs_content, budget) for log in self.logs}
        )


async def examine(
    actions: Actions, run_ids: Sequence[int], wanted: Collection[str], only_job: int | None = None
) -> Failures:
    """`wanted` holds "cause" for the logs, and "flakiness" for the jobs' recent history."""
    source = actions.source

    async def open_run(run_id: int) -> tuple[WorkflowRun, list[dict[str, Any]]]:
        return await both(actions.run(run_id), actions.jobs(run_id))

    opened = await source.each(run_ids[:_MOST_RUNS], open_run)
    failed = [job for run, jobs in opened.done.values() for job in _failed_jobs(run, jobs, only_job)]
    failed.sort(key=lambda job: job.passed_later)
    logged = _varied_first(failed) if "cause" in wanted else []
    traced = [job for job in failed if "flakiness" in wanted and job.run.id in run_ids[:_MOST_HISTORIES]]
    shas = list(dict.fromkeys(job.run.sha for job in logged))[:_MOST_COMMITS]
    (logs, histories), commits = await both(
        both(
            source.each(logged[:_MOST_LOGS], lambda job: _log(actions, job)),
            source.each(traced, lambda job: _flakiness(actions, job)),
        ),
        source.each(shas, lambda sha: list_commits(source, actions.place.arguments(sha=sha), 1)),
    )
    gaps = [
        *opened.gaps(lambda run_id: f"run {run_id}"),
        *logs.gaps(lambda job: f"{job.job_name} (log)"),
        *histories.gaps(lambda job: f"{job.job_name} (history)"),
    ]
    if left := len(logged[_MOST_LOGS:]):
        gaps.append(
            Sentence(
                f"The logs of {left} more failed jobs were not read.",
                f"실패한 작업 {left}개의 로그는 읽지 않았습니다.",
            )
        )
    if left := len(run_ids[_MOST_RUNS:]):
        gaps.append(Sentence(f"{left} more runs were not examined.", f"실행 {left}개는 살펴보지 않았습니다."))
    return Failures(
        [run for run, _ in opened.done.values()],
        [replace(job, flakiness=histories.done.get(job)) for job in failed],
        list(logs.done.values()),
        gaps,
        {found[0].sha: found[0] for found, _ in commits.done.values() if found},
    )


def _failed_jobs(run: WorkflowRun, jobs: Sequence[Job], only_job: int | None) -> list[FailedJob]:
    """For each name, the last attempt that failed; or else the one job asked for, however it ended."""
    in_order = sorted(jobs, key=_attempt)
    chosen = (job for job in in_order if (job["id"] == only_job if only_job else _has_failed(job)))
    return [
        FailedJob(
            job["id"],
            name,
            run,
            _attempt(job),
            outcome_of(job),
            next((step["name"] for step in job["steps"] if _has_failed(step)), None),
            job.get("html_url"),
            passed_later=any(_has_passed(other, name) and _attempt(other) > _attempt(job) for other in jobs),
        )
        for name, job in {job["name"]: job for job in chosen}.items()
    ]


def _varied_first(jobs: list[FailedJob]) -> list[FailedJob]:
    """The jobs of a matrix mostly fail alike, so they must not crowd out one that failed elsewhere."""
    first = {(job.run.id, job.job_name.partition(" (")[0], job.step): job for job in reversed(jobs)}.values()
    return sorted(jobs, key=lambda job: job not in first)


async def _log(actions: Actions, job: FailedJob) -> JobLogText:
    data = (await actions.read("get_job_logs", job_id=job.job_id, return_content=True)).data
    return JobLogText(job.job_id, job.job_name, data["logs_content"], data.get("original_length"))


async def _recent(actions: Actions, run: WorkflowRun) -> list[WorkflowRun]:
    """The window ends where more runs would have to be opened, so that its counts are exact."""

    def finished(runs: list[WorkflowRun]) -> list[WorkflowRun]:
        decided = (CheckState.PASSING, CheckState.FAILING)
        return [one for one in runs if one.workflow_id == run.workflow_id and one.state in decided]

    # The repository's newest runs are at hand a round trip sooner than the workflow's own.
    newest = await actions.runs()
    ended = finished(newest.runs)
    if len(ended) < _FEWEST_RECENT_RUNS and not newest.complete:
        ended = finished((await actions.runs(workflow=run.workflow_id)).runs)
    troubled = [position for position, one in enumerate(ended) if _may_hold_a_failure(one)]
    return ended[: min([_RECENT_RUNS, *troubled[_MOST_RUNS_OPENED:]])]


async def _of_same_commit(actions: Actions, run: WorkflowRun) -> list[WorkflowRun]:
    """They may be older than the workflow's recent runs."""
    found = await actions.runs(workflow=run.workflow_id, branch=run.branch)
    return [one for one in found.runs if one.sha == run.sha]


async def _flakiness(actions: Actions, job: FailedJob) -> Flakiness:
    recent, name = await _recent(actions, job.run), job.job_name

    async def opened(runs: list[WorkflowRun]) -> FanOut[int, list[dict[str, Any]]]:
        return await actions.source.each([one.id for one in runs if _may_hold_a_failure(one)], actions.jobs)

    same_commit, _ = await both(_of_same_commit(actions, job.run), opened(recent))
    examined = [*recent, *same_commit, job.run]
    found = await opened(examined)
    for error in found.failed.values():
        raise error

    def has_passed(run: WorkflowRun, job_name: str) -> bool:
        jobs = found.done.get(run.id)
        if jobs is None:
            return run.state is CheckState.PASSING
        return any(_has_passed(one, job_name) for one in jobs)

    def commit_passed(run: WorkflowRun, job_name: str) -> bool:
        # Another event may run other jobs, or test a merge in place of the commit itself.
        return any(
            has_passed(one, job_name) for one in examined if (one.sha, one.event) == (run.sha, run.event)
        )

    failures = [
        (run, job_name)
        for run in recent
        for job_name in {one["name"] for one in found.done.get(run.id, ()) if _has_failed(one)}
    ]
    failed = [job_name for _, job_name in failures]
    recovered = [job_name for run, job_name in failures if commit_passed(run, job_name)]
    return Flakiness(
        commit_passed(job.run, name),
        len(recent),
        failed.count(name),
        recovered.count(name),
        tuple(sorted(set(recovered) - {name})),
    )


def _may_hold_a_failure(run: WorkflowRun) -> bool:
    return run.state is not CheckState.PASSING or run.attempt > 1


def _attempt(job: Job) -> int:
    return int(job.get("run_attempt") or 1)


def _has_failed(job: Job) -> bool:
    return state_of(job) is CheckState.FAILING


def _has_passed(job: Job, name: str) -> bool:
    return job["name"] == name and state_of(job) is CheckState.PASSING
