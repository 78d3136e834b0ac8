"""A bound on the calls of work that the request can do without, so that the rest are left for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import anyio
import anyio.lowlevel


@dataclass
class _Allotment:
    scope: anyio.CancelScope
    calls_left: int


_allotment: ContextVar[_Allotment | None] = ContextVar("allotment", default=None)


@contextmanager
def given_up_after(*, calls: int, seconds: float) -> Iterator[None]:
    """Cancels the work inside, whichever of its tasks asks for one call too many."""
    with anyio.move_on_after(seconds) as scope:
        previous = _allotment.set(_Allotment(scope, calls))
        try:
            yield
        finally:
            _allotment.reset(previous)


async def take_allotted_call() -> None:
    if allotment := _allotment.get():
        allotment.calls_left -= 1
        if allotment.calls_left < 0:
            allotment.scope.cancel()
            await anyio.lowlevel.checkpoint()
