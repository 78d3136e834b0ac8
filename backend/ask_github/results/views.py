"""Views say which fields of a kind of row matter. They are the files of prompts/views/."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import jmespath
from jmespath.exceptions import JMESPathError
from pydantic import AfterValidator, Field

from ask_github.library.kind import Kind
from ask_github.library.prompts import Prompts
from ask_github.library.yaml_entry import Entry, yaml_parser
from ask_github.results.cells import is_empty, is_plumbing, name_of

_SAMPLE = 10
_GENERIC_COLUMNS = 6
_TELLING = (
    *("number", "id", "key", "full_name", "name", "login", "title", "path", "filename", "summary"),
    *("state", "status", "conclusion", "severity", "type", "user", "author", "description", "created_at"),
)


@dataclass(frozen=True)
class Column:
    label: str | None
    choices: tuple[tuple[str, Any], ...]
    """Each alternative as written and compiled: servers put the same fact in different places."""

    def read(self, row: Any) -> Any:
        return self._find(row)[1]

    def heading(self, rows: Sequence[Any]) -> str:
        """The path that these rows use, which is what a query must name."""
        paths = (path for path, value in map(self._find, rows) if value is not None)
        return self.label or next(paths, self.choices[0][0])

    def _find(self, row: Any) -> tuple[str, Any]:
        for path, compiled in self.choices:
            try:
                value = row.get(path) if compiled is None else compiled.search(row)
            except (JMESPathError, AttributeError, TypeError):
                continue
            if not is_empty(value):
                return path, value
        return "", None


@lru_cache(maxsize=2048)
def column(text: str) -> Column:
    """From `expression`, `one || another` or `label = expression`."""
    label, equals, rest = text.partition(" = ")
    paths = [path.strip() for path in (rest if equals else text).split(" || ")]
    choices = tuple((path, None if path.isidentifier() else jmespath.compile(path)) for path in paths)
    return Column(label if equals else None, choices)


def key_column(key: str) -> Column:
    return Column(None, ((key, None),))


def _checked(text: str) -> str:
    try:
        column(text)
    except JMESPathError:
        raise ValueError(f"{text} is not a JMESPath expression") from None
    return text


Expression = Annotated[str, AfterValidator(_checked)]


class View(Entry):
    when: tuple[Expression, ...] = Field(min_length=1)
    """Fields that the rows must have. Of the views that fit, the one that names most wins."""
    unless: tuple[Expression, ...] = ()
    """Fields that mark another kind of row."""
    tools: tuple[str, ...] = ()
    """Tools whose rows prefer this view to others that fit."""
    columns: tuple[Expression, ...] = Field(min_length=1)
    extra: tuple[Expression, ...] = ()
    """Columns shown as far as there is room, most useful first."""
    details: tuple[Expression, ...] = ()
    """Columns that only reading each item gives, for the table of a fan-out."""
    fields: tuple[Expression, ...] = ()
    """What a single item shows besides the columns; by default all that it has."""
    body: Expression | None = None
    body_in_lists: bool = False
    tables: tuple[str, ...] = ()
    """Lists inside a single item that are shown as tables."""


VIEWS = Kind("views", ".yaml", yaml_parser(View))


def find_view(rows: Sequence[Any], tool: str, prompts: Prompts) -> View | None:
    sample = [row for row in rows[:_SAMPLE] if isinstance(row, dict)]

    def present(text: str) -> bool:
        return any(column(text).read(row) is not None for row in sample)

    fitting = [
        view
        for view in prompts.entries(VIEWS).values()
        if all(map(present, view.when)) and not any(map(present, view.unless))
    ]
    return max(fitting, key=lambda view: (tool in view.tools, len(view.when)), default=None)


def generic_columns(rows: Sequence[Any]) -> tuple[list[Column], list[Column]]:
    """Columns and extra columns for rows that no view fits: names and states, then other plain values."""
    sample = {key: value for row in rows[:_SAMPLE] for key, value in row.items() if not is_empty(value)}

    def rank(key: str) -> tuple[bool, bool, int]:
        position = _TELLING.index(key) if key in _TELLING else len(_TELLING)
        return is_plumbing(key), isinstance(name_of(sample[key]), dict), position

    keys = sorted(sample, key=rank)
    keys = [key for key in keys if not is_plumbing(key)] or keys
    columns = [key_column(key) for key in keys[: _GENERIC_COLUMNS * 2]]
    return columns[:_GENERIC_COLUMNS], columns[_GENERIC_COLUMNS:]
