"""Carries the library to and from a folder, for git."""

import json
import unicodedata
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from backend.errors import AskError, Layer, Status
from backend.library.library import Change, Library, fingerprint
from backend.library.prompts import shipped_prompts

# The fingerprint of each file when it was last pulled or pushed, which shows who has changed it since.
MANIFEST = ".pulled.json"


async def pull(library: Library, folder: Path, *, force: bool = False) -> list[str]:
    """Returns the paths that changed. Edits that were not pushed yet are kept."""
    remote = dict((await library.latest()).files)
    remote |= {path: library.edits[path].text or "" for path in library.problems}
    local, base = _read_files(folder), _read_manifest(folder)
    differing = [
        p for p in sorted({*remote, *base}) if fingerprint(remote.get(p)) != fingerprint(local.get(p))
    ]
    incoming = [p for p in differing if force or fingerprint(remote.get(p)) != base.get(p, "")]
    clashes = [p for p in incoming if p in local and fingerprint(local[p]) != base.get(p)]
    if clashes and not force:
        raise _refusal(
            f"{', '.join(clashes)}: changed both here and on the server. Nothing was pulled. "
            "Commit your version, pull with --force, and merge."
        )
    for path in incoming:
        if path in remote:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(remote[path], "utf-8", newline="\n")
        else:
            (folder / path).unlink()
    _write_manifest(folder, {path: fingerprint(text) for path, text in remote.items()})
    return incoming


async def push(library: Library, folder: Path, author: str) -> list[str]:
    """Returns the paths that changed. A pulled file that is now missing is removed."""
    local, pulled = _read_files(folder), _read_manifest(folder)
    if not local:
        raise _refusal(f"{folder} holds no entries. They go in subfolders, such as golden/ and guides/.")
    # A file that was never pulled can only have started from the shipped text.
    base = {path: fingerprint(shipped_prompts().files.get(path)) for path in local} | pulled
    changes = [Change(p, local.get(p), base[p]) for p in sorted(base) if fingerprint(local.get(p)) != base[p]]
    before = await library.latest()
    after = await library.save(changes, author)
    _write_manifest(folder, {path: fingerprint(text) for path, text in local.items()})
    return [
        change.path for change in changes if before.files.get(change.path) != after.files.get(change.path)
    ]


def _read_files(folder: Path) -> dict[str, str]:
    files = {}
    for file in folder.glob("[!.]*/[!.]*"):
        path = unicodedata.normalize("NFC", file.relative_to(folder).as_posix())
        if file.is_dir():
            raise _refusal(f"{path}: entries cannot be in a further folder")
        try:
            files[path] = file.read_text("utf-8")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise _refusal(f"{path}, line {line}: this is not UTF-8 text; save it as UTF-8") from None
    return files


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        return TypeAdapter(dict[str, str]).validate_json((folder / MANIFEST).read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except ValidationError:
        raise _refusal(f"{MANIFEST} is damaged. Delete it and pull again.") from None


def _write_manifest(folder: Path, fingerprints: dict[str, str]) -> None:
    (folder / MANIFEST).write_text(json.dumps(fingerprints, indent=1, sort_keys=True) + "\n", "utf-8")


def _refusal(message: str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)
