"""Requests that have only just arrived, for which other callers' heavy work pauses.

A busy thread makes the event loop wait for the interpreter at every step of a quick request.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from ask_github.core.caller import Caller

_NEW_SECONDS = 0.1
_HEAVY_SECONDS = 0.02
_FEW_REQUESTS = 2
_PAUSE_SECONDS = 0.002
_FIRST_PATIENCE = 0.2
_PATIENCE_PER_SECOND_WORKED = 4


class Newcomers:
    def __init__(self) -> None:
        self._arrivals: dict[object, tuple[str | None, float]] = {}

    @contextmanager
    def arriving(self, caller: Caller | None) -> Iterator[None]:
        """The caller is None until its key has been looked up."""
        self._arrivals[ticket := object()] = (caller.name if caller else None, time.monotonic())
        try:
            yield
        finally:
            del self._arrivals[ticket]

    def any_besides(self, caller: Caller) -> bool:
        since = time.monotonic() - _NEW_SECONDS
        arrivals = self._arrivals.copy()  # this also runs in threads
        return any(at > since and name != caller.name for name, at in arrivals.values())

    def count_from(self, caller: Caller) -> int:
        """Its requests in flight, however old."""
        return sum(name == caller.name for name, _ in self._arrivals.copy().values())


class Patience:
    """One request's pauses. They are limited by the work that it gets done, so it cannot be starved."""

    def __init__(self, newcomers: Newcomers, caller: Caller) -> None:
        self._newcomers, self._caller = newcomers, caller
        self._paused = 0.0

    def pauses(self, seconds_worked: float) -> Iterator[float]:
        """The seconds to sleep until the way is clear, if the request is heavy or its caller sends many."""
        if seconds_worked <= _HEAVY_SECONDS and self._newcomers.count_from(self._caller) <= _FEW_REQUESTS:
            return
        most = _FIRST_PATIENCE + _PATIENCE_PER_SECOND_WORKED * seconds_worked
        while self._paused < most and self._newcomers.any_besides(self._caller):
            self._paused += _PAUSE_SECONDS
            yield _PAUSE_SECONDS
