"""What a reader has to say about its result."""

from dataclasses import dataclass

from ask_github.core.language import Language, Sentence

__all__ = ["ReaderReport", "Sentence"]


@dataclass(frozen=True)
class ReaderReport:
    pages: dict[Language, tuple[str, ...]]
    """Finished Markdown. The first page says how the arguments were read, and ends with the gaps."""
    for_model: str
    gaps: tuple[Sentence, ...] = ()
    total: int | None = None
    shortfall: str | None = None
