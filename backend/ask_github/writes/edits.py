"""Exact replacements on a raw file, and the diff that they make."""

import difflib
import re
from collections.abc import Callable, Iterator
from hashlib import sha1
from typing import Annotated

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, Json, TypeAdapter, ValidationError

from ask_github.writes.steps import WriteRefused

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_LINE_END = re.compile(r"\r?\n")
_MOST_CHARS = 2_000_000
_CONTEXT = 3
# difflib takes quadratic time at worst. Past this many pairs of lines, one hunk holds every change.
_MOST_PAIRS = 400_000_000


class _Edit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    old: str = Field(validation_alias=AliasChoices("old", "old_string", "old_str"))
    new: str = Field(validation_alias=AliasChoices("new", "new_string", "new_str"))
    all: bool = False


_EditList = Annotated[list[_Edit], Field(min_length=1, max_length=200)]
_EDITS: TypeAdapter[list[_Edit]] = TypeAdapter(_EditList | Json[_EditList])


def blob_sha(text: str) -> str:
    data = text.encode(errors="replace")
    return sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def apply_edits(text: str, edits: object, fill: Callable[[str], str] = str) -> str:
    """Each edit sees the result of the one before. `fill` puts attachments into a replacement."""
    try:
        parsed = _EDITS.validate_python(edits)
    except ValidationError:
        raise WriteRefused('edits must be a list of 1 to 200 {"old": text, "new": text}.') from None
    for number, edit in enumerate(parsed, 1):
        if text and not edit.old:
            raise WriteRefused(
                f"Edit {number}: edits must be given an old. Only an empty file takes an empty one."
            )
        if edit.old and not text:
            raise WriteRefused(f"Edit {number}: the file is empty, so old must be too.")
        old = _as_in(text, edit.old)
        first = text.find(old)
        if first < 0:
            raise WriteRefused(
                f"Edit {number}: old is not in the file. Copy it exactly, without line numbers."
            )
        if not edit.all and text.find(old, first + 1) >= 0:
            raise WriteRefused(f"Edit {number}: old occurs more than once. Add the lines round it.")
        ending = _LINE_END.search(text, first) or _LINE_END.search(text)
        new = fill(_LINE_END.sub("\r\n", edit.new) if ending and ending[0] == "\r\n" else edit.new)
        if len(text) + text.count(old) * (len(new) - len(old)) > _MOST_CHARS:
            raise WriteRefused(f"Edit {number} would take the file past {_MOST_CHARS:,} characters.")
        text = text.replace(old, new)
    return text


def _as_in(text: str, old: str) -> str:
    """The model sees every line end as LF."""
    with_crlf = _LINE_END.sub("\r\n", old)
    return with_crlf if with_crlf in text else old


def diff(before: str, after: str) -> str:
    """Unified, without the file names."""
    old, new = _LINE.findall(before), _LINE.findall(after)
    start = max(_shared(old, new) - _CONTEXT, 0)
    old, new = old[start:], new[start:]
    tail = max(_shared(old[::-1], new[::-1]) - _CONTEXT, 0)
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    lines = (line if line.endswith("\n") else f"{line}\n\\ No newline\n" for line in _hunks(old, new, start))
    return "".join(lines).removesuffix("\n")


def _shared(old: list[str], new: list[str]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))


def _hunks(old: list[str], new: list[str], start: int) -> Iterator[str]:
    groups = (
        [[("replace", 0, len(old), 0, len(new))]]
        if len(old) * len(new) > _MOST_PAIRS
        else difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT)
    )
    for group in groups:
        yield f"@@ line {start + group[0][1] + 1} @@\n"
        for action, old_from, old_to, new_from, new_to in group:
            yield from ((" " if action == "equal" else "-") + line for line in old[old_from:old_to])
            if action != "equal":
                yield from ("+" + line for line in new[new_from:new_to])
