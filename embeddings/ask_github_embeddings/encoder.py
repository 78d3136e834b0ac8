"""The sentence encoder. Only the worker process imports this, since torch takes most of a gigabyte."""

import os
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from ask_github_embeddings.features import Floats

MAX_TOKENS = 96


class Encoder:
    def __init__(self, name: str, *, download: bool) -> None:
        self.name = name
        torch.set_num_threads(min(max((os.cpu_count() or 1) // 2, 1), 4))
        # Some weights are published as bfloat16, which most CPUs run many times slower.
        self._model = SentenceTransformer(
            name, device="cpu", local_files_only=not download, model_kwargs={"dtype": torch.float32}
        )
        with suppress(AttributeError):  # a table of word vectors has no limit to set
            self._model.max_seq_length = min(self._model.max_seq_length or MAX_TOKENS, MAX_TOKENS)

    def encode(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False))


def first_available(names: Sequence[str]) -> Encoder:
    """A copy on disk is used without asking the hub."""
    failures = []
    for name in names:
        for download in (False, True):
            try:
                return Encoder(name, download=download)
            except Exception as error:  # the hub, the tokenizer and torch each raise their own
                if download:
                    failures.append(f"{name}: {str(error).strip().partition(chr(10))[0][:200]}")
    raise RuntimeError("; ".join(failures))
