"""A step's result, as templates read it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ask_github.results.result import Page, Result, Selection
from ask_github.results.unread import Unread


class StepRows(list[Any]):
    def __init__(self, rows: Iterable[Any], *, complete: bool, total: int | None = None) -> None:
        super().__init__(rows)
        self.complete = complete
        """Whether no further row exists."""
        self.total = len(self) if complete else total
        """The exact number of rows on GitHub, or None."""

    def newest_by(self, field: str) -> "StepRows":
        ordered = sorted(self, key=lambda row: row[field], reverse=True)
        return StepRows(ordered, complete=self.complete, total=self.total)

    def backwards(self) -> "StepRows":
        return StepRows(reversed(self), complete=self.complete, total=self.total)


def value_of(result: Result, *, exact: bool) -> Any:
    """Rows, an item or a text; for a fan-out, the list of these. A search by meaning is not `exact`."""
    if result.parts:
        values = (part.result and value_of(part.result, exact=exact) for part in result.parts)
        return StepRows(values, complete=result.complete)
    if result.rows is None:
        return result.value
    if result.report and not result.selection:
        rows = StepRows(result.rows, complete=result.complete)
        rows.total = result.total  # a limit leaves it complete, with fewer rows than exist
        return rows
    counted = exact and not any(envelope.cut_short for envelope in result.envelopes)
    return StepRows(result.rows, complete=exact and result.complete, total=result.total if counted else None)


def narrowed(result: Result, rows: list[Any], *, stopped: bool) -> Result:
    """The rows that a step keeps. `stopped` says that no later row could be kept."""
    examined = len(result.rows or ())
    shortfall: Unread | str | None = None if stopped or result.complete else Unread("examined", examined)
    if result.has_holes:
        shortfall = result.unread
    selection = Selection(shortfall, whole_rows=True, notes=("Only rows that fit the request are kept.",))
    return replace(result, pages=(Page.of(rows),), next_arguments=None, selection=selection, report=None)
