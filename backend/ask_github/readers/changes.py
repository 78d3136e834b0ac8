"""The reader for what changed: between two refs, in a period, or in one commit."""

from dataclasses import dataclass
from typing import Any

from ask_github.core.allowance import compute
from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers.commits import CommitSummary, list_commits
from ask_github.readers.history import (
    CommitRange,
    around,
    branch_commits,
    commits_between,
    is_merge_of,
    merged_branches,
)
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InRepository, Place
from ask_github.readers.search import Search
from ask_github.readers.source import Source, attempt, both, unread
from ask_github.readers.wording import Wording
from ask_github.results.text.diffs import DIFF_BUDGET_CHARS, summarise_patches

_MOST_ROWS = 1000
_SHOWN_ROWS = 40
_MESSAGE_CHARS = 1500
_REBASED = Sentence("the pull requests that no commit names", "커밋 메시지에 번호가 없는 PR")
_MERGE_SUBJECT = "Merge pull request"
_UNASSIGNED = (
    "Other commits, which may be those of the merged branches",
    "그 밖의 커밋 (머지된 브랜치의 커밋일 수 있음)",
)
_SHOWN_UNASSIGNED = 10


class ChangesArguments(InRepository):
    base: str | None = None
    """Or latest: the latest release"""
    head: str | None = None
    committed: str | None = None
    sha: str | None = None


@dataclass(frozen=True)
class MergedChange:
    """A pull request, or a commit that names none."""

    number: int | None
    title: str
    author: str
    merged_at: str
    sha: str
    html_url: str | None


@dataclass(frozen=True)
class WholeCommit(CommitSummary):
    files: list[dict[str, Any]]


async def read_changes(source: Source, asked: ChangesArguments) -> Reading:
    place, dates = asked.place, None
    if asked.sha:
        return await _one_commit(source, place, asked.sha)
    if asked.base and not asked.committed:
        found = await commits_between(source, place, await _ref_of(source, place, asked.base), asked.head)
    elif asked.committed and not asked.base:
        dates = source.period(asked.committed)
        commits, complete = await list_commits(source, place.arguments(sha=asked.head), _MOST_ROWS, dates)
        found = CommitRange(None, asked.head, commits, complete)
    else:
        raise ToolError(ErrorKind.BAD_ARGUMENTS, "changes: give one of base, committed and sha.")
    (pulls, gaps), shas = await both(
        _merged_meanwhile(source, place, found.commits), branch_commits(source, place, found)
    )
    # In history taken from another repository, a merge's number is not one of this repository's.
    branches = merged_branches(
        found, {one["number"]: shas[one["number"]] for one in pulls if one["number"] in shas}
    )
    outer = [commit for commit in found.commits if commit.pull_request or commit.sha not in branches.inner]
    changes = await compute(_changes, outer, pulls, f"{source.web_url}/{place}")
    if not found.complete:
        gaps.append(
            Sentence(
                f"Only the newest {len(found.commits):,} commits of the range could be read.",
                f"범위 내 커밋 중 최근 {len(found.commits):,}개만 읽었습니다.",
            )
        )
    merged = sum(change.number is not None for change in changes)
    count = len(found.commits) + len(branches.older)
    is_exact = found.complete and (branches.complete or found.reaches_root)
    # A commit that may be part of a pull request is not counted as a change beside it.
    counted = len(changes) if branches.complete or not merged else merged

    def render(w: Wording) -> list[str]:
        head = w.text(found.head) if found.head else w.t("the default branch", "기본 브랜치")
        base = w.text(found.base)
        span = (
            f"{head}, {w.period(dates)}" if dates else w.t(f"from {base} to {head}", f"{base}부터 {head}까지")
        )
        least = w.t("at least ", " 이상") * (not is_exact)
        sizes = w.t(
            f"{w.count(merged, 'pull request', '')}, {least}{w.count(count, 'commit', '')}",
            f"PR {merged}개, 커밋 {count}개{least}",
        )
        heading = w.heading(w.t("Changes", "변경 사항"), w.text(place), [span, sizes])
        lines = [_said(change, w) for change in changes]
        pages = w.listing(
            heading, lines[:counted], total=counted if found.complete else None, limit=_SHOWN_ROWS
        )
        if others := lines[counted:]:
            first, *later = w.listing(
                w.t(*_UNASSIGNED), others, total=len(others) if is_exact else None, limit=_SHOWN_UNASSIGNED
            )
            return [f"{pages[0]}\n\n{first}", *pages[1:], *later]
        return pages

    total = len(changes) if found.complete else None
    return Reading(changes, render, gaps, total=total, has_more=not found.complete)


async def _ref_of(source: Source, place: Place, base: str) -> str:
    if base != "latest":
        return base
    found = await source.read("get_latest_release", place.arguments())
    if found.rows is not None:
        raise ToolError(ErrorKind.NOT_FOUND, f"{place} has no release to compare with.")
    return str(found.data["tag_name"])


async def _merged_meanwhile(
    source: Source, place: Place, commits: list[CommitSummary]
) -> tuple[list[dict[str, Any]], list[Sentence]]:
    if not commits:
        return [], []
    times = [commit.committed_at for commit in commits]
    search = Search().where("repo", str(place)).where("is", "pr", "merged")
    query = str(search.where("merged", around(min(times), max(times))))
    found = await attempt(source.read("search_pull_requests", {"query": query}, rows=_MOST_ROWS))
    matters = any(commit.pull_request is None for commit in commits)
    if isinstance(found, ToolError):
        return [], [unread(_REBASED, found)] if matters else []
    cut_short = unread(_REBASED, ToolError(ErrorKind.CALL_LIMIT, "The search gave only a part."))
    return found.rows or [], [cut_short] if matters and not found.complete else []


def _changes(commits: list[CommitSummary], pulls: list[dict[str, Any]], url: str) -> list[MergedChange]:
    """Pull requests first. The commits decide what is in the range, as a search cannot tell tags apart."""
    by_number = {pull["number"]: pull for pull in pulls}
    named = {commit.pull_request for commit in commits}
    unnamed = [pull for pull in pulls if pull["number"] not in named]
    changes: dict[int | str, MergedChange] = {}
    for commit in commits:
        number = commit.pull_request or next(
            (one["number"] for one in unnamed if is_merge_of(commit, one["number"], one["merged_at"])), None
        )
        title, author, at = _title(commit), commit.author, commit.committed_at
        if pull := by_number.get(number):
            title, author, at = pull["title"], pull["user"]["login"], pull["merged_at"]
        link = f"{url}/pull/{number}" if number else commit.html_url
        changes.setdefault(number or commit.sha, MergedChange(number, title, author, at, commit.sha, link))
    return sorted(changes.values(), key=lambda change: change.number is None)


def _title(commit: CommitSummary) -> str:
    subject, _, body = commit.message.partition("\n")
    if subject.startswith(_MERGE_SUBJECT):
        return body.strip().partition("\n")[0] or subject
    return subject.removesuffix(f" (#{commit.pull_request})")


def _said(change: MergedChange, w: Wording) -> str:
    name = f"#{change.number}" if change.number else change.sha[:7]
    when = w.dated(*(("merged", "머지") if change.number else ("committed", "커밋")), change.merged_at)
    return f"{w.link(name, change.html_url)} {w.line(change.title)} ({w.by(change.author)}, {when})"


async def _one_commit(source: Source, place: Place, sha: str) -> Reading:
    detail = "full_patch" if source.has("get_commit", "detail") else None
    found = await source.read("get_commit", place.arguments(sha=sha, detail=detail))
    commit = WholeCommit(**vars(CommitSummary.of(found.data)), files=found.data.get("files") or [])
    sizes = [(one["filename"], one.get("patch"), one["additions"], one["deletions"]) for one in commit.files]
    patches = await compute(summarise_patches, sizes, DIFF_BUDGET_CHARS) if sizes else ""
    cut_short = Sentence(
        "The commit has more files than GitHub lists.", "GitHub가 보여 주지 않는 파일이 더 있습니다."
    )

    def render(w: Wording) -> str:
        heading = w.heading(w.t("Commit", "커밋"), w.text(place))
        body = w.quote(commit.message.partition("\n")[2], _MESSAGE_CHARS)
        diff = patches and (patches if w.for_model else w.fence(patches, "diff"))
        return "\n\n".join(filter(None, (f"{heading}: {commit.said(w)}", body, diff)))

    return Reading(commit, render, [] if found.next_arguments is None else [cut_short])


CHANGES = Reader(
    "changes",
    "PRs and commits from base to head (tags or branches), or in a period; or one commit with its patch.",
    ChangesArguments,
    read_changes,
    needs=("list_commits|get_commit",),
    probes=({"committed": "30d"},),
)
