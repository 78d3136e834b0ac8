"""A log line as it looked on screen: no timestamp, colour codes or overwritten progress."""

import re

from backend.results.text.lines import blocks

# Each pattern starts with a fixed character, which lets `re` skip ahead instead of trying every position.
# `gh run view --log` puts the job and the step before the timestamp.
_TIMESTAMP = re.compile(
    r"\n(?:[^\t\n]{1,200}+\t[^\t\n]{1,200}+\t)??\ufeff?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z ?"
)
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|[()][0-9A-B]|[78=>M])")


def clean_log(text: str) -> str:
    """The log without decoration. Every line keeps its number."""
    return "".join(map(clean_lines, blocks(text)))


def clean_lines(text: str) -> str:
    text = _ESCAPE.sub("", _TIMESTAMP.sub("\n", "\n" + text.removeprefix("\ufeff"))[1:])
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    if "\r" in text:
        text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
    return text
