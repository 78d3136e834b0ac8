"""Just enough Markdown to tell code from prose."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from markdown_it import MarkdownIt

_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
_PARSER = MarkdownIt("commonmark").enable("table")
_LOADING_HTML = re.compile(r"<[A-Za-z][^<>]{0,2000}\b(?:src|srcset|href|data|style|action|poster)\s*=", re.I)
_CODE_SPAN = re.compile(r"((?<![`\\])`[^`\n]+`(?!`))")


def fence_after(line: str, fence: str | None) -> str | None:
    """The fence that is open after `line`, given the one open before it."""
    if fence is None:
        opening = _FENCE.fullmatch(line.rstrip("\r\n"))
        return (opening[1] or opening[2]) if opening else None
    mark = line.strip()
    closes = mark.startswith(fence) and not mark.strip(fence[0]) and not line.startswith(("    ", "\t"))
    return None if closes else fence


def rewrite_prose(text: str, rewrite: Callable[[str], str]) -> str:
    """Apply `rewrite` to everything but code, which renderers show as it is."""
    lines = []
    fence: str | None = None
    for line in text.split("\n"):
        before, fence = fence, fence_after(line, fence)
        if before is None and fence is None:
            pieces = _CODE_SPAN.split(line)
            line = "".join(piece if index % 2 else rewrite(piece) for index, piece in enumerate(pieces))
        lines.append(line)
    return "\n".join(lines)


def live_addresses(text: str) -> Iterator[str | None]:
    """The target of each link as a renderer reads the text, and None for anything that it would load."""
    for block in _PARSER.parse(text):
        for token in (block, *(block.children or ())):
            if token.type == "link_open":
                yield unquote(str(token.attrGet("href")))
            elif token.type == "image" or (
                token.type.startswith("html") and _LOADING_HTML.search(token.content)
            ):
                yield None
