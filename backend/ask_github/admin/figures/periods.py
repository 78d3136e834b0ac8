"""The time ranges on offer, and the hours, days and months that they are made of."""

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

    @property
    def grain(self) -> Grain:
        return {"h": Grain.HOUR, "d": Grain.DAY, "m": Grain.MONTH}[self[-1]]

    def starts(self, now: datetime, zone: tzinfo) -> list[datetime]:
        """Of its periods, oldest first. The last period is still running."""
        starts = [self.grain.start(now, zone)]
        while len(starts) < int(self[:-1]):
            starts.append(self.grain.start(starts[-1] - timedelta(seconds=1), zone))
        return starts[::-1]
