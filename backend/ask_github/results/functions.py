"""JMESPath's functions, made to bear GitHub's missing values, and those that real questions need."""

import statistics
from collections.abc import Callable
from datetime import datetime, tzinfo
from typing import Any

import orjson
from jmespath.functions import Functions, signature

from ask_github.results.cells import name_of
from ask_github.results.errors import QueryError

_ANY: Any = {"types": []}
_ARRAY: Any = {"types": ["array"]}
_KEY: Any = {"types": ["expref"]}
_STRING: Any = {"types": ["string"]}
_TEXT: Any = {"types": ["string", "null"]}
_SEARCHED: Any = {"types": ["array", "string", "object", "null"]}


def parse_time(value: Any, zone: tzinfo) -> datetime | None:
    """An ISO date or time, in the zone. One that names no zone is already in it."""
    if not isinstance(value, str) or not 10 <= len(value) <= 35 or value[4] != "-":
        return None
    try:
        when = datetime.fromisoformat(value)
        return when.astimezone(zone) if when.tzinfo else when.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        return None


class QueryFunctions(Functions):
    def __init__(self, zone: tzinfo, now: datetime, text: str, spend: Callable[[int], None]) -> None:
        self._zone, self._now, self._text, self._spend = zone, now, text, spend

    @signature()
    def _func_text(self) -> str:
        return self._text

    @signature()
    def _func_now(self) -> str:
        return self._now.astimezone(self._zone).isoformat(timespec="seconds")

    @signature(_TEXT)
    def _func_date(self, value: str | None) -> str | None:
        return None if value is None else self._time(value).date().isoformat()

    @signature(_TEXT, _TEXT)
    def _func_days(self, start: str | None, end: str | None) -> float | None:
        if start is None or end is None:
            return None
        return round((self._time(end).timestamp() - self._time(start).timestamp()) / 86400, 4)

    @signature(_TEXT, _TEXT)
    def _func_minutes(self, start: str | None, end: str | None) -> float | None:
        if start is None or end is None:
            return None
        return round((self._time(end).timestamp() - self._time(start).timestamp()) / 60, 2)

    @signature(_ARRAY, _KEY)
    def _func_group_by(self, rows: list[Any], key: Any) -> list[dict[str, Any]]:
        """Largest group first. A row whose key is a list, such as its labels, joins each element's group."""
        groups: dict[bytes, tuple[Any, list[Any]]] = {}
        for row in rows:
            found = key.visit(key.expression, row)
            names = map(name_of, found or [None]) if isinstance(found, list) else [name_of(found)]
            for identity, name in {orjson.dumps(name): name for name in names}.items():
                groups.setdefault(identity, (name, []))[1].append(row)
        ordered = sorted(groups.values(), key=lambda group: -len(group[1]))
        return [{"key": name, "count": len(members), "rows": members} for name, members in ordered]

    @signature(_ARRAY, _KEY)
    def _func_count_by(self, rows: list[Any], key: Any) -> list[dict[str, Any]]:
        return [{"key": group["key"], "count": group["count"]} for group in self._func_group_by(rows, key)]

    @signature(_ARRAY)
    def _func_unique(self, values: list[Any]) -> list[Any]:
        return list({orjson.dumps(value, option=orjson.OPT_SORT_KEYS): value for value in values}.values())

    @signature(_TEXT)
    def _func_lower(self, text: str | None) -> str | None:
        return text and text.lower()

    @signature(_TEXT, _STRING)
    def _func_split(self, text: str | None, separator: str) -> list[str]:
        if not text or not separator:
            return [text] if text else []
        self._spend(8 * text.count(separator))
        return text.split(separator)

    @signature(_SEARCHED, _ANY)
    def _func_contains(self, subject: Any, wanted: Any) -> bool:
        if isinstance(subject, list):
            if isinstance(wanted, str):
                folded = wanted.casefold()
                return any(
                    isinstance(name, str) and name.casefold() == folded for name in map(name_of, subject)
                )
            return wanted in subject
        return isinstance(name := name_of(subject), str) and isinstance(wanted, str) and wanted in name

    @signature(_SEARCHED, _STRING)
    def _func_icontains(self, subject: Any, wanted: str) -> bool:
        names = map(name_of, subject if isinstance(subject, list) else [subject])
        folded = wanted.casefold()
        return any(isinstance(name, str) and folded in name.casefold() for name in names)

    @signature(_TEXT, _STRING)
    def _func_starts_with(self, text: str | None, prefix: str) -> bool:
        return text is not None and text.startswith(prefix)

    @signature(_TEXT, _STRING)
    def _func_ends_with(self, text: str | None, suffix: str) -> bool:
        return text is not None and text.endswith(suffix)

    @signature(_SEARCHED)
    def _func_length(self, value: Any) -> int:
        return len(value or ())

    @signature(_STRING, {"types": ["array", "null"]})
    def _func_join(self, separator: str, values: list[Any] | None) -> str:
        self._spend(len(separator) * len(values or ()))
        return separator.join(self._func_to_string(name_of(value)) for value in values or ())

    @signature(_ANY)
    def _func_to_string(self, value: Any) -> str:
        return value if isinstance(value, str) else orjson.dumps(value).decode()

    @signature(_ARRAY)
    def _func_sum(self, values: list[Any]) -> Any:
        return sum(_numbers(values))

    @signature(_ARRAY)
    def _func_avg(self, values: list[Any]) -> float | None:
        return round(statistics.fmean(numbers), 4) if (numbers := _numbers(values)) else None

    @signature(_ARRAY)
    def _func_median(self, values: list[Any]) -> Any:
        return statistics.median(numbers) if (numbers := _numbers(values)) else None

    @signature(_ARRAY, _KEY)
    def _func_sort_by(self, rows: list[Any], key: Any) -> list[Any]:
        """Rows without the key come first."""
        keyed = self._keyed(rows, key)
        known = sorted((pair for pair in keyed if pair[0] is not None), key=lambda pair: pair[0])
        return [row for value, row in keyed if value is None] + [row for _, row in known]

    @signature(_ARRAY, _KEY)
    def _func_min_by(self, rows: list[Any], key: Any) -> Any:
        return self._extreme(min, rows, key)

    @signature(_ARRAY, _KEY)
    def _func_max_by(self, rows: list[Any], key: Any) -> Any:
        return self._extreme(max, rows, key)

    def _extreme(self, choose: Any, rows: list[Any], key: Any) -> Any:
        known = [pair for pair in self._keyed(rows, key) if pair[0] is not None]
        return choose(known, key=lambda pair: pair[0])[1] if known else None

    def _keyed(self, rows: list[Any], key: Any) -> list[tuple[Any, Any]]:
        values = [name_of(key.visit(key.expression, row)) for row in rows]
        # Commit dates keep their authors' offsets, so their text does not sort by time.
        times = [parse_time(value, self._zone) for value in values]
        if all(when or value is None for when, value in zip(times, values, strict=True)):
            values = [when and when.timestamp() for when in times]
        return list(zip(values, rows, strict=True))

    def _time(self, value: str) -> datetime:
        if (when := parse_time(value, self._zone)) is None:
            raise QueryError("date, days and minutes take ISO dates or times, such as '2026-01-31' or now().")
        return when


def _numbers(values: list[Any]) -> list[Any]:
    numbers = [value for value in values if value is not None]
    if not all(isinstance(number, int | float) for number in numbers):
        raise QueryError("sum, avg and median take a list of numbers, as in sum([].additions).")
    return numbers
