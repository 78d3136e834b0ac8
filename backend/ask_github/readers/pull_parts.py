"""Reads one issue or pull request and its parts, under the tool names of each server."""

from collections.abc import Mapping
from typing import Any

from ask_github.core.language import Sentence
from ask_github.github.errors import ToolError
from ask_github.github.paging import Rows
from ask_github.readers.checks import Checks, needs_runs, sum_up_checks
from ask_github.readers.scope import Place
from ask_github.readers.source import Source, attempt, both, unread
from ask_github.results.result import Result

_OLDER_PULL_TOOLS = {
    "get": "get_pull_request",
    "get_files": "get_pull_request_files",
    "get_reviews": "get_pull_request_reviews",
    "get_status": "get_pull_request_status",
    "get_review_comments": "get_pull_request_comments",
}
_OLDER_ISSUE_TOOLS = {"get": "get_issue", "get_comments": "get_issue_comments"}
_RUNS_EXAMINED = 100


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


async def read_checks(source: Source, place: Place, number: int) -> tuple[Checks | None, list[Sentence]]:
    """Those of a pull request's head, and the gaps. None if a part that could be failing is unread."""
    found, statuses = await both(
        attempt(read_pull(source, place, number, "get_check_runs", "all")),
        attempt(read_pull(source, place, number, "get_status")),
    )
    gaps = []
    if isinstance(found, ToolError):
        gaps.append(unread(Sentence("check runs", "체크"), found))
    elif found.caveats or not found.complete:
        gaps.append(
            Sentence("Some checks may be hidden from this token.", "일부 체크는 이 토큰으로 볼 수 없습니다.")
        )
    if isinstance(statuses, ToolError):
        gaps.append(unread(Sentence("outside services' statuses", "외부 서비스 상태"), statuses))
    elif not statuses.complete:
        gaps.append(
            Sentence("Only the first statuses could be read.", "외부 서비스 상태는 일부만 읽었습니다.")
        )
    check_runs = [] if isinstance(found, ToolError) else found.rows or []
    outside = [] if isinstance(statuses, ToolError) else statuses.rows or []
    runs = await _runs_of(source, place, number) if needs_runs(check_runs) else []
    checks = sum_up_checks(check_runs, outside, runs)
    is_whole = not (isinstance(found, ToolError) or isinstance(statuses, ToolError))
    return (checks if is_whole or checks.state == "failing" else None), gaps


async def _runs_of(source: Source, place: Place, number: int) -> list[Mapping[str, Any]]:
    """Without them, a failure that a later run replaced still counts."""
    try:
        head = (await read_pull(source, place, number)).data["head"]
        listing = place.arguments(method="list_workflow_runs", workflow_runs_filter={"branch": head["ref"]})
        return (await source.read("actions_list", listing, rows=_RUNS_EXAMINED)).rows or []
    except ToolError:
        return []
