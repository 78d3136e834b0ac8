"""Other ways to the same facts, for reads that GitHub refuses or cuts short."""

from collections.abc import Awaitable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from ask_github.core.language import Sentence
from ask_github.github.caps import JOBS_READ_FOR_FAILURES
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.fields import hides_merge, set_merge
from ask_github.github.paging import Arguments, Rows
from ask_github.github.replies import MERGES_HIDDEN
from ask_github.github.servers import operation_of
from ask_github.results.documents import diff_from_patches
from ask_github.results.result import Page, Result
from ask_github.results.unread import Unread

_RUNS_EXAMINED = 100
_MOST_FAILED_JOBS = 30
ONLY_ACTIONS = Sentence(
    "This token cannot read checks, so only those of GitHub Actions are included.",
    "이 토큰으로는 체크를 읽을 수 없어 GitHub Actions의 체크만 포함했습니다.",
)
_MORE_JOBS = Sentence(
    "The run has more jobs than were read, and others may have failed.",
    "읽지 못한 작업이 더 있으며, 그중에도 실패한 것이 있을 수 있습니다.",
)
_FAILED = ("failure", "timed_out")


class _Reads(Protocol):
    @property
    def permitted(self) -> frozenset[str]: ...

    def read(self, tool: str, arguments: Mapping[str, Any], *, rows: Rows = None) -> Awaitable[Result]: ...

    def read_each(
        self, tool: str, arguments: Mapping[str, Any], each: list[Arguments], *, rows: Rows = None
    ) -> Awaitable[Result]: ...


async def read_instead(session: _Reads, tool: str, arguments: Arguments, error: ToolError) -> Result:
    """Raises `error` if there is no other way, or if that fails too."""
    match operation_of(tool, arguments), error.kind:
        case "pull_request_read.get_diff" | "get_pull_request_diff", ErrorKind.TOO_LARGE:
            other_way = _diff_from_files
        case "pull_request_read.get_check_runs", ErrorKind.MISSING_SCOPE:
            other_way = _checks_from_jobs
        case "get_latest_release", ErrorKind.NOT_FOUND:
            other_way = _other_releases
        case _:
            raise error
    try:
        result = await other_way(session, tool, arguments)
    except (ToolError, LookupError, TypeError):  # the latter two for rows of a shape that is not known
        raise error from None
    if result is None:
        raise error
    return replace(result, tool=tool, arguments=arguments)


async def _diff_from_files(session: _Reads, tool: str, arguments: Arguments) -> Result | None:
    if tool == "pull_request_read":
        files = await session.read(tool, arguments | {"method": "get_files"}, rows="all")
    else:
        files = await session.read("get_pull_request_files", arguments, rows="all")
    if not files.rows:
        return None
    caveats: list[Sentence | str] = [
        Sentence(
            "The diff is too large for GitHub to send, so it was put together from the changed files.",
            "diff가 너무 커서 GitHub가 보내지 않으므로 변경된 파일들로 다시 구성했습니다.",
        )
    ]
    if bare := sum(not file.get("patch") and file.get("status") != "renamed" for file in files.rows):
        caveats.append(
            Sentence(
                f"GitHub sent no patch for {bare} of the files, which may be large or binary.",
                f"파일 {bare}개는 크거나 바이너리여서 GitHub가 변경 내용을 보내지 않았습니다.",
            )
        )
    if isinstance(files.unread, Unread):
        caveats.append(files.unread.said_of(Sentence("changed files", "변경된 파일")))
    return Result(tool, arguments, (Page(diff_from_patches(files.rows)),), caveats=(*caveats, *files.caveats))


async def _checks_from_jobs(session: _Reads, tool: str, arguments: Arguments) -> Result | None:
    """A fine-grained token cannot read checks. Each job of Actions is a check, under the same id."""
    place = _place(arguments)
    head = (await session.read(tool, place | {"method": "get", "pullNumber": arguments["pullNumber"]})).data[
        "head"
    ]
    # A fork's main shares its name with the repository's own, whose runs can crowd it out.
    for filters in ({"branch": head["ref"]}, {"branch": head["ref"], "event": "pull_request"}):
        listing = {"method": "list_workflow_runs", "workflow_runs_filter": filters}
        runs = await session.read("actions_list", place | listing, rows=_RUNS_EXAMINED)
        own = [run for run in runs.rows or () if run["head_sha"] == head["sha"]]
        if own or runs.complete:
            break
    else:
        return None
    newest = {(run["workflow_id"], run["event"]): run for run in reversed(own)}.values()
    each: list[Arguments] = [{"resource_id": str(run["id"])} for run in own]
    jobs = await session.read_each("actions_list", place | {"method": "list_workflow_jobs"}, each, rows="all")
    if not jobs.complete:
        return None
    checks = [
        {
            key: row.get(key)
            for key in ("id", "name", "status", "conclusion", "html_url", "started_at", "completed_at")
        }
        for run, part in zip(own, jobs.parts, strict=True)
        # A run that is queued, or could not start, has no jobs to stand for it.
        for row in (part.result and part.result.rows) or [run] * (run in newest)
    ]
    return Result(
        tool,
        arguments,
        (Page.of({"total_count": len(checks), "check_runs": checks}),),
        caveats=(ONLY_ACTIONS,),
    )


async def _other_releases(session: _Reads, tool: str, arguments: Arguments) -> Result | None:
    """GitHub answers 404 for a repository without releases, and for one that does not exist."""
    releases = await session.read("list_releases", _place(arguments), rows=5)
    if releases.rows is None or not all(row["draft"] or row["prerelease"] for row in releases.rows):
        return None
    note = "No releases. These are the newest drafts and prereleases." if releases.rows else "No releases."
    return Result(tool, arguments, (Page.of(releases.rows, note),))


async def completed(session: _Reads, result: Result) -> Result:
    """The result, with what the server left out of it and further reads can tell."""
    if result.arguments.get("failed_only"):
        return await _with_all_failed_jobs(session, result)
    return await _with_merges(session, result) if MERGES_HIDDEN in result.caveats else result


async def _with_merges(session: _Reads, result: Result) -> Result:
    """The same search for merged ones alone keeps its order, so as many rows hold all that are here."""
    query, rows = result.arguments.get("query", ""), result.rows or []
    if " OR " in query or "page" in result.arguments:
        return result
    try:
        merged = await session.read(
            result.tool, result.arguments | {"query": f"{query} is:merged"}, rows=len(rows)
        )
    except ToolError:
        return result
    if merged.has_holes or not (merged.complete or len(merged.rows or ()) >= len(rows)):
        return result
    merge_times = {row.get("html_url"): row.get("merged_at") for row in merged.rows or ()}
    for row in filter(hides_merge, rows):
        set_merge(row, merge_times.get(row.get("html_url")))
    caveats = tuple(caveat for caveat in result.caveats if caveat != MERGES_HIDDEN)
    return replace(result, pages=tuple(Page.of(page.data) for page in result.pages), caveats=caveats)


async def _with_all_failed_jobs(session: _Reads, result: Result) -> Result:
    """Adds the logs of failed jobs that come after those which `failed_only` looks at."""
    data = result.data
    # It also passes over a job that timed out.
    if not isinstance(data, dict) or (data.get("logs") and data.get("total_jobs") != JOBS_READ_FOR_FAILURES):
        return result
    place, logs = _place(result.arguments), data.get("logs") or []
    try:
        jobs = await _jobs_of(session, place, result.arguments["run_id"])
        known = {log["job_id"] for log in logs}
        failed = [job for job in jobs.rows or () if job["conclusion"] in _FAILED and job["id"] not in known]
        each: list[Arguments] = [{"job_id": job["id"]} for job in failed[:_MOST_FAILED_JOBS]]
        for job, part in zip(failed, (await session.read_each(result.tool, place, each)).parts, strict=False):
            log = part.result.data if part.result else {"error": part.error}
            logs = [*logs, {"job_id": job["id"], "job_name": job["name"]} | log]
        is_whole = jobs.complete and len(failed) <= _MOST_FAILED_JOBS
    except (ToolError, LookupError, TypeError):
        is_whole = data.get("total_jobs") != JOBS_READ_FOR_FAILURES
    else:
        data = data | {"total_jobs": len(jobs.rows or ()), "failed_jobs": len(known) + len(failed)}
    if logs:
        data = data | {"logs": logs, "message": f"Retrieved logs for {len(logs)} failed jobs"}
    caveats = () if is_whole else (_MORE_JOBS,)
    return replace(result, pages=(Page.of(data),), caveats=result.caveats + caveats)


async def _jobs_of(session: _Reads, place: Arguments, run: int) -> Result:
    if "actions_list" in session.permitted:
        return await session.read(
            "actions_list", place | {"method": "list_workflow_jobs", "resource_id": run}, rows="all"
        )
    return await session.read("list_workflow_jobs", place | {"run_id": run}, rows="all")


def _place(arguments: Arguments) -> Arguments:
    return {name: arguments[name] for name in ("owner", "repo")}
