"""The prompts in force: the shipped files, overridden entry by entry from the database."""

import logging
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import anyio
from sqlalchemy.exc import IntegrityError

from ask_github.core.clock import Clock, utc_now
from ask_github.core.errors import AskError, Layer, Status
from ask_github.library.kind import Kind, normalise
from ask_github.library.prompts import Prompts, parse_entry, shipped_prompts
from ask_github.store.database import Database
from ask_github.store.edits import Action, Edit, add_edits, count_edits, edits_of, latest_edits

logger = logging.getLogger(__name__)

MAX_ENTRY_BYTES = 2_000_000
_REFRESH_SECONDS = 1.0
_NAME = re.compile(r"\w[\w.-]{0,99}")


class EditConflict(AskError):
    def __init__(self, paths: Sequence[str], *, is_new: bool = False) -> None:
        cause = "this name is taken" if is_new else "changed by someone else since you read it"
        message = f"{', '.join(paths)}: {cause}. Nothing was saved."
        super().__init__(message, Layer.REQUEST, Status.INVALID)


def fingerprint(text: str | None) -> str:
    """Names the text that an editor started from; an absent entry has the empty one."""
    return "" if text is None else sha256(normalise(text).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Change:
    path: str
    text: str | None
    """None removes the entry."""
    base: str
    """The fingerprint of the text that the editor started from."""


class Library:
    def __init__(
        self,
        database: Database,
        kinds: Sequence[Kind[Any]],
        check: Callable[[Prompts, Prompts], None] = lambda before, after: None,
        clock: Clock = utc_now,
    ) -> None:
        """`check` refuses a change after which entries that are each valid no longer fit together."""
        self._database = database
        self.kinds = {kind.folder: kind for kind in kinds}
        self._check = check
        self._clock = clock
        self._prompts = shipped_prompts()
        self._edit_count = 0
        self._fresh_until = 0.0
        self._refreshing = anyio.Lock()
        self.edits: Mapping[str, Edit] = {}
        """The latest edit of each entry that has one."""
        self.problems: Mapping[str, str] = {}
        """Stored entries that this release cannot read, and why. They are kept, and not used."""

    async def current(self) -> Prompts:
        """At most a second behind the database; the same object until something changes."""
        if time.monotonic() >= self._fresh_until:
            async with self._refreshing:
                if time.monotonic() >= self._fresh_until:
                    await self._refresh()
        return self._prompts

    async def latest(self) -> Prompts:
        async with self._refreshing:
            await self._refresh()
        return self._prompts

    @property
    def texts(self) -> dict[str, str]:
        """What editors start from: the entries in force, and the stored text of those with problems."""
        return self._prompts.files | {path: self.edits[path].text or "" for path in self.problems}

    async def history(self, path: str) -> list[Edit]:
        return await self._database.read(lambda connection: edits_of(connection, path))

    async def preview(self, changes: Sequence[Change]) -> Prompts:
        """The prompts as they would be after `changes`, checked but not saved."""
        return await anyio.to_thread.run_sync(self._changed, await self.latest(), changes)

    async def save(self, changes: Sequence[Change], author: str) -> Prompts:
        """Saves all of the changes or none."""
        prompts, edits, texts = await self.latest(), self.edits, self.texts
        changes = [c for c in changes if fingerprint(c.text) != fingerprint(texts.get(c.path))]
        if stale := [c.path for c in changes if c.base != fingerprint(texts.get(c.path))]:
            raise EditConflict(stale, is_new=not any(c.base for c in changes if c.path in stale))
        if not changes:
            return prompts
        await anyio.to_thread.run_sync(self._changed, prompts, changes)
        rows = [self._edit(change, edits.get(change.path), author) for change in changes]
        try:
            await self._database.write(lambda connection: add_edits(connection, rows))
        except IntegrityError:
            raise EditConflict([change.path for change in changes]) from None
        return await self.latest()

    def _edit(self, change: Change, previous: Edit | None, author: str) -> Edit:
        text = None if change.text is None else normalise(change.text)
        action = Action.REMOVE if text is None else Action.SAVE
        if fingerprint(text) == fingerprint(shipped_prompts().files.get(change.path)):
            action, text = Action.RESET, None
        return Edit(
            change.path, previous.revision + 1 if previous else 1, action, text, author, self._clock()
        )

    def _changed(self, prompts: Prompts, changes: Sequence[Change]) -> Prompts:
        files = dict(prompts.files)
        for change in changes:
            if change.text is None:
                files.pop(change.path, None)
            else:
                self._validate(change.path, change.text)
                files[change.path] = normalise(change.text)
        changed = Prompts(files)
        self._check(prompts, changed)
        return changed

    def _validate(self, path: str, text: str) -> None:
        def refuse(cause: str) -> AskError:
            return AskError(f"{path}: {cause}", Layer.REQUEST, Status.INVALID)

        folder, _, file_name = path.partition("/")
        if (kind := self.kinds.get(folder)) is None:
            raise refuse(f"an entry belongs in one of the folders {', '.join(sorted(self.kinds))}")
        name = file_name.removesuffix(kind.suffix)
        if name == file_name or not _NAME.fullmatch(name):
            raise refuse(f"the name must be letters, digits, _ or - and end in {kind.suffix}")
        if len(text.encode()) > MAX_ENTRY_BYTES:
            raise refuse(f"an entry may have at most {MAX_ENTRY_BYTES:,} bytes")
        if "\0" in text:
            raise refuse("this is not UTF-8 text; save it as UTF-8")
        parse_entry(kind, name, normalise(text))

    async def _refresh(self) -> None:
        count = await self._database.read(count_edits)
        if count != self._edit_count:
            edits = await self._database.read(latest_edits)
            self._prompts, self.problems = await anyio.to_thread.run_sync(self._overridden, edits)
            self.edits, self._edit_count = edits, count
        self._fresh_until = time.monotonic() + _REFRESH_SECONDS

    def _overridden(self, edits: Mapping[str, Edit]) -> tuple[Prompts, dict[str, str]]:
        files, problems = dict(shipped_prompts().files), {}
        for path, edit in edits.items():
            if edit.action == Action.REMOVE:
                files.pop(path, None)
            elif edit.text is not None:
                try:
                    self._validate(path, edit.text)
                    files[path] = edit.text
                except AskError as error:
                    logger.warning("An edited prompt is not in use: %s", error.message)
                    problems[path] = error.message
        return Prompts(files), problems
