"""A run against its baseline."""

from dataclasses import dataclass, replace
from functools import cached_property

from ask_github.core.errors import AskError, Layer, Status
from ask_github.store.database import Database
from ask_github.store.evals import (
    CaseResult,
    EvalRun,
    Verdict,
    baseline_of,
    find_run,
    latest_runs,
    set_baseline,
)


@dataclass(frozen=True)
class Comparison:
    run: EvalRun
    baseline: EvalRun | None

    @cached_property
    def regressions(self) -> list[CaseResult]:
        """Failures that the baseline does not have, and cases that the downstream no longer supports."""
        return [case for case in self.run.cases if self._regressed(case)]

    @property
    def known_failures(self) -> list[CaseResult]:
        return [case for case in self.run.cases if case.verdict is self._before(case) is Verdict.FAILED]

    @property
    def fixed(self) -> list[CaseResult]:
        passed = (case for case in self.run.cases if case.verdict is Verdict.PASSED)
        return [case for case in passed if self._before(case) is Verdict.FAILED]

    @property
    def removed(self) -> list[CaseResult]:
        """The baseline's cases that no longer exist."""
        present, only = {_key(case) for case in self.run.cases}, self.run.only
        earlier = self.baseline.cases if self.baseline else ()
        return [case for case in earlier if _key(case) not in present and (not only or case.query in only)]

    def _regressed(self, case: CaseResult) -> bool:
        if case.verdict is Verdict.UNSUPPORTED:
            return self._before(case) in (Verdict.PASSED, Verdict.SKIPPED)
        return case.verdict is Verdict.FAILED and self._before(case) is not Verdict.FAILED

    def _before(self, case: CaseResult) -> Verdict | None:
        return self._earlier.get(_key(case))

    @cached_property
    def _earlier(self) -> dict[tuple[str, str], Verdict]:
        return {_key(case): case.verdict for case in self.baseline.cases} if self.baseline else {}


async def compare(database: Database, run: EvalRun) -> Comparison:
    return Comparison(run, await database.read(lambda connection: baseline_of(connection, run.target)))


async def stored_comparison(database: Database, run_id: str | None = None) -> Comparison | None:
    """A stored run, by default the latest."""
    if run_id:
        run = await database.read(lambda connection: find_run(connection, run_id))
    else:
        run = next(iter(await database.read(lambda connection: latest_runs(connection, 1))), None)
    return await compare(database, run) if run else None


def as_baseline(run: EvalRun) -> EvalRun:
    """Without what differs from run to run or may quote GitHub, since a baseline may go into git."""
    if run.only:
        message = "A baseline must cover every golden query, and this run was limited to some."
        raise AskError(message, Layer.REQUEST, Status.INVALID)
    cases = (CaseResult(c.query, c.request, c.repo, c.near_miss, c.verdict) for c in run.cases)
    return replace(run, cases=tuple(cases))


async def save_baseline(database: Database, run: EvalRun) -> None:
    baseline = as_baseline(run)
    await database.write(lambda connection: set_baseline(connection, baseline))


def _key(case: CaseResult) -> tuple[str, str]:
    return case.query, case.title
