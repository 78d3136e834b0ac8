"""Commits and merges, and what follows when a branch moves."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

from ask_github.sample import VIEWER
from ask_github.sample.world.model import EXECUTABLE, Change, Commit, Pull, digest
from ask_github.sample.world.runs import start_run
from ask_github.sample.writing.write import Write

Blob = tuple[str | bytes, str]  # a file's content and mode
Blobs = Mapping[str, Blob | None]  # None removes the file


class Conflict(Exception):
    """Both sides of a merge changed the same lines."""


def blob(commit: Commit, path: str) -> Blob | None:
    return (commit.files[path], commit.mode(path)) if path in commit.files else None


def commit_on(write: Write, parent: Commit, message: str, blobs: Blobs, author: str = VIEWER) -> Commit:
    kept = {path: each for path, each in blobs.items() if each}
    files = {path: body for path, body in parent.files.items() if path not in blobs}
    files |= {path: body for path, (body, _) in kept.items()}
    scripts = {path for path, (_, mode) in kept.items() if mode == EXECUTABLE}
    executables = parent.executables.difference(blobs) | scripts
    sha = digest(parent.sha, message, write.at)
    commit = Commit(sha, message, author, write.at, [], files, parent, executables)
    commit.changes = changes_between(parent, commit)
    return commit


def changes_between(old: Commit, new: Commit) -> list[Change]:
    def text(commit: Commit, path: str) -> str:
        body = commit.files.get(path)
        return body if isinstance(body, str) else ""

    return [
        Change(path, text(old, path), text(new, path), old.mode(path), new.mode(path))
        for path in sorted(old.files.keys() | new.files.keys())
        if blob(old, path) != blob(new, path)
    ]


def comparison(base: Commit, head: Commit) -> tuple[Commit, list[Commit]]:
    """Where `head` left `base`, and its commits since, oldest first."""
    merged, waiting = set(), [base]
    while waiting:
        commit = waiting.pop()
        if commit not in merged:
            merged.add(commit)
            waiting += filter(None, (commit.parent, commit.second_parent))
    history = list(head.ancestry())
    fork = next(commit for commit in history if commit in merged)
    return fork, history[: history.index(fork)][::-1]


def proposal(base: Commit, head: Commit) -> dict[str, object]:
    """The fields of a pull request that follow from its two branches."""
    fork, commits = comparison(base, head)
    return {"base_sha": base.sha, "commits": commits, "changes": changes_between(fork, head)}


def replayed(start: Commit, end: Commit, onto: Commit) -> Blobs:
    """The files of `onto` that change if it gets what happened from `start` to `end`."""
    paths = [change.path for change in changes_between(start, end)]
    return {path: _merged_blob(blob(start, path), blob(onto, path), blob(end, path)) for path in paths}


def _merged_blob(base: Blob | None, ours: Blob | None, theirs: Blob | None) -> Blob | None:
    if ours in (base, theirs):
        return theirs
    if not (base and ours and theirs):
        raise Conflict
    if not (isinstance(base[0], str) and isinstance(ours[0], str) and isinstance(theirs[0], str)):
        raise Conflict
    return "".join(_merged_lines(base[0], ours[0], theirs[0])), theirs[1] if ours[1] == base[1] else ours[1]


def _merged_lines(base: str, *sides: str) -> Iterator[str]:
    """Unlike git, it keeps both of two insertions at one place: most generated pull requests append."""
    lines = base.splitlines(keepends=True)
    hunks = dict.fromkeys(
        (start, end, "".join(side[first:last]))
        for side in (text.splitlines(keepends=True) for text in sides)
        for kind, start, end, first, last in SequenceMatcher(None, lines, side).get_opcodes()
        if kind != "equal"
    )
    position = 0
    for start, end, text in sorted(hunks, key=lambda hunk: hunk[:2]):
        if start < position:
            raise Conflict
        yield from (*lines[position:start], text)
        position = end
    yield from lines[position:]


def push(write: Write, branch: str, head: Commit) -> None:
    """Moves a branch. Its open pull requests follow, and CI starts."""
    place = write.place
    place.move(branch, head)
    if branch == place.default_branch:
        start_run(place, "ci.yml", "push", branch, head, write.at)
    for pull in place.pulls:
        if pull.branch == branch and pull.closed is None:
            run_ci(write, write.amend(pull, **proposal(place.branches[place.base_of(pull)], head)))


def run_ci(write: Write, pull: Pull) -> None:
    start_run(write.place, "ci.yml", "pull_request", pull.branch, pull.head, write.at, pull.number)
