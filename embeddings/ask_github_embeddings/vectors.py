"""Vectors on disk, by encoder and content hash, so that only new text is embedded."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import numpy as np
from filelock import FileLock

from ask_github_embeddings.features import Floats

Encode = Callable[[Sequence[str]], Floats]
Progress = Callable[[int, int], None]

BATCH = 128
_PROBE = "Which encoder made these vectors? 어느 인코더?"


class VectorStore:
    def __init__(self, folder: Path, encoder_name: str, encode: Encode) -> None:
        self._path = folder / f"vectors-{sha256(encoder_name.encode()).hexdigest()[:16]}.sqlite"
        self._encode = encode

    def vectors(self, texts: Sequence[str], progress: Progress, *, afresh: bool = False) -> Floats:
        """One process embeds at a time; the others then find its work. Each batch is saved as it is made."""
        with FileLock(self._path.with_suffix(".lock")):
            if afresh:
                self._path.unlink(missing_ok=True)
            try:
                return self._fill(texts, progress)
            except sqlite3.DatabaseError:  # damaged, and only a cache
                self._path.unlink(missing_ok=True)
                return self._fill(texts, progress)

    def _fill(self, texts: Sequence[str], progress: Progress) -> Floats:
        with closing(sqlite3.connect(self._path)) as database:
            stored = self._stored(database)
            # Texts of like length need little padding.
            missing = sorted({text for text in texts if _hash(text) not in stored}, key=len)
            for start in range(0, len(missing), BATCH):
                progress(start, len(missing))
                batch = missing[start : start + BATCH]
                made = dict(zip(map(_hash, batch), map(_pack, self._encode(batch)), strict=True))
                _save(database, made)
                stored |= made
        return np.array([_unpack(stored[_hash(text)]) for text in texts])

    def _stored(self, database: sqlite3.Connection) -> dict[bytes, bytes]:
        """Nothing, if the weights behind the encoder's name have changed."""
        database.execute("CREATE TABLE IF NOT EXISTS vectors (hash PRIMARY KEY, vector, checksum)")
        rows = database.execute("SELECT hash, vector, checksum FROM vectors")
        stored = {key: vector for key, vector, checksum in rows if crc32(vector) == checksum}
        before, now = _unpack(stored.get(_hash(_PROBE), b"")), self._encode([_PROBE])[0]
        if before.shape == now.shape and np.allclose(before, now, atol=1e-3):
            return stored
        database.execute("DELETE FROM vectors")
        stored = {_hash(_PROBE): _pack(now)}
        _save(database, stored)
        return stored


def _save(database: sqlite3.Connection, vectors: dict[bytes, bytes]) -> None:
    rows = ((key, vector, crc32(vector)) for key, vector in vectors.items())
    with database:
        database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)


def _hash(text: str) -> bytes:
    return sha256(text.encode()).digest()[:16]


def _pack(vector: Floats) -> bytes:
    return vector.astype("<f2").tobytes()


def _unpack(blob: bytes) -> Floats:
    return np.frombuffer(blob, "<f2").astype("f4")
