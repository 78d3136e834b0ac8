"""Date phrases as ranges in the configured time zone."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "year": 12}


@dataclass(frozen=True)
class DateRange:
    """From `start` up to but not including `end`, both in the configured zone."""

    start: datetime
    end: datetime

    def __contains__(self, moment: str | None) -> bool:
        return bool(moment) and self.start <= datetime.fromisoformat(str(moment)) < self.end

    def starts_after(self, moment: str) -> bool:
        return datetime.fromisoformat(moment) < self.start

    @property
    def since(self) -> str:
        return _utc(self.start)

    @property
    def until(self) -> str:
        """The last second, since GitHub's ranges include their end."""
        return _utc(self.end - timedelta(seconds=1))

    def __str__(self) -> str:
        first, last = self.start.date(), (self.end - timedelta(seconds=1)).date()
        opening = f"{first}" if self.start.time() == time() else f"{self.start:%Y-%m-%d %H:%M}"
        return opening if opening == str(last) else f"{opening} – {last}"


def date_range(parts: Mapping[str, Any], now: datetime, zone: tzinfo) -> DateRange | None:
    """None when the parts, which the vocabulary's <dates_phrase> sets, make no range."""
    now = now.astimezone(zone).replace(microsecond=0)
    just_after_now = now + timedelta(seconds=1)
    try:
        if parts.get("unit") == "hour":
            start = now.astimezone(UTC) - timedelta(hours=parts["span"])
            return DateRange(start.astimezone(zone), just_after_now)
        if "span" in parts:
            first = _shift(now.date(), parts["unit"], -parts["span"])
            return DateRange(datetime.combine(first, now.time(), zone), just_after_now)
        first, after = _calendar_days(parts, now.date())
        start = datetime.combine(first, time(), zone)
        end = just_after_now if "since" in parts else datetime.combine(after, time(), zone)
        return DateRange(start, end) if start < end and start.year >= 1970 else None
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _calendar_days(parts: Mapping[str, Any], today: date) -> tuple[date, date]:
    if "day" in parts:
        return parts["day"], parts.get("last_day", parts["day"]) + timedelta(days=1)
    if "weekday" in parts:
        first = today - timedelta(days=(today.weekday() - parts["weekday"]) % 7)
        return first, first + timedelta(days=1)
    if "month" in parts:
        first = date(today.year - (parts["month"] > today.month), parts["month"], 1)
        return first, _shift(first, "month", 1)
    unit = parts["unit"]
    current = {
        "day": today,
        "week": today - timedelta(days=today.weekday()),
        "month": today.replace(day=1),
        "year": today.replace(month=1, day=1),
    }[unit]
    first = _shift(current, unit, -parts["ago"])
    return first, _shift(first, unit, 1)


def _shift(day: date, unit: str, count: int) -> date:
    if unit in _DAYS:
        return day + timedelta(days=count * _DAYS[unit])
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[unit], 12)
    last = date(year + (month == 11), (month + 1) % 12 + 1, 1) - timedelta(days=1)
    return last.replace(day=min(day.day, last.day))


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
