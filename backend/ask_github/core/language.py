"""The language in which a request is answered."""

import re
import unicodedata
from typing import Literal

Language = Literal["en", "ko"]

_HANGUL = re.compile("[가-힣]")


def language_of(request: str) -> Language:
    return "ko" if _HANGUL.search(unicodedata.normalize("NFC", request)) else "en"
