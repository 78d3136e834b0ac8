"""The format of a step, in a golden query and in a rule for fetching ahead."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, field_validator, model_validator

from ask_github.library.yaml_entry import Entry
from ask_github.plans.templates import (
    check_expression,
    check_template,
    evaluate,
    expression_variables,
    variables,
)

Template = Annotated[str, AfterValidator(check_template)]
Expression = Annotated[str, AfterValidator(check_expression)]


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)
    elif isinstance(value, str):
        yield value


def _variables_in(value: Any) -> frozenset[str]:
    return frozenset().union(*map(variables, _texts_in(value)))


def _check_argument(value: Any) -> Any:
    for text in _texts_in(value):
        check_template(text)
    return value


class Documented(Entry):
    model_config = ConfigDict(use_attribute_docstrings=True)


class ToolRead(Documented):
    tool: str
    """A reader, or one of GitHub's tools that only reads."""
    arguments: dict[str, Annotated[Any, AfterValidator(_check_argument)]] = Field(default_factory=dict)
    """Templates; an empty one is left out. A required `owner` and `repo` are filled in."""
    optional: list[str] = Field(default_factory=list)
    """Arguments that are left out where a server's version of the tool lacks them."""


class Step(ToolRead):
    id: str = Field(pattern=r"^[a-z_][a-z0-9_]*$")
    """The name under which later steps and the answer read the result."""
    otherwise: list[ToolRead] = Field(default_factory=list)
    """For a server that lacks the tool or one of its arguments. The first that fits is used."""
    when: Expression | None = None
    """The step runs only if this is true; otherwise its result is none."""
    for_each: Expression | None = None
    """A list. The tool is called for each `item`, which holds arguments if no template reads it."""
    rows: Template | None = None
    """How many rows to fetch: a number or `all`. By default, one page."""
    until: Expression | None = None
    """Paging stops before the first `row` for which this is true. It applies as a `where` does."""
    where: list[Expression] = Field(default_factory=list)
    """Keeps each `row` for which all are true. One that reads only slots that are empty is left out."""
    select: str | None = None
    """JMESPath, applied last."""
    require: Expression | None = None
    """Unless this is true once the step has run, the agent takes over."""

    @field_validator("rows")
    @classmethod
    def _check_rows(cls, rows: str | None) -> str | None:
        if rows and "{" not in rows and rows != "all" and not rows.isdecimal():
            raise ValueError("give a number of rows, or all")
        return rows

    @model_validator(mode="after")
    def _check_for_each(self) -> Self:
        if self.for_each and (self.until or self.where):
            raise ValueError(f"{self.id} cannot have for_each together with until or where")
        return self

    @cached_property
    def variables(self) -> frozenset[str]:
        arguments = [read.arguments for read in (self, *self.otherwise)]
        expressions = (self.when, self.for_each, self.until, *self.where, self.require)
        read = _variables_in([arguments, self.rows]).union(*map(expression_variables, expressions))
        return read - {"row", "item"}

    @property
    def item_arguments(self) -> dict[str, Any]:
        """Those that differ between the calls of a `for_each`."""
        return {name: value for name, value in self.arguments.items() if "item" in _variables_in(value)}

    def applies(self, values: Mapping[str, Any]) -> bool:
        return self.when is None or bool(evaluate(self.when, values))
