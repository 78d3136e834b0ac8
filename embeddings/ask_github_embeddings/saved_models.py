"""Fitted lexical models, kept on disk by content hash."""

import logging
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.fitting import fit_apart
from ask_github_embeddings.lexical import LexicalModel

KEPT_MODELS = 6

logger = logging.getLogger(__name__)


def load_or_fit(corpus: Corpus, folder: Path) -> LexicalModel:
    """Safe in many processes at once: a model appears whole or not at all, and any failure means a refit."""
    path = folder / f"lexical-{_code_digest()}-{corpus.digest}.npz"
    with (
        suppress(OSError, ValueError, EOFError, BadZipFile),
        path.open("rb") as file,
        np.load(file) as arrays,
    ):
        model = LexicalModel(**arrays)
        with suppress(OSError):
            os.utime(path)
        return model
    model = fit_apart(corpus)
    try:
        _save(model, path)
    except OSError as error:
        logger.warning("The router's index was not saved, so the next start fits it again: %s", error)
    return model


def _save(model: LexicalModel, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = path.with_suffix(f".{uuid4().hex}")
    try:
        with partial.open("wb") as file:
            np.savez(file, **vars(model))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(FileNotFoundError):  # another process is pruning too
        newest_first = sorted(path.parent.glob("lexical-*"), key=lambda found: -found.stat().st_mtime)
        for old in newest_first[KEPT_MODELS:]:
            old.unlink()


@cache
def _code_digest() -> str:
    """So that an upgrade never reads a model that other code fitted."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:8]
