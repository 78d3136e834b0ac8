"""A log line as it looked on screen: no timestamp, colour codes or overwritten progress."""

import re

from ask_github.core.unseen import SPELLED_ESCAPE, TERMINAL_ESCAPE
from ask_github.results.text.lines import blocks

# Each pattern starts with a fixed character, which lets `re` skip ahead instead of trying every position.
# `gh run view --log` puts the job and the step before the timestamp.
_TIMESTAMP = re.compile(
    r"\n(?:[^\t\n]{1,200}+\t[^\t\n]{1,200}+\t)??\ufeff?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z ?"
)
_ESCAPE = re.compile(TERMINAL_ESCAPE)
_SPELLED_ESCAPE = re.compile(SPELLED_ESCAPE)


def clean_log(text: str) -> str:
    """The log without decoration. Every line keeps its number."""
    cleaned = []
    for block in blocks(text):
        block = block.replace("\r\n", "\n")
        if "\r" in block:
            block = "\n".join(map(on_screen, block.split("\n")))
        cleaned.append(undecorated(block))
    return "".join(cleaned)


def on_screen(line: str) -> str:
    """What is left of a line that carriage returns wrote over."""
    return line.rstrip("\r").rpartition("\r")[2]


def undecorated(text: str) -> str:
    text = _TIMESTAMP.sub("\n", "\n" + text.removeprefix("\ufeff"))[1:]
    return _SPELLED_ESCAPE.sub("", _ESCAPE.sub("", text))
