"""Finds text in the values of a row."""

import re
from collections.abc import Iterator
from typing import Any

from ask_github.results.cells import is_plumbing, one_line

_AROUND = 60


def leaves(value: Any) -> Iterator[tuple[str, Any]]:
    """Every plain value with the name of its field."""
    stack = [("", value)]
    while stack:
        key, value = stack.pop()
        if isinstance(value, dict):
            stack.extend(reversed(value.items()))
        elif isinstance(value, list):
            stack.extend((key, element) for element in reversed(value))
        elif value is not None:
            yield key, value


def match_in(row: Any, needle: str) -> str:
    """The first match with its field and the words round it; empty when there is none."""
    folded = needle.casefold()
    for key, value in leaves(row):
        # Every row's URLs hold words such as "issues" and "api".
        if (not is_plumbing(key) or "://" in needle) and folded in (text := str(value)).casefold():
            found = re.search(re.escape(needle), text, re.IGNORECASE)
            start = max((found.start() if found else 0) - _AROUND, 0)
            snippet = one_line(text[start : start + 1000], 2 * _AROUND + len(needle))
            return f"{one_line(key, 60)}: {'…' if start else ''}{snippet}"
    return ""
