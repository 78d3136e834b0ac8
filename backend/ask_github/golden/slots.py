"""The types of slot. Each but `topic` and `question` takes one token, so it cannot swallow a second word."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from ask_github.core.dates import DateRange
from ask_github.golden.tokens import Token

SlotValue = str | int | date | DateRange
Slots = Mapping[str, SlotValue]

ME = "@me"
"""Stands for the caller's login until the plan runs."""


class Name(str):
    """A user, label, branch or path as typed. It may not exist, so an empty result for it proves nothing."""


class Guess(Name):
    """A bare name that is formed like an ordinary word: "customers", "marketing", "wrongly"."""


@dataclass(frozen=True)
class Reserved:
    """The words that an unquoted name cannot be."""

    never_names: frozenset[str]
    grammar_words: frozenset[str]
    usual_branches: frozenset[str]
    doubtful_names: frozenset[str]


_TOPIC_WORDS = 3
_LOGIN = r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}"
_USER = re.compile(rf"@?({_LOGIN}(?:\[bot\])?)")
_WORD_LIKE = re.compile(r"[a-z-]{2,}(?:[^su]s|ing|ed|ly|est|ion|ment|ity|ness|ship|ance|ence|ful|ive|able)")
_REPOSITORY = re.compile(rf"(?:({_LOGIN})/)?(\.?[A-Za-z0-9_][A-Za-z0-9._-]{{0,99}})")
_REF = re.compile(r"\w[\w./+-]{0,199}")
_LABEL = re.compile(r'[^"\\\x00-\x1f]{1,50}')
_PATH = re.compile(r"/?((?:[\w.+@ -]+/)*[\w.+@ -]+)/?")
_FILE = re.compile(r"(?:^|/)(?:[\w.+-]*\.[A-Za-z][\w-]{0,14}|[A-Z][a-z]+file|LICENSE|CODEOWNERS)$")
_VERSION = re.compile(r"v\d[\w.+-]*|\d+\.\d[\w.+-]*", re.ASCII)
_SHA = re.compile(r"(?=.*\d)(?=.*[a-f])[0-9a-f]{7,40}")
_DAY = re.compile(r"(\d{4})[-./](\d\d?)[-./](\d\d?)", re.ASCII)
_LINES = re.compile(r"([1-9]\d{0,6})-([1-9]\d{0,6})", re.ASCII)


def _is_word(token: Token, words: frozenset[str]) -> bool:
    return token.text in words or not (token.text.isascii() and any(map(str.isalpha, token.raw)))


def _bare(token: Token, name: str, reserved: Reserved) -> Name:
    is_word = token.text in reserved.doubtful_names or _WORD_LIKE.fullmatch(token.text)
    return Guess(name) if is_word else Name(name)


def _repository(token: Token, reserved: Reserved) -> str | None:
    if not (found := _REPOSITORY.fullmatch(token.raw.removesuffix(".git"))):
        return None
    if found[1]:
        sides = (found[1].lower(), found[2].lower())
        # feature/login is a branch, src/auth a folder, and issues/PRs is two questions.
        is_phrase = all(side in reserved.grammar_words for side in sides) and sides[0] != sides[1]
        return None if f"{sides[0]}/" in reserved.grammar_words or is_phrase else found[0]
    is_other = _VERSION.fullmatch(token.text) or _SHA.fullmatch(token.text)
    return None if is_other or _is_word(token, reserved.grammar_words) else found[0]


def _full_repository(token: Token, reserved: Reserved) -> str | None:
    return _repository(token, reserved) if "/" in token.raw else None


def _user(token: Token, reserved: Reserved) -> str | None:
    if token.text == ME:
        return ME
    found = _USER.fullmatch(token.raw)
    return _bare(token, found[1], reserved) if found and not _is_word(token, reserved.grammar_words) else None


def _mention(token: Token, reserved: Reserved) -> str | None:
    return _user(token, reserved) if token.raw.startswith("@") else None


def _label(token: Token, reserved: Reserved) -> str | None:
    fits = _REF.fullmatch(token.raw) and not _is_word(token, reserved.never_names)
    kind = Guess if token.text.endswith("ly") else Name  # "labelled wrongly"
    return kind(token.raw) if (fits if token.text else _LABEL.fullmatch(token.raw)) else None


def _branch(token: Token, reserved: Reserved) -> str | None:
    is_word = token.text in reserved.grammar_words and token.text not in reserved.usual_branches
    fits = _REF.fullmatch(token.raw) and token.raw.isascii() and ".." not in token.raw
    if not fits or is_word:
        return None
    return Name(token.raw) if token.text in reserved.usual_branches else _bare(token, token.raw, reserved)


def _usual_branch(token: Token, reserved: Reserved) -> str | None:
    """One that needs no word "branch" beside it: main, release/4.2."""
    prefix, slash, _ = token.raw.partition("/")
    return _branch(token, reserved) if prefix + slash in reserved.usual_branches else None


def _path(token: Token, reserved: Reserved) -> str | None:
    found = _PATH.fullmatch(token.raw)
    if not found or ".." in found[1].split("/") or _is_word(token, reserved.never_names):
        return None
    return Name(found[1])


def _file(token: Token, reserved: Reserved) -> str | None:
    return _path(token, reserved) if _FILE.search(token.raw) else None


def _folder(token: Token, reserved: Reserved) -> str | None:
    """One that starts as no repository or branch does: src/checkout."""
    start = "".join(token.text.partition("/")[:2])
    is_folder = start.endswith("/") and start in reserved.grammar_words - reserved.usual_branches
    return _path(token, reserved) if is_folder else None


def topics(tokens: list[Token], reserved: Reserved) -> Iterator[tuple[int, Name]]:
    """The unquoted topics that the tokens start with, and how many tokens each takes."""
    text = ""
    for count, token in enumerate(tokens, 1):
        text += token.raw if token.joined or not text else f" {token.raw}"
        is_word = token.text.replace("-", "").isalnum() and token.text not in reserved.never_names
        if not is_word or text.count(" ") >= _TOPIC_WORDS or tokens[0].joined:
            return
        if count == len(tokens) or not tokens[count].joined or tokens[count].text in ("에", "관"):
            yield count, Name(text)


def names_an_item(token: Token, reserved: Reserved) -> bool:
    """A number, repository, commit or address, which a question cannot pass over."""
    is_repository = _full_repository(token, reserved) and not _FILE.search(token.raw)
    return bool(token.text.isdecimal() or is_repository or _SHA.fullmatch(token.text) or "://" in token.raw)


def _whole(highest: int) -> Callable[[Token, Reserved], int | None]:
    def read(token: Token, _: Reserved) -> int | None:
        fits = token.text.isdecimal() and len(token.text) < 16 and 0 < int(token.text) <= highest
        return int(token.text) if fits else None

    return read


def _day(token: Token, _: Reserved) -> date | None:
    found = _DAY.fullmatch(token.text)
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def _lines(token: Token, _: Reserved) -> str | None:
    found = _LINES.fullmatch(token.text)
    return found[0] if found and int(found[1]) <= int(found[2]) else None


SLOT_TYPES: Mapping[str, Callable[[Token, Reserved], SlotValue | None]] = {
    "repository": _repository,
    "full_repository": _full_repository,
    "number": _whole(10**15),
    "count": _whole(100),
    "user": _user,
    "mention": _mention,
    "label": _label,
    "branch": _branch,
    "usual_branch": _usual_branch,
    "path": _path,
    "file": _file,
    "folder": _folder,
    "lines": _lines,
    "version": lambda token, _: Name(token.raw) if _VERSION.fullmatch(token.raw) else None,
    "sha": lambda token, _: token.text if _SHA.fullmatch(token.text) else None,
    "day": _day,
    "topic": lambda token, _: Name(token.raw) if not token.text and _LABEL.fullmatch(token.raw) else None,
    "question": lambda token, _: None,  # the matcher takes its tokens
    "dates": lambda token, _: None,  # read only through the vocabulary's <dates_phrase>
}
