"""The language in which a request is answered."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "ko"]

_HANGUL = re.compile("[가-힣]")


@dataclass(frozen=True)
class Sentence:
    """Plain text in each language, not yet escaped. `str` gives the English, for the model and the logs."""

    en: str
    ko: str

    def __str__(self) -> str:
        return self.en

    def said_in(self, language: Language) -> str:
        return self.ko if language == "ko" else self.en


def say(text: Sentence | str, language: Language) -> str:
    """Plain text has one wording only."""
    return text.said_in(language) if isinstance(text, Sentence) else text


def language_of(request: str) -> Language:
    return "ko" if _HANGUL.search(unicodedata.normalize("NFC", request)) else "en"
