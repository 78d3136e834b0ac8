"""What the check is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Seen:
    """All that the model had before it."""

    request: str
    now: datetime
    views: Sequence[tuple[str, str]] = ()
    """Each call, with the text that was shown for it."""
    told: Sequence[str] = ()
    """The repository, earlier requests, errors."""
    asker: str = ""
    raw: Sequence[str] = ()
    """GitHub's JSON. It only tells which of the words that were shown are logins."""
