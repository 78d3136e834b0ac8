"""What a reader is, and what it returns."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from ask_github.core.language import Sentence
from ask_github.readers.source import Source
from ask_github.readers.wording import Wording
from ask_github.results.result import Page

INLINE_ROWS = 1000
"""More take about 10 ms to convert or render, and so leave the event loop."""


class ReaderArguments(BaseModel):
    """A field's docstring is what the model reads about it."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


A = TypeVar("A", bound=ReaderArguments)


@dataclass(frozen=True)
class Reading:
    value: Any
    """A list of dataclasses, or one. Plans and the agent's queries read it as JSON."""
    render: Callable[[Wording], str | Sequence[str]]
    """The answer, or its pages. Its first line says how the arguments were read."""
    gaps: Sequence[Sentence] = ()
    """What could not be seen, if it could change the answer."""
    total: int | None = None
    """The exact number of rows on GitHub, if it is known."""
    has_more: bool = False
    """Rows exist, or may exist, after those of `value`."""
    limit: int | None = None
    """How many rows were asked for. That many are a whole answer, whatever follows them."""
    page: Page | None = None
    """A file as it arrived. It takes the place of `value`, so that it can be searched and quoted by line."""


@dataclass(frozen=True)
class Reader(Generic[A]):
    name: str
    description: str
    arguments: type[A]
    read: Callable[[Source, A], Awaitable[Reading]]
    needs: tuple[str, ...]
    """The tools without which it is not offered. In "a|b", either will do."""
    probes: tuple[dict[str, Any], ...] = ({},)
    """The arguments, beside the repository, with which `doctor` runs it."""
    also_stands_for: tuple[str, ...] = ()
    """Tools that it can do without, and whose job it does where they are there."""

    @property
    def needs_said(self) -> str:
        return " and ".join(need.replace("|", " or ") for need in self.needs)

    def can_run_on(self, tools: Collection[str]) -> bool:
        return all(any(tool in tools for tool in need.split("|")) for need in self.needs)
