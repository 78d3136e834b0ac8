"""Plays the pull requests onto the first commit, so that diffs, files, commits and releases agree."""

import re
from random import Random

from ask_github.sample import OWNER
from ask_github.sample.content import Json
from ask_github.sample.world.model import (
    DAY,
    DEPENDABOT,
    REGULAR,
    Change,
    Commit,
    Edit,
    Pull,
    Release,
    digest,
    hours_ago,
)
from ask_github.sample.world.prose import Writer
from ask_github.sample.world.sources import first_files


def play(name: str, spec: Json, pulls: list[Pull]) -> Commit:
    """Give each pull request its commits and changes, and return the head of main."""
    files = first_files(name, spec)
    scripts = frozenset(spec.get("executables", ()))
    started = -(spec["days"] + 1) * DAY
    head = Commit(digest(name), "Import the project", spec["people"][0], started, [], files, None, scripts)
    texts = {path: body for path, body in sorted(files.items()) if isinstance(body, str)}
    head.changes = [Change(path, "", text, "", head.mode(path)) for path, text in texts.items()]
    for pull in sorted(pulls, key=lambda pull: pull.merged or pull.created):
        if pull.author == DEPENDABOT:
            _fill_versions(pull, head)
        squashed = _commit(head, pull, pull.edits, _squash_message(pull), pull.merged or pull.created)
        commit_each = spec.get("stories", {}).get(pull.number, {}).get("commit_each")
        pull.commits = _commit_for_each_edit(head, pull) if commit_each else _branch_commits(head, pull)
        pull.base_sha, pull.changes = head.sha, squashed.changes
        if pull.merged:
            head = squashed
    return head


def _commit(parent: Commit, pull: Pull, edits: list[Edit], message: str, at: int) -> Commit:
    before = {edit.path: str(parent.files.get(edit.path, "")) for edit in edits}
    after = dict(before)
    for edit in edits:
        text = after[edit.path]
        if edit.old not in text:
            raise ValueError(f"{pull.url}: {edit.path} does not contain {edit.old!r}")
        after[edit.path] = text.replace(edit.old, edit.new, 1) if edit.old else text + edit.new
    changes = [
        Change(path, before[path], after[path], parent.mode(path), parent.mode(path) or REGULAR)
        for path in sorted(after)
    ]
    sha = digest(pull.url, message)
    return Commit(sha, message, pull.author, at, changes, parent.files | after, parent, parent.executables)


def _branch_commits(base: Commit, pull: Pull) -> list[Commit]:
    tests = [edit for edit in pull.edits[1:] if "test" in edit.path.lower()]
    work = _commit(base, pull, [edit for edit in pull.edits if edit not in tests], pull.title, pull.created)
    return (
        [work, _commit(work, pull, tests, "Cover the change with tests", pull.created)] if tests else [work]
    )


def _commit_for_each_edit(base: Commit, pull: Pull) -> list[Commit]:
    commits = [base]
    for edit in pull.edits:
        commits.append(_commit(commits[-1], pull, [edit], f"Add {edit.path}", pull.created))
    return commits[1:]


def _squash_message(pull: Pull) -> str:
    length = Writer(Random(pull.url)).length("commit")
    message = f"{pull.title} (#{pull.number})"
    for paragraph in pull.body.split("\n\n"):
        if len(message) + len(paragraph) / 2 > length:
            break
        message += f"\n\n{paragraph}"
    return message.rstrip()


def _fill_versions(pull: Pull, base: Commit) -> None:
    (edit,) = pull.edits
    old = re.findall(re.escape(edit.old) + r"(\d+\.\d+\.\d+)", str(base.files[edit.path]))[0]
    major, minor, patch = old.split(".")
    new = (
        f"{major}.{int(minor) + 1}.{pull.number % 4}"
        if pull.number % 3
        else f"{major}.{minor}.{int(patch) + 1}"
    )
    fill = Writer(Random(), old=old, new=new).fill
    pull.title, pull.body = fill(pull.title), fill(pull.body)
    pull.edits = [Edit(edit.path, edit.old + new, edit.old + old)]


def releases(name: str, spec: Json, pulls: list[Pull], head: Commit) -> list[Release]:
    """Each release lists what was merged since the one before it."""
    made: list[Release] = []
    merged = sorted((pull.merged, pull.number, pull) for pull in pulls if pull.merged)
    for tag, hours, *summary in spec["releases"]:
        at, since = hours_ago(hours), made[-1].at if made else hours_ago(hours) - 30 * DAY
        lines = [
            f"* {pull.title} by @{pull.author} in #{pull.number}"
            for when, _, pull in merged
            if since < when <= at
        ]
        notes = [*summary, "## What's changed\n" + "\n".join(lines or ["* Maintenance only"])]
        if made:
            notes.append(
                f"**Full changelog**: https://github.com/{OWNER}/{name}/compare/{made[-1].tag}...{tag}"
            )
        commit = next(commit for commit in head.ancestry() if commit.at <= at)
        made.append(Release(tag, "\n\n".join(notes), spec["people"][0], at, commit))
    return made[::-1]
