"""Reads the CSV that GitHub's server returns from list tools under its `csv_output` flag."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

_METADATA = re.compile(r"# ([\w.]+): ?(.*)\r?\n")
_HEADER = re.compile(r"[\w.+-]+(?:,[\w.+-]+)*\r?\n(?=.)", re.DOTALL)
_INTEGER = re.compile(r"0|[1-9][0-9]{0,17}")
# CSV has no types, and a title or a tag may well be "2024".
_TEXTS = frozenset({"title", "name", "body", "sha", "ref", "login", "tag_name", "message", "endCursor"})
_LISTS = frozenset({"labels", "assignees", "requested_reviewers", "topics"})


def parse_csv(text: str) -> dict[str, Any] | None:
    """The JSON that the CSV was made from, as near as it can be told; None for any other text."""
    metadata, position = [], 0
    while line := _METADATA.match(text, position):
        metadata.append((line[1], line[2].strip()))
        position = line.end()
    table = text[position:].lstrip("\r\n")
    if table and not _HEADER.match(table):
        return None
    try:
        header, *records = [record for record in csv.reader(io.StringIO(table)) if record] or [[]]
        rows = [_nest(zip(header, record, strict=True)) for record in records]
    except (csv.Error, ValueError):
        return None
    return {**_nest(metadata), "items": rows}


def _nest(cells: Iterable[tuple[str, str]]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for path, text in cells:
        if not text:
            continue
        *parents, name = path.split(".")
        target = row
        for parent in parents:
            if not isinstance(target.get(parent), dict):
                target[parent] = {}
            target = target[parent]
        target[name] = _typed(name, text)
    return row


def _typed(name: str, text: str) -> Any:
    if name in _LISTS:
        return text.split(";")
    if name in _TEXTS:
        return text
    if text in ("true", "false"):
        return text == "true"
    return int(text) if _INTEGER.fullmatch(text) else text
