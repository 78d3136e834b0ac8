"""Finds the rows of a list, and what is said about them, in whatever wraps them."""

import re
from dataclasses import dataclass, field
from typing import Any

_TOTALS = ("total_count", "totalCount")
_PAGING = ("pageInfo", "page_info")
_PAGE_NUMBERS = ("nextPage", "prevPage", "firstPage", "lastPage")
_BOOKKEEPING = frozenset({*_TOTALS, *_PAGING, *_PAGE_NUMBERS, "incomplete_results"})
_REMARKS = frozenset({"warnings", "errors", "caveats", "notes"})
_SIGN_OF_MORE = re.compile(
    r"more|next|remaining|^total$|^count$|truncated|partial|incomplete|errors?$", re.IGNORECASE
)
# An object with one of these is a thing that has a list, such as an issue with its labels.
_IDENTITY = frozenset({"id", "node_id", "number", "name", "title", "login", "html_url", "ghsa_id"})


@dataclass(frozen=True)
class Envelope:
    rows: list[Any]
    fields: dict[str, Any] = field(default_factory=dict)
    """Everything beside the rows."""
    key: str | None = None
    """The name under which the rows came."""

    @property
    def total(self) -> int | None:
        return next((self.fields[key] for key in _TOTALS if type(self.fields.get(key)) is int), None)

    @property
    def cursor(self) -> str | None:
        cursor = self._paging.get("endCursor") or self._paging.get("nextCursor")
        return cursor if isinstance(cursor, str) else None

    @property
    def has_next_page(self) -> bool | None:
        if "nextPage" in self.fields:
            return bool(self.fields["nextPage"])
        said = self._paging.get("hasNextPage")
        return said if isinstance(said, bool) else None

    @property
    def cut_short(self) -> bool:
        """Something beside the rows says that there are others, and no page that we can ask for has them."""
        beside = self.fields.items() if self.has_next_page is None else self.facts.items()
        if self.fields.get("incomplete_results") is True:
            return True
        inner = [pair for _, value in beside if isinstance(value, dict) for pair in value.items()]
        return any(
            _SIGN_OF_MORE.search(key) and (value > len(self.rows) if type(value) is int else value)
            for key, value in (*beside, *inner)
        )

    @property
    def facts(self) -> dict[str, Any]:
        """What the envelope says apart from paging, such as the combined state of a commit's checks."""
        return {key: value for key, value in self.fields.items() if key not in _BOOKKEEPING}

    def holding(self, rows: list[Any]) -> Any:
        """The same payload with other rows."""
        return self.fields | {self.key: rows} if self.key else rows

    @property
    def _paging(self) -> dict[str, Any]:
        return next((self.fields[key] for key in _PAGING if isinstance(self.fields.get(key), dict)), {})


def open_envelope(data: Any) -> Envelope | None:
    """None when the data is not a list."""
    if isinstance(data, list):
        return Envelope(data)
    if not isinstance(data, dict) or not _IDENTITY.isdisjoint(data):
        return None
    counted = not _BOOKKEEPING.isdisjoint(data)
    lists = [key for key, value in data.items() if isinstance(value, list) and key not in _REMARKS]
    if not lists:
        # Go leaves an empty list out, or writes it as null.
        empty = counted and all(value is None or key in _BOOKKEEPING for key, value in data.items())
        return Envelope([], data) if empty else None
    key = max(lists, key=lambda name: len(data[name]))
    fields = {name: value for name, value in data.items() if name != key}
    if counted or not fields:
        return Envelope(data[key], fields, key)
    plain = not any(isinstance(fields[name], dict | list) for name in fields.keys() - _REMARKS)
    records = all(isinstance(row, dict) for row in data[key][:1])
    return Envelope(data[key], fields, key) if plain and records else None
