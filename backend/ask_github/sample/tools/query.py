"""GitHub's search syntax: words, "phrases", qualifier:value, -negation, NOT, OR and ranges."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote_plus

from ask_github.sample import OWNER, VIEWER
from ask_github.sample.content import Json, content
from ask_github.sample.tools.call import API, Call, Refusal
from ask_github.sample.world.model import DAY, GHOST, Repository

TERM = re.compile(r'(-?)(?:([\w-]+):)?((?:"[^"]*"|[^\s"()])+)')
SCOPES = ("repo", "org", "user", "owner")
MOST_RESULTS = 1000
LONGEST_QUERY = 1000
UNSEARCHABLE = (
    "The listed users and repositories cannot be searched either because the resources do not exist "
    "or you do not have permission to view them."
)

Test = Callable[[Any], object]
Qualifier = Callable[[str], Test]  # raises ValueError for a bad value


@dataclass(frozen=True)
class Term:
    name: str  # empty for a word or phrase
    value: str
    negated: bool


class Query:
    def __init__(self, call: Call, endpoint: str, text: str, qualifiers: Mapping[str, Qualifier]) -> None:
        self.call, self.endpoint, self.text, self.qualifiers = call, endpoint, text, qualifiers
        if len(text) > LONGEST_QUERY:
            raise self.invalid(f"The search is longer than {LONGEST_QUERY} characters.")
        self.clauses = self._parse()

    def invalid(self, message: str) -> Refusal:
        url = f"{API}/search/{self.endpoint}?q={quote_plus(self.text[:LONGEST_QUERY])}"
        detail = f"{{Resource:Search Field:q Code:invalid Message:{message}}}"
        return Refusal(f"failed to search {self.endpoint}: GET {url}: 422 Validation Failed [{detail}]")

    def _parse(self) -> list[list[Term]]:
        """Clauses that must all hold, each of terms of which one must."""
        clauses: list[list[Term]] = []
        operator = ""
        for minus, name, value in TERM.findall(self.text):
            if not name and value in ("AND", "OR", "NOT"):
                operator = value
                continue
            if name and name.lower() not in (*self.qualifiers, *SCOPES, "in", "sort"):
                name, value = "", f"{name}:{value}"
            term = Term(name.lower(), value.replace('"', "").lower(), bool(minus) or operator == "NOT")
            if operator == "OR" and clauses:
                clauses[-1].append(term)
            else:
                clauses.append([term])
            operator = ""
        return clauses

    def values(self, *names: str, negated: bool = False) -> list[str]:
        terms = (term for clause in self.clauses for term in clause)
        return [term.value for term in terms if term.name in names and term.negated == negated]

    def repositories(self) -> list[Repository]:
        names = {f"{OWNER}/{name}": name for name in self.call.organisation.names(unlisted=True)}
        wanted, owners = self.values("repo"), self.values(*SCOPES[1:])
        if OWNER in owners or not (wanted or owners):
            wanted += [f"{OWNER}/{name}" for name in self.call.organisation.names()]
        elif not names.keys() & wanted and not {"@me", *content("organisation")["people"]} & set(owners):
            raise self.invalid(UNSEARCHABLE)
        unwanted = self.values("repo", negated=True)
        chosen = [name for full, name in names.items() if full in wanted and full not in unwanted]
        return list(map(self.call.organisation.repository, chosen))

    def searches(self, part: str, *, by_default: bool = True) -> bool:
        parts = ",".join(self.values("in"))
        return part in parts.split(",") if parts else by_default

    def select(self, rows: Iterable[Any], text_of: Callable[[Any], str]) -> list[Any]:
        kept = list(rows)
        for clause in self.clauses:
            tests = [
                (self._test(term, text_of), term.negated)
                for term in clause
                if not term.name or term.name in self.qualifiers
            ]
            if tests:
                kept = [row for row in kept if any(bool(test(row)) != negated for test, negated in tests)]
        return kept

    def _test(self, term: Term, text_of: Callable[[Any], str]) -> Test:
        if not term.name:
            return lambda row: term.value in text_of(row).lower()
        try:
            return self.qualifiers[term.name](term.value)
        except ValueError as error:
            raise self.invalid(str(error)) from None

    def results(self, rows: Sequence[Any], shape: Callable[[Any], Json]) -> Json:
        if (self.call.page_number - 1) * self.call.page_size >= MOST_RESULTS:
            raise self.invalid(f"Only the first {MOST_RESULTS} search results are available")
        items = self.call.chosen_fields(map(shape, self.call.page(rows[:MOST_RESULTS])))
        return {"total_count": len(rows), "incomplete_results": False, "items": items}

    def sort(self, rows: list[Any], orders: Mapping[str, Callable[[Any], int]], default: str) -> None:
        """By the call's `sort` and `order`, or by a qualifier such as sort:updated-asc."""
        written = (self.values("sort") or [default])[0]
        name = self.call["sort"] or written.removesuffix("-asc").removesuffix("-desc")
        ascending = self.call["order"] == "asc" or written.endswith("-asc")
        rows.sort(key=orders.get(name, orders[default]), reverse=not ascending)


def one_of(**tests: Test) -> Qualifier:
    def qualifier(value: str) -> Test:
        if value not in tests:
            raise ValueError(f'"{value}" is not a recognized value. Expected one of: {", ".join(tests)}.')
        return tests[value]

    return qualifier


def among(values_of: Callable[[Any], Iterable[str]]) -> Qualifier:
    """True when the row has one of the comma-separated values."""
    return lambda value: lambda row: any(each.lower() in value.split(",") for each in values_of(row))


def user(logins_of: Callable[[Any], Iterable[str]]) -> Qualifier:
    def qualifier(value: str) -> Test:
        login = VIEWER if value == "@me" else re.sub(r"^app/(.+)", r"\1[bot]", value.removeprefix("@"))
        if login not in content("organisation")["people"] and login != GHOST and not login.endswith("[bot]"):
            raise ValueError(
                "The listed users cannot be searched either because the users do not exist "
                "or you do not have permission to view the users."
            )
        return lambda row: login in logins_of(row)

    return qualifier


def count(number_of: Callable[[Any], int]) -> Qualifier:
    def span(text: str) -> tuple[int, int]:
        if not text.isdecimal():
            raise ValueError(f'"{text}" is not a numeric value')
        return int(text), int(text)

    return lambda value: _in_range(value, span, number_of)


def date(call: Call, moment_of: Callable[[Any], int | None]) -> Qualifier:
    def span(text: str) -> tuple[int, int]:
        try:
            start = call.moment(text.upper())
        except ValueError:
            raise ValueError(
                f'"{text}" is not a recognized date/time format. '
                "Please provide an ISO 8601 date/time value, such as YYYY-MM-DD."
            ) from None
        return start, start if "t" in text else start + DAY - 1

    return lambda value: _in_range(value, span, moment_of)


def _in_range(
    text: str, span: Callable[[str], tuple[int, int]], value_of: Callable[[Any], int | None]
) -> Test:
    """`span` gives the first and last value that one operand covers: a date is a whole day."""
    low, high = float("-inf"), float("inf")
    if text.startswith(">"):
        low = span(text[2:])[0] if text.startswith(">=") else span(text[1:])[1] + 1
    elif text.startswith("<"):
        high = span(text[2:])[1] if text.startswith("<=") else span(text[1:])[0] - 1
    elif ".." in text:
        first, _, last = text.partition("..")
        low, high = low if first == "*" else span(first)[0], high if last == "*" else span(last)[1]
    else:
        low, high = span(text)
    return lambda row: (value := value_of(row)) is not None and low <= value <= high
