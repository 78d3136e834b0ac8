"""Rewrites the model's prose so that every link traces to a source and nothing loads by itself."""

import re
from functools import partial

from ask_github.answers.markdown import SPAN, live_addresses, rewrite_prose
from ask_github.answers.sources import URL_CHAR, Sources
from ask_github.results.embed import escape

GAP = "\ufffc"
"""Stands for a reference while the text round it is checked."""

_HELD = GAP + SPAN
_LINK = (
    r"!?\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){0,500})\]"
    rf"\(<?(?P<target>(?i:https?://)(?:[^\s<>(){_HELD}]|\([^\s<>(){_HELD}]{{0,100}}\)){{1,2000}})>?"
    rf"(?: \"[^\"\n{_HELD}]{{0,200}}\")?\)"
)
_BARE_URL = rf"(?P<url>(?:(?i:https?|ftp)://|(?<![a-z0-9.])www\.){URL_CHAR}*(?<![.,;:!?*_]))"
_NUMBER = (
    r"(?<![A-Za-z0-9_&/\\.!-])(?P<repository>[A-Za-z0-9_-]{1,39}/[A-Za-z0-9_.-]{1,100})?"
    r"#(?P<number>\d{1,9})(?![A-Za-z0-9])"
)
_SHA = r"(?<![A-Za-z0-9_/.!-])(?P<sha>[0-9a-f]{7,40})(?![A-Za-z0-9_/-])"
# Whatever else could make an image, a link or an element. Escaping it changes nothing that is seen.
_MARKUP = (
    r"\\[\\<]|(?P<markup>(?<=!)\[|(?<=\])[(:]|<(?=(?i:img|a|picture|source|video|audio|iframe|svg|image"
    r"|object|embed|link|style|script|input|form|meta|base)\b|[A-Za-z][\w-]{0,30}\s[^>\n]{0,200}=))"
)
_IN_PROSE = re.compile("|".join((_LINK, _BARE_URL, _NUMBER, _SHA, _MARKUP)))
_IN_LABEL = re.compile("|".join((_BARE_URL, _MARKUP)))
_THEN_A_GAP = re.compile(rf"\S{{0,200}}{GAP}")


def check_links(text: str, sources: Sources) -> str:
    """Removes untraceable links and all images, and links each #12 and commit that was fetched."""
    text = re.sub("\r\n?", "\n", text)
    checked = rewrite_prose(text, partial(_IN_PROSE.sub, partial(_rewrite, sources)))
    # Odd markup can get past the patterns, so a real parser has the last word.
    if unsafe := _unsafe_lines(checked, sources):
        pairs = enumerate(zip(text.split("\n"), checked.split("\n"), strict=True))
        checked = "\n".join(escape(raw) if number in unsafe else line for number, (raw, line) in pairs)
        if _unsafe_lines(checked, sources):
            return "\n".join(map(escape, text.split("\n")))
    return checked


def _unsafe_lines(text: str, sources: Sources) -> set[int]:
    unsafe = (lines for address, lines in live_addresses(text) if not (address and sources.traces(address)))
    return {number for lines in unsafe for number in lines}


def _rewrite(sources: Sources, found: re.Match[str]) -> str:
    match found.lastgroup:
        case "target":
            label = _IN_LABEL.sub(partial(_rewrite, sources), found["label"])
            return f"[{label or 'image'}]({found['target']})" if sources.traces(found["target"]) else label
        case "url":
            # A reference that touched the address would become part of it.
            apart = " " if _THEN_A_GAP.match(found.string, found.end()) else ""
            return found[0] + apart if sources.traces(found[0]) else "(link removed)"
        case "markup":
            return "\\" + found[0]
        case "number":
            url = sources.item(found["repository"], found["number"])
        case "sha":
            url = sources.commit(found[0])
        case _:
            url = None
    return f"[{found[0]}]({url})" if url else found[0]
