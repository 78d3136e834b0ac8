"""Carries the library to and from a folder, for git."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ask_github.core.errors import AskError
from ask_github.library.files import plain_file_errors, read_folder, refusal
from ask_github.library.library import Change, EditConflict, Library, fingerprint
from ask_github.library.prompts import Prompts, shipped_prompts

# The fingerprint of each file when it was last pulled or pushed, which shows who has changed it since.
MANIFEST = ".pulled.json"


@dataclass(frozen=True)
class Pushed:
    saved: list[str]
    removed: list[str]
    ignored: list[str]


async def pull(library: Library, folder: Path, *, force: bool = False) -> list[str]:
    """Returns the paths that changed. Edits that were not pushed yet are kept."""
    await library.latest()
    remote, local = library.texts, _Folder(library, folder)
    incoming = [
        path
        for path in sorted({*remote, *local.pulled})
        if fingerprint(remote.get(path)) != fingerprint(local.texts.get(path))
        and (force or fingerprint(remote.get(path)) != local.base(path))
    ]
    if not force and (clashes := [path for path in incoming if path in local.texts and local.edited(path)]):
        raise refusal(
            f"{', '.join(clashes)}: changed both here and on the server. Nothing was pulled. "
            "Commit your version, pull with --force, and merge."
        )
    for path in incoming:
        local.write(path, remote.get(path))
    local.remember(remote)
    return incoming


async def push(library: Library, folder: Path, author: str, *, force: bool = False) -> Pushed:
    """A pulled file that is now missing is removed. With `force`, the folder wins over newer edits."""
    await library.latest()
    remote, local = library.texts, _Folder(library, folder)
    changes = local.changes(over=remote if force else None)
    try:
        await library.save(changes, author)
    except EditConflict as conflict:
        raise refusal(f"{conflict.message} Pull and merge, or overwrite with --force.") from None
    try:
        local.remember(local.texts)
    except AskError as error:
        raise refusal(f"The push succeeded, but could not be noted. {error.message}") from None
    made = [change for change in changes if fingerprint(change.text) != fingerprint(remote.get(change.path))]
    return Pushed(
        [change.path for change in made if change.text is not None],
        [change.path for change in made if change.text is None],
        local.ignored,
    )


async def preview(library: Library, folder: Path) -> Prompts:
    """The prompts as they would be after a push."""
    return await library.preview(_Folder(library, folder).changes())


class _Folder:
    def __init__(self, library: Library, root: Path) -> None:
        self._root = root
        self._library = library
        with plain_file_errors():
            contents = read_folder(root, library.kinds)
            self.pulled = self._read_manifest()
        self.texts, self.ignored, self._files = contents.texts, contents.ignored, contents.files

    def base(self, path: str) -> str:
        """A file that was never pulled can only have started from the shipped text."""
        if path in self.pulled:
            return self.pulled[path]
        return fingerprint(shipped_prompts().files.get(path) if path in self.texts else None)

    def edited(self, path: str) -> bool:
        return fingerprint(self.texts.get(path)) != self.base(path)

    def changes(self, over: Mapping[str, str] | None = None) -> list[Change]:
        """What was edited here; or, given the server's texts, whatever undoes its edits too."""
        if not self.texts:
            raise refusal(
                f"{self._root} holds no entries. They go in subfolders, such as golden/ and guides/."
            )
        paths = sorted({*self.texts, *self.pulled})
        if over is not None:
            # An untouched file must not undo an upgrade of the shipped one.
            shipped = shipped_prompts().files
            paths = [path for path in paths if self.edited(path) or over.get(path) != shipped.get(path)]
            return [Change(path, self.texts.get(path), fingerprint(over.get(path))) for path in paths]
        return [
            Change(path, self.texts.get(path), self._replaces(path)) for path in paths if self.edited(path)
        ]

    def _replaces(self, path: str) -> str:
        """An upgrade that changed the shipped text is nobody's edit, and so no conflict."""
        return (
            self.base(path) if path in self._library.edits else fingerprint(shipped_prompts().files.get(path))
        )

    def write(self, path: str, text: str | None) -> None:
        file = self._files.get(path, self._root / path)
        with plain_file_errors():
            if text is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, "utf-8", newline="\n")

    def remember(self, texts: Mapping[str, str]) -> None:
        fingerprints = {path: fingerprint(text) for path, text in texts.items()}
        if fingerprints != self.pulled:
            self.write(MANIFEST, json.dumps(fingerprints, indent=1, sort_keys=True) + "\n")

    def _read_manifest(self) -> dict[str, str]:
        try:
            return TypeAdapter(dict[str, str]).validate_json((self._root / MANIFEST).read_text("utf-8-sig"))
        except FileNotFoundError:
            return {}
        except (ValidationError, UnicodeDecodeError):
            raise refusal(f"{MANIFEST} is damaged. Restore it from git, or delete it and pull.") from None
