"""What the encoder's process does. The parent imports this only to name the functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ask_github_embeddings.child import report
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats

if TYPE_CHECKING:
    from ask_github_embeddings.encoder import Encoder
    from ask_github_embeddings.semantic import SemanticModel

KEPT_CORPORA = 4

Names = tuple[str, ...]
"""Of encoders. The first that can be had is used."""

_models: dict[str, "SemanticModel"] = {}


class Stage(StrEnum):
    OFF = "off"
    IDLE = "idle"
    """No process; one starts when it is needed."""
    LOADING = "loading"
    INDEXING = "indexing"
    READY = "ready"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class EncoderStatus:
    stage: Stage
    encoder: str = ""
    """The one that loaded."""
    done: int = 0
    total: int = 0
    """Texts to embed, while indexing."""
    problem: str | None = None
    indexed: tuple[str, ...] = ()
    """The digests of the corpora that it can score."""


@cache
def _encoder(names: Names) -> "Encoder":
    from ask_github_embeddings.encoder import first_available

    return first_available(names)


def build(names: Names, corpus: Corpus | None, afresh: bool) -> None:
    """Without a corpus, it only loads the encoder."""
    from ask_github_embeddings.semantic import SemanticModel
    from ask_github_embeddings.vectors import VectorStore

    encoder = _encoder(names)

    def progress(done: int, total: int) -> None:
        report(EncoderStatus(Stage.INDEXING, encoder.name, done, total))

    if corpus and (afresh or corpus.digest not in _models):
        progress(0, 0)
        store = VectorStore(Path(), encoder.name, encoder.encode)
        vectors = store.vectors(corpus.masked_texts(), progress, afresh=afresh)
        _models[corpus.digest] = SemanticModel(corpus, vectors)
        for digest in list(_models)[:-KEPT_CORPORA]:
            del _models[digest]
    report(EncoderStatus(Stage.READY, encoder.name, indexed=tuple(_models)))


def embed(names: Names, texts: Sequence[str]) -> Floats:
    return _encoder(names).encode(texts)


@lru_cache(maxsize=64)
def _embedded(names: Names, text: str) -> Floats:
    """A request is scored for its tools and for its labels."""
    return embed(names, [text])


def score(names: Names, digest: str, text: str) -> Floats | None:
    return _models[digest].evidence(_embedded(names, text)) if digest in _models else None


def score_labels(names: Names, digest: str, text: str) -> Floats | None:
    return _models[digest].label_logits(_embedded(names, text)) if digest in _models else None


def row_vectors(digest: str) -> Floats | None:
    return _models[digest].vectors if digest in _models else None
