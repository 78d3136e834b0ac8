"""A range of time."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DAYS_AGO = re.compile(r"(\d{1,5})d", re.ASCII)
_COMPARISON = re.compile(r"([<>]=?)(.+)")
_SECOND = timedelta(seconds=1)


@dataclass(frozen=True)
class DateRange:
    """From `start` up to but not including `end`, both in the configured zone."""

    start: datetime
    end: datetime

    def __contains__(self, moment: str | None) -> bool:
        return bool(moment) and self.start <= datetime.fromisoformat(str(moment)) < self.end

    def starts_after(self, moment: str) -> bool:
        return datetime.fromisoformat(moment) < self.start

    def up_to(self, last: datetime) -> "DateRange":
        return DateRange(self.start, last + _SECOND)

    @property
    def is_open_at_start(self) -> bool:
        return self.start == _EPOCH

    @property
    def since(self) -> str:
        return _utc(self.start)

    @property
    def until(self) -> str:
        """The last second, since GitHub's ranges include their end."""
        return _utc(self.end - timedelta(seconds=1))

    def in_search(self) -> str:
        return f"<={self.until}" if self.is_open_at_start else f"{self.since}..{self.until}"

    def __str__(self) -> str:
        first, last = self.start.date(), (self.end - timedelta(seconds=1)).date()
        opening = f"{first}" if self.start.time() == time() else f"{self.start:%Y-%m-%d %H:%M}"
        return opening if opening == str(last) else f"{opening} – {last}"


def parse_range(text: str, now: datetime) -> DateRange:
    """Reads A..B with either end open, <A, >=A and the like, or A alone. Raises ValueError.

    Each end is a day in the zone of `now`, a time, or "7d" for seven days ago. "7d" alone runs up to now.
    """
    text, now = text.strip(), now.replace(microsecond=0)
    start: datetime | None
    end: datetime | None
    if compared := _COMPARISON.fullmatch(text):
        opens, closes = _bounds(compared[2], now)
        start, end = {">": (closes, None), ">=": (opens, None), "<": (None, opens), "<=": (None, closes)}[
            compared[1]
        ]
    elif ".." in text or _DAYS_AGO.fullmatch(text):
        first, _, last = (part.strip(" *") for part in text.partition(".."))
        start, end = _bounds(first, now)[0] if first else None, _bounds(last, now)[1] if last else None
    else:
        start, end = _bounds(text, now)
    dates = DateRange(start or _EPOCH, end or now + _SECOND)
    if dates.start >= dates.end:
        raise ValueError("the range is empty")
    return dates


def _bounds(text: str, now: datetime) -> tuple[datetime, datetime]:
    """Where a day or a second begins, and where the next does."""
    if ago := _DAYS_AGO.fullmatch(text):
        return (moment := now - timedelta(days=int(ago[1]))), moment + _SECOND
    moment = datetime.fromisoformat(text)
    moment = moment.replace(tzinfo=moment.tzinfo or now.tzinfo).astimezone(now.tzinfo)
    return moment, moment + (_SECOND if ":" in text else timedelta(days=1))


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
