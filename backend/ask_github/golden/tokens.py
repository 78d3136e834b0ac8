"""Requests and patterns as tokens, in which case, punctuation and Korean spacing no longer show."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

# Scripts whose spacing is free or absent: each character is a token.
_SYLLABLES = "\u1100-\u11ff\u3040-\u9fff\uac00-\ud7a3"
_LETTER = rf"(?-i:[^\W{_SYLLABLES}])"  # folding the case of these ranges is slow to compile
_TOKEN = re.compile(
    rf"""
    (?P<url>(?:https?://|(?:www\.)?github\.com/)[!#-&*-;=?-Z_a-z~]*[\w/](?<!(?-i:[{_SYLLABLES}])))
    | (?P<quoted>"[^"]+"|`[^`]+`|(?<!{_LETTER})'[^']+'(?!{_LETTER}))
    | (?P<word>'(?:s|m|d|ve|re)\b|[@./]?{_LETTER}+(?:[./+-]+{_LETTER}+)*(?:'t\b|\[bot\])?)
    | (?P<ignored>\s+|[,.?;:~…。()]+|!+(?!{_LETTER})|[-–—]+(?=\s|$)|\^\^)
    | (?P<sign>.)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_LINES = re.compile(r"L(\d+)(?:-L(\d+))?")


class Token(NamedTuple):
    text: str
    """What a pattern's words are compared with; empty for quoted text, which only a slot can take."""
    raw: str
    joined: bool = False
    """Whether it follows the last token with no space, as a particle does."""


def tokenise(text: str, web_url: str = "https://github.com") -> list[Token]:
    tokens: list[Token] = []
    joined = asked = False
    for found in _TOKEN.finditer(unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES)):
        raw = found.group()
        if found.lastgroup != "ignored" and asked and tokens:
            tokens.append(Token("?", "?"))  # what follows a question may be a second one
        asked = found.lastgroup == "ignored" and (asked or "?" in raw)
        if found.lastgroup == "url":
            tokens += _url_tokens(raw, web_url)
        elif found.lastgroup == "quoted":
            tokens.append(Token("", raw[1:-1], joined))
        elif found.lastgroup != "ignored":
            tokens.append(Token(raw.lower(), raw, joined))
        joined = not raw.isspace()
    return tokens


def spelled(tokens: list[Token]) -> str:
    return "".join(("" if token.joined else " ") + token.raw for token in tokens).strip()


def _url_tokens(url: str, web_url: str) -> list[Token]:
    """`HOST/acme/web/pull/12` reads as `acme/web /pull 12`. Any other address fits nothing."""
    unreadable = [Token("", url)]
    try:
        parts = urlsplit(url if "://" in url else f"https://{url}")
    except ValueError:
        return unreadable
    segments = [unquote(segment) for segment in parts.path.split("/") if segment]
    lines = _LINES.fullmatch(parts.fragment)
    on_host = parts.netloc.lower().removeprefix("www.") == urlsplit(web_url).netloc.lower()
    if not on_host or len(segments) < 2 or parts.query or (parts.fragment and not lines):
        return unreadable
    rest = segments[2:]
    if len(rest) > 1 and rest[0] in ("blob", "tree"):
        words = [f"/{rest[0]}", rest[1], "/".join(rest[2:])]
    elif len(rest) > 1 and rest[0] in ("commit", "commits"):
        words = [f"/{rest[0]}", "/".join(rest[1:])]
    elif rest[:2] == ["releases", "tag"]:
        words = ["/releases", "/tag", "/".join(rest[2:])]
    else:
        words = [segment if segment.isdigit() else f"/{segment}" for segment in rest]
    if lines:
        words += ["/lines", f"{lines[1]}-{lines[2] or lines[1]}"]
    return [Token(word.lower(), word) for word in ("/".join(segments[:2]), *words) if word]
