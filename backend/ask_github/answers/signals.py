"""The words by which a model says that its reply is no answer. Models add emphasis, or a sentence first."""

import re

_NEEDS_MORE = re.compile(r"\A\W*NEEDS_MORE|^\W*NEEDS_MORE\W*$|[.:]\s+\W*NEEDS_MORE\W*\Z", re.MULTILINE)
_NEEDS_INPUT = re.compile(r"^[ *_#]*NEEDS_INPUT[*_]*:(?:[*_]+(?=\s))?\s*", re.MULTILINE)
_HAND_OVER = re.compile(r"HAND_OVER|\A\W*(?i:hand[ _-]?over)\W*\Z")


def needs_more(text: str) -> bool:
    """What a model that has no tools says in place of an answer."""
    return bool(_NEEDS_MORE.search(_before_code(text)))


def hands_over(text: str) -> bool:
    return bool(_HAND_OVER.search(text))


def question_in(text: str) -> str | None:
    """The text without the signal, if the model asks the caller something."""
    found = _NEEDS_INPUT.search(_before_code(text))
    return text[: found.start()] + text[found.end() :] if found else None


def _before_code(text: str) -> str:
    """A quoted file may hold the same words."""
    return text.partition("```")[0]
