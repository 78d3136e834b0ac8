"""Runs every reader on one repository."""

from collections.abc import AsyncIterator
from typing import Any

from ask_github.cli.doctor.diagnosis import Diagnosis, Verdict
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.names import Repository
from ask_github.readers.ci_states import ONLY_ACTIONS
from ask_github.readers.reader import Reader
from ask_github.readers.registry import READERS
from ask_github.readers.tools import Reads

# The probes have said what to do about these, and whether the product can do without.
_REFUSALS = (ErrorKind.MISSING_SCOPE, ErrorKind.FORBIDDEN, ErrorKind.NOT_PERMITTED, ErrorKind.UNKNOWN_TOOL)


async def examine_readers(
    reads: Reads, repository: Repository, number: int | None
) -> AsyncIterator[Diagnosis]:
    """One after another, since GitHub's limit on searches counts bursts. `number` is an item that exists."""
    for name, reader in READERS.items():
        given: dict[str, Any] = {"owner": repository.owner, "repo": repository.name}
        if "number" in reader.arguments.model_fields:
            given["number"] = number
        yield Diagnosis(f"reader {name}", *await _verdict(reads, reader, given))


async def _verdict(reads: Reads, reader: Reader[Any], given: dict[str, Any]) -> Verdict:
    if not reads.is_reader(reader.name):
        return "skipped", f"It needs {reader.needs_said}."
    if None in given.values():
        return "skipped", "There is nothing to try it on."
    try:
        results = [await reads.read(reader.name, given | arguments) for arguments in reader.probes]
    except ToolError as error:
        if error.kind is ErrorKind.NOT_FOUND:
            return "skipped", error.message
        return "degraded" if error.kind in _REFUSALS else "failed", error.message
    reports = [result.report for result in results if result.report]
    # That a branch's outside statuses cannot be read holds for every repository and token.
    if gaps := dict.fromkeys(gap.en for report in reports for gap in report.gaps if gap != ONLY_ACTIONS):
        return "degraded", " ".join(gaps)
    return "ok", reports[0].for_model.partition("\n")[0]
