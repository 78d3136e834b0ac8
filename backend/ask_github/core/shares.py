"""Divides something scarce so that, however much one caller wants, some is left for the next."""

import asyncio
import math
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ask_github.core.caller import Caller


class Shares:
    """A caller gets more while it holds less than is free, so alone it gets half, and the next a quarter.

    The end users of one key get three quarters together, since whoever holds the key can invent them.
    """

    def __init__(self, total: int, *, most_each: float = math.inf) -> None:
        self._free = total
        self._most_each = most_each
        self._by_name: Counter[str] = Counter()
        self._by_holder: Counter[str] = Counter()
        self._waiting: dict[str, deque[tuple[Caller, asyncio.Future[None]]]] = {}

    def has_room(self, caller: Caller, amount: int = 1) -> bool:
        is_within_share = (
            self._by_name[caller.name] < min(self._free, self._most_each)
            and self._by_holder[caller.holder] < 3 * self._free
        )
        return amount <= self._free and (caller.is_local or is_within_share)

    def take(self, caller: Caller, amount: int = 1) -> None:
        self._free -= amount
        for held, name in ((self._by_name, caller.name), (self._by_holder, caller.holder)):
            held[name] += amount
            if not held[name]:
                del held[name]

    def give_back(self, caller: Caller, amount: int = 1) -> None:
        self.take(caller, -amount)
        for name in sorted(self._waiting, key=self._by_name.__getitem__):
            queue = self._waiting[name]
            while queue and (queue[0][1].cancelled() or self.has_room(queue[0][0])):
                waiter, turn = queue.popleft()
                if not turn.cancelled():
                    self.take(waiter)
                    turn.set_result(None)
            if not queue:
                del self._waiting[name]

    @asynccontextmanager
    async def slot(self, caller: Caller) -> AsyncIterator[None]:
        """Waits for one. Of those who wait, whoever holds least goes first."""
        if self.has_room(caller):
            self.take(caller)
        else:
            turn = asyncio.get_running_loop().create_future()
            self._waiting.setdefault(caller.name, deque()).append((caller, turn))
            try:
                await turn
            except asyncio.CancelledError:
                if not turn.cancelled():  # it was granted in the same moment
                    self.give_back(caller)
                raise
        try:
            yield
        finally:
            self.give_back(caller)
