"""The one rate limit: a burst of turns at once, then one each interval."""

import time
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass

from cachetools import LRUCache

_ROUNDING = 0.001
_SKEW = 30  # replicas' clocks, and transactions that queue, may be this many seconds out of order
_MOST_BUCKETS = 100_000


@dataclass(frozen=True)
class RateLimit:
    name: str
    interval: float
    burst: int


@dataclass(frozen=True)
class Bucket:
    """What is left of a limit's burst. Each turn puts `full_at` off by one interval."""

    counted_at: float
    full_at: float

    def at(self, now: float) -> "Bucket":
        if now < self.counted_at - _SKEW:  # the clock was set back, so the bucket goes with it
            return Bucket(now, now + self.full_at - self.counted_at)
        now = max(now, self.counted_at)
        return Bucket(now, max(now, self.full_at))


@dataclass(frozen=True)
class Wait:
    limit: RateLimit
    seconds: float


def take_turns(
    buckets: MutableMapping[str, Bucket], limits: Sequence[RateLimit], now: float, turns: int = 1
) -> Wait | None:
    """Take from every limit, or from none if one must be waited for. Taking no turns only asks."""
    current = {limit: buckets.get(limit.name, Bucket(now, now)).at(now) for limit in limits}
    for limit, bucket in current.items():
        if (seconds := bucket.full_at - bucket.counted_at - limit.interval * (limit.burst - 1)) > _ROUNDING:
            buckets[limit.name] = bucket
            return Wait(limit, seconds)
    for limit, bucket in current.items():
        buckets[limit.name] = Bucket(bucket.counted_at, bucket.full_at + limit.interval * turns)
    return None


class RateLimiter:
    """Within one process. `store.leases.take_turns` spans all of them."""

    def __init__(self, timer: Callable[[], float] = time.monotonic) -> None:
        self._timer = timer
        self._buckets: LRUCache[str, Bucket] = LRUCache(_MOST_BUCKETS)

    def take_turns(self, limits: Sequence[RateLimit], turns: int = 1) -> Wait | None:
        return take_turns(self._buckets, limits, self._timer(), turns)

    def charge(self, limits: Sequence[RateLimit], turns: int) -> None:
        """For what has been used already, however little was left."""
        now = self._timer()
        for limit in limits:
            bucket = self._buckets.get(limit.name, Bucket(now, now)).at(now)
            self._buckets[limit.name] = Bucket(bucket.counted_at, bucket.full_at + limit.interval * turns)
