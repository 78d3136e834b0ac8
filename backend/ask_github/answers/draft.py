"""An answer on its way to the caller."""

from dataclasses import dataclass, replace

from ask_github.core.errors import Layer, Status
from ask_github.core.language import Sentence
from ask_github.core.question import Offer


@dataclass(frozen=True)
class Draft:
    text: str = ""
    status: Status = Status.OK
    layer: Layer | None = None
    stop_reason: Sentence | str = ""
    """Why the work ended early."""
    golden: str | None = None
    """The golden query that it came from."""
    offer: Offer | None = None
    """Writes that wait for the caller's decision."""
    rest: str = ""
    """The pages that do not fit in this one."""
    inserted_links: frozenset[str] | None = None
    """Where a model wrote the text: the links of the tables and items that the server put into it."""
    untraced: tuple[str, ...] = ()
    """What a model's text states that neither the fetched data nor the request holds."""

    def stopped(self, status: Status, reason: Sentence | str) -> "Draft":
        return replace(self, status=status, stop_reason=reason)
