"""Reads one issue or pull request and its parts, under the tool names of each server."""

from ask_github.core.language import Sentence
from ask_github.github.errors import ToolError
from ask_github.github.fallbacks import ONLY_ACTIONS
from ask_github.github.paging import Rows
from ask_github.readers.actions import Actions, WorkflowRun
from ask_github.readers.checks import Checks, CheckState, contested_runs, sum_up_checks
from ask_github.readers.scope import Place
from ask_github.readers.source import FanOut, Source, attempt, both, unread
from ask_github.results.result import Result

_OLDER_PULL_TOOLS = {
    "get": "get_pull_request",
    "get_files": "get_pull_request_files",
    "get_reviews": "get_pull_request_reviews",
    "get_status": "get_pull_request_status",
    "get_review_comments": "get_pull_request_comments",
}
_OLDER_ISSUE_TOOLS = {"get": "get_issue", "get_comments": "get_issue_comments"}


async def read_pull(
    source: Source, place: Place, number: int, method: str = "get", rows: Rows = None
) -> Result:
    arguments = place.arguments(pullNumber=number)
    if not source.has("pull_request_read") and source.has(older := _OLDER_PULL_TOOLS.get(method, "")):
        return await source.read(older, arguments, rows=rows)
    return await source.read("pull_request_read", arguments | {"method": method}, rows=rows)


async def read_issue(
    source: Source, place: Place, number: int, method: str = "get", rows: Rows = None
) -> Result:
    arguments = place.arguments(issue_number=number)
    if not source.has("issue_read") and source.has(older := _OLDER_ISSUE_TOOLS[method]):
        return await source.read(older, arguments, rows=rows)
    return await source.read("issue_read", arguments | {"method": method}, rows=rows)


async def has_failed_check_run(source: Source, place: Place, number: int) -> bool:
    """Whether the check runs alone prove a failure, which no outside status can undo."""
    found = await attempt(read_pull(source, place, number, "get_check_runs", "all"))
    if isinstance(found, ToolError) or not found.complete:
        return False
    contested = contested_runs(found.rows or [])
    failed = sum_up_checks(found.rows or []).having(CheckState.FAILING)
    return any(check.run_id not in contested for check in failed)


async def read_checks(source: Source, place: Place, number: int) -> tuple[Checks | None, list[Sentence]]:
    """Those of a pull request's head, and the gaps. None if a part that could be failing is unread."""

    async def with_runs() -> tuple[Result | ToolError, FanOut[int, WorkflowRun]]:
        found = await attempt(read_pull(source, place, number, "get_check_runs", "all"))
        contested = [] if isinstance(found, ToolError) else contested_runs(found.rows or [])
        return found, await source.each(contested, Actions(source, place).run)

    (found, runs), statuses = await both(with_runs(), attempt(read_pull(source, place, number, "get_status")))
    gaps = []
    if isinstance(found, ToolError):
        gaps.append(unread(Sentence("check runs", "체크"), found))
    elif ONLY_ACTIONS in found.caveats:
        gaps.append(ONLY_ACTIONS)
    elif not found.complete:
        gaps.append(
            Sentence("Some checks may be hidden from this token.", "일부 체크는 이 토큰으로 볼 수 없습니다.")
        )
    if isinstance(statuses, ToolError):
        gaps.append(unread(Sentence("outside services' statuses", "외부 서비스 상태"), statuses))
    check_runs = [] if isinstance(found, ToolError) else found.rows or []
    outside = [] if isinstance(statuses, ToolError) else statuses.rows or []
    if not isinstance(statuses, ToolError) and not statuses.complete:
        # The server sends only 30, but the combined state is that of them all.
        outside = [*outside, {"context": "all outside statuses", "state": statuses.data["state"]}]
    gaps += runs.gaps(lambda run_id: f"run {run_id}")
    checks = sum_up_checks(check_runs, outside, [vars(run) for run in runs.done.values()])
    is_whole = not (isinstance(found, ToolError) or isinstance(statuses, ToolError))
    if runs.failed:  # a run that was not read may have replaced the failure
        return None, gaps
    return (checks if is_whole or checks.state == "failing" else None), gaps
