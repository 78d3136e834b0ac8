"""The reader for CI: the state now, the cause of each failure, and evidence of flakiness."""

from collections.abc import Awaitable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers import ci_states
from ask_github.readers.actions import Actions
from ask_github.readers.branches import USUAL_DEFAULTS, default_instead_of, lacks_branch
from ask_github.readers.checks import CheckState, sum_up_checks
from ask_github.readers.ci_states import CiState, Seen, is_chore, newest_runs, own_runs
from ask_github.readers.ci_wording import branches_said, failures_said, state_said
from ask_github.readers.default_branches import default_branch_states
from ask_github.readers.failures import FailedJob, JobLogText, examine
from ask_github.readers.pull_parts import read_pull
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InScope, ReadScope
from ask_github.readers.source import Source, attempt, both, together
from ask_github.readers.wording import Wording
from ask_github.results.result import Result
from ask_github.results.text.diffs import summarise_diff

_MOST_RETRIED_RUNS = 3
_SMALL_DIFF_LINES = 100
_SMALL_DIFF_CHARS = 6000


class CiArguments(InScope):
    branch: str | None = None
    pull: int | None = None
    sha: str | None = None
    run: int | None = None
    job: int | None = None
    include: tuple[Literal["cause", "flakiness"], ...] = ()


@dataclass(frozen=True, kw_only=True)
class ExplainedCi(CiState):
    failed_jobs: list[FailedJob]
    logs: list[JobLogText]


async def read_ci(source: Source, asked: CiArguments) -> Reading:
    if not (place := asked.scope.only):
        return await _default_branches(source, asked)
    actions = Actions(source, place)
    reading = await attempt(_read_one(actions, asked))
    if not isinstance(reading, ToolError):
        return reading
    if not (asked.branch and await lacks_branch(source, place, asked.branch)):
        raise reading
    if asked.branch not in USUAL_DEFAULTS:
        raise ToolError(ErrorKind.NOT_FOUND, f"No branch {asked.branch} was found in {place}. Is it pushed?")
    reading = await _read_one(actions, asked.model_copy(update={"branch": None}))
    return replace(reading, gaps=[default_instead_of(asked.branch), *reading.gaps])


async def _read_one(actions: Actions, asked: CiArguments) -> Reading:
    wanted = {*asked.include, *(["cause"] if asked.job else [])}
    if asked.job and not asked.run:
        job = await actions.read("actions_get", method="get_workflow_job", resource_id=str(asked.job))
        asked = asked.model_copy(update={"run": job.data["run_id"]})
    if not wanted:
        state, gaps = await _state(actions, asked)
        return Reading(state, partial(state_said, state), gaps)

    async def examine_early() -> None:
        await examine(actions, await _likely_failed_runs(actions, asked), wanted, asked.job)

    early: list[Awaitable[object]] = [examine_early()]
    if "flakiness" in wanted:
        early.append(_prepare_history(actions, asked))
    if not (asked.branch or asked.pull or asked.run):
        early.append(actions.runs())  # where the failure is looked for if the default branch has none
    changed = _small_diff(actions, asked.pull if "cause" in wanted else None)
    (state, gaps), (diff, _) = await both(
        _state(actions, asked), both(changed, together(*map(attempt, early)))
    )
    runs = state.failed_runs() or await _runs_that_failed_earlier(actions, state, asked)
    if "flakiness" in wanted and not (asked.pull or asked.sha or asked.run):
        retried, unread = await _retried_in_other_workflows(actions, state, asked.branch)
        runs, gaps = list(dict.fromkeys([*runs, *retried])), gaps + unread
    failures = await examine(actions, runs, wanted, asked.job)
    excerpts = await failures.excerpts()
    diff = diff if failures.logs else ""

    def render(w: Wording) -> str:
        said = f"{state_said(state, w)}\n\n{failures_said(state, failures, excerpts, w)}"
        return f"{said}\n\nThe pull request's diff now: {diff}" if diff and w.for_model else said

    explained = ExplainedCi(**vars(state), failed_jobs=failures.jobs, logs=failures.logs)
    return Reading(explained, render, gaps + failures.gaps)


async def _small_diff(actions: Actions, number: int | None) -> str:
    """The cause is usually in it, and a model that asks for it takes another turn."""
    if not number:
        return ""
    read = partial(read_pull, actions.source, actions.place, number)
    pull = await attempt(read())
    if isinstance(pull, ToolError):
        return ""
    lines = (pull.data.get("additions") or 0) + (pull.data.get("deletions") or 0)
    diff = await attempt(read("get_diff")) if 0 < lines <= _SMALL_DIFF_LINES else None
    return summarise_diff(diff.text, _SMALL_DIFF_CHARS) if isinstance(diff, Result) else ""


def _state(actions: Actions, asked: CiArguments) -> Awaitable[Seen]:
    """The narrowest subject counts."""
    if asked.run:
        return ci_states.run_state(actions, asked.run)
    if asked.sha:
        return ci_states.commit_state(actions, asked.sha)
    if asked.pull:
        return ci_states.pull_request_state(actions, asked.pull)
    if asked.branch:
        return ci_states.branch_state(actions, asked.branch)
    return ci_states.default_branch_state(actions)


async def _prepare_history(actions: Actions, asked: CiArguments) -> None:
    """Starts the reads that the evidence of flakiness would otherwise wait for."""
    if not asked.pull:
        await actions.runs()
        return
    (_, others), _ = await both(_runs_of_checks(actions, asked.pull), actions.runs())
    await actions.source.each(others[:_MOST_RETRIED_RUNS], actions.jobs)


async def _likely_failed_runs(actions: Actions, asked: CiArguments) -> list[int]:
    """A guess from one round trip, so that logs are on their way while the state is being settled."""
    if asked.run or asked.sha:
        return [asked.run] if asked.run else []
    if asked.pull:
        return (await _runs_of_checks(actions, asked.pull))[0]
    listing = actions.runs(branch=asked.branch) if asked.branch else actions.runs(event="push")
    (page, active), branch = await both(
        both(listing, actions.active_workflows()), _branch_name(actions, asked)
    )
    runs = own_runs(run for run in page.runs if run.branch == branch and run.workflow_id in active)
    return [run.id for run in newest_runs(runs) if run.state is CheckState.FAILING and not is_chore(run)]


async def _branch_name(actions: Actions, asked: CiArguments) -> str:
    return asked.branch or await actions.default_branch()


async def _runs_that_failed_earlier(actions: Actions, state: CiState, asked: CiArguments) -> list[int]:
    """What a question about a failure means when nothing fails now."""
    if state.state is CheckState.FAILING and not (asked.run or "flakiness" in asked.include):
        return []  # an outside service fails, and has no log here
    if asked.run:
        return [asked.run]
    if asked.sha:
        failed = [
            run.id
            for run in (await actions.runs()).runs
            if run.sha == state.sha and run.state is CheckState.FAILING
        ]
        return list(dict.fromkeys([*failed, *(run.id for run in state.runs if run.attempt > 1)]))
    if asked.pull:
        failed, others = await _runs_of_checks(actions, asked.pull)
        return failed + others
    if asked.branch:
        page, shas = await both(actions.runs(branch=asked.branch), actions.recent_shas(asked.branch))
        runs = own_runs(page.runs, shas)
    else:  # no branch was named, so the failure may be on any
        runs = [run for run in (await actions.runs()).runs if run.branch != state.name or own_runs([run])]
    active = await actions.active_workflows()
    builds = [run for run in runs if run.workflow_id in active and not is_chore(run)]
    failed = [run.id for run in builds if run.state is CheckState.FAILING][:1]
    retried = [run.id for run in builds if run.attempt > 1 and "flakiness" in asked.include]
    return list(dict.fromkeys([*failed, *retried[:_MOST_RETRIED_RUNS]]))


async def _retried_in_other_workflows(
    actions: Actions, state: CiState, branch: str | None
) -> tuple[list[int], list[Sentence]]:
    """Each one's newest run that passed on a retry. A busy or failing workflow must not hide a flaky one."""
    names = {run.workflow_id: run.name for run in state.runs if run.state is not CheckState.FAILING}
    found = await actions.source.each(list(names), lambda one: actions.runs(workflow=one, branch=branch))
    retried = [
        [run.id for run in page.runs if run.attempt > 1 and run.state is CheckState.PASSING]
        for page in found.done.values()
    ]
    return [ids[0] for ids in retried if ids], [*found.gaps(lambda one: f"{names[one]} (history)")]


async def _runs_of_checks(actions: Actions, number: int) -> tuple[list[int], list[int]]:
    """Those with a failed check, replaced or not, and the others, whose earlier attempts may have failed."""
    found = await read_pull(actions.source, actions.place, number, "get_check_runs", "all")
    checks = [check for check in sum_up_checks(found.rows or []).checks if check.run_id]
    failed = {check.run_id for check in checks if check.state is CheckState.FAILING}
    others = {check.run_id for check in checks} - failed
    return sorted(filter(None, failed)), sorted(filter(None, others))


async def _default_branches(source: Source, asked: CiArguments) -> Reading:
    if asked.branch or asked.pull or asked.sha or asked.run or asked.job or asked.include:
        raise ToolError(
            ErrorKind.BAD_ARGUMENTS,
            "Several repositories give only their default branches' states. Name one.",
        )
    scope: ReadScope = await asked.scope.or_own(source)
    places, unlisted = await scope.repositories(source, archived=False)
    states, gaps = await default_branch_states(source, places)
    order = list(CheckState)
    states.sort(key=lambda state: (order.index(state.state), state.repository))
    total = len(states) if len(states) == len(places) and not unlisted else None
    return Reading(states, partial(branches_said, scope, states), [*unlisted, *gaps], total=total)


CI = Reader(
    "ci",
    "CI of a branch (default if none), pull, sha, run or job; with owner alone, of all default branches."
    " cause adds failed jobs' logs.",
    CiArguments,
    read_ci,
    needs=("actions_list|pull_request_read",),
    also_stands_for=("get_job_logs",),
    probes=({}, {"include": ["cause", "flakiness"]}),
)
