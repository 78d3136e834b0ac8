"""The time ranges on offer, and the hours, days and months that they are made of."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from enum import StrEnum


class Grain(StrEnum):
    HOUR = "hour"
    DAY = "day"
    MONTH = "month"

    def start(self, moment: datetime, zone: tzinfo) -> datetime:
        """In UTC, because two local times in the hour that repeats compare as equal."""
        local = moment.astimezone(zone).replace(minute=0, second=0, microsecond=0)
        if self is not Grain.HOUR:
            local = local.replace(hour=0, fold=0, day=1 if self is Grain.MONTH else local.day)
        return local.astimezone(UTC)


class Span(StrEnum):
    DAY = "24h"
    WEEK = "7d"
    MONTH = "30d"
    QUARTER = "90d"
    YEAR = "12m"


_PERIODS = {
    Span.DAY: (Grain.HOUR, 24),
    Span.WEEK: (Grain.DAY, 7),
    Span.MONTH: (Grain.DAY, 30),
    Span.QUARTER: (Grain.DAY, 90),
    Span.YEAR: (Grain.MONTH, 12),
}


@dataclass(frozen=True)
class Window:
    grain: Grain
    starts: list[datetime]
    """Oldest first. The last period is still running."""

    @classmethod
    def of(cls, span: Span, now: datetime, zone: tzinfo) -> "Window":
        grain, count = _PERIODS[span]
        starts = [grain.start(now, zone)]
        while len(starts) < count:
            starts.append(grain.start(starts[-1] - timedelta(seconds=1), zone))
        return cls(grain, starts[::-1])
