"""What a reader has to say about its result."""

from dataclasses import dataclass

from ask_github.core.language import Sentence

__all__ = ["ReaderReport", "Sentence"]


@dataclass(frozen=True)
class ReaderReport:
    pages: tuple[str, ...]
    """Markdown in the request's language. The first says how the arguments were read, and ends with gaps."""
    for_model: str
    gaps: tuple[Sentence, ...] = ()
    total: int | None = None
    shortfall: str | None = None
    tools: tuple[str, ...] = ()
    """GitHub's own, which the reader read."""
    meets_limit: bool = False
    """It has the rows that were asked for, so its shortfall matters only to what is computed from it."""
