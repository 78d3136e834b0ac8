"""JSON values as short text."""

import re
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any

import orjson

_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)")
_API_PREFIX = re.compile(r"https?://[^/\s]+(?:/api/v3)?/repos/")
_NAMES = ("login", "full_name", "name", "title", "slug", "ref")
NAME_FIELDS = ("login", "name", "title")
"""Of a user, a label or a milestone that is given as its name, each of these is that name."""
_MOST_ELEMENTS = 12
_DEEPEST = 3


def name_of(value: Any) -> Any:
    """What people call an object: a user is its login, a label its name. Anything else is itself."""
    if isinstance(value, dict):
        return next((value[key] for key in _NAMES if isinstance(value.get(key), str) and value[key]), value)
    return value


def is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str | list | dict) and not value)


def is_plumbing(key: str) -> bool:
    """Fields for API clients, which answer no question."""
    return key.endswith(("_url", "node_id")) or key in ("url", "_links", "gravatar_id")


def is_plain_name(key: str) -> bool:
    """Whether a field's name can be quoted outside the data marker, and used in a query as it is."""
    return len(key) <= 40 and key.isascii() and key.isidentifier()


def moment(value: Any, zone: tzinfo) -> datetime | None:
    if not isinstance(value, str) or not _TIMESTAMP.fullmatch(value):
        return None
    try:
        return datetime.fromisoformat(value).astimezone(zone)
    except (ValueError, OverflowError):
        return None


def one_line(text: str, limit: int) -> str:
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit and len(text) <= limit * 4 else line[:limit].rstrip() + "…"


def brief(value: Any, zone: tzinfo, limit: int, depth: int = 0) -> str:
    """One line of about `limit` characters at most. An ellipsis or a count marks what is cut."""
    value = name_of(value)
    if isinstance(value, str):
        if when := moment(value, zone):
            return f"{when:%Y-%m-%d %H:%M}"
        prefix = _API_PREFIX.match(value)
        return one_line(value[prefix.end() :] if prefix else value, limit)
    if not isinstance(value, list | dict):
        return "" if value is None else str(value).lower()
    if depth == _DEEPEST:
        return "…"
    if isinstance(value, list):
        parts = [brief(element, zone, limit, depth + 1) for element in value[:_MOST_ELEMENTS]]
        return _join(parts, len(value), ",", limit)
    pairs = [(key, item) for key, item in value.items() if not is_empty(item) and not is_plumbing(key)]
    parts = [f"{one_line(k, 60)}={brief(v, zone, limit, depth + 1)}" for k, v in pairs[:_MOST_ELEMENTS]]
    joined = _join(parts, len(pairs), " ", limit)
    return f"({joined})" if depth else joined


def _join(parts: list[str], count: int, separator: str, limit: int) -> str:
    while len(parts) > 1 and len(separator.join(parts)) > limit:
        parts.pop()
    return separator.join(parts if len(parts) == count else [*parts, f"+{count - len(parts)} more"])


def exact(value: Any, zone: tzinfo) -> str:
    """One line that loses nothing: plain text as it is, anything else as JSON."""
    if when := moment(value, zone):
        return when.isoformat().replace("+00:00", "Z")
    if isinstance(value, str) and value.isprintable() and value == value.strip() and value not in ("", "-"):
        return value
    text = orjson.dumps(value).decode()
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def fair_share(sizes: Sequence[int], budget: int) -> int:
    """The largest length to which texts of these sizes can be cut and fit the budget together."""
    for position, size in enumerate(sorted(sizes)):
        if size > (share := budget // (len(sizes) - position)):
            return share
        budget -= size
    return max(sizes, default=0)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
