"""Markdown as a renderer reads it: what is code, what is a link, and what would be loaded."""

import re
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt

SPAN = "\ufffa"
"""Stands for a code span while prose is rewritten, and must be left in place."""

_PARSER = MarkdownIt("commonmark").enable("table")
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
_LOADING_HTML = re.compile(r"<[A-Za-z][^<>]{0,2000}\b(?:src|srcset|href|data|style|action|poster)\s*=", re.I)
_CODE_SPAN = re.compile(r"(?<![`\\])(`{1,8})(?!`).{1,2000}?(?<!`)\1(?!`)")


def fence_after(line: str, fence: str | None) -> str | None:
    """The unindented fence that is open after `line`, given the one open before it."""
    if fence is None:
        opening = _FENCE.fullmatch(line.rstrip("\r\n"))
        return (opening[1] or opening[2]) if opening else None
    mark = line.strip()
    closes = mark.startswith(fence) and not mark.strip(fence[0]) and not line.startswith(("    ", "\t"))
    return None if closes else fence


def open_fence(text: str) -> str | None:
    fence = None
    for line in text.split("\n"):
        fence = fence_after(line, fence)
    return fence


def rewrite_prose(text: str, rewrite: Callable[[str], str]) -> str:
    """Apply `rewrite` to everything but code, which renderers show as it is."""
    blocks = (token.map for token in _PARSER.parse(text) if token.type in ("fence", "code_block"))
    code = {number for lines in blocks if lines for number in range(*lines)}
    lines = enumerate(text.split("\n"))
    return "\n".join(line if number in code else _around_spans(line, rewrite) for number, line in lines)


def live_addresses(text: str) -> Iterator[tuple[str | None, range]]:
    """Each link's target, or None for anything that would be loaded, with the lines of its block."""
    lines = range(0)
    for block in _PARSER.parse(text):
        lines = range(*block.map) if block.map else lines
        for token in (block, *(block.children or ())):
            loads = token.type.startswith("html") and _LOADING_HTML.search(token.content)
            if loads or token.type == "image":
                yield None, lines
            elif token.type == "link_open":
                yield str(token.attrGet("href")), lines


def _around_spans(line: str, rewrite: Callable[[str], str]) -> str:
    """Spans are masked, not cut out, because a link's label may hold one."""
    line = line.replace(SPAN, "")
    spans = (span[0] for span in _CODE_SPAN.finditer(line))
    return re.sub(SPAN, lambda _: next(spans), rewrite(_CODE_SPAN.sub(SPAN, line)))
