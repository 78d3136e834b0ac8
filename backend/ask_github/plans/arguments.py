"""A step's templates for its arguments, filled in."""

import re
from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from jinja2 import TemplateRuntimeError

from ask_github.github.arguments import Placeholder
from ask_github.plans.templates import Sandbox, fill, variables
from ask_github.readers.search import BREAKS_QUOTES, SAFE_BARE

_SEARCH_ARGUMENTS = ("query", "q")
_MARK = "\x00"
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT[\d:]{8}Z")


@runtime_checkable
class SearchTerm(Protocol):
    """A value that has its own spelling in a search, such as a range of dates."""

    def in_search(self) -> str: ...


def _mark(value: Any) -> str:
    if isinstance(value, Placeholder):
        return value
    if isinstance(value, SearchTerm):
        return value.in_search()
    if BREAKS_QUOTES.search(text := str(value)):
        raise TemplateRuntimeError("a value with a quote or a backslash cannot go into a search")
    return text if _TIMESTAMP.fullmatch(text) else f"{_MARK}{text}{_MARK}"


_SEARCH = Sandbox(_mark)


def search_text(template: str, values: Mapping[str, Any]) -> str:
    """Each printed value is one term, or part of the quoted term round it: it cannot add a qualifier."""
    query = ""
    for index, piece in enumerate(_SEARCH.template(template).render(values).split(_MARK)):
        needs_quotes = index % 2 and piece and not query.count('"') % 2 and not SAFE_BARE.fullmatch(piece)
        query += f'"{piece}"' if needs_quotes else piece
    return query


def filled(
    templates: Mapping[str, Any], values: Mapping[str, Any], waiting: frozenset[str] = frozenset()
) -> dict[str, Any]:
    """Without whatever comes out empty. A template that reads a name in `waiting` stays, as a placeholder."""

    def one(name: str, template: Any) -> Any:
        if isinstance(template, dict):
            return filled(template, values, waiting) or None
        if isinstance(template, list):
            return [item for inner in template if (item := one("", inner)) is not None] or None
        if waiting & variables(template):
            return Placeholder(template)
        value = search_text(template, values) if name in _SEARCH_ARGUMENTS else fill(template, values)
        if isinstance(value, int | float | list | tuple | dict | None):
            return value
        return value.in_search() if isinstance(value, SearchTerm) else str(value) or None

    return {name: value for name, template in templates.items() if (value := one(name, template)) is not None}
