"""What the organisation is made of. A moment is in seconds from the present, negative unless written."""

import difflib
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, TypeVar

from ask_github.sample import OWNER
from ask_github.sample.content import Json

if TYPE_CHECKING:
    from ask_github.sample.world.runs import Run

HOUR = 3600
DAY = 24 * HOUR
DEPENDABOT = "dependabot[bot]"
GHOST = "ghost"  # stands for every deleted account
REGULAR, EXECUTABLE = "100644", "100755"

Files = dict[str, str | bytes]
Item = TypeVar("Item", bound="Issue")


def hours_ago(hours: float) -> int:
    return -round(hours * HOUR)


def digest(*key: object) -> str:
    return hashlib.sha1(repr(key).encode()).hexdigest()


def identifier(*key: object, digits: int = 10) -> int:
    lowest: int = 10 ** (digits - 1)
    return lowest + int(digest(*key), 16) % (3 * lowest)


def as_bytes(body: str | bytes) -> bytes:
    return body.encode() if isinstance(body, str) else body


def blob_sha(body: str | bytes) -> str:
    data = as_bytes(body)
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


@dataclass(frozen=True)
class Edit:
    """Replace the first `old` in a file with `new`. With no `old`, append, creating the file if need be."""

    path: str
    new: str
    old: str = ""


@dataclass
class Change:
    path: str
    before: str
    after: str
    old_mode: str  # empty where the file does not exist
    new_mode: str

    @property
    def status(self) -> str:
        return "added" if not self.old_mode else "modified" if self.new_mode else "removed"

    @cached_property
    def patch(self) -> str:
        lines = difflib.unified_diff(self.before.splitlines(), self.after.splitlines(), lineterm="")
        return "\n".join(list(lines)[2:])

    @property
    def additions(self) -> int:
        return self.patch.count("\n+")

    @property
    def deletions(self) -> int:
        return self.patch.count("\n-")


@dataclass(eq=False)
class Commit:
    sha: str
    message: str
    author: str
    at: int
    changes: list[Change]
    files: Files = field(repr=False)
    parent: "Commit | None" = field(repr=False)
    executables: frozenset[str]
    second_parent: "Commit | None" = field(default=None, repr=False)

    def mode(self, path: str) -> str:
        return "" if path not in self.files else EXECUTABLE if path in self.executables else REGULAR

    def ancestry(self) -> Iterator["Commit"]:
        commit: Commit | None = self
        while commit:
            yield commit
            commit = commit.parent


@dataclass
class Comment:
    id: int
    author: str
    body: str
    at: int
    verdict: str = ""  # of a review
    commit_sha: str = field(default="", repr=False, kw_only=True)  # reviewed; the head if empty
    reacted: frozenset[str] = field(default=frozenset(), repr=False, kw_only=True)  # by the viewer


@dataclass
class Thread:
    path: str
    quote: str  # text on the line that the thread is about; the first changed line if empty
    resolved: bool
    comments: list[Comment]
    line: int | None = None  # in place of a quote; 0 for the whole file


@dataclass(eq=False, kw_only=True)
class Issue:
    repository: str
    number: int
    title: str
    body: str
    author: str
    created: int
    closed: int | None = None
    reason: str = ""
    labels: list[str] = field(default_factory=list)
    assignees: list[str] = field(default_factory=list)
    milestone: str = ""
    comments: list[Comment] = field(default_factory=list)
    thumbs_up: int = 0
    parent: int | None = None
    edited: int | None = None
    closed_by: str = ""  # inferred if empty
    reacted: frozenset[str] = frozenset()  # the viewer's reactions

    @property
    def state(self) -> str:
        return "open" if self.closed is None else "closed"

    @property
    def remarks(self) -> list[Comment]:
        return self.comments

    @cached_property
    def updated(self) -> int:
        return max(
            filter(None, (self.created, self.closed, self.edited, *(each.at for each in self.remarks)))
        )

    @property
    def url(self) -> str:
        kind = "pull" if isinstance(self, Pull) else "issues"
        return f"https://github.com/{OWNER}/{self.repository}/{kind}/{self.number}"


@dataclass(eq=False, kw_only=True)
class Pull(Issue):
    branch: str
    edits: list[Edit]
    merged: int | None = None
    draft: bool = False
    requested: list[str] = field(default_factory=list)
    reviews: list[Comment] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)
    closes: int | None = None
    failure: str = ""  # a key of data/failures.yaml
    running: bool = False  # its CI has not finished
    commits: list[Commit] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    base: str = ""  # the default branch if empty
    base_sha: str = ""
    pending_review: Comment | None = None  # the viewer's
    pending_threads: list[Thread] = field(default_factory=list)

    @property
    def head(self) -> Commit:
        return self.commits[-1]

    @property
    def remarks(self) -> list[Comment]:
        return [*self.comments, *self.reviews, *(each for thread in self.threads for each in thread.comments)]

    @property
    def decision(self) -> str:
        latest = {review.author: review.verdict for review in self.reviews if review.verdict != "COMMENTED"}
        verdicts = [verdict for verdict in ("CHANGES_REQUESTED", "APPROVED") if verdict in latest.values()]
        return verdicts[0].lower() if verdicts else "required"


@dataclass
class Release:
    tag: str
    notes: str
    author: str
    at: int
    commit: Commit

    @property
    def prerelease(self) -> bool:
        return "-" in self.tag


@dataclass(eq=False)
class Repository:
    name: str
    spec: Json  # its file under data/repositories
    items: dict[int, Issue]  # pull requests too, in the order of their numbers
    head: Commit
    releases: list[Release]  # newest first
    new_labels: tuple[str, ...] = ()  # made by writes
    runs: dict[int, "Run"] = field(default_factory=dict)  # by id, newest first

    @property
    def full_name(self) -> str:
        return f"{OWNER}/{self.name}"

    @property
    def url(self) -> str:
        return f"https://github.com/{self.full_name}"

    @property
    def api_url(self) -> str:
        return f"https://api.github.com/repos/{self.full_name}"

    @property
    def default_branch(self) -> str:
        return str(self.spec.get("default_branch", "main"))

    @property
    def created(self) -> int:
        return min(commit.at for commit in self.head.ancestry())

    @cached_property
    def issues(self) -> list[Issue]:
        return [item for item in self.items.values() if not isinstance(item, Pull)]

    @cached_property
    def pulls(self) -> list[Pull]:
        return [item for item in self.items.values() if isinstance(item, Pull)]

    @cached_property
    def branches(self) -> dict[str, Commit]:
        proposed = {pull.branch: pull.head for pull in self.pulls if pull.closed is None}
        return {self.default_branch: self.head} | proposed

    @cached_property
    def _refs(self) -> dict[str, Commit]:
        refs = {"HEAD": self.head} | {f"pull/{pull.number}/head": pull.head for pull in self.pulls}
        for name, commit in self.branches.items():
            refs[name] = refs[f"heads/{name}"] = commit
        for release in self.releases:
            refs[release.tag] = refs[f"tags/{release.tag}"] = release.commit
        for tip in [*self.branches.values(), *(pull.head for pull in self.pulls)]:
            for commit in takewhile(lambda commit: commit.sha not in refs, tip.ancestry()):
                refs[commit.sha] = refs[commit.sha[:7]] = commit
        return refs

    def base_of(self, pull: Pull) -> str:
        return pull.base or self.default_branch

    def copy(self) -> "Repository":
        """One that `put` and `move` may change. It shares its items and commits, which never do."""
        copy = replace(self, items=dict(self.items), runs={})
        copy.branches = dict(self.branches)
        copy.runs = {run.id: replace(run, place=copy) for run in self.runs.values()}
        return copy

    def put(self, item: Item) -> Item:
        self.items[item.number] = item
        for derived in ("issues", "pulls", "_refs"):
            vars(self).pop(derived, None)
        return item

    def move(self, branch: str, commit: Commit) -> None:
        self.branches[branch] = commit
        self.head = self.branches[self.default_branch]
        vars(self).pop("_refs", None)

    def resolve(self, ref: str) -> Commit | None:
        """The commit of a branch, tag, pull request ref or SHA, which may be abbreviated."""
        abbreviated = self._refs.get(ref[:7])
        if abbreviated and abbreviated.sha.startswith(ref):
            return abbreviated
        return self._refs.get(ref.removeprefix("refs/"))
