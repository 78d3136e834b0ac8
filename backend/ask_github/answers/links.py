"""Rewrites Markdown so that every link traces to a source and nothing loads by itself."""

import re
from collections.abc import Callable
from functools import cache, partial

from ask_github.answers.markdown import (
    BARE_URL,
    RUNS_ON,
    SPAN,
    URL_CHAR,
    around_spans,
    live_addresses,
    plain_links,
    rewrite_lines,
)
from ask_github.answers.sources import Sources
from ask_github.results.embed import fenced

GAP = "\ufffc"
"""Stands for a reference while the text round it is checked."""

Traces = Callable[[str], bool]

_HELD = GAP + SPAN
_LINK = (
    r"!?\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){0,500})\]"
    rf"\(<?(?P<target>(?i:https?://)(?:[^\s<>(){_HELD}]|\([^\s<>(){_HELD}]{{0,100}}\)){{1,2000}})>?"
    rf"(?: \"[^\"\n{_HELD}]{{0,200}}\")?\)"
)
_URL = rf"(?P<url>{BARE_URL})"
_ESCAPED_URL = (
    r"(?P<escaped>(?:(?i:https?|ftp)\\?:\\?/\\?/|(?<![a-z0-9.])(?i:www)\\?\.)"
    rf"(?:(?:\\[_*~$&/.]|{URL_CHAR})+(?<![.,;:!?*_]))?)"
)
_NUMBER = (
    r"(?<![A-Za-z0-9_&/\\.!-])(?P<repository>[A-Za-z0-9_-]{1,39}/[A-Za-z0-9_.-]{1,100})?"
    r"#(?P<number>\d{1,9})(?![A-Za-z0-9])"
)
_SHA = r"(?<![A-Za-z0-9_/.!-])(?P<sha>[0-9a-f]{7,40})(?![A-Za-z0-9_/-])"
# Whatever else could make an image, a link or an element. Escaping it changes nothing that is seen.
_MARKUP = (
    r"\\[\\<\[]|(?P<markup>(?<=!)\[|(?<=\])[(:]"
    r"|<(?=[!?]|/?[A-Za-z][A-Za-z0-9-]*+(?:[\s/>]|$)))"
)
_IN_PROSE = re.compile("|".join((_LINK, _URL, _NUMBER, _SHA, _MARKUP)))
_IN_PAGE = re.compile("|".join((_LINK, _URL, _ESCAPED_URL, _MARKUP)))
_IN_LABEL = re.compile("|".join((_URL, _MARKUP)))
_THEN_A_GAP = re.compile(rf"\S{{0,200}}{GAP}")
_ANY_MARKUP = re.compile(r"(\\[!-/:-@\[-`{-~])|[`\[\]<]|(?<=\])\(|&(?=#?\w+;)")
_TOO_DEEP = re.compile(r"^(?:\s*+(?:>|[-+*]\s|\d{1,9}[.)]\s)){8,}")


def check_links(text: str, sources: Sources) -> str:
    """For the model's prose: removes untraceable links and images, and links each #12 and commit fetched."""
    rewrite = partial(_IN_PROSE.sub, partial(_rewrite_prose, sources))
    rewritten = rewrite_lines(re.sub("\r\n?", "\n", text), partial(around_spans, rewrite))
    return check_page(rewritten, sources.traces)


def check_page(text: str, traces: Traces) -> str:
    """The text with no image, HTML or untraced link, as a parser sees it. Code blocks are not touched."""
    traces = cache(traces)
    if (targets := plain_links(text)) is not None and all(map(traces, targets)):
        return text
    disarm = partial(around_spans, partial(_IN_PAGE.sub, partial(_disarm, traces, "`{}`")))
    checked = text
    # Escaping one block can change how the next is read, so each remedy is checked in its turn.
    for remedy in (disarm, _as_plain_text, _as_plain_text, None):
        found = live_addresses(checked)
        unsafe = {line for address, lines in found if not (address and traces(address)) for line in lines}
        if not unsafe:
            return checked
        if remedy:
            checked = rewrite_lines(checked, remedy, unsafe)
    return fenced(text)


def _as_plain_text(line: str) -> str:
    escaped = _ANY_MARKUP.sub(lambda found: found[1] or "\\" + found[0], _TOO_DEEP.sub("", line))
    return re.sub(_ESCAPED_URL, _as_code, escaped)


def _as_code(address: re.Match[str]) -> str:
    """No escape keeps every renderer from linking an address."""
    return "`{}`".format(address[0].replace("\\", ""))


def _disarm(traces: Traces, untraced: str, found: re.Match[str]) -> str:
    """`untraced` is the format of what stands for a bare address that does not trace."""
    match found.lastgroup:
        case "target":
            label = _IN_LABEL.sub(partial(_disarm, traces, untraced), found["label"])
            return f"[{label or 'image'}]({found['target']})" if traces(found["target"]) else label
        case "url":
            return _set_apart(found) if traces(found[0]) else untraced.format(found[0])
        case "escaped":
            return _as_code(found)
        case "markup":
            return "\\" + found[0]
    return found[0]


def _set_apart(found: re.Match[str]) -> str:
    """A reference or a word that touched a bare address would become part of it."""
    url, line, end = found[0], found.string, found.end()
    if _THEN_A_GAP.match(line, end):
        return f"{url} "
    if not RUNS_ON.match(line, end) or line.endswith(f"<{url}>", 0, end + 1):
        return url
    return f"<{url}>" if "://" in url else f"{url} "


def _rewrite_prose(sources: Sources, found: re.Match[str]) -> str:
    match found.lastgroup:
        case "number":
            url = sources.item(found["repository"], found["number"])
        case "sha":
            url = sources.commit(found[0])
        case _:
            return _disarm(sources.traces, "(link removed)", found)
    return f"[{found[0]}]({url})" if url else found[0]
