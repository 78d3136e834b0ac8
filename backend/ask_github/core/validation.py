"""What was wrong with an input that pydantic refused, in words that never quote the input."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

Problem = Mapping[str, Any]
"""One of a ValidationError's `errors()`."""

_CAUSES = {
    "extra_forbidden": "there is no such key; check its spelling and indentation",
    "missing": "this key is required",
    "model_type": "write this as lines of `key: value`",
    "string_type": "this must be text; put quotes round text that starts with { or [, or holds a colon",
}


def describe_problem(problem: Problem, field: str) -> str:
    cause = _CAUSES.get(problem["type"], problem["msg"].removeprefix("Value error, "))
    return f"{field}: {cause}" if field else cause


def describe_problems(
    problems: Iterable[Problem], field_of: Callable[[Problem], object] = lambda problem: problem["loc"][0]
) -> str:
    return "; ".join(dict.fromkeys(describe_problem(one, str(field_of(one))) for one in problems))
