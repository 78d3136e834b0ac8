"""Branches and files as they will stand after each step of a batch."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ask_github.core.allowance import compute
from ask_github.writes.edits import apply_edits, blob_sha, diff
from ask_github.writes.facts import Facts
from ask_github.writes.modes import PLAIN, choose_tool, mode_of
from ask_github.writes.placeholders import is_attachment, with_attachments
from ask_github.writes.policy import WriteRule
from ask_github.writes.steps import FILE, HEAD, Precondition, Subject, WriteRefused, WriteStep


@dataclass(frozen=True)
class _File:
    sha: str | None
    text: str | None
    after: int
    is_new: bool = False
    """The batch creates it, so it is plain."""


class Files:
    def __init__(self, facts: Facts, attachments: Mapping[str, str]) -> None:
        self._facts = facts
        self._attachments = attachments
        self._new_branches: dict[tuple[str, ...], tuple[str, int]] = {}
        self._moved: set[tuple[str, ...]] = set()
        self._written: dict[tuple[str, ...], _File] = {}

    @property
    def has_commits(self) -> bool:
        return bool(self._written)

    async def watch(self, step: WriteStep, branch: str) -> bool:
        """Ties the step to the branch's head, unless the batch moves it. False if there is no branch."""
        head = _subject(HEAD, step, branch=branch)
        if head.identity in self._moved:
            return True
        sha = (await self._facts.of(head))["sha"]
        step.checks.append(Precondition(subject=head, field="sha", expected=sha))
        if sha:
            step.before[f"head of {branch or 'the default branch'}"] = sha
        return sha is not None

    async def start_from_head(self, step: WriteStep, rule: WriteRule, number: int) -> None:
        branch = str(step.arguments.get(rule.head, "")).removeprefix("refs/heads/")
        missing = not await self.watch(step, branch)
        if missing and rule.files and (await self._facts.of(_subject(HEAD, step, branch="")))["sha"]:
            # push_files would make it from the default branch, over files that were never compared.
            raise WriteRefused("That branch does not exist. Create it in an earlier step.")
        if rule.creates_branch:
            new = _subject(HEAD, step, branch=step.arguments[rule.creates_branch])
            if new.identity in self._moved or (await self._facts.of(new))["sha"]:
                raise WriteRefused("A branch of that name already exists.")
            self._new_branches[new.identity] = (branch, number)
            self._moved.add(new.identity)
        if rule.files:
            self._moved.add(_subject(HEAD, step, branch=branch).identity)

    async def write(
        self, step: WriteStep, rule: WriteRule, changes: list[dict[str, Any]], number: int
    ) -> None:
        """`changes` holds the `content` or `edits` that the model gave for each of the step's files."""
        branch = str(step.arguments[rule.head]).removeprefix("refs/heads/")
        entries = step.arguments.get("files", [step.arguments])
        if any(not all(entry["path"].split("/")) for entry in entries):
            raise WriteRefused("A path cannot begin or end with a slash, or have two together.")
        if len({entry["path"] for entry in entries}) < len(entries):
            raise WriteRefused("A path is given twice. Put all its edits in one entry.")
        modes: dict[str, str | None] = {}
        for entry, change in zip(entries, changes, strict=True):
            subject = _subject(FILE, step, branch=branch, path=entry["path"])
            old = await self._current(step, branch, entry["path"], number)
            try:
                text = None if rule.files == "delete" else self._new_text(step, old, change)
                if old.sha == (sha := None if text is None else blob_sha(text)):
                    raise WriteRefused(
                        "It would stay as it is." if sha else "There is no such file on that branch."
                    )
            except WriteRefused as error:
                raise WriteRefused(f"{entry['path']}: {error.message}") from None
            step.checks.append(Precondition(subject=subject, field="sha", expected=old.sha, after=old.after))
            self._written[subject.identity] = _File(sha, text, number, old.is_new or not old.sha)
            if text is None:
                step.before["SHA of the file"] = old.sha
                continue
            entry["content"] = text
            step.diffs[entry["path"]] = await compute(diff, old.text or "", text)
            mode = PLAIN if old.is_new else await self._mode(step, branch, entry["path"])
            if old.sha:
                modes[entry["path"]] = mode
        if rule.files == "write":
            choose_tool(step, modes)
            if "files" not in step.arguments and old.sha:
                step.arguments["sha"] = old.sha

    async def _mode(self, step: WriteStep, branch: str, path: str) -> str | None:
        """No step changes a mode, so it is that on the branch which the batch started from."""
        while origin := self._new_branches.get(_subject(HEAD, step, branch=branch).identity):
            branch = origin[0]
        return await mode_of(self._facts, step, branch, path)

    def _new_text(self, step: WriteStep, old: _File, change: dict[str, Any]) -> str:
        if ("edits" in change) == ("content" in change):
            raise WriteRefused("Give either edits or content.")
        if old.sha and old.text is None:
            raise WriteRefused(
                "It cannot be read byte for byte (it is binary, too large, a link, not UTF-8, or holds a"
                " secret), so writing it back could damage it. It must be changed by hand."
            )
        if "edits" in change:
            if old.text is None:
                raise WriteRefused("There is no such file on that branch. A new file takes content.")
            return apply_edits(old.text, change["edits"], self._fill)
        if old.text:
            if not is_attachment(change["content"]):
                raise WriteRefused(
                    'It exists. In place of content, give edits: [{"old": text, "new": text}].'
                )
            step.overwrites = True
        return self._fill(str(change["content"]))

    def _fill(self, text: str) -> str:
        return str(with_attachments(text, self._attachments))

    async def _current(self, step: WriteStep, branch: str, path: str, number: int) -> _File:
        """As it stands just before step `number`."""
        subject = _subject(FILE, step, branch=branch, path=path)
        if written := self._written.get(subject.identity):
            if written.after > number:
                raise WriteRefused(
                    "That file changes on the source branch after this one is made. Split the batch."
                )
            return written
        if origin := self._new_branches.get(_subject(HEAD, step, branch=branch).identity):
            source = await self._current(step, origin[0], path, origin[1])
            return replace(source, after=origin[1])
        read = await self._facts.of(subject)
        return _File(read["sha"], read["text"], 0)


def set_contents_aside(arguments: dict[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The arguments with empty files, which fit the tool's schema, and what was given for each file."""

    def emptied(entry: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in entry.items() if name not in ("edits", "sha")} | {
            "content": ""
        }

    entries = arguments.get("files", [arguments])
    if not isinstance(entries, list) or not entries or not all(isinstance(one, dict) for one in entries):
        raise WriteRefused("files must be a list of objects, each with a path and either edits or content.")
    changes = [
        {name: one[name] for name in ("edits", "content") if one.get(name) is not None} for one in entries
    ]
    if not all(isinstance(change.get("content", ""), str) for change in changes):
        raise WriteRefused("content must be text.")
    if "files" in arguments:
        return arguments | {"files": [emptied(entry) for entry in entries]}, changes
    return emptied(arguments), changes


def _subject(kind: str, step: WriteStep, **keys: str) -> Subject:
    return Subject(kind=kind, keys={"owner": step.arguments["owner"], "repo": step.arguments["repo"]} | keys)
