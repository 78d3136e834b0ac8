"""A GitHub search, built from qualifiers so that no value can add another."""

import re
from dataclasses import dataclass

from ask_github.core.dates import DateRange
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers.scope import ReadScope

SAFE_BARE = re.compile(r"(?!(?:AND|OR|NOT)$)[\w@][\w@./\[\]+-]*")
BREAKS_QUOTES = re.compile(r'["\\\x00-\x1f]')


@dataclass(frozen=True)
class Search:
    terms: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join(self.terms)

    def where(self, qualifier: str, *values: str | DateRange | None) -> "Search":
        """Each value must hold, and None is no filter. A qualifier that starts with - excludes."""
        return Search((*self.terms, *(f"{qualifier}:{_term(value)}" for value in values if value)))

    def without(self, qualifier: str) -> "Search":
        return Search(tuple(term for term in self.terms if not term.startswith(f"{qualifier}:")))

    def within(self, scope: ReadScope) -> "Search":
        if scope.places:
            return self.where("repo", *map(str, scope.places))
        return self.where("user", scope.owner)

    def about(self, words: str | None) -> "Search":
        return Search((*self.terms, *map(_term, (words or "").split())))


def _term(value: str | DateRange) -> str:
    if isinstance(value, DateRange):
        return value.in_search()
    if BREAKS_QUOTES.search(value):
        raise ToolError(
            ErrorKind.BAD_ARGUMENTS, "A value with a quote or a backslash cannot go into a search."
        )
    return value if SAFE_BARE.fullmatch(value) else f'"{value}"'
