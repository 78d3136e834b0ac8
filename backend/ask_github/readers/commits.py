"""The reader for a branch's or a file's commits, and for who made them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from ask_github.core.dates import DateRange
from ask_github.github.errors import ToolError
from ask_github.readers.newest import newest_first, rows_for
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InRepository
from ask_github.readers.source import Source
from ask_github.readers.wording import Wording

_PULL_IN_SUBJECT = re.compile(r"^Merge pull request #(\d+)\b|\(#(\d+)\)\s*$")
_MERGE = re.compile(r"Merge (?:pull request|branch|remote-tracking branch|tag) ")
_READ_FOR_A_PERIOD = 100
_READ_FOR_AUTHORS = 300


@dataclass(frozen=True)
class CommitSummary:
    sha: str
    message: str
    author: str
    """A login, or else the name in the commit."""
    committed_at: str
    html_url: str | None

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "CommitSummary":
        commit = row["commit"]
        author = (row["author"] or {}).get("login") or commit["author"]["name"]
        return cls(row["sha"], commit["message"], author, commit["committer"]["date"], row.get("html_url"))

    @property
    def pull_request(self) -> int | None:
        """The number that GitHub writes into the subject of a merge or a squash."""
        found = _PULL_IN_SUBJECT.search(self.message.partition("\n")[0])
        return int(found[1] or found[2]) if found else None

    @property
    def is_merge(self) -> bool:
        """By the subjects that GitHub and git write, since the server gives no parents."""
        return bool(_MERGE.match(self.message))

    def said(self, w: Wording) -> str:
        when = w.dated("committed", "커밋", self.committed_at)
        return f"{w.link(self.sha[:7], self.html_url)} {w.line(self.message)} ({w.by(self.author)}, {when})"


@dataclass(frozen=True)
class Contributor:
    author: str
    commits: int
    last_committed_at: str


class CommitsArguments(InRepository):
    ref: str | None = None
    path: str | None = None
    author: str | None = None
    committed: str | None = None
    group_by: Literal["author"] | None = None
    """Who knows a path"""
    limit: int | None = Field(default=None, ge=0)


async def read_commits(source: Source, asked: CommitsArguments) -> Reading:
    dates = source.period(asked.committed) if asked.committed else None
    author = await source.login(asked.author) if asked.author else None
    least = _READ_FOR_AUTHORS if asked.group_by else _READ_FOR_A_PERIOD if dates else 0
    arguments = asked.place.arguments(sha=asked.ref, path=asked.path, author=author)
    commits, complete = await list_commits(
        source, arguments, max(least, rows_for(source, asked.limit)), dates
    )

    def heading(w: Wording, title: str, *others: str | None) -> str:
        filters = [
            f"{w.t('branch', '브랜치')} {w.text(asked.ref)}"
            if asked.ref
            else w.t("default branch", "기본 브랜치"),
            author and f"{w.t('author', '작성자')} {w.text(author)}",
            f"{w.t('committed', '커밋')} {w.period(dates)}" if dates else None,
        ]
        place = "/".join(filter(None, (str(asked.place), asked.path)))
        return w.heading(title, w.text(place), [*filters, *others])

    def render(w: Wording) -> list[str]:
        lines, total = [commit.said(w) for commit in commits], len(commits) if complete else None
        if dates or asked.limit == 0:
            return w.listing(heading(w, w.t("Commits", "커밋")), lines, total=total, limit=asked.limit)
        title = heading(w, w.t("Latest commits", "최근 커밋"))
        return newest_first(w, title, lines, total=total, limit=asked.limit)

    if not asked.group_by:
        return Reading(
            commits,
            render,
            total=len(commits) if complete else None,
            has_more=not complete,
            limit=asked.limit,
        )
    people = _contributors(commits)

    def render_people(w: Wording) -> list[str]:
        among = w.t(f"in the newest {len(commits)} commits", f"최근 커밋 {len(commits)}개 기준")
        bots = w.t("without bots", "봇 제외")
        title = heading(w, w.t("Authors of commits", "커밋 작성자"), bots, None if complete else among)
        lines = [
            f"{w.text(one.author)}: {w.count(one.commits, 'commit', '개')}"
            f" ({w.dated('last on', '마지막 커밋', one.last_committed_at)})"
            for one in people
        ]
        return w.listing(title, lines, total=len(people), limit=asked.limit)

    return Reading(people, render_people, total=len(people))


async def list_commits(
    source: Source, arguments: dict[str, Any], rows: int, dates: DateRange | None = None
) -> tuple[list[CommitSummary], bool]:
    """Newest first, and whether that is all of them."""
    until = None
    if dates and source.has("list_commits", "since"):
        arguments = arguments | {
            "since": None if dates.is_open_at_start else dates.since,
            "until": dates.until,
        }
    elif dates:
        rows = source.session.settings.downstream_max_rows

        def until(row: Any) -> bool:
            return dates.starts_after(CommitSummary.of(row).committed_at)

    try:
        found = await source.read("list_commits", arguments, rows=rows, until=until)
    except ToolError as error:
        if error.repository_is_empty:
            return [], True
        raise
    commits = map(CommitSummary.of, found.rows or ())
    return [commit for commit in commits if dates is None or commit.committed_at in dates], found.complete


def _contributors(commits: list[CommitSummary]) -> list[Contributor]:
    """The most commits first, and then the most recent."""
    days = defaultdict(list)
    for commit in commits:
        if not commit.author.endswith("[bot]"):
            days[commit.author].append(commit.committed_at)
    people = (Contributor(author, len(times), max(times)) for author, times in days.items())
    return sorted(people, key=lambda one: (one.commits, one.last_committed_at), reverse=True)


COMMITS = Reader("commits", "Commits, newest first.", CommitsArguments, read_commits, needs=("list_commits",))
