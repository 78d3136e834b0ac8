"""Date phrases as ranges in the configured time zone."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal

from pydantic import BaseModel

from ask_github.core.dates import DateRange

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "year": 12}


class _Phrase(BaseModel, strict=True):
    """The slots that the vocabulary's <dates_phrase> sets."""

    unit: Literal["hour", "day", "week", "month", "year"] | None = None
    span: int | None = None
    ago: int | None = None
    day: date | None = None
    last_day: date | None = None
    weekday: int | None = None
    month: int | None = None
    since: str | None = None


def date_range(slots: Mapping[str, object], now: datetime, zone: tzinfo) -> DateRange | None:
    """None when the phrase's slots make no range."""
    now = now.astimezone(zone).replace(microsecond=0)
    just_after_now = now + timedelta(seconds=1)
    try:
        phrase = _Phrase.model_validate(slots)
        if phrase.unit == "hour" and phrase.span is not None:
            start = now.astimezone(UTC) - timedelta(hours=phrase.span)
            return DateRange(start.astimezone(zone), just_after_now)
        if phrase.unit and phrase.span is not None:
            first = _shift(now.date(), phrase.unit, -phrase.span)
            return DateRange(datetime.combine(first, now.time(), zone), just_after_now)
        first, after = _calendar_days(phrase, now.date())
        start = datetime.combine(first, time(), zone)
        end = just_after_now if phrase.since else datetime.combine(after, time(), zone)
        return DateRange(start, end) if start < end and start.year >= 1970 else None
    except (ValueError, OverflowError):
        return None


def _calendar_days(phrase: _Phrase, today: date) -> tuple[date, date]:
    if phrase.day:
        return phrase.day, (phrase.last_day or phrase.day) + timedelta(days=1)
    if phrase.weekday is not None:
        # On a Friday, "since Friday" is a week: for today, people say "today".
        first = today - timedelta(days=(today.weekday() - phrase.weekday) % 7 or 7 * bool(phrase.since))
        return first, first + timedelta(days=1)
    if phrase.month:
        first = date(today.year - (phrase.month > today.month), phrase.month, 1)
        return first, _shift(first, "month", 1)
    if phrase.unit is None or phrase.unit == "hour" or phrase.ago is None:
        raise ValueError("the phrase names no days")
    current = {
        "day": today,
        "week": today - timedelta(days=today.weekday()),
        "month": today.replace(day=1),
        "year": today.replace(month=1, day=1),
    }[phrase.unit]
    first = _shift(current, phrase.unit, -phrase.ago)
    return first, _shift(first, phrase.unit, 1)


def _shift(day: date, unit: str, count: int) -> date:
    if unit in _DAYS:
        return day + timedelta(days=count * _DAYS[unit])
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[unit], 12)
    last = date(year + (month == 11), (month + 1) % 12 + 1, 1) - timedelta(days=1)
    return last.replace(day=min(day.day, last.day))
