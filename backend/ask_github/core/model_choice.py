"""Which of the two models a request goes to."""

from dataclasses import dataclass
from enum import StrEnum


class ModelRole(StrEnum):
    SMALL = "small"
    MAIN = "main"


@dataclass(frozen=True)
class ModelChoice:
    role: ModelRole
    reason: str
    """A few words for the operator, such as "a write". They hold nothing of the request."""
