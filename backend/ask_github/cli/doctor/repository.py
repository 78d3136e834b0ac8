"""Runs the probes on one repository. Only reads are made, and no model is called."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import jmespath

from ask_github.cli.doctor.access import refused, without_tool
from ask_github.cli.doctor.diagnosis import Diagnosis, Verdict
from ask_github.cli.doctor.probes import PROBES, Probe
from ask_github.github.catalogue import Tool
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.names import Repository
from ask_github.github.replies import REDACTED
from ask_github.github.session import Session

_MOST_SUBJECTS = 5
_SEARCH_ROWS = 5
# Any other read would meet these too.
_FATAL = (
    ErrorKind.NOT_FOUND,
    ErrorKind.SSO,
    ErrorKind.FORBIDDEN,
    ErrorKind.UNAUTHORISED,
    ErrorKind.RATE_LIMIT,
    ErrorKind.OUTAGE,
    ErrorKind.TIMEOUT,
)


class RepositoryDoctor:
    def __init__(self, session: Session, repository: Repository) -> None:
        self._session = session
        self._repository = repository
        self._verdicts: dict[str, asyncio.Task[Verdict]] = {}
        self._rows: dict[str, list[Any]] = {}
        self._searching = asyncio.Lock()

    async def examine(self) -> AsyncIterator[Diagnosis]:
        """The probes run side by side, and are reported in the table's order."""
        if problem := await self._why_unreadable():
            yield Diagnosis("repository", "failed", problem)
            return
        self._verdicts = {probe.name: asyncio.create_task(self._run(probe)) for probe in PROBES}
        try:
            for name, verdict in self._verdicts.items():
                yield Diagnosis(name, *await verdict)
        finally:
            for verdict in self._verdicts.values():
                verdict.cancel()

    @property
    def some_number(self) -> int | None:
        """A pull request, or else an issue, that the probes found."""
        rows = (*self._rows.get("pull requests", ()), *self._rows.get("issues", ()))
        return next((int(row["number"]) for row in rows), None)

    async def _why_unreadable(self) -> str | None:
        for probe in PROBES:
            tool = self._tool(probe)
            if not (tool and probe.access.essential) or probe.subjects or tool.notes.search:
                continue
            try:
                await self._session.read(tool.name, self._arguments(probe, tool, None), rows=1)
            except ToolError as error:
                if error.kind is ErrorKind.NOT_FOUND:
                    return (
                        f"{self._repository.full_name} does not exist, or the token cannot see it."
                        " Check the name, and the token's repository access or its scope repo."
                    )
                if error.kind in _FATAL:
                    return error.message
            else:
                break
        return None

    async def _run(self, probe: Probe) -> Verdict:
        tool = self._tool(probe)
        if tool is None:
            alike = (other for other in PROBES if other.access.toolset == probe.access.toolset)
            return without_tool(probe.access, _wanted(probe), has_toolset=any(map(self._tool, alike)))
        subjects: list[Any] = [None]
        if source := probe.subjects:
            state, _ = await self._verdicts[source.probe]
            if state != "skipped" and source.probe not in self._rows:
                return "skipped", f'It needs "{source.probe}" to work.'
            found = jmespath.search(source.select, self._earlier_rows(probe))
            subjects = found[: 1 if tool.notes.search else None]
        verdict: Verdict = ("skipped", "There is nothing to try it on.")
        calls = {str(call): call for call in (self._arguments(probe, tool, one) for one in subjects)}
        # Many a pull request has no review, and an empty list proves nothing about its rows.
        for arguments in list(calls.values())[:_MOST_SUBJECTS]:
            verdict = await self._try(probe, tool, arguments)
            if verdict[0] != "skipped":
                break
        return verdict

    async def _try(self, probe: Probe, tool: Tool, arguments: dict[str, Any]) -> Verdict:
        try:
            if tool.notes.search:
                async with self._searching:  # GitHub's limit on searches is small, and counts bursts
                    result = await self._session.read(tool.name, arguments, rows=_SEARCH_ROWS)
            else:
                result = await self._session.read(tool.name, arguments, rows=probe.rows)
        except ToolError as error:
            return refused(probe.access, error)
        if probe.has_substitute and set(result.caveats) - {REDACTED}:
            return "degraded", probe.access.when_denied
        verdict = probe.shape.judge(result, self._earlier_rows(probe))
        if verdict[0] != "failed":
            self._rows[probe.name] = result.rows or []
        return verdict

    def _earlier_rows(self, probe: Probe) -> list[Any]:
        return self._rows.get(probe.subjects.probe, []) if probe.subjects else []

    def _tool(self, probe: Probe) -> Tool | None:
        for name, arguments in probe.calls.items():
            if tool := self._session.catalogue.tools.get(name):
                methods = tool.properties.get("method", {}).get("enum")
                if not methods or arguments.get("method") in methods:
                    return tool
        return None

    def _arguments(self, probe: Probe, tool: Tool, subject: object) -> dict[str, Any]:
        place = {"owner": self._repository.owner, "repo": self._repository.name}
        arguments = {
            name: value.format(subject=subject, **place) if isinstance(value, str) else value
            for name, value in probe.calls[tool.name].items()
            if name != "page" or tool.paging.page  # a cursor has to be followed from the start
        }
        return arguments | place if "owner" in tool.properties and not tool.notes.search else arguments


def _wanted(probe: Probe) -> str:
    name, arguments = next(iter(probe.calls.items()))
    return f"{name} ({arguments['method']})" if "method" in arguments else name
