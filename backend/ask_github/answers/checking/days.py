"""Whether a day or a time of day was shown, and the lengths of time between those that were."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import combinations, islice, pairwise, product

from ask_github.answers.checking.grounds import Grounds, Holdings
from ask_github.answers.checking.mentions import Mention, Sort
from ask_github.answers.checking.senses import SECONDS
from ask_github.answers.checking.statements import Statement

_FEW_MOMENTS = 8
_MOST_MOMENTS = 500
_MINUTES_A_DAY = 24 * 60
_USUAL_PERIODS = (0, 7, 14, 30, 90)
_OFFSETS = {"utc": 0, "korea": 9 * 60}
_ZONE = re.compile(
    r"(?P<korea>[KJ]ST|Seoul|Korea(?:n)?(?: time)?|한국 ?시|서울)|(?P<utc>(?:UTC|GMT)(?! ?[+−-]\d))"
    r"|(?<![A-Z])(?:UTC|GMT|[A-Z]{1,2}[SD]T|CET|[PE]T)(?![A-Z])"
    r"|Pacific|Eastern|(?:[Ll]ocal|[A-Z]\w+) time\b|현지"
)
_PERIOD = re.compile(
    r"\b(?:today|yesterday|tomorrow|week|month|quarter|days|as of)\b|오늘|어제|내일|지난|이번|최근",
    re.IGNORECASE,
)
_BOUND = re.compile(r"(?:since|from|between|and|to|through|until|before|after|of|today|day|[(~–]) ?\(?$")
_AGO = re.compile(
    r"\b(?:ago|old|for|since|waiting|age|idle|stale|open)\b|전|째|동안|지났|경과", re.IGNORECASE
)


def is_day_shown(day: Mention, statement: Statement, holdings: Holdings, grounds: Grounds) -> bool:
    places = holdings.places
    if day.key not in places and (when := _date(day, grounds.now)):
        # Only a day that was shown with its time can be moved to another zone.
        return any(each.date() == when for each in _in_its_zone(holdings, statement, grounds.now))
    years = {each.detail for _, each in places.get(day.key, ())[:_MOST_MOMENTS]}
    is_known_year = day.detail in grounds.all.words or day.detail == str(grounds.now.year)
    return bool(years) and (not day.detail or day.detail in years or ("" in years and is_known_year))


def is_time_shown(said: Mention, statement: Statement, holdings: Holdings, now: datetime) -> bool:
    """With the day that stands just before it, if there is one."""
    days = [
        each.value for each in statement.mentions if each.sort is Sort.DAY and 0 <= said.start - each.end < 2
    ]
    size = 1 if said.detail else 2
    moments = list(_in_its_zone(holdings, statement, now))
    alike = [each for each in moments if (each.hour, each.minute)[:size] == said.value[:size]]
    if alike:
        return not days or any((each.month, each.day) in days for each in alike)
    shown = (value for sort, value in holdings.places if sort is Sort.TIME)
    minutes = (hour * 60 + minute + by for (hour, minute), by in product(shown, _shifts(statement.text, now)))
    return any(divmod(each % _MINUTES_A_DAY, 60)[:size] == said.value[:size] for each in minutes)


def _in_its_zone(holdings: Holdings, statement: Statement, now: datetime) -> Iterator[datetime]:
    timed = (each for each in islice(_moments(holdings, now), _MOST_MOMENTS) if each.time() != time.min)
    shifts = _shifts(statement.text, now)
    return (each + timedelta(minutes=shift) for each in timed for shift in shifts)


def _shifts(text: str, now: datetime) -> set[int]:
    """In minutes, from UTC or the asker's zone to one that the text names."""
    own = (now.utcoffset() or timedelta()) // timedelta(minutes=1)
    named = {_OFFSETS.get(found.lastgroup or "") for found in _ZONE.finditer(text)}
    if None in named:
        return set(range(-17 * 60, 17 * 60 + 1, 30))
    return {0, own, *(offset - source for offset in named if offset is not None for source in (0, own))}


def follows_from_now(day: Mention, statement: Statement, grounds: Grounds) -> bool:
    """Today, or an end of a period such as "last week"."""
    if day.sort is Sort.TIME:
        return bool(day.value == (grounds.now.hour, grounds.now.minute))
    text, when = statement.text, _date(day, grounds.now)
    is_bound = _BOUND.search(text[: day.start].lower()[-12:]) or re.match(
        r" ?[~–]|부터|까지| 이후| 기준", text[day.end :]
    )
    if not (when and (_PERIOD.search(text) or _PERIOD.search(grounds.request))) or statement.senses[day].role:
        return False
    ago = (grounds.now.date() - when).days
    asked = (each * days for each in grounds.told.values(Sort.NUMBER) for days in (1, 7, 30))
    ends_a_period = (
        when.weekday() in (0, 6)
        or 1 in (when.day, (when + timedelta(days=1)).day)
        or when.day == grounds.now.day
        or any(abs(ago - each) <= 1 for each in (*_USUAL_PERIODS, *asked))
    )
    return bool(is_bound and ends_a_period)


def durations(
    unit: str, statement: Statement, scopes: Sequence[Holdings], grounds: Grounds
) -> Iterator[float]:
    """In `unit`, rounded down and to the nearest. A day that the sentence names is the one meant."""
    now = grounds.now.replace(tzinfo=None)
    named = {each.value for each in statement.mentions if each.sort is Sort.DAY}
    for scope in scopes:
        shown = list(dict.fromkeys(islice(_moments(scope, grounds.now), _MOST_MOMENTS)))
        meant = [each for each in shown if (each.month, each.day) in named] or shown
        pairs = list(combinations(shown, 2) if len(shown) <= _FEW_MOMENTS else pairwise(shown))
        pairs += [(each, now) for each in meant] if _AGO.search(statement.text) or not pairs else []
        for start, end in pairs:
            if SECONDS[unit] > SECONDS["day"] or start.time() != time.min:
                exact = abs((end - start).total_seconds()) / SECONDS[unit]
                yield from (exact, exact // 1)
            if unit == "day":
                yield abs((end.date() - start.date()).days)


def _moments(holdings: Holdings, now: datetime) -> Iterator[datetime]:
    for line in holdings.lines:
        for day, following in zip(line.mentions, [*line.mentions[1:], None], strict=False):
            if day.sort is Sort.DAY and (when := _date(day, now)):
                is_timed = following and following.sort is Sort.TIME and following.start - day.end < 2
                hour, minute = following.value if following and is_timed else (0, 0)
                yield datetime.combine(when, time.min) + timedelta(hours=hour, minutes=minute)


def _date(day: Mention, now: datetime) -> date | None:
    with suppress(ValueError):
        when = date(int(day.detail or now.year), *day.value)
        return when if date.min.year < when.year < date.max.year else None
    return None
