"""How CI is put to people and to the model."""

from collections.abc import Mapping, Sequence

from ask_github.readers.actions import WorkflowRun
from ask_github.readers.checks import Check, CheckState
from ask_github.readers.ci_states import CiState
from ask_github.readers.commits import CommitSummary
from ask_github.readers.failures import FailedJob, Failures, Flakiness
from ask_github.readers.scope import ReadScope
from ask_github.readers.wording import Wording

_MOST_LINES = 40
_FINE = (CheckState.PASSING, CheckState.SKIPPED)
_STATES = {
    CheckState.FAILING: ("failing", "실패"),
    CheckState.PENDING: ("pending", "진행 중"),
    CheckState.CANCELLED: ("cancelled", "취소됨"),
    CheckState.PASSING: ("passing", "통과"),
    CheckState.SKIPPED: ("skipped", "건너뜀"),
    CheckState.NONE: ("no results", "결과 없음"),
}
_KOREAN_OUTCOMES = {
    "success": "성공",
    "failure": "실패",
    "error": "오류",
    "timed_out": "시간 초과",
    "startup_failure": "시작 실패",
    "action_required": "조치 필요",
    "cancelled": "취소됨",
    "skipped": "건너뜀",
    "neutral": "중립",
    "in_progress": "진행 중",
    **dict.fromkeys(("queued", "waiting", "pending", "requested"), "대기 중"),
}


def outcome_said(outcome: str, w: Wording) -> str:
    english = outcome.replace("_", " ")
    return w.text(w.t(english, _KOREAN_OUTCOMES.get(outcome, english)))


def run_said(run: WorkflowRun, w: Wording, *, with_branch: bool = False) -> str:
    facts = [
        w.text(run.branch) if with_branch and run.branch else "",
        "" if run.event == "push" else w.text(run.event.replace("_", " ")),
        w.text(run.sha[:7]),
        w.dated("started", "시작", run.created_at),
        w.t(f"attempt {run.attempt}", f"{run.attempt}번째 시도") if run.attempt > 1 else "",
        (run.html_url or f"run {run.id}") if w.for_model else "",
    ]
    return (
        f"{w.link(run.name, run.html_url)}: {outcome_said(run.outcome, w)} ({', '.join(filter(None, facts))})"
    )


def state_said(state: CiState, w: Wording) -> str:
    verdict = w.t(*_STATES[state.state])
    fine = [check for check in state.checks if check.state in _FINE]
    if state.checks and state.kind in ("pull_request", "run"):
        share = f"{len(fine)}/{len(state.checks)}"
        verdict += w.t(f" ({share} checks passed or skipped)", f" (통과했거나 건너뛴 체크 {share})")
    lines = [run_said(run, w, with_branch=state.kind == "run") for run in state.runs]
    lines += [
        _check_said(check, w) for check in state.checks if check.state not in _FINE or state.kind == "branch"
    ]
    if (left := len(lines) - _MOST_LINES) > 0:
        lines[_MOST_LINES:] = [w.t(f"and {left} more", f"외 {left}개")]
    subject = _subject(state, w)
    blocks = [_bulleted(w.t(f"CI of {subject}: {verdict}", f"{subject} CI: {verdict}"), lines)]
    for runs, title in (
        (state.last_results, w.t("The last finished runs of those workflows:", "해당 워크플로의 직전 결과:")),
        (
            state.failed_chores,
            w.t("Not counted, since they build no code:", "코드 빌드가 아니어서 제외한 실행:"),
        ),
    ):
        blocks += [_bulleted(title, [run_said(run, w) for run in runs])] if runs else []
    if state.sha and state.runs and all(run.sha != state.sha for run in state.runs):
        head = w.text(state.sha[:7])
        blocks.append(
            w.t(f"The newest commit, {head}, has no run.", f"최신 커밋({head})에는 실행이 없습니다.")
        )
    return "\n\n".join(blocks)


def _subject(state: CiState, w: Wording) -> str:
    place, name = w.text(state.repository), w.text(state.name)
    match state.kind:
        case "pull_request":
            return w.link(
                f"{state.repository}#{state.name}", w.url(state.repository, "pull", state.name, "checks")
            )
        case "default_branch":
            return f"{place} {name} ({w.t('default branch', '기본 브랜치')})"
        case "commit":
            return f"{place} {w.t('commit', '커밋')} {name}"
        case "run":
            return f"{place} {w.t('run', '실행')} {name}"
    return f"{place} {name}"


def _check_said(check: Check, w: Wording) -> str:
    name = f"{check.workflow} / {check.name}" if check.workflow else check.name
    facts = [w.line(check.description), w.text(check.url or "") if w.for_model else ""]
    said = ", ".join(filter(None, facts))
    return f"{w.link(name, check.url)}: {outcome_said(check.outcome, w)}{f' ({said})' if said else ''}"


def failures_said(state: CiState, failures: Failures, excerpts: Mapping[int, str], w: Wording) -> str:
    blocks, commits = [], dict(failures.commits)
    for run in failures.runs:
        jobs = [job for job in failures.jobs if job.run.id == run.id]
        is_listed = run in state.runs or run.id in state.failed_runs()
        if not is_listed and (jobs or run.state is CheckState.FAILING):
            earlier = w.t("An earlier or other run", "이전 또는 다른 실행")
            blocks.append(f"{earlier}: {run_said(run, w, with_branch=True)}")
        if not jobs and run.state is CheckState.FAILING:
            name = w.text(run.name)
            blocks.append(
                w.t(
                    f"{name} has no failed job, so no log.", f"{name}에는 실패한 작업이 없어 로그가 없습니다."
                )
            )
        if jobs and (commit := commits.pop(run.sha, None)):
            blocks.append(_commit_said(commit, run, state.repository, w))
        blocks += [_job_said(job, excerpts.get(job.job_id), w) for job in jobs[:_MOST_LINES]]
    if outside := [one.name for one in state.checks if one.state is CheckState.FAILING and not one.run_id]:
        names = w.names(outside)
        blocks.append(
            w.t(
                f"GitHub has no log or history for checks of outside services: {names}.",
                f"외부 서비스의 체크는 GitHub에 로그와 이력이 없습니다: {names}.",
            )
        )
    if blocks or failures.gaps:
        return "\n\n".join(blocks)
    return w.t(
        "No job of GitHub Actions failed in the runs that were read.",
        "확인한 실행 중에 실패한 GitHub Actions 작업은 없습니다.",
    )


def _commit_said(commit: CommitSummary, run: WorkflowRun, repository: str, w: Wording) -> str:
    # A run of a push is tied to every open pull request from its branch, even to one between forks.
    numbers = run.pull_requests if run.is_for_pull_request else filter(None, [commit.pull_request])
    pulls = [f", PR {w.link(f'#{number}', w.url(repository, 'pull', number))}" for number in numbers]
    return f"{w.t('It ran on commit', '실행한 커밋')} {commit.said(w)}{''.join(pulls)}"


def _job_said(job: FailedJob, excerpt: str | None, w: Wording) -> str:
    facts = [
        w.t(f"step {w.line(job.step)}", f"{w.line(job.step)} 단계") if job.step else "",
        w.t(f"attempt {job.attempt}", f"{job.attempt}번째 시도") if job.run.attempt > 1 else "",
        w.t("a later attempt passed", "이후 시도에서 통과") if job.passed_later else "",
        f"job {job.job_id}" if w.for_model else "",
    ]
    name, said = w.link(f"{job.run.name} / {job.job_name}", job.html_url), ", ".join(filter(None, facts))
    lines = [f"{w.t('Job', '작업')} {name}: {outcome_said(job.outcome, w)}{f' ({said})' if said else ''}"]
    lines += [f"- {line}" for line in _flakiness_said(job.flakiness, w)] if job.flakiness else []
    return "\n".join([*lines, *([excerpt if w.for_model else f"\n{w.fence(excerpt)}"] if excerpt else [])])


def _flakiness_said(found: Flakiness, w: Wording) -> list[str]:
    same_commit = w.t("The same commit has not passed on any attempt.", "같은 커밋이 통과한 시도는 없습니다.")
    if found.passed_on_same_commit:
        same_commit = w.t(
            "The same commit passed on another attempt, which points to flakiness.",
            "같은 커밋이 다른 시도에서는 통과했으므로 불안정한(flaky) 작업일 수 있습니다.",
        )
    failed, runs, retried = found.recent_failures, found.recent_runs, found.passed_on_retry
    lines = [
        same_commit,
        w.t(
            f"It failed in {failed} of the workflow's last {w.count(runs, 'finished run', '')} on any branch"
            + (f"; {retried} of those failures went away on a retry." if retried else "."),
            f"전체 브랜치에서 이 워크플로의 최근 완료된 실행 {runs}개 중 {failed}개에서 실패했습니다."
            + (f" 그중 {retried}개는 재시도로 해결됐습니다." if retried else ""),
        ),
    ]
    if found.other_flaky_jobs:
        others = w.names(found.other_flaky_jobs)
        lines.append(
            w.t(
                f"Other jobs in those runs failed and then went green with no new commit: {others}.",
                f"그 실행들에서 실패했다가 새 커밋 없이 성공한 다른 작업: {others}.",
            )
        )
    return lines


def branches_said(scope: ReadScope, states: Sequence[CiState], w: Wording) -> str:
    """All that are not passing, however many, since they are the answer."""
    counts = {state: sum(one.state is state for one in states) for state in CheckState}
    amounts = [
        w.t(f"{count} {_STATES[state][0]}", f"{_STATES[state][1]} {count}개").replace(" no ", " with no ")
        for state, count in counts.items()
        if count or state is CheckState.FAILING
    ]

    def line(state: CiState) -> str:
        runs = [run_said(run, w) for run in state.runs if run.state is state.state]
        failed = (run for run in state.last_results if run.state is CheckState.FAILING)
        runs += [f"{w.t('before that', '직전')} {run_said(run, w)}" for run in failed]
        return f"{w.text(state.repository)} {w.text(state.name)}: {'; '.join(runs)}"

    left_out = None if scope.places else w.t("except archived ones", "보관된 저장소 제외")
    heading = w.heading(w.t("CI of default branches", "기본 브랜치 CI"), scope.said(w), [left_out])
    red = _bulleted(
        f"{heading}: {', '.join(amounts)}", [line(one) for one in states if one.state is CheckState.FAILING]
    )
    undecided = [line(one) for one in states if one.state in (CheckState.PENDING, CheckState.CANCELLED)]
    title = w.t("Neither red nor green:", "아직 결과가 정해지지 않은 저장소:")
    return f"{red}\n\n{_bulleted(title, undecided)}" if undecided else red


def _bulleted(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"- {line}" for line in lines)])
