"""A step's templates, filled in and given the types of the tool's schema."""

import re
from collections.abc import Mapping
from typing import Any

from jinja2 import TemplateRuntimeError

from ask_github.golden.dates import DateRange
from ask_github.golden.templates import Sandbox, fill, variables

_SEARCH_ARGUMENTS = ("query", "q")
_MARK = "\x00"
_SAFE_BARE = re.compile(r"(?!(?:AND|OR|NOT)$)[\w@][\w@./\[\]+-]*")
_BREAKS_QUOTES = re.compile(r'["\\\x00-\x1f]')
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT[\d:]{8}Z")


class Placeholder(str):
    """Stands, in a plan that is only shown, for what an earlier call will give."""


def _mark(value: Any) -> str:
    if isinstance(value, Placeholder):
        return value
    if isinstance(value, DateRange):
        return f"{value.since}..{value.until}"
    if _BREAKS_QUOTES.search(text := str(value)):
        raise TemplateRuntimeError("a value with a quote or a backslash cannot go into a search")
    return text if _TIMESTAMP.fullmatch(text) else f"{_MARK}{text}{_MARK}"


_SEARCH = Sandbox(_mark)


def search_text(template: str, values: Mapping[str, Any]) -> str:
    """Each printed value is one term, or part of the quoted term round it: it cannot add a qualifier."""
    query = ""
    for index, piece in enumerate(_SEARCH.template(template).render(values).split(_MARK)):
        needs_quotes = index % 2 and piece and not query.count('"') % 2 and not _SAFE_BARE.fullmatch(piece)
        query += f'"{piece}"' if needs_quotes else piece
    return query


def filled(
    template: Any,
    schema: Mapping[str, Any],
    values: Mapping[str, Any],
    waiting: frozenset[str],
    name: str = "",
) -> Any:
    """None for whatever comes out empty. A template that reads a name in `waiting` stays as it is."""
    if isinstance(template, dict):
        properties = schema.get("properties", {})
        pairs = (
            (key, filled(inner, properties.get(key, {}), values, waiting, key))
            for key, inner in template.items()
        )
        return {key: value for key, value in pairs if value is not None} or None
    if isinstance(template, list):
        items = (filled(inner, schema.get("items", {}), values, waiting) for inner in template)
        return [item for item in items if item is not None] or None
    if waiting & variables(template):
        return template
    value = search_text(template, values) if name in _SEARCH_ARGUMENTS else fill(template, values)
    return None if value is None or value == "" else _typed(value, schema.get("type"))


def _typed(value: Any, kind: Any) -> Any:
    if kind == "string":
        return str(value)
    if isinstance(value, str) and kind in ("number", "integer") and value.isdecimal():
        return int(value)
    if isinstance(value, str) and kind == "boolean":
        return {"true": True, "yes": True, "false": False, "no": False}.get(value.lower(), value)
    return value
