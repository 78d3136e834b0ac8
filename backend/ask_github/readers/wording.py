"""The words and Markdown that readers share. What comes from GitHub or a request goes through `text`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import Any, TypeVar
from urllib.parse import quote

from ask_github.core.dates import DateRange
from ask_github.core.language import Language, Sentence
from ask_github.results.cells import one_line
from ask_github.results.embed import escape

T = TypeVar("T")

_LINE_MARKER = re.compile(r"\s*(?:(?P<bullet>[-*+])|#{1,6})(?: |(?=…$))")
_BOLD = re.compile(r"(?<![\w*/])\*\*(?=\w)([^*\n]{1,200})(?<=\S)\*\*(?![*/A-Za-z0-9])")
_OPENING_BRACE = re.compile(r"\{(?=\{)")
_BACKTICKS = re.compile(r"`{3,}")
_FIRST_ROWS = 15
_PAGE_ROWS = 30
MOST_ROWS = 300


def as_text(value: Any) -> str:
    """Escaped for Markdown, and unable to pass for a reference such as {{r1}}."""
    text = str(value)
    if not (inner := _OPENING_BRACE.sub(r"{\\", escape(text))):
        return " " * text.isspace()
    return " " * text[0].isspace() + inner + " " * text[-1].isspace()


def quoted(text: str | None, limit: int) -> str:
    """The start of a body, one quoted line for each of its own. Only its bullets stay Markdown."""
    text = _BOLD.sub(r"\1", (text or "").strip())  # escaped, its stars would show
    lines = []
    for line in (text[:limit] + "…" * (len(text) > limit)).splitlines():
        marker = _LINE_MARKER.match(line)
        if rest := as_text(line[marker.end() if marker else 0 :].strip()):
            lines.append(f"> - {rest}" if marker and marker["bullet"] else f"> {rest}")
    return "\n".join(lines)


@dataclass(frozen=True)
class Wording:
    language: Language
    zone: tzinfo
    web_url: str
    for_model: bool = False
    """The model reads it: nothing is escaped or linked, and a reader may add detail."""

    def t(self, en: T, ko: T) -> T:
        return ko if self.language == "ko" else en

    def say(self, sentence: Sentence) -> str:
        return self.text(sentence.said_in(self.language))

    def text(self, value: object) -> str:
        return " ".join(str(value).split()) if self.for_model else as_text(value)

    def line(self, text: str | None, limit: int = 120) -> str:
        """A title, or the first line of a message."""
        return self.text(one_line((text or "").strip().partition("\n")[0], limit))

    def names(self, names: Iterable[object]) -> str:
        return ", ".join(map(self.text, names))

    def by(self, author: str) -> str:
        return f"{self.t('by', '작성자')} {self.text(author)}"

    def link(self, text: object, url: str | None) -> str:
        if self.for_model or not url or not url.startswith(("https://", "http://")):
            return self.text(text)
        return f"[{as_text(text)}]({quote(url, safe=':/?#&=%@+,;~')})"

    def url(self, *path: object) -> str:
        return f"{self.web_url}/{quote('/'.join(map(str, path)))}"

    def quote(self, text: str | None, limit: int) -> str:
        return quoted(text, limit)

    def fence(self, text: str, syntax: str = "") -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
        return f"{fence}{syntax}\n{text.removesuffix(chr(10))}\n{fence}"

    def day(self, timestamp: str | None) -> str:
        return f"{datetime.fromisoformat(timestamp).astimezone(self.zone):%Y-%m-%d}" if timestamp else ""

    def dated(self, en: str, ko: str, timestamp: str | None) -> str:
        """A date with its label, as in "merged 2026-01-31"."""
        day = self.day(timestamp)
        return day and self.t(f"{en} {day}", f"{day} {ko}")

    def period(self, dates: DateRange) -> str:
        zone = getattr(self.zone, "key", None) or dates.end.tzname()
        if dates.is_open_at_start:
            return self.t(f"before {dates.end:%Y-%m-%d} {zone}", f"{dates.end:%Y-%m-%d} {zone} 이전")
        return f"{dates} {zone}"

    def duration(self, span: timedelta) -> str:
        minutes = span.total_seconds() / 60
        if minutes < 120:
            return self.count(round(minutes), "minute", "분")
        if minutes < 48 * 60:
            return self.count(round(minutes / 60, 1), "hour", "시간")
        return self.count(round(minutes / 1440, 1), "day", "일")

    def count(self, number: float, en: str, ko: str, *, plural: str = "") -> str:
        """`ko` is the counter that follows the number, such as 개 or 명."""
        shown = f"{number:,}".removesuffix(".0")
        return self.t(f"{shown} {en if number == 1 else plural or en + 's'}", f"{shown}{ko}")

    def amount(self, number: int, *, exact: bool = True) -> str:
        if not exact:
            return self.t(f"at least {number:,}", f"{number:,}개 이상")
        return self.t(f"{number:,}", f"{number:,}개") if number else self.t("none", "없음")

    def heading(self, title: str, place: str = "", filters: Iterable[str | None] = ()) -> str:
        """How the arguments were read: "Open PRs in acme/web (author mina)". All three are Markdown."""
        said = ", ".join(filter(None, filters))
        placed = self.t(f"{title} in {place}", f"{place} {title}") if place else title
        return f"{placed} ({said})" if said else placed

    def listing(
        self,
        heading: str,
        lines: Sequence[str],
        *,
        total: int | None,
        limit: int | None = None,
        latest_first: bool = False,
    ) -> list[str]:
        """The pages of a list. `total` is None if only "at least" is known; `limit` rows come first."""
        amount = self.amount(len(lines) if total is None else total, exact=total is not None)
        if total is None and not lines:
            amount = self.t("none in what could be read", "읽은 범위에는 없음")
        if limit == 0:
            return [f"{heading}: {amount}"]
        is_short = len(lines) <= _PAGE_ROWS and total == len(lines)
        first = min(len(lines), limit or (_PAGE_ROWS if is_short or self.for_model else _FIRST_ROWS))
        shown = self.t(f", first {first} shown", f" 중 처음 {first}개")
        if first == 1 and latest_first:
            shown = self.t(", the latest is shown", " 중 가장 최근")
        elif first == 1:
            shown = self.t(", the first is shown", " 중 첫 번째")
        is_all = first == (len(lines) if total is None else total)
        pages = [_bulleted(f"{heading}: {amount}{'' if is_all or not first else shown}", lines[:first])]
        for start in range(first, min(len(lines), MOST_ROWS), _PAGE_ROWS):
            rows = lines[start : start + _PAGE_ROWS]
            span = f"{start + 1}–{start + len(rows)}"
            where = self.t(f"{span} of {amount}", f"{amount} 중 {span}")
            pages.append(_bulleted(f"{heading}: {where}", rows))
        return pages


def _bulleted(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"- {line}" for line in lines)])
