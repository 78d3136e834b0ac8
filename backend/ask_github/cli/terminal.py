"""Answers and confirmations on a terminal, which must not obey anything that GitHub's text holds."""

import re
import sys
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from rich.markdown import Markdown

_OBEYED = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Replaces control characters, and those that reorder a line."""
    return _OBEYED.sub("\ufffd", text.replace("\r\n", "\n"))


def rendered(answer: str) -> "Markdown":
    from markdown_it import MarkdownIt
    from rich.markdown import Markdown

    markdown = Markdown("", code_theme="ansi_dark")
    # With HTML on, the <T> of Vec<T> would vanish.
    markdown.parsed = MarkdownIt("js-default").parse(inert(answer))
    for token in (child for block in markdown.parsed for child in block.children or ()):
        token.content = inert(token.content)  # an entity has become its character by now
        if token.type == "softbreak":
            token.type = "hardbreak"
    return markdown


def approves(calls: str) -> bool:
    print(inert(calls), end="\n\n", file=sys.stderr)
    try:
        return typer.confirm("Make these changes?", err=True)
    except typer.Abort:
        return False
