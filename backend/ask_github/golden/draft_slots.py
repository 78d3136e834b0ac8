"""Ties a run's arguments to the words of its request, and refuses any that came from elsewhere."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from ask_github.core.dates import DateRange, parse_range
from ask_github.core.errors import AskError, Layer, Status
from ask_github.golden.dates import date_range
from ask_github.golden.reading import Matcher
from ask_github.golden.slots import ME, SLOT_TYPES
from ask_github.golden.tokens import Token
from ask_github.golden.vocabulary import Vocabulary
from ask_github.readers.item_filters import NOBODY, PEOPLE

_TYPE_OF_ARGUMENT = {
    **dict.fromkeys(
        ("number", "pullNumber", "pull_number", "issue_number", "discussionNumber", "alertNumber"), "number"
    ),
    **dict.fromkeys(("run_id", "job_id", "resource_id"), "number"),
    **dict.fromkeys(("author", "actor", "user", "username", "assignee", *PEOPLE), "user"),
    **dict.fromkeys(("base", "head", "branch", "ref", "sha"), "branch"),
    "labels": "label",
    "path": "path",
    "tag": "version",
}
_PERIODS = ("created", "updated", "closed", "merged", "period")
_SEARCHED_PEOPLE = (
    "author",
    "assignee",
    "mentions",
    "involves",
    "commenter",
    "reviewed-by",
    "review-requested",
)
_CONSTANTS = (ME, NOBODY, "true", "false", "null", "0", "open", "closed", "merged", "failure", "success")
_QUALIFIER = re.compile(r"-?(is|state|no|sort|type|draft|review|status|in|archived):[\w,-]+")
_QUOTED = re.compile(r"'([^']*)'|`([^`]*)`")


def refusal(why: str) -> AskError:
    return AskError(f"No draft is offered: {why}.", Layer.REQUEST, Status.INVALID)


def has_word(text: str, word: object) -> bool:
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(str(word).lower())}(?![a-z0-9])", text.lower()))


@dataclass
class _Slot:
    name: str
    type: str


class DraftSlots:
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, now: datetime) -> None:
        """`now` is when the request was asked, in the configured zone."""
        assert now.tzinfo
        self.repository: str | None = None
        self._tokens, self._vocabulary, self._now = tokens, vocabulary, now
        self._request = " ".join(token.raw for token in tokens)
        self._slots: dict[int, _Slot] = {}
        self._fixed: list[str] = []
        self._date_tokens = range(0)
        spans = Matcher(tokens, vocabulary, now, now.tzinfo).spans("dates_phrase")
        phrases = ((range(start, end), date_range(slots, now, now.tzinfo)) for start, end, slots in spans)
        self._phrases = sorted(((at, dates) for at, dates in phrases if dates), key=lambda one: -len(one[0]))

    def arguments(self, given: Mapping[str, Any], schemas: Mapping[str, Any]) -> dict[str, Any]:
        templates: dict[str, Any] = {}
        if repo := given.get("repo"):
            self._take_repository(repo if "/" in repo else f"{given.get('owner')}/{repo}")
            templates = {"owner": "{{ repo.owner }}", "repo": "{{ repo.name }}"}
        for name, value in given.items():
            if name not in templates:
                templates[name] = self._template(name, value, schemas.get(name, {}))
        return templates

    def selection(self, expression: str) -> str:
        """It takes no slot, so what it compares with must stay in the pattern."""
        for found in _QUOTED.finditer(expression):
            self.fixed((found[1] or found[2] or "").strip('"'))
        self._fixed += re.findall(r"\d+", expression)
        return expression

    def fixed(self, value: object) -> str:
        if not (str(value).lower() in ("", *_CONSTANTS) or self.is_asked(value)):
            raise refusal(
                f"the model chose “{str(value)[:60]}”, which the request does not say."
                " It would stay the same on another day, in another repository or for another person"
            )
        self._fixed.append(str(value))
        # The model chose this text, so it must not become a template.
        return str(value).replace("{", "{{ '{' }}")

    def is_asked(self, value: object) -> bool:
        return has_word(self._request, value) or has_word(self._request, f"{value}s")

    def check(self) -> None:
        """Once every step is made: whatever the pattern lets vary must vary in the whole plan."""
        for at, _ in self._phrases:
            if not set(at) & set(self._date_tokens):
                words = " ".join(self._tokens[index].raw for index in at)
                raise refusal(
                    f"“{words}” went into no period of a reader or a search, so its dates would not move"
                )
        varying = [self._tokens[at].raw.lstrip("#@") for at in (*self._slots, *self._date_tokens)]
        for word in (*varying, *(self.repository or "").split("/")):
            if word and any(has_word(text, word) for text in self._fixed):
                raise refusal(f"the run also uses “{word}” where no slot can stand")

    def pattern(self) -> str:
        pattern = ""
        for index, token in enumerate(self._tokens):
            if index in self._date_tokens:
                pattern += " {dates} " if index == self._date_tokens.start else ""
            elif slot := self._slots.get(index):
                pattern += (
                    f" {{{slot.type}}} " if slot.name == slot.type else f" {{{slot.name}:{slot.type}}} "
                )
            elif not token.text or not set(token.text).isdisjoint("()[]{}<>|;"):
                raise refusal(f"“{token.raw}” cannot stand in a pattern, and no call used it as an argument.")
            else:
                within_word = token.joined and not token.text.isascii()
                pattern += token.text if within_word else f" {token.text}"
        return " ".join(pattern.split())

    def _take_repository(self, full: str) -> None:
        name = full.partition("/")[2]
        if self.repository not in (None, full):
            raise refusal("the run read several repositories")
        named = any(self._slot("repository", one, "repo") for one in (full, name))
        # A request that names no repository is about whichever one its caller is in.
        if not named and self.is_asked(name):
            raise refusal(f"“{name}” cannot be a slot in this wording")
        self.repository = full

    def _template(self, argument: str, value: Any, schema: Mapping[str, Any]) -> Any:
        if isinstance(value, list):
            return [self._template(argument, inner, schema.get("items", {})) for inner in value]
        choices = [str(choice).lower() for choice in schema.get("enum", ())]
        if isinstance(value, bool) or str(value).lower() in choices:
            return value
        if argument == "limit":
            self._fixed.append(str(value))
            return value
        if argument in _PERIODS:
            return self._period(str(value))
        if argument in ("query", "q"):
            return " ".join(map(self._search_term, re.findall(r'(?:"[^"]*"|\S)+', str(value))))
        if (kind := _TYPE_OF_ARGUMENT.get(argument)) and (name := self._slot(kind, value, kind)):
            return f"{{{{ {name} }}}}"
        return self.fixed(value)

    def _search_term(self, term: str) -> str:
        qualifier, colon, value = term.partition(":")
        if _QUALIFIER.fullmatch(term):
            return term
        if qualifier == "repo" and "/" in value:
            self._take_repository(value)
            return "repo:{{ repo }}"
        if qualifier in _PERIODS:
            return f"{qualifier}:{self._period(value)}"
        if qualifier.lstrip("-") in _SEARCHED_PEOPLE and (name := self._slot("user", value, "user")):
            return f"{qualifier}:{{{{ {name} }}}}"
        if not (colon and re.fullmatch(r"[a-z-]+", qualifier)):
            self.fixed(term.strip('"'))
        else:
            self.fixed(value.strip('"'))
        return term.replace("{", "{{ '{' }}")

    def _period(self, text: str) -> str:
        def days(dates: DateRange) -> tuple[date, date]:
            last = min(datetime.fromisoformat(dates.until), self._now).astimezone(self._now.tzinfo)
            return dates.start.date(), last.date()

        with suppress(ValueError):
            asked = days(parse_range(text, self._now))
            for at, dates in self._phrases:
                if days(dates) == asked and self._date_tokens in (at, range(0)):
                    self._date_tokens = at
                    return "{{ dates }}"
        raise refusal(f"the period “{text[:60]}” is not one that the request's words give")

    def _slot(self, kind: str, value: Any, name: str) -> str | None:
        """The slot for the one token that reads as this value."""
        reserved = self._vocabulary.reserved
        readings = (SLOT_TYPES[kind](token, reserved) for token in self._tokens)
        found = [at for at, read in enumerate(readings) if read and str(read).lower() == str(value).lower()]
        if len(found) != 1:
            return None
        taken = sum(slot.type == kind for slot in self._slots.values())
        slot = self._slots.get(found[0]) or _Slot(f"{name}{taken + 1}" if taken else name, kind)
        if slot.type != kind or (kind == "repository" and slot.name != name):
            return None
        self._slots[found[0]] = slot
        return slot.name
