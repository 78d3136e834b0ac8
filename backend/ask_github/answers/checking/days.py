"""Whether a day or a time of day was shown, and the lengths of time between those that were."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import combinations, islice, pairwise

from ask_github.answers.checking.grounds import Grounds, Holdings
from ask_github.answers.checking.mentions import Mention, Sort
from ask_github.answers.checking.senses import SECONDS
from ask_github.answers.checking.statements import Statement

_FEW_MOMENTS = 8
_MOST_MOMENTS = 500
_ZONE = re.compile(
    r"(?<![A-Z])(?:UTC|GMT|[A-Z]{1,2}[SD]T|CET|[PE]T)(?![A-Z])|[Ll]ocal time|\w time\b|한국 ?시|현지"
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
    if _ZONE.search(statement.text) and (when := _date(day, grounds.now)):
        near = (when + timedelta(days=step) for step in (-1, 0, 1))
        return any((Sort.DAY, (each.month, each.day)) in places for each in near)
    years = {each.detail for _, each in places.get(day.key, ())[:_MOST_MOMENTS]}
    is_known_year = day.detail in grounds.all.words or day.detail == str(grounds.now.year)
    return bool(years) and (not day.detail or day.detail in years or ("" in years and is_known_year))


def is_time_shown(time: Mention, statement: Statement, holdings: Holdings) -> bool:
    if time.key in holdings.places:
        return True
    hour, minute = time.value
    shown = (each for each in range(24) if each == hour or (not time.detail and _ZONE.search(statement.text)))
    minutes = (
        range(60) if time.detail else (minute, (minute + 30) % 60) if _ZONE.search(statement.text) else ()
    )
    return any((Sort.TIME, (each, past)) in holdings.places for each in shown for past in minutes)


def follows_from_now(day: Mention, statement: Statement, grounds: Grounds) -> bool:
    """Today, or an end of a period such as "last week"."""
    if day.sort is Sort.TIME:
        return bool(day.value == (grounds.now.hour, grounds.now.minute))
    text, when = statement.text, _date(day, grounds.now)
    is_bound = _BOUND.search(text[: day.start].lower()[-12:]) or re.match(
        r" ?[~–]|부터|까지| 이후| 기준", text[day.end :]
    )
    return bool(when and is_bound and (_PERIOD.search(text) or _PERIOD.search(grounds.request)))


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
            if SECONDS[unit] >= SECONDS["day"] or start.time() != datetime.min.time():
                exact = abs((end - start).total_seconds()) / SECONDS[unit]
                yield exact
                yield from (exact // 1,) if unit != "day" or start.hour else ()
            if unit == "day":
                yield abs((end.date() - start.date()).days)


def _moments(holdings: Holdings, now: datetime) -> Iterator[datetime]:
    for line in holdings.lines:
        for day, following in zip(line.mentions, [*line.mentions[1:], None], strict=False):
            if day.sort is Sort.DAY and (when := _date(day, now)):
                is_timed = following and following.sort is Sort.TIME and following.start - day.end < 2
                hour, minute = following.value if following and is_timed else (0, 0)
                yield datetime.combine(when, datetime.min.time()) + timedelta(hours=hour, minutes=minute)


def _date(day: Mention, now: datetime) -> date | None:
    with suppress(ValueError):
        when = date(int(day.detail or now.year), *day.value)
        return when if date.min.year < when.year < date.max.year else None
    return None
