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


class Takeover(StrEnum):
    """Why the main model settled a request that was chosen for the small one."""

    ASKED = "asked"
    WRITE = "write"
    BAD_CALL = "bad_call"
    FAILED_CHECK = "failed_check"
    REFUSED = "refused"
    LIMIT = "limit"
    UNAVAILABLE = "unavailable"
