"""What a case expects of a step's result: how it is checked, and how it is written from a present one."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ask_github.golden.entry import ANY_ROWS, Case, Expectation
from ask_github.readers.registry import READERS
from ask_github.results.cells import name_of
from ask_github.results.result import Result

_NAMING_FIELDS = ("run_number", "number", "key", "tag", "login", "org", "name", "sha", "author", "id")
_TELLING_FIELDS = {"key": ("count",), "author": ("commits", "count"), "name": ("state", "count")}
_PLACE = ("owner", "repo")
_WRITTEN_ROWS = 3
_SHORT_SHA = 7
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def faults_of_steps(case: Case, steps: Mapping[str, Result]) -> Iterator[str]:
    for step, expected in case.expect.items():
        if (result := steps.get(step)) is None:
            yield f"expect: no step {step} ran"
            continue
        if expected.arguments is not None:
            others = _telling_arguments(result, with_dates=False).keys() - _PLACE if result.report else ()
            for name in dict.fromkeys((*expected.arguments, *sorted(others))):
                wanted, got = _spelled(expected.arguments.get(name)), _spelled(result.arguments.get(name))
                if wanted != got:
                    said = f"{name} {wanted}" if wanted else f"no {name}"
                    yield f"{step}: expected {said}, got {got or 'none'}"
        if expected.count not in (None, count := count_of(result)):
            yield f"{step}: expected a count of {expected.count}, got {'none' if count is None else count}"
        if expected.rows is not None and not rows_fit(expected.rows, rows := row_names(result)):
            got = _spelled(_abridged(rows, to_the_end=expected.rows[-1:] != [ANY_ROWS]))
            yield f"{step}: expected the rows {_spelled(expected.rows) or '[]'}, got {got or '[]'}"


def rows_fit(expected: list[str | int], rows: list[str]) -> bool:
    pattern = "".join("(?:.*\n)*?" if row == ANY_ROWS else re.escape(f"{row}\n") for row in expected)
    return bool(re.fullmatch(pattern, "".join(f"{row}\n" for row in rows)))


def expectation_of(result: Result, case: Case, *, is_still: bool) -> Expectation:
    """Where the data moves, only what will hold tomorrow: the arguments, without their dates."""
    arguments = _telling_arguments(result, with_dates=is_still)
    place = "/".join(str(arguments[name]) for name in _PLACE if name in arguments)
    if "/" in place and place in f"{case.request} {case.repo}":
        arguments = {name: value for name, value in arguments.items() if name not in _PLACE}
    kept = arguments if arguments or result.report else None
    if not is_still:
        return Expectation(arguments=kept)
    rows = row_names(result)
    # How far a reader fetches beyond what it shows is its own affair.
    shown = _abridged(rows, to_the_end=result.complete or not result.report or len(rows) == _limit(result))
    return Expectation(arguments=kept, count=count_of(result), rows=list(shown) or None)


def _telling_arguments(result: Result, *, with_dates: bool) -> dict[str, Any]:
    fields = READERS[result.tool].arguments.model_fields if result.report else {}
    return {
        name: value
        for name, value in result.arguments.items()
        if _spelled(value)
        and not (name in fields and value == fields[name].default)
        and (with_dates or not _DATE.search(str(value)))
    }


def count_of(result: Result) -> int | None:
    """How many rows exist, if that is known; or the number that a step selected."""
    if result.rows is None:
        return result.value if type(result.value) is int else None
    if result.total is not None and not result.selection:
        return result.total
    return len(result.rows) if result.complete else None


def row_names(result: Result) -> list[str]:
    """Such as 612, web#612 where repositories mix, or "mina 48". One item is one row, with its state."""
    if result.rows is not None:
        places = {name_of(row.get("repository")) for row in result.rows if isinstance(row, dict)}
        return [_row_name(row, placed=len(places) > 1) for row in result.rows[: _limit(result)]]
    if not isinstance(item := result.value, dict):
        return []
    if field := _naming_field(item):
        return [_joined(_name(item, field), item.get("state"))]
    parts = [
        (key, one) for key, value in item.items() for one in (value if isinstance(value, list) else [value])
    ]
    return [f"{key} {_row_name(one, placed=False)}" for key, one in parts if type(one) in (int, float, dict)]


def _limit(result: Result) -> int | None:
    """Some readers keep more rows than they show."""
    return result.arguments.get("limit") if result.report and not result.selection else None


def _row_name(row: Any, *, placed: bool) -> str:
    if not isinstance(row, dict):
        return _joined(row)
    if (field := _naming_field(row)) is None:  # a select made it, so all of it matters
        return _joined(*row.values())
    place = str(name_of(row.get("repository"))).rpartition("/")[2] + "#" if placed else ""
    return _joined(place + _name(row, field), *map(row.get, _TELLING_FIELDS.get(field, ())))


def _naming_field(row: dict[str, Any]) -> str | None:
    return next((name for name in _NAMING_FIELDS if row.get(name)), None)


def _name(row: dict[str, Any], field: str) -> str:
    return str(name_of(row[field]))[: _SHORT_SHA if field == "sha" else None]


def _joined(*values: Any) -> str:
    scalars = (
        round(one) if type(one) is float else one for one in values if isinstance(one, str | int | float)
    )
    return " ".join(" ".join(map(str, scalars)).split())


def _abridged(rows: list[str], *, to_the_end: bool) -> list[str]:
    if len(rows) <= _WRITTEN_ROWS + 1:
        return rows
    return [*rows[: _WRITTEN_ROWS - to_the_end], ANY_ROWS, *(rows[-1:] if to_the_end else ())]


def _spelled(value: Any) -> str:
    """As YAML has it, since a case's values are read as text."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_spelled, value))}]" if value else ""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
