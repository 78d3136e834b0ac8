"""Stops calling one model's endpoint while it fails, since a failed call may have to be charged in full.

After a failure, a probe that costs a fraction of a cent goes first, and then one real call alone.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import datetime

import anyio
from sqlalchemy import select

from ask_github.claude.failures import OUTAGES, ModelCallFailed
from ask_github.core.clock import Clock
from ask_github.store.database import Database
from ask_github.store.model_calls import CallState, model_calls

_FREE_FAILURES_IN_A_ROW = 5
_FIRST_PAUSE = 5
_LONGEST_PAUSE_BETWEEN_PROBES = 30
# Where probes pass and real calls fail, each try costs a worst case, so the pause grows with the outage.
_LONGEST_EARLY_PAUSE, _SHARE_OF_OUTAGE = 50, 1 / 12


class Breaker:
    def __init__(self, model: str, database: Database, clock: Clock) -> None:
        self._model, self._database, self._clock = model, database, clock
        self._has_read_ledger = False
        self._trial: anyio.Event | None = None
        self._close()

    @asynccontextmanager
    async def passing(
        self, key: str, probe: Callable[[], Awaitable[object]], deadline: float
    ) -> AsyncIterator[Callable[[ModelCallFailed], None]]:
        """Round one call that `key` makes. Raises ModelCallFailed if it is not worth sending.

        Yields where to report the call's failure, which may come after its client has left.
        """
        await self._read_ledger()
        with anyio.CancelScope(deadline=deadline):
            while self._doubts(key) and self._trial:
                await self._trial.wait()
        trial = None
        if self._doubts(key):
            if self._trial or self._seconds_left():
                raise self._outage()
            trial = self._trial = anyio.Event()
        is_probing, is_noted = bool(trial), False

        def note(failure: ModelCallFailed) -> None:
            nonlocal is_noted
            if failure.kind in OUTAGES and not is_noted:
                is_noted = True
                self._note(key, failure)
                if trial:
                    self._pause_after(probe=is_probing)

        try:
            if trial:
                await probe()
                is_probing = self._probe_failed = False
                self._keys.add(key)
            yield note
        except ModelCallFailed as failure:
            note(failure)
            raise
        else:
            self._close()
        finally:
            if trial:
                self._trial = None
                trial.set()

    def _close(self) -> None:
        self._keys: set[str] = set()
        self._probe_failed = False
        self._in_a_row = 0
        self._pause = 0.0
        self._began_at: datetime | None = None
        self._paused_at = self._clock()

    def _doubts(self, key: str) -> bool:
        """Failures of one key alone may be the fault of its requests, and hold up no other."""
        return self._probe_failed or key in self._keys or len(self._keys) > 1

    def _note(self, key: str, failure: ModelCallFailed) -> None:
        self._in_a_row += 1
        self._began_at = self._began_at or self._clock()
        if failure.billed or self._in_a_row >= _FREE_FAILURES_IN_A_ROW:
            self._keys.add(key)

    def _pause_after(self, *, probe: bool) -> None:
        self._probe_failed, self._paused_at = probe, self._clock()
        lasted = (self._paused_at - (self._began_at or self._paused_at)).total_seconds()
        longest = (
            _LONGEST_PAUSE_BETWEEN_PROBES if probe else max(_LONGEST_EARLY_PAUSE, lasted * _SHARE_OF_OUTAGE)
        )
        self._pause = min(max(2 * self._pause, _FIRST_PAUSE), longest)

    def _seconds_left(self) -> float:
        waited = (self._clock() - self._paused_at).total_seconds()
        return self._pause - waited if 0 <= waited < self._pause else 0  # a clock set back ends the pause

    def _outage(self) -> ModelCallFailed:
        wait = max(1, round(self._seconds_left()))
        message = (
            f"Claude is having an outage: calls to {self._model} keep failing, so this one was not sent."
            f" Try again in {wait} s."
        )
        return ModelCallFailed(message, "outage")

    async def _read_ledger(self) -> None:
        """So that each run of a command does not pay to find out again."""
        if self._has_read_ledger:
            return
        call = model_calls.c
        ended = (call.model == self._model) & call.state.in_([CallState.SETTLED, CallState.LOST])
        latest = select(call.stop_reason).where(ended).order_by(call.id.desc()).limit(1)
        reason = await self._database.read(lambda connection: connection.scalar(latest))
        if not self._has_read_ledger:
            self._has_read_ledger, self._probe_failed = True, reason in OUTAGES
