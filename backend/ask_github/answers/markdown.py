"""Markdown as a renderer reads it: what is code, what is a link, and what would be loaded."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

SPAN = "\ufffa"
"""Stands for a code span while prose is rewritten, and must be left in place."""

# Korean particles and CJK punctuation follow an address with no space between.
URL_CHAR = r"[^\s<>()\[\]\"'`|\\\ufffa\ufffc\u1100-\u11ff\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]"
BARE_URL = rf"(?:(?i:https?|ftp)://|(?<![a-z0-9.])(?i:www)\.){URL_CHAR}+(?<![.,;:!?*_])"
"""What many renderers make a link of, though CommonMark does not."""
RUNS_ON = re.compile(rf"\S{{0,5}}[^\W_]|\S{{0,5}}{SPAN}|\S{{6}}")
"""After a bare address, more than closing punctuation. Renderers take all up to a space for the address."""

_DEEPEST = 20
_TOKENS_AHEAD = 4 * _DEEPEST
_BARE_URL = re.compile(BARE_URL)
_URL_START = re.compile(r"(?:https?|ftp)://|(?<![a-z0-9.])www\.", re.IGNORECASE)
_MAY_BE_LIVE = re.compile(r"\][(:]|<|://|(?i:www)\.|\\[/.]|&#?\w+;")
# No renderer reads this as an image or ends it elsewhere: it holds nothing that binds tighter than a link.
_PLAIN_LINK = re.compile(
    r"\[(?<![!\\]\[)((?:[^\[\]`|\\\r\n]|\\[^`\r\n])*+)\]\((https?://[\w/.:#?=%@+,~-]++)\)", re.ASCII
)
_LABELLED_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(https?://[^\s)]{1,500}\)")
_LINE_END = re.compile("(\r\n?|\n)")
_CODE_SPAN = re.compile(r"(?<![`\\])(`{1,8})(?!`).{1,2000}?(?<!`)\1(?!`)")


class _Parsers(NamedTuple):
    commonmark: "MarkdownIt"
    with_tables: "MarkdownIt"
    blocks: "MarkdownIt"


@cache
def _parsers() -> _Parsers:
    """Most answers need none."""
    from ask_github.answers.literal_parser import LiteralParser

    return _Parsers(
        LiteralParser(html=True, deepest=_DEEPEST),
        LiteralParser(html=True, deepest=_DEEPEST).enable("table"),
        # HTML never goes out, so it must not hide the fences that follow it.
        LiteralParser(html=False, deepest=_DEEPEST).disable("inline"),
    )


def open_fence(text: str) -> str | None:
    """The mark that closes or reopens the fence in which the text ends, with its indent or quote marks."""
    if "```" not in text and "~~~" not in text:
        return None
    lines = _LINE_END.split(text.removesuffix("\n"))[::2]
    fences = [token for token in _parsers().blocks.parse("\n".join(lines) + "\n") if token.type == "fence"]
    if not fences:
        return None
    fence, spanned = fences[-1], _lines_of(fences[-1])
    if spanned.stop < len(lines) or fence.content.count("\n") < len(spanned) - 1:
        return None
    return re.sub(r"[^>\s]", " ", lines[spanned.start].partition(fence.markup)[0]) + fence.markup


def rewrite_lines(text: str, rewrite: Callable[[str], str], only: Container[int] | None = None) -> str:
    """Rewrites each line outside code blocks, or `only` some of them. Line ends stay as they are."""
    blocks = (token for token in _parsers().blocks.parse(text) if token.type in ("fence", "code_block"))
    code = {number for block in blocks for number in _lines_of(block)}
    parts = _LINE_END.split(text)
    for number, line in enumerate(parts[::2]):
        if number not in code and (only is None or number in only):
            parts[2 * number] = rewrite(line)
    return "".join(parts)


def around_spans(rewrite: Callable[[str], str], line: str) -> str:
    """Code spans are masked, not cut out, because a link's label may hold one."""
    line = line.replace(SPAN, "")
    spans = (span[0] for span in _CODE_SPAN.finditer(line))
    return re.sub(SPAN, lambda _: next(spans), rewrite(_CODE_SPAN.sub(SPAN, line)))


def live_addresses(text: str) -> Iterator[tuple[str | None, range]]:
    """Each link's target, or None for an image, HTML or doubtful markup, with the lines of its block."""
    if not _MAY_BE_LIVE.search(text):
        return
    blocks = _parsers().with_tables.parse(text)
    # A table drops surplus cells and splits code spans, so a renderer without tables sees other links.
    if any(block.type == "table_open" for block in blocks):
        blocks += _parsers().commonmark.parse(text)
    for block in blocks:
        # The parser reads nothing past its deepest level.
        if block.type in ("html_block", "definition") or (block.map and block.level >= _DEEPEST - 1):
            yield None, _lines_of(block)
        yield from ((address, _lines_of(block)) for address in _in_line(block.children or []))


def plain_links(text: str) -> list[str] | None:
    """Their targets, if plain links are all that could be live. Most answers are so, and need no parser."""
    parts = _PLAIN_LINK.split(text)
    targets = parts[2::3]
    del parts[2::3]
    return None if _MAY_BE_LIVE.search(" ".join(parts)) else targets


def without_targets(text: str) -> str:
    """With each link replaced by its label."""
    return _LABELLED_LINK.sub(r"\1", text)


def links_in(text: str) -> set[str]:
    return {address for address, _ in live_addresses(text) if address}


def _in_line(tokens: list["Token"]) -> Iterator[str | None]:
    in_link, unescaped = False, []
    for at, token in enumerate(tokens):
        unescaped.append(token.content if token.type in ("text", "text_special") and not in_link else " ")
        if token.type in ("image", "html_inline") or (token.type == "text" and "](" in token.content):
            yield None
        elif token.type == "link_open":
            in_link = True
            yield str(token.attrGet("href"))
        elif token.type == "link_close":
            in_link = False
        elif token.type == "text" and not in_link:
            for found in _BARE_URL.finditer(token.content):
                after = "".join(later.content for later in _rest_of_line(tokens, at))
                yield None if RUNS_ON.match(token.content[found.end() :] + after) else found[0]
    # Some renderers look for bare addresses after they have resolved escapes and entities.
    if len(_URL_START.findall("".join(unescaped))) > len(_URL_START.findall(" ".join(unescaped))):
        yield None


def _rest_of_line(tokens: list["Token"], at: int) -> Iterator["Token"]:
    """As much of it as can tell whether an address runs on."""
    return takewhile(lambda token: not token.type.endswith("break"), tokens[at + 1 : at + _TOKENS_AHEAD])


def _lines_of(block: "Token") -> range:
    return range(*block.map) if block.map else range(0)
