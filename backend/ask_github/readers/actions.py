"""GitHub Actions in one repository."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.paging import Rows
from ask_github.readers.checks import CheckState, outcome_of, state_of
from ask_github.readers.scope import Place
from ask_github.readers.source import Source, attempt, both
from ask_github.results.result import Result

PAGE = 100


@dataclass(frozen=True)
class WorkflowRun:
    id: int
    name: str
    workflow_id: int
    run_number: int
    attempt: int
    event: str
    branch: str | None
    sha: str
    title: str
    state: CheckState
    outcome: str
    created_at: str
    html_url: str | None
    pull_requests: tuple[int, ...]

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "WorkflowRun":
        return cls(
            row["id"],
            row["name"] or row.get("path") or "",
            row["workflow_id"],
            row["run_number"],
            row.get("run_attempt") or 1,
            row["event"] or "",
            row["head_branch"],
            row["head_sha"],
            row.get("display_title") or "",
            state_of(row),
            outcome_of(row),
            row["created_at"],
            row.get("html_url"),
            tuple(row["pull_requests"]),
        )

    @property
    def is_for_pull_request(self) -> bool:
        """Its branch may then be a fork's, which the server does not say."""
        return self.event.startswith("pull_request")


@dataclass(frozen=True)
class RunList:
    runs: list[WorkflowRun]
    """Newest first."""
    complete: bool


class Actions:
    def __init__(self, source: Source, place: Place) -> None:
        self.source = source
        self.place = place
        self._seen: dict[int, WorkflowRun] = {}

    async def read(self, tool: str, rows: Rows = None, **arguments: Any) -> Result:
        return await self.source.read(tool, self.place.arguments(**arguments), rows=rows)

    async def runs(self, *, workflow: int | None = None, rows: int = PAGE, **filters: str | None) -> RunList:
        found = await self.read(
            "actions_list",
            rows,
            method="list_workflow_runs",
            resource_id=workflow and str(workflow),
            workflow_runs_filter={name: value for name, value in filters.items() if value} or None,
        )
        runs = [WorkflowRun.of(row) for row in found.rows or ()]
        self._seen |= {run.id: run for run in runs}
        return RunList(runs, found.complete)

    async def run(self, run_id: int) -> WorkflowRun:
        if seen := self._seen.get(run_id):
            return seen
        found = await self.read("actions_get", method="get_workflow_run", resource_id=str(run_id))
        return WorkflowRun.of(found.data)

    async def jobs(self, run_id: int) -> list[dict[str, Any]]:
        """Those of every attempt."""
        found = await self.read(
            "actions_list",
            "all",
            method="list_workflow_jobs",
            resource_id=str(run_id),
            workflow_jobs_filter={"filter": "all"},
        )
        if not found.complete:
            raise ToolError(ErrorKind.UNKNOWN, f"Run {run_id} gave {found.shortfall} of its jobs.")
        return found.rows or []

    async def active_workflows(self) -> dict[int, str]:
        """Names by id. The runs of a deleted or disabled workflow stay listed for ever."""
        found = await self.read("actions_list", "all", method="list_workflows")
        return {row["id"]: row["name"] for row in found.rows or () if row["state"] == "active"}

    async def recent_shas(self, branch: str | None) -> list[str]:
        """Newest first. It fails for a branch that does not exist, where a list of runs is only empty."""
        try:
            return [row["sha"] for row in (await self.read("list_commits", 30, sha=branch)).rows or ()]
        except ToolError as error:
            if error.repository_is_empty:
                return []
            raise

    async def default_branch(self) -> str:
        if self.place.default_branch:
            return self.place.default_branch
        found = await attempt(
            self.source.read("search_repositories", {"query": f"repo:{self.place} fork:true"})
        )
        for row in () if isinstance(found, ToolError) else found.rows or ():
            if row["full_name"].lower() == str(self.place).lower() and row.get("default_branch"):
                return str(row["default_branch"])
        # A search misses a new or renamed repository, and has a small rate limit of its own.
        shas, branches = await both(self.recent_shas(None), self.read("list_branches", 3 * PAGE))
        at_head = [row["name"] for row in branches.rows or () if row["sha"] in shas[:1]]
        if len(at_head) != 1 or not branches.complete:
            raise ToolError(ErrorKind.UNKNOWN, f"The default branch of {self.place} is not known. Name it.")
        return str(at_head[0])
