"""Which files of a folder are entries, and their text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ask_github.core.errors import AskError, Layer, Status
from ask_github.library.kind import Kind
from ask_github.library.library import MAX_ENTRY_BYTES

# What editors, merges and file managers leave behind, and notes for people.
_STRAY = re.compile(
    r"[.#~].*|.*(~|\.(bak|orig|rej|swp|tmp)|:zone\.identifier)|readme(\.md|\.txt)?|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)


@dataclass
class Contents:
    texts: dict[str, str] = field(default_factory=dict)
    """By the entry's path."""
    files: dict[str, Path] = field(default_factory=dict)
    """Where each is, which may be spelt otherwise: `.yml`, or decomposed letters."""
    ignored: list[str] = field(default_factory=list)
    """What is no entry, though its author may have meant it as one."""


def read_folder(folder: Path, kinds: Mapping[str, Kind[Any]]) -> Contents:
    contents = Contents()
    for child in _listed(folder) if folder.exists() else ():
        if child.name in kinds:
            for file in _listed(child):
                _add(contents, kinds[child.name], file)
        elif child.is_dir() and (meant := get_close_matches(child.name.lower(), kinds, 1, 0.85)):
            raise refusal(f"{child.name}: nothing reads this folder. Did you mean {meant[0]}?")
        else:
            contents.ignored.append(child.name)
    return contents


@contextmanager
def plain_file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refusal(": ".join(str(part) for part in (error.filename, error.strerror) if part)) from None


def refusal(message: str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)


def _listed(folder: Path) -> list[Path]:
    """Unlike glob, it fails on a folder that it cannot read, whose entries would seem to be removed."""
    return sorted(child for child in folder.iterdir() if not _STRAY.fullmatch(child.name))


def _add(contents: Contents, kind: Kind[Any], file: Path) -> None:
    shown = f"{kind.folder}/{file.name}"
    suffix = file.suffix.lower().replace(".yml", ".yaml")
    path = unicodedata.normalize("NFC", f"{kind.folder}/{file.stem}{suffix}")
    if path in contents.files:
        raise refusal(f"{shown} and {contents.files[path].name} are the same entry; keep one")
    if file.stat().st_size > MAX_ENTRY_BYTES:
        raise refusal(f"{shown}: an entry may have at most {MAX_ENTRY_BYTES:,} bytes")
    if not file.is_file():
        raise refusal(f"{shown}: an entry is a file directly in {kind.folder}/")
    try:
        contents.texts[path], contents.files[path] = file.read_text("utf-8"), file
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise refusal(f"{shown}, line {line}: this is not UTF-8 text; save it as UTF-8") from None
