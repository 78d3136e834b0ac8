"""The present state of what a write relies on, each thing read once."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import anyio
import jmespath

from ask_github.core.errors import AskError
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.session import Session
from ask_github.github.similar_paths import similar_paths
from ask_github.results.cells import name_of
from ask_github.writes.edits import blob_sha
from ask_github.writes.policy import Policy
from ask_github.writes.steps import FILE, FOLDER, HEAD, Precondition, Subject, WriteRefused

_SHA = re.compile(r"SHA: ([0-9a-f]{40})\b")
_TREE_TOOL = "get_repository_tree"


class Facts:
    def __init__(self, session: Session, policy: Policy) -> None:
        self._session = session
        self._policy = policy
        self._known: dict[tuple[str, ...], dict[str, Any] | AskError] = {}

    async def of(self, subject: Subject) -> dict[str, Any]:
        if subject.identity not in self._known:
            try:
                self._known[subject.identity] = await self._read(subject)
            except AskError as error:
                self._known[subject.identity] = error
        if isinstance(known := self._known[subject.identity], AskError):
            raise known
        return known

    async def read_together(self, subjects: Iterable[Subject]) -> None:
        async def read(subject: Subject) -> None:
            with suppress(AskError):  # `of` raises it again where it matters
                await self.of(subject)

        async with anyio.create_task_group() as tasks:
            for subject in {subject.identity: subject for subject in subjects}.values():
                tasks.start_soon(read, subject)

    async def first_broken(self, checks: list[Precondition]) -> Precondition | None:
        await self.read_together(check.subject for check in checks)
        for check in checks:
            if _comparable((await self.of(check.subject)).get(check.field)) != _comparable(check.expected):
                return check
        return None

    async def _read(self, subject: Subject) -> dict[str, Any]:
        if subject.kind == HEAD:
            return await self._head(**subject.keys)
        if subject.kind == FILE:
            return await self._file(**subject.keys)
        if subject.kind == FOLDER:
            return await self._modes(**subject.keys)
        if (item := self._policy.items.get(subject.kind)) is None:
            raise WriteRefused(f"The policy no longer says how to read the {subject.kind}.")
        tool = self._reader(subject.kind, *item.tools)
        result = await self._session.read(tool, item.tools[tool] | subject.keys)
        fields = {name: _named(jmespath.search(path, result.data)) for name, path in item.fields.items()}
        if not any(fields.values()):
            raise WriteRefused(
                f"{tool} did not show the {subject.kind}'s present state, so it is not changed."
            )
        branch = item.branch and jmespath.search(item.branch, result.data)
        return fields | {"branch": branch, "sanitised": result.sanitised}

    async def _head(self, owner: str, repo: str, branch: str) -> dict[str, Any]:
        """An empty `branch` is the default one. A missing branch or an empty repository has no head."""
        arguments = {"owner": owner, "repo": repo, "sha": branch or None}
        try:
            rows = (await self._session.read(self._reader(HEAD, "list_commits"), arguments, rows=1)).rows
        except ToolError as error:
            if _is_absent(error):
                return {"sha": None}
            raise
        if rows is None:
            raise WriteRefused("list_commits did not show the branch's head, so it is not changed.")
        return {"sha": rows[0]["sha"] if rows else None}

    async def _file(self, owner: str, repo: str, branch: str, path: str) -> dict[str, Any]:
        """`sha` is None if there is no such file, and `text` is None unless it hashes to that SHA."""
        tool = self._reader(FILE, "get_file_contents")
        takes_ref = "ref" in self._session.catalogue.tools[tool].properties
        place = {"ref": f"refs/heads/{branch}"} if takes_ref else {"branch": branch}
        try:
            result = await self._session.read(
                tool, {"owner": owner, "repo": repo, "path": path} | (place if branch else {})
            )
        except ToolError as error:
            if error.kind is ErrorKind.NOT_FOUND:
                return {"sha": None, "text": None}
            raise
        page = result.pages[0]
        if similar := similar_paths(page):
            if path in similar:
                raise ToolError(ErrorKind.OUTAGE, "GitHub did not return that file. A retry may help.")
            if f"{path}/" in similar:
                raise WriteRefused("That path is a folder.")
            return {"sha": None, "text": None}
        found = None if page.data is not None else _SHA.search(page.note or page.text)
        if not found:
            raise WriteRefused("That path is a folder, a symbolic link or a submodule, so it is not changed.")
        return {"sha": found[1], "text": page.text if blob_sha(page.text) == found[1] else None}

    async def _modes(self, owner: str, repo: str, branch: str, prefix: str) -> dict[str, str]:
        """By path, for all that begin with `prefix`. A huge tree lists only some."""
        if _TREE_TOOL not in self._session.permitted:
            return {}
        arguments = {"owner": owner, "repo": repo, "tree_sha": branch or None, "path_filter": prefix}
        try:
            rows = (await self._session.read(_TREE_TOOL, arguments | {"recursive": True})).rows
        except ToolError as error:
            if _is_absent(error):
                return {}
            raise
        return {row["path"]: row["mode"] for row in rows or () if row.get("mode")}

    def _reader(self, kind: str, *tools: str) -> str:
        for tool in tools:
            if tool in self._session.permitted:
                return tool
        raise WriteRefused(
            f"The {kind} cannot be checked first without {' or '.join(tools)}, so this is not run."
        )


def _is_absent(error: ToolError) -> bool:
    return error.kind is ErrorKind.NOT_FOUND or error.repository_is_empty


def _named(value: Any) -> Any:
    return [name_of(one) for one in value] if isinstance(value, list) else name_of(value)


def _comparable(value: Any) -> Any:
    """GitHub keeps labels and logins in its own order and case."""
    return sorted(str(one).lower() for one in value) or None if isinstance(value, list) else value or None
