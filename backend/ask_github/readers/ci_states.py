"""How CI stands on a branch, a pull request, a commit or a run."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers.actions import PAGE, Actions, RunList, WorkflowRun
from ask_github.readers.checks import Check, CheckState, overall, sum_up_checks
from ask_github.readers.pull_parts import read_checks, read_pull
from ask_github.readers.source import attempt, both, together, unread

# A run for one of these answers a person or a bot, and says nothing about the code.
_CHORES = frozenset(
    {"issues", "issue_comment", "discussion", "discussion_comment", "label", "milestone"}
    | {"watch", "fork", "gollum", "delete", "branch_protection_rule"}
)
_MOST_QUIET_WORKFLOWS = 40
_MOST_RUNS_SEARCHED = 5 * PAGE
ONLY_ACTIONS = Sentence(
    "This covers GitHub Actions only: the statuses of outside services can be read just for a pull request.",
    "GitHub Actions 결과만 확인했습니다. 외부 서비스의 상태는 PR에서만 읽을 수 있습니다.",
)


@dataclass(frozen=True)
class CiState:
    repository: str
    kind: Literal["branch", "default_branch", "pull_request", "commit", "run"]
    name: str
    """The branch, or the number, SHA or id."""
    state: CheckState
    sha: str | None = None
    runs: list[WorkflowRun] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    last_results: list[WorkflowRun] = field(default_factory=list)
    """For each run that is pending or was cancelled, the last one of its workflow that passed or failed."""
    failed_chores: list[WorkflowRun] = field(default_factory=list)
    """They do not count towards the state."""

    def failed_runs(self) -> list[int]:
        runs = (run.id for run in (*self.runs, *self.last_results) if run.state is CheckState.FAILING)
        jobs = (check.run_id for check in self.checks if check.state is CheckState.FAILING)
        return list(dict.fromkeys(filter(None, (*runs, *jobs))))


Seen = tuple[CiState, list[Sentence]]
"""A state, and what could not be read of it."""


def is_chore(run: WorkflowRun) -> bool:
    # Dependabot's own updates are "dynamic", as are CodeQL's default setup and Pages, which do count.
    is_update = run.event == "dynamic" and (" - Update #" in run.name or "dependabot" in run.name.lower())
    return run.event in _CHORES or is_update


def own_runs(runs: Iterable[WorkflowRun], shas: Collection[str] = ()) -> list[WorkflowRun]:
    """Those of a branch's runs that are not a fork's, newest first. `shas` are its commits, newest first."""
    head = next(iter(shas), None)
    own = {
        run.id: run
        for run in runs
        # GitHub ties no pull request to a fork's run, whose commit may since have been merged.
        if not run.is_for_pull_request or run.sha == head or (run.pull_requests and run.sha in shas)
    }
    return sorted(own.values(), key=lambda run: (run.created_at, run.id), reverse=True)


def newest_runs(runs: Iterable[WorkflowRun]) -> list[WorkflowRun]:
    """For each workflow, the newest run of each event on the last commit that it ran on.

    So a scheduled run that passes does not hide the failure of a push of the same commit.
    """
    shas: dict[int, str] = {}
    newest: dict[tuple[int, str], WorkflowRun] = {}
    for run in runs:
        if run.state is not CheckState.SKIPPED and shas.setdefault(run.workflow_id, run.sha) == run.sha:
            newest.setdefault((run.workflow_id, run.event), run)
    order = list(CheckState)
    return sorted(newest.values(), key=lambda run: (order.index(run.state), run.name))


def state_from_runs(blank: CiState, runs: list[WorkflowRun]) -> CiState:
    builds = [run for run in runs if not is_chore(run)]
    newest = newest_runs(builds)
    decided = (CheckState.PASSING, CheckState.FAILING)
    undecided = {run.workflow_id for run in newest} - {
        run.workflow_id for run in newest if run.state in decided
    }
    chores = newest_runs(filter(is_chore, runs))
    return replace(
        blank,
        state=overall(run.state for run in newest),
        runs=newest,
        last_results=newest_runs(
            run for run in builds if run.workflow_id in undecided and run.state in decided
        ),
        failed_chores=[run for run in chores if run.state is CheckState.FAILING],
    )


async def branch_runs(
    actions: Actions, branch: str, shas: Collection[str] = ()
) -> tuple[CiState, dict[str, ToolError]]:
    """With the runs of pushes and of quiet workflows, which newer runs may hide; and what was not read."""
    page, active = await both(actions.runs(branch=branch), actions.active_workflows())
    runs, unseen = own_runs(page.runs, shas), {}
    if not page.complete:
        seen = {run.workflow_id for run in runs if run.state is not CheckState.SKIPPED}
        quiet = [workflow for workflow in active if workflow not in seen]

        async def hidden(workflow: int | None) -> RunList:
            if workflow is None:
                return await actions.runs(branch=branch, event="push")
            return await actions.runs(workflow=workflow, branch=branch, rows=30)

        found = await actions.source.each([None, *quiet[:_MOST_QUIET_WORKFLOWS]], hidden)
        runs = own_runs([*runs, *(run for more in found.done.values() for run in more.runs)], shas)
        over = ToolError(ErrorKind.CALL_LIMIT, "Too many workflows.")
        left = found.failed | dict.fromkeys(quiet[_MOST_QUIET_WORKFLOWS:], over)
        unseen = {active[workflow] if workflow else "push": error for workflow, error in left.items()}
    blank = CiState(str(actions.place), "default_branch", branch, CheckState.NONE, next(iter(shas), None))
    return state_from_runs(blank, [run for run in runs if run.workflow_id in active]), unseen


async def _branch(actions: Actions, branch: str, shas: Collection[str] = ()) -> Seen:
    state, unseen = await branch_runs(actions, branch, shas)
    what = Sentence(f"older runs ({', '.join(unseen)})", f"예전 실행 ({', '.join(unseen)})")
    return state, [unread(what, error) for error in list(unseen.values())[:1]]


async def default_branch_state(actions: Actions) -> Seen:
    branch, (shas, _) = await both(
        actions.default_branch(), both(actions.recent_shas(None), actions.active_workflows())
    )
    state, gaps = await _branch(actions, branch)
    return _with_limits(replace(state, sha=next(iter(shas), None)), gaps)


async def branch_state(actions: Actions, branch: str) -> Seen:
    early = together(attempt(actions.runs(branch=branch)), attempt(actions.active_workflows()))
    (shas, pulls), _ = await both(both(actions.recent_shas(branch), _open_pulls(actions, branch)), early)
    number = pulls.get(shas[0]) if shas else None
    if number is None:
        state, gaps = await _branch(actions, branch, shas)
        return _with_limits(replace(state, kind="branch"), gaps)
    (state, gaps), (checks, unseen) = await both(
        _branch(actions, branch, shas), read_checks(actions.source, actions.place, number)
    )
    outside = [check for check in (checks.checks if checks else ()) if check.run_id is None]
    states = [state.state, *(check.state for check in outside)]
    return replace(state, kind="branch", checks=outside, state=overall(states)), gaps + unseen


async def _open_pulls(actions: Actions, branch: str) -> dict[str, int]:
    """Numbers by head commit. Only through one of them can outside statuses be read."""
    if actions.source.has("pull_request_read"):
        with suppress(ToolError):
            found = await actions.read(
                "list_pull_requests", state="open", head=f"{actions.place.owner}:{branch}"
            )
            return {row["head"]["sha"]: row["number"] for row in found.rows or ()}
    return {}


async def pull_request_state(actions: Actions, number: int) -> Seen:
    checks, gaps = await read_checks(actions.source, actions.place, number)
    if checks is None:  # no state can be given, and the read that failed raises the reason
        await read_pull(actions.source, actions.place, number, "get_check_runs", "all")
        await read_pull(actions.source, actions.place, number, "get_status")
        raise ToolError(ErrorKind.UNKNOWN, " ".join(map(str, gaps)))
    return CiState(
        str(actions.place), "pull_request", str(number), checks.state, checks=[*checks.checks]
    ), gaps


async def commit_state(actions: Actions, ref: str) -> Seen:
    """The server cannot filter runs by commit, so they are read back to the commit's date."""
    commits, page = await both(actions.read("list_commits", 1, sha=ref), actions.runs())
    commit = (commits.rows or [])[0]
    sha, made = commit["sha"], commit["commit"]["committer"]["date"]

    def reaches_back(found: RunList) -> bool:
        return found.complete or found.runs[-1].created_at < made

    gaps = []
    if not reaches_back(page):
        more = await attempt(actions.runs(rows=_MOST_RUNS_SEARCHED))
        if isinstance(more, ToolError):
            gaps.append(unread(Sentence("older runs", "예전 실행"), more))
        elif not reaches_back(page := more):
            gaps.append(
                Sentence(
                    f"Only the newest {len(page.runs)} runs were read, and this commit is older.",
                    f"최근 실행 {len(page.runs)}개만 읽었으며, 이 커밋은 그보다 오래되었습니다.",
                )
            )
    blank = CiState(str(actions.place), "commit", sha[:7], CheckState.NONE, sha)
    return _with_limits(state_from_runs(blank, [run for run in page.runs if run.sha == sha]), gaps)


async def run_state(actions: Actions, run_id: int) -> Seen:
    run, jobs = await both(actions.run(run_id), actions.jobs(run_id))
    checks = list(sum_up_checks(jobs).checks)
    return CiState(str(actions.place), "run", str(run_id), run.state, run.sha, [run], checks), []


def _with_limits(state: CiState, gaps: list[Sentence]) -> Seen:
    """An outside status could not turn a failure into a pass."""
    return state, gaps if state.state is CheckState.FAILING else [*gaps, ONLY_ACTIONS]
