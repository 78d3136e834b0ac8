"""Which commits one ref has and another lacks. The server has no comparison, and gives no parents."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ask_github.core.dates import DateRange
from ask_github.readers.commits import CommitSummary
from ask_github.readers.pull_parts import read_pull
from ask_github.readers.scope import Place
from ask_github.readers.source import Source, both, together

_PAGE = 100
_LAST_PAGES = (1, 4, 10)
# A branch that was merged late has commits among older ones, so the first shared commit is not the end.
_SHARED_IN_A_ROW = 50
_MOST_BRANCHES = 15  # with the search, two round trips
_MERGE_TAKES = timedelta(seconds=3)


@dataclass
class _Log:
    ref: str | None
    commits: list[CommitSummary] = field(default_factory=list)
    pages: int = 0
    complete: bool = False

    async def read_to(self, last: int, source: Source, place: Place) -> None:
        """The pages are asked for together, since no total tells how many there are."""
        numbers = range(0) if self.complete else range(self.pages + 1, last + 1)
        asked = (place.arguments(sha=self.ref, page=number, perPage=_PAGE) for number in numbers)
        for page in await together(*(source.read("list_commits", arguments) for arguments in asked)):
            self.commits += map(CommitSummary.of, page.rows or ())
            self.complete |= len(page.rows or ()) < _PAGE
        self.pages = last

    @property
    def shas(self) -> set[str]:
        return {commit.sha for commit in self.commits}


@dataclass(frozen=True)
class CommitRange:
    base: str | None
    head: str | None
    commits: list[CommitSummary]
    complete: bool
    shared: frozenset[str] = frozenset()
    """The commits that the base is known to have."""
    reaches_root: bool = True
    """Otherwise a merged branch may have commits from before those that were read."""


@dataclass(frozen=True)
class MergedBranches:
    """What the merge commits of a range brought with them."""

    inner: frozenset[str]
    older: frozenset[str]
    """Those of them that belong to the range, but lie before the history that was read."""
    complete: bool


async def commits_between(source: Source, place: Place, base: str, head: str | None) -> CommitRange:
    """Those of `head` that `base` lacks. If two named refs were given newest first, they change places."""
    older, newer = _Log(base), _Log(head)
    for last in _LAST_PAGES:
        await both(older.read_to(last, source, place), newer.read_to(last, source, place))
        if head and newer.commits[0].sha in older.shas - {older.commits[0].sha}:
            older, newer = newer, older
        shared = older.shas
        # Of a commit older than all that was read of the base, it is unknown whether the base has it.
        horizon = "" if older.complete else older.commits[-1].committed_at
        judged = [one for one in newer.commits if one.sha in shared or one.committed_at > horizon]
        tail = judged[-_SHARED_IN_A_ROW:]
        is_settled = len(tail) == _SHARED_IN_A_ROW and all(one.sha in shared for one in tail)
        reaches_root = newer.complete and len(judged) == len(newer.commits)
        if complete := is_settled or reaches_root:
            break
    own = {one.sha: one for one in judged if one.sha not in shared}
    return CommitRange(older.ref, newer.ref, list(own.values()), complete, frozenset(shared), reaches_root)


async def branch_commits(source: Source, place: Place, found: CommitRange) -> dict[int, set[str]]:
    """By pull request, for those that left a merge commit. Nothing if there are too many to read at once."""
    numbers = [commit.pull_request for commit in found.commits if commit.is_merge and commit.pull_request]
    read = await source.each(
        numbers if len(numbers) <= _MOST_BRANCHES else (),
        lambda number: read_pull(source, place, number, "get_commits", "all"),
    )
    return {
        number: {row["sha"] for row in one.rows or ()} for number, one in read.done.items() if one.complete
    }


def merged_branches(found: CommitRange, branches: Mapping[int, set[str]]) -> MergedBranches:
    inner = frozenset[str]().union(*branches.values())
    # A branch that holds a commit of the base, as a release merged back does, has the base's older ones too.
    own = frozenset[str]().union(*(shas for shas in branches.values() if shas.isdisjoint(found.shared)))
    older = frozenset() if found.reaches_root else own - {commit.sha for commit in found.commits}
    merges = (commit for commit in found.commits if commit.is_merge)
    complete = all(
        one.pull_request in branches or (one.sha in inner and not one.pull_request) for one in merges
    )
    return MergedBranches(inner, older, complete)


def is_merge_of(commit: CommitSummary, number: int, merged_at: str) -> bool:
    """A rebase leaves no number, but stamps its commits with the time of the merge."""
    if commit.pull_request:
        return commit.pull_request == number
    return (
        abs(datetime.fromisoformat(commit.committed_at) - datetime.fromisoformat(merged_at)) <= _MERGE_TAKES
    )


def around(first: str, last: str) -> DateRange:
    """Where the commits and merges that go with these two times can lie."""
    margin = 2 * _MERGE_TAKES
    return DateRange(datetime.fromisoformat(first) - margin, datetime.fromisoformat(last) + margin)
