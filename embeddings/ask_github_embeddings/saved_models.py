"""Fitted classifiers, kept on disk by content hash."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import orjson

from ask_github_embeddings.child import in_child
from ask_github_embeddings.classifier import Classifier

KEPT_MODELS = 6
_CHECKSUM_BYTES = 32

logger = logging.getLogger(__name__)


def load_or_fit(folder: Path, digest: str, fit: Callable[[], Classifier]) -> Classifier:
    """`digest` identifies what `fit` learns from. Safe in many processes at once."""
    path = folder / f"lexical-{_code_digest()}-{digest}"
    with suppress(OSError, ValueError):
        return _load(path)
    model = in_child(fit)
    try:
        _save(model, path)
    except OSError as error:
        logger.warning("The router's index was not saved, so the next start fits it again: %s", error)
    return model


def _load(path: Path) -> Classifier:
    with path.open("rb") as file:
        checksum, content = file.read(_CHECKSUM_BYTES), file.read()
    if sha256(content).digest() != checksum:
        raise ValueError(f"{path} is damaged")
    with suppress(OSError):
        os.utime(path)
    arrays = dict(np.load(BytesIO(content)))
    grams = orjson.loads(arrays.pop("vocabulary").item())
    vocabulary = {gram: position for position, gram in enumerate(grams)}
    return Classifier(vocabulary, label_count=int(arrays.pop("label_count")), **arrays)


def _save(model: Classifier, path: Path) -> None:
    content = BytesIO()
    arrays: dict[str, Any] = vars(model) | {"vocabulary": orjson.dumps(list(model.vocabulary))}
    np.savez(content, **arrays)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = path.with_suffix(f".{uuid4().hex}")
    try:
        partial.write_bytes(sha256(content.getvalue()).digest() + content.getvalue())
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
