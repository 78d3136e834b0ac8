"""Token counts, stored by content hash so that a replay needs no tokenizer."""

import json
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

FAMILY = "4.8"
_UNCALIBRATED = 2.5


class TokenCounts:
    """A text with no stored count is counted by ctok or, without it, estimated from those that have one."""

    def __init__(self, path: Path) -> None:
        self._path = path
        stored = json.loads(path.read_bytes() if path.exists() else "{}")
        self._stored: dict[str, int] = stored.get("counts", {})
        self._bytes_per_token: float = stored.get("bytes_per_token", _UNCALIBRATED)
        self._has_ctok = find_spec("ctok") is not None
        self._exact: dict[str, int] = {}
        self._estimated: dict[str, int] = {}

    def __call__(self, text: str) -> int:
        if text not in self._exact and text not in self._estimated:
            if (stored := self._stored.get(_key(text))) is not None:
                self._exact[text] = stored
            elif self._has_ctok:
                import ctok

                self._exact[text] = ctok.token_count(text, version=FAMILY)
            else:
                self._estimated[text] = round(len(text.encode()) / self._bytes_per_token)
        return self._exact[text] if text in self._exact else self._estimated[text]

    @property
    def estimated_share(self) -> float:
        """Of the tokens in the distinct texts counted so far."""
        estimated = sum(self._estimated.values())
        return estimated / max(estimated + sum(self._exact.values()), 1)

    def calibrate(self) -> None:
        """Later estimates follow the texts counted so far."""
        if tokens := sum(self._exact.values()):
            self._bytes_per_token = round(sum(len(text.encode()) for text in self._exact) / tokens, 3)

    def save(self) -> None:
        counts = dict(sorted((_key(text), count) for text, count in self._exact.items()))
        stored = {"bytes_per_token": self._bytes_per_token, "counts": counts}
        self._path.write_text(json.dumps(stored, indent=0) + "\n")


def _key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
