"""Removes characters that a model reads but a person cannot see."""

import regex

from ask_github.core.unseen import HIDDEN_CHARACTER

_PICTURE = r"\p{Extended_Pictographic}"
_JOINING_SCRIPTS = "".join(
    rf"\p{{Script={script}}}"
    for script in (
        *("Arabic", "Syriac", "Nko", "Mongolian", "Devanagari", "Bengali", "Gurmukhi", "Gujarati"),
        *("Oriya", "Tamil", "Telugu", "Kannada", "Malayalam", "Sinhala", "Myanmar", "Khmer"),
    )
)
# Tags can spell any hidden sentence, so only the three flags that use them are let through.
_FLAG_TAGS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)
_NEEDED = "|".join(
    (
        rf"(?<=[{_PICTURE}\p{{Emoji_Modifier}}]\ufe0f?)\u200d(?={_PICTURE})",
        rf"(?<=[{_JOINING_SCRIPTS}]\p{{Mn}}?)[\u200c\u200d]",
        rf"(?<={_PICTURE})[\ufe0e\ufe0f]",
        r"(?<=[0-9#*])\ufe0f(?=\u20e3)",
        rf"(?<=\U0001f3f4)(?:{_FLAG_TAGS})",
    )
)
_INVISIBLE = regex.compile(rf"(?={HIDDEN_CHARACTER})(?:(?:{_NEEDED})(*SKIP)(*FAIL)|{HIDDEN_CHARACTER}+)")
# These part words without ending a line, so deleting them would join the words.
_SEPARATORS = "\r\v\f\x85\u2028\u2029"
_ASCII_CONTROLS = dict.fromkeys((*range(9), *range(11, 32), 127))


def remove_invisible(text: str) -> str:
    """Drop zero-width, bidirectional, tag and control characters. Tabs and line numbers stay."""
    if text.isascii() and text.isprintable():
        return text
    text = text.replace("\r\n", "\n").removesuffix("\r")
    for separator in _SEPARATORS:
        text = text.replace(separator, " ")
    if text.isascii():
        return text.translate(_ASCII_CONTROLS)
    return _INVISIBLE.sub("", text, concurrent=True)
