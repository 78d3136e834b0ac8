"""GitHub's rate limits, and our own caps that keep one caller from using them up."""

import math
import time
from datetime import timedelta, tzinfo

import anyio

from ask_github.core.clock import Clock
from ask_github.core.rate_limit import RateLimit, RateLimiter
from ask_github.github.errors import ErrorKind, ToolError

LONGEST_PAUSE_SECONDS = 3.0
_HOUR = 3600


class BackOff:
    """Shared by every request of one GitHub identity. Searches have a smaller limit of their own."""

    def __init__(self, clock: Clock, zone: tzinfo) -> None:
        self._clock = clock
        self._zone = zone
        self._all_until = 0.0
        self._search_until = 0.0

    def begin(self, seconds: float, *, only_search: bool) -> None:
        until = time.monotonic() + seconds
        self._search_until = max(self._search_until, until)
        if not only_search:
            self._all_until = max(self._all_until, until)

    def seconds_left(self, *, search: bool) -> float:
        return max(0.0, (self._search_until if search else self._all_until) - time.monotonic())

    async def wait(self, *, search: bool) -> None:
        """Sits out a short pause, and refuses the call during a long one."""
        if left := self.seconds_left(search=search):
            if left > LONGEST_PAUSE_SECONDS:
                raise self.error(search=search)
            await anyio.sleep(left)

    def error(self, *, search: bool) -> ToolError:
        left = math.ceil(self.seconds_left(search=search))
        lifts = (self._clock() + timedelta(seconds=left)).astimezone(self._zone)
        only_search = search and not self.seconds_left(search=False)
        return ToolError(
            ErrorKind.RATE_LIMIT,
            f"GitHub's {'search ' if only_search else ''}rate limit is reached. It lifts at"
            f" {lifts:%H:%M:%S %Z}, in {_duration(left)}; a retry before then will not help."
            + (" Tools that list or get still work." if only_search else ""),
        )


class CallerCaps:
    """A bucket of calls for each caller, which refills evenly over an hour."""

    def __init__(self, per_hour: int) -> None:
        self._per_hour = per_hour
        self._limiter = RateLimiter()

    def take(self, caller: str) -> None:
        limit = RateLimit(caller, _HOUR / self._per_hour, self._per_hour)
        if self._limiter.take_turns([limit]):
            raise ToolError(
                ErrorKind.CALL_LIMIT,
                f"This caller has used its {self._per_hour} GitHub calls an hour"
                f" (ASK_GITHUB_DOWNSTREAM_CALLS_PER_CALLER_HOUR)."
                f" One more is allowed every {_duration(limit.interval)}.",
            )


def _duration(seconds: float) -> str:
    return f"{math.ceil(seconds)} s" if seconds < 120 else f"{math.ceil(seconds / 60)} min"
