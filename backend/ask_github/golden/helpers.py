"""The functions that plans and answers can call."""

from collections.abc import Callable
from datetime import UTC, timedelta
from typing import Any
from urllib.parse import quote

from jinja2 import TemplateRuntimeError

from ask_github.answers.pages import PAGE_BREAK
from ask_github.golden.match import Match
from ask_github.plans.rows import StepRows
from ask_github.plans.templates import Written
from ask_github.plans.values import Values
from ask_github.readers.wording import as_text, quoted
from ask_github.results.cells import moment, name_of, one_line
from ask_github.results.documents import documents
from ask_github.results.embed import embed
from ask_github.results.links import item_url


class Helpers:
    def __init__(self, match: Match, values: Values) -> None:
        self._match = match
        self._values = values

    @property
    def functions(self) -> dict[str, Callable[..., Any]]:
        return {name: getattr(self, name) for name in HELPER_NAMES}

    def t(self, en: Any, ko: Any) -> Any:
        return ko if self._match.language == "ko" else en

    def name(self, thing: Any) -> Any:
        return name_of(thing) or "ghost"

    def names(self, things: Any) -> str:
        return ", ".join(str(name_of(thing)) for thing in things or ())

    def same(self, thing: Any, name: str) -> bool:
        return _folded(name_of(thing)) == _folded(name)

    def has(self, things: Any, name: str) -> bool:
        return any(self.same(thing, name) for thing in things or ())

    def day(self, timestamp: str | None) -> str:
        when = moment(timestamp or "", self._match.zone)
        return f"{when:%Y-%m-%d}" if when else ""

    def days_ago(self, days: int) -> str:
        """A timestamp that compares with GitHub's as text."""
        return f"{self._match.now.astimezone(UTC) - timedelta(days=days):%Y-%m-%dT%H:%M:%SZ}"

    def line(self, text: str | None, limit: int = 120) -> str:
        return one_line((text or "").strip().partition("\n")[0], limit)

    def quote(self, text: str | None, limit: int) -> Written:
        return Written(quoted(text, limit))

    def link(self, target: Any, text: Any) -> Written:
        """To a row's page, or to an address made by `page`."""
        url: str | None = target if isinstance(target, Written) else None
        if isinstance(target, dict) and (result := self._values.source_of(target)):
            url = item_url(result, target, self._match.web_url)
        return Written(f"[{as_text(text)}]({quote(url, safe=':/?#&=%@+,;~')})" if url else as_text(text))

    def page(self, *path: Any) -> Written:
        if self._values["repo"] is None:
            raise TemplateRuntimeError("page() needs a repository")
        parts = (str(part) for part in (self._values["repo"], *path) if part)
        return Written(f"{self._match.web_url}/{quote('/'.join(parts))}")

    def page_break(self) -> Written:
        """What follows is sent when the caller asks for more."""
        return Written(PAGE_BREAK)

    def is_file(self, value: Any) -> bool:
        """Whether a step's result is a file's content, and not a listing or a message."""
        result = self._values.source_of(value)
        return bool(result and documents(result) and result.pages[0].uri)

    def embed(self, value: Any, lines: str | None = None) -> Written:
        """A step's whole result: a reader's answer, a file or a diff exactly, or a table."""
        if (result := self._values.source_of(value)) is None:
            raise TemplateRuntimeError("embed() takes the result of a step")
        if value == "" and self.is_file(value) and not result.report:
            return Written(self.t("The file is empty.", "빈 파일입니다."))
        match = self._match
        text = embed(
            result,
            match.prompts,
            web_url=match.web_url,
            zone=match.zone,
            lines=lines,
            language=match.language,
        )
        if isinstance(value, StepRows) and not value.complete and (result.selection or not result.report):
            of_total = "" if value.total is None else f"/{value.total}"
            shown = f"{len(value)}{of_total}"
            text += "\n\n" + self.t(
                f"First {shown}; more may exist.", f"처음 {shown}개이며, 더 있을 수 있습니다."
            )
        return Written(text)


HELPER_NAMES = frozenset(name for name, value in vars(Helpers).items() if callable(value) and name[0] != "_")


def _folded(name: Any) -> str:
    return str(name).casefold().removesuffix("[bot]")
