"""What one request may take of the process: processor time for heavy work, and memory for results.

The allowance follows the request's tasks and threads, so that work at any depth is counted.
"""

import asyncio
import gc
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

import anyio.to_thread

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.newcomers import Newcomers, Patience
from ask_github.core.rate_limit import RateLimit, RateLimiter
from ask_github.core.settings import Settings
from ask_github.core.shares import Shares

T = TypeVar("T")

PIECE_SECONDS = 2.0
"""The processor time of one select or one template."""
_MEGABYTE = 1_000_000
_THREADS = 4
_DOWNLOADS = 4
_RESULT_SHARES = 3  # the process holds as much as this many requests may
_COLLECT_AFTER = 16 * _MEGABYTE
_SMALL_RESULT = 100_000  # never refused for what other requests hold
_SECONDS_TO_RECEIVE_A_MEGABYTE = 0.01  # on the event loop, where it cannot be measured for one request
_TURN_SECONDS = 0.001
_BURST_MINUTES = 5
_KEY_SHARES = 5  # all end users of a key get this many callers' time
_UNCHECKED_SECONDS = 0.02  # lets a request that is over its allowance still finish its answer
_CHECK_EVERY = 0.0005


class OverAllowance(AskError):
    def __init__(self, message: str, status: Status = Status.CALL_LIMIT) -> None:
        super().__init__(message, Layer.SERVER, status)


class Capacity:
    """What the requests of one process share."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.threads = Shares(_THREADS, most_each=1)
        self.downloads = Shares(_DOWNLOADS)
        self.memory = Shares(int(_RESULT_SHARES * settings.request_results_mb * _MEGABYTE))
        self.limiter = RateLimiter()
        self.newcomers = Newcomers()
        self._uncollected = 0

    @contextmanager
    def allowing(self, caller: Caller) -> Iterator[None]:
        allowance = Allowance(self, caller)
        previous = _allowance.set(allowance)
        try:
            yield
        finally:
            _allowance.reset(previous)
            self.memory.give_back(caller, allowance.held)
            self._collect_after(allowance.held)

    def _collect_after(self, released: int) -> None:
        """Tracebacks keep a request's results in cycles, and the collector counts objects, not bytes."""
        self._uncollected += released
        if self._uncollected > _COLLECT_AFTER:
            self._uncollected = 0
            asyncio.get_running_loop().call_soon(gc.collect)

    def refusal(self, caller: Caller) -> OverAllowance | None:
        """While the caller is over its share of the processor."""
        if wait := self.limiter.take_turns(self._limits(caller), turns=0):
            return OverAllowance(
                f"{wait.limit.name} has used its share of the server's processor on large results or costly"
                " selects (ASK_GITHUB_CALLER_CPU_SECONDS_PER_MINUTE)."
                f" Try again in {math.ceil(wait.seconds)} s.",
                Status.RATE_LIMITED,
            )
        return None

    def check(self, caller: Caller) -> None:
        if refusal := self.refusal(caller):
            raise refusal

    def charge(self, caller: Caller, seconds: float) -> None:
        self.limiter.charge(self._limits(caller), round(seconds / _TURN_SECONDS))

    def _limits(self, caller: Caller) -> list[RateLimit]:
        turns = self.settings.caller_cpu_seconds_per_minute / _TURN_SECONDS
        rates = {} if caller.is_local else {caller.name: turns}
        if caller.end_user:
            rates[f"The key {caller.key}"] = turns * _KEY_SHARES
        return [RateLimit(who, 60 / rate, math.ceil(rate * _BURST_MINUTES)) for who, rate in rates.items()]


class Allowance:
    def __init__(self, capacity: Capacity, caller: Caller) -> None:
        self.capacity = capacity
        self.caller = caller
        self.held = 0
        self._received = 0
        self._seconds = 0.0
        self._patience = Patience(capacity.newcomers, caller)

    def pauses(self, running: float = 0) -> Iterator[float]:
        return self._patience.pauses(self._seconds + running)

    def charge(self, seconds: float) -> None:
        self._seconds += seconds
        self.capacity.charge(self.caller, seconds)

    def check_time(self, running: float = 0) -> None:
        if self._seconds + running > (most := self.capacity.settings.request_cpu_seconds):
            raise OverAllowance(
                f"This request has used its {most:g} s of the server's processor"
                " (ASK_GITHUB_REQUEST_CPU_SECONDS). A follow-up can go on."
            )

    def check_memory(self) -> None:
        if self._received > (most := self.capacity.settings.request_results_mb) * _MEGABYTE:
            raise OverAllowance(
                f"The results of one request may have {most:g} MB (ASK_GITHUB_REQUEST_RESULTS_MB)."
                " Ask for less, or go on in a follow-up."
            )

    def hold(self, size: int) -> None:
        self._received += size
        self.charge(size / _MEGABYTE * _SECONDS_TO_RECEIVE_A_MEGABYTE)
        self.check_memory()
        if size > _SMALL_RESULT and not self.capacity.memory.has_room(self.caller, size):
            message = (
                "Other requests hold this caller's share of the memory for large results. Try again shortly."
            )
            raise OverAllowance(message, Status.BUSY)
        self.capacity.memory.take(self.caller, size)
        self.held += size


class _Piece:
    """Work in one thread, timed by that thread's own clock, which a busy machine does not move."""

    def __init__(
        self, allowance: Allowance | None, seconds: float, refusal: OverAllowance | None = None
    ) -> None:
        """With a `refusal`, it gets only the time that is not checked."""
        self._allowance, self._seconds, self._refusal = allowance, seconds, refusal
        self._started = time.thread_time()
        self.check_at = time.monotonic() + _CHECK_EVERY

    @property
    def used(self) -> float:
        return time.thread_time() - self._started

    def check(self) -> None:
        if (used := self.used) > self._seconds:
            raise OverAllowance(f"That ran for over {self._seconds:g} s. Filter first, or simplify it.")
        if (allowance := self._allowance) and used > _UNCHECKED_SECONDS:
            if self._refusal:
                raise self._refusal
            allowance.check_time(used)
        self.give_way()

    def give_way(self) -> None:
        for pause in self._allowance.pauses(self.used) if self._allowance else ():
            time.sleep(pause)
        self.check_at = time.monotonic() + _CHECK_EVERY


_allowance: ContextVar[Allowance | None] = ContextVar("allowance", default=None)
_piece: ContextVar[_Piece | None] = ContextVar("piece", default=None)


async def compute(work: Callable[..., T], *arguments: object) -> T:
    """Heavy work, in the caller's share of the threads. Only a `checkpoint` in it can stop it."""
    if (allowance := _allowance.get()) is None:
        return await anyio.to_thread.run_sync(work, *arguments)
    used = 0.0

    def timed_work(refusal: OverAllowance | None) -> T:
        nonlocal used
        _piece.set(piece := _Piece(allowance, PIECE_SECONDS, refusal))  # in the thread's own context
        try:
            return work(*arguments)
        finally:
            used = piece.used

    async with allowance.capacity.threads.slot(allowance.caller):
        await wait_for_newcomers()
        try:
            return await anyio.to_thread.run_sync(timed_work, allowance.capacity.refusal(allowance.caller))
        finally:
            allowance.charge(used)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """For work that is not always run by `compute`, whose limit holds where it is."""
    previous = _piece.set(_piece.get() or _Piece(None, seconds))
    try:
        yield
    finally:
        _piece.reset(previous)


def checkpoint() -> None:
    """Call this often in a loop whose length somebody else chooses. Raises OverAllowance."""
    if (piece := _piece.get()) and time.monotonic() > piece.check_at:
        piece.check()


def give_way() -> None:
    """A `checkpoint` that never raises, for work that must be finished."""
    if piece := _piece.get():
        piece.give_way()


async def wait_for_newcomers() -> None:
    """The same on the event loop, before a step that cannot be interrupted."""
    for pause in allowance.pauses() if (allowance := _allowance.get()) else ():
        await anyio.sleep(pause)


def check_allowance() -> None:
    """Before more work is begun. Raises OverAllowance."""
    if allowance := _allowance.get():
        allowance.check_time()
        allowance.check_memory()
        allowance.capacity.check(allowance.caller)


@asynccontextmanager
async def large_download() -> AsyncIterator[None]:
    """A turn to receive a large reply, which takes several times its size until it has been parsed."""
    allowance = _allowance.get()
    async with allowance.capacity.downloads.slot(allowance.caller) if allowance else nullcontext():
        yield


def hold(size: int) -> None:
    """Counts the bytes of a result that the request will keep. Raises OverAllowance if it may not."""
    if allowance := _allowance.get():
        allowance.hold(size)
