"""Runs of the golden queries' cases, and which of them is the baseline."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from pydantic import TypeAdapter
from sqlalchemy import JSON, Column, ColumnElement, Connection, String, Table, select

from ask_github.store.database import upsert
from ask_github.store.schema import RowId, metadata

KEPT_RUNS = 50

eval_runs = Table(
    "eval_runs",
    metadata,
    Column("number", RowId, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("run", JSON, nullable=False),
)

eval_baselines = Table(
    "eval_baselines",
    metadata,
    Column("target", String, primary_key=True),
    Column("run", JSON, nullable=False),
)


class Target(StrEnum):
    SAMPLE = "sample"
    GITHUB = "github"


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"  # what could be checked was right
    UNSUPPORTED = "unsupported"  # a shipped query needs a tool that this downstream lacks


@dataclass(frozen=True)
class CaseResult:
    query: str
    request: str
    repo: str | None
    near_miss: bool
    verdict: Verdict
    reasons: tuple[str, ...] = ()
    """Why it did not pass. They may quote GitHub, so they are untrusted text."""
    request_id: str | None = None
    cost_usd: Decimal = Decimal(0)
    estimate_usd: Decimal | None = None
    """Set while the case waits for permission to call the model."""

    @property
    def title(self) -> str:
        return ("not: " if self.near_miss else "") + self.request + (f" [{self.repo}]" if self.repo else "")


@dataclass(frozen=True)
class EvalRun:
    id: str
    started_at: datetime
    target: Target
    prompts_version: str
    cases: tuple[CaseResult, ...]
    only: tuple[str, ...] = ()
    """The queries to which the run was limited."""

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(case.verdict for case in self.cases)

    @property
    def cost_usd(self) -> Decimal:
        return sum((case.cost_usd for case in self.cases), Decimal(0))

    @property
    def estimates_usd(self) -> list[Decimal]:
        """One for each case that was skipped because it needs the model."""
        return [case.estimate_usd for case in self.cases if case.estimate_usd is not None]


RUN = TypeAdapter(EvalRun)


def add_run(connection: Connection, run: EvalRun) -> None:
    connection.execute(eval_runs.insert(), {"id": run.id, "run": RUN.dump_python(run, mode="json")})
    kept = select(eval_runs.c.number).order_by(eval_runs.c.number.desc()).limit(KEPT_RUNS)
    connection.execute(eval_runs.delete().where(eval_runs.c.number.not_in(kept)))


def latest_runs(connection: Connection, limit: int = 10, *where: ColumnElement[bool]) -> list[EvalRun]:
    """Newest first."""
    query = select(eval_runs.c.run).where(*where).order_by(eval_runs.c.number.desc()).limit(limit)
    return [RUN.validate_python(stored) for stored in connection.scalars(query)]


def find_run(connection: Connection, run_id: str) -> EvalRun | None:
    return next(iter(latest_runs(connection, 1, eval_runs.c.id == run_id)), None)


def baseline_of(connection: Connection, target: Target) -> EvalRun | None:
    stored = connection.scalar(select(eval_baselines.c.run).where(eval_baselines.c.target == target))
    return RUN.validate_python(stored) if stored else None


def set_baseline(connection: Connection, run: EvalRun) -> None:
    stored = {"run": RUN.dump_python(run, mode="json")}
    insert = upsert(connection, eval_baselines).values(target=run.target, **stored)
    connection.execute(insert.on_conflict_do_update(index_elements=["target"], set_=stored))
