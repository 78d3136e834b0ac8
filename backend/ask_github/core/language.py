"""The language in which a request is answered."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "ko"]

_HANGUL = re.compile("[가-힣]")


@dataclass(frozen=True)
class Wording:
    """One thing to say, in each language. As plain text it is English, which the model and the logs get."""

    en: str
    ko: str

    def __str__(self) -> str:
        return self.en


def say(text: Wording | str, language: Language) -> str:
    """Plain text has one wording only."""
    return text.ko if isinstance(text, Wording) and language == "ko" else str(text)


def language_of(request: str) -> Language:
    return "ko" if _HANGUL.search(unicodedata.normalize("NFC", request)) else "en"
