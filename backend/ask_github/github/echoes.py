"""Tells the words of an error from the arguments that it quotes, however they were encoded or cut up."""

import html
import re
import unicodedata
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from ask_github.results.searching import leaves

_WORD = re.compile(r"[^\W_]+")
_EDGE_CHARS = 40
_QUOTABLE_CHARS = 100_000


class Echoes:
    def __init__(self, arguments: Mapping[str, Any]) -> None:
        values = [str(value)[:_QUOTABLE_CHARS] for _, value in leaves(arguments)]
        spellings = {" ".join(_words(form)) for value in values for form in _forms(value)}
        self._whole = "\n".join(spellings)
        # Two arguments that an error prints side by side meet at their ends.
        self._ends = " ".join(f"{text[:_EDGE_CHARS]} {text[-_EDGE_CHARS:]}" for text in spellings)

    def may_explain(self, phrase: str) -> bool:
        """Whether the error could hold `phrase` only because the call did."""
        words = _words(phrase)
        if all(word.isdecimal() for word in words):
            return set(words) <= set(self._whole.split())
        return " ".join(words) in self._whole or all(word in self._ends for word in words)


def _forms(value: str) -> tuple[str, ...]:
    return value, unquote(unquote(value)), html.unescape(value)


def _words(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    visible = decomposed if decomposed.isascii() else "".join(filter(_is_kept_by_servers, decomposed))
    return _WORD.findall(visible)


def _is_kept_by_servers(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Mn")
