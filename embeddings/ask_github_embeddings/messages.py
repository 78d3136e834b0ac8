"""What the router and its encoder's process send each other, pickled over a pair of pipes."""

from dataclasses import dataclass
from enum import StrEnum

from ask_github_embeddings.corpus import Corpus


class Stage(StrEnum):
    OFF = "off"
    IDLE = "idle"
    """No process; one starts when it is needed."""
    LOADING = "loading"
    INDEXING = "indexing"
    READY = "ready"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class Status:
    stage: Stage
    encoder: str = ""
    """The one that loaded."""
    done: int = 0
    total: int = 0
    """Texts to embed, while indexing."""
    problem: str | None = None
    indexed: tuple[str, ...] = ()
    """The digests of the corpora that it can score."""


@dataclass(frozen=True)
class Build:
    corpus: Corpus | None
    """None only loads the encoder."""
    afresh: bool = False


@dataclass(frozen=True)
class Score:
    digest: str
    texts: list[str]


@dataclass(frozen=True)
class Embed:
    texts: list[str]


@dataclass(frozen=True)
class RowVectors:
    digest: str


Call = Build | Score | Embed | RowVectors
