"""What was wrong with an input that pydantic refused, in words that never quote the input."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

Problem = Mapping[str, Any]
"""One of a ValidationError's `errors()`."""


def describe_problem(problem: Problem, field: str, hints: Mapping[str, str] | None = None) -> str:
    """`hints` replace pydantic's words for the types of problem that they name."""
    cause = (hints or {}).get(problem["type"], problem["msg"].removeprefix("Value error, "))
    return f"{field}: {cause}" if field else cause


def describe_problems(
    problems: Iterable[Problem], field_of: Callable[[Problem], object] = lambda problem: problem["loc"][0]
) -> str:
    return "; ".join(dict.fromkeys(describe_problem(one, str(field_of(one))) for one in problems))
