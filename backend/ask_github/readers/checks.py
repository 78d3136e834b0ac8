"""What a commit's check runs and outside statuses add up to."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

_RUN_LINK = re.compile(r"/actions/runs/(\d+)")


class CheckState(StrEnum):
    """In order of precedence: several checks are in the first state that one of them has."""

    FAILING = "failing"
    PENDING = "pending"
    CANCELLED = "cancelled"
    PASSING = "passing"
    SKIPPED = "skipped"
    NONE = "none"


_STATES = {
    "success": CheckState.PASSING,
    "cancelled": CheckState.CANCELLED,
    **dict.fromkeys(("skipped", "neutral"), CheckState.SKIPPED),
    **dict.fromkeys(
        ("failure", "error", "timed_out", "startup_failure", "action_required"), CheckState.FAILING
    ),
}


def outcome_of(row: Mapping[str, Any]) -> str:
    """GitHub's word for how a run, job, check run or status stands."""
    status = row.get("status") or row.get("state")
    # A run that is repeated can keep its old conclusion while it waits.
    return str((row.get("conclusion") if status in ("completed", None) else None) or status).lower()


def state_of(row: Mapping[str, Any]) -> CheckState:
    return _STATES.get(outcome_of(row), CheckState.PENDING)


def overall(states: Iterable[CheckState]) -> CheckState:
    present = set(states)
    return next((state for state in CheckState if state in present), CheckState.NONE)


@dataclass(frozen=True)
class Check:
    name: str
    state: CheckState
    outcome: str
    """GitHub's own word, such as `timed_out`."""
    url: str | None = None
    workflow: str | None = None
    run_id: int | None = None
    job_id: int | None = None
    """Only a job of GitHub Actions has one, and with it a log."""
    description: str = ""


@dataclass(frozen=True)
class Checks:
    checks: tuple[Check, ...]
    """Those that count, the worst first."""

    @property
    def state(self) -> CheckState:
        return overall(check.state for check in self.checks)

    def having(self, *states: CheckState) -> list[Check]:
        return [check for check in self.checks if check.state in states]


def sum_up_checks(
    check_runs: Sequence[Mapping[str, Any]],
    statuses: Sequence[Mapping[str, Any]] = (),
    runs: Sequence[Mapping[str, Any]] = (),
) -> Checks:
    """A later check replaces one of the same name, workflow and event.

    A check run does not name its workflow. Without its run among `runs`, only that run's own re-runs
    replace it, so a failure is never hidden; `contested_runs` names the runs that matter.
    """
    runs_by_id = {run["id"]: run for run in runs}
    latest: dict[Hashable, Check] = {}
    for row in sorted(check_runs, key=_start):
        run_id = _run_id(row)
        run = runs_by_id.get(run_id)
        source = (run["workflow_id"], run["event"]) if run else run_id
        latest[row["name"], source] = Check(
            row["name"],
            state_of(row),
            outcome_of(row),
            row.get("html_url") or row.get("details_url"),
            workflow=run["name"] if run else row.get("workflow_name"),
            run_id=run_id,
            job_id=row.get("id") if run_id not in (None, row.get("id")) else None,
        )
    # GitHub lists statuses newest first, and compares their contexts without case.
    for row in sorted(statuses, key=lambda row: row.get("updated_at") or "", reverse=True):
        name, link, said = row["context"], row.get("target_url"), row.get("description") or ""
        latest.setdefault(
            name.casefold(), Check(name, state_of(row), outcome_of(row), link, description=said)
        )
    order = list(CheckState)
    return Checks(tuple(sorted(latest.values(), key=lambda check: (order.index(check.state), check.name))))


def contested_runs(check_runs: Sequence[Mapping[str, Any]]) -> list[int]:
    """The runs that share a job's name with another: they may be two workflows', or one's that ran twice."""
    jobs = {(row["name"], run_id) for row in check_runs if (run_id := _run_id(row))}
    counts = Counter(name for name, _ in jobs)
    return sorted({run_id for name, run_id in jobs if counts[name] > 1})


def _run_id(row: Mapping[str, Any]) -> int | None:
    link = _RUN_LINK.search(f"{row.get('html_url')} {row.get('details_url')}")
    return int(link[1]) if link else row.get("run_id")


def _start(row: Mapping[str, Any]) -> tuple[bool, str, int]:
    """One that still waits to start is the newest."""
    started = row.get("started_at") or row.get("completed_at") or ""
    return not started and state_of(row) is CheckState.PENDING, started, row.get("id") or 0
