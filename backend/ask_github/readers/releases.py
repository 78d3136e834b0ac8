"""The reader for releases: the list, one with its notes, and the one that shipped a change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from textwrap import indent
from typing import Any

from pydantic import Field

from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError, did_you_mean
from ask_github.readers.changes import ChangesArguments, read_changes
from ask_github.readers.commits import CommitSummary, list_commits
from ask_github.readers.history import around, is_merge_of
from ask_github.readers.newest import newest_first, rows_for
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InRepository, Place
from ask_github.readers.source import Source, attempt, both
from ask_github.readers.wording import Wording

_MOST_RELEASES = 1000
_AT_ONCE = 8
_MOST_EXAMINED = 48
_COMMITS_READ = 100
_NOTES_CHARS = 6000
_FIRST_NOTES_CHARS = 240
_USUAL_WITH_NOTES = 10
_DRAFTS = 5
_DIGITS = re.compile(r"\d+")
_MAY_BE_SQUASHED = (
    "If its pull request was squashed or rebased, the change may have shipped under another SHA."
    " Ask about the pull request.",
    "PR이 스쿼시나 리베이스로 머지됐다면 다른 SHA로 배포됐을 수 있습니다. PR 번호로 물어보세요.",
)


class ReleasesArguments(InRepository):
    tag: str | None = None
    """Or latest"""
    notes: bool = False
    pull: int | None = None
    sha: str | None = None
    limit: int | None = Field(default=None, ge=0)


@dataclass(frozen=True)
class ReleaseSummary:
    tag: str
    name: str
    published_at: str | None
    author: str | None
    draft: bool
    prerelease: bool
    body: str
    html_url: str | None

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "ReleaseSummary":
        author = (row.get("author") or {}).get("login")
        flags = row["draft"], row["prerelease"]
        return cls(
            row["tag_name"],
            row["name"],
            row["published_at"],
            author,
            *flags,
            row["body"],
            row.get("html_url"),
        )

    def said(self, w: Wording) -> str:
        facts = [
            w.t("draft", "드래프트") if self.draft else w.dated("published", "게시", self.published_at),
            w.t("prerelease", "프리릴리스") if self.prerelease else "",
            f"by {self.author}" if w.for_model and self.author else "",
        ]
        name = f" {w.line(self.name)}" if self.name not in ("", self.tag) else ""
        return f"{w.link(self.tag, self.html_url)}{name} ({', '.join(filter(None, facts))})"

    def notes(self, w: Wording, chars: int) -> str:
        text = (
            self.body[:chars] + "…" * (len(self.body) > chars) if w.for_model else w.quote(self.body, chars)
        )
        return text or w.t("It has no notes.", "릴리스 노트가 없습니다.")


@dataclass(frozen=True)
class _Landed:
    """A change as a tag's history would show it."""

    at: str
    number: int | None
    sha: str | None = None

    def is_commit(self, commit: CommitSummary) -> bool:
        return commit.sha == self.sha if self.sha else is_merge_of(commit, self.number or 0, self.at)

    def is_copied_in(self, commit: CommitSummary) -> bool:
        """A cherry-pick keeps the subject, and with -x names its origin."""
        is_named = bool(self.sha) and f"cherry picked from commit {self.sha}" in commit.message
        return is_named or (self.number is not None and commit.pull_request == self.number)


async def read_releases(source: Source, asked: ReleasesArguments) -> Reading:
    if asked.pull or asked.sha:
        return await _shipped_in(source, asked)
    if asked.tag:
        return await _one(source, asked.place, asked.tag, _NOTES_CHARS if asked.notes else _FIRST_NOTES_CHARS)
    found = await source.read("list_releases", asked.place.arguments(), rows=rows_for(source, asked.limit))
    # A draft has not been released, and GitHub lists it only to those who can push.
    releases = [ReleaseSummary.of(row) for row in found.rows or () if not row["draft"]]
    drafts = [ReleaseSummary.of(row) for row in found.rows or () if row["draft"]]
    total = len(releases) if found.complete else None

    def render(w: Wording) -> list[str]:
        heading = w.heading(w.t("Releases", "릴리스"), w.text(asked.place))
        chars = max(_NOTES_CHARS // (asked.limit or _USUAL_WITH_NOTES), _FIRST_NOTES_CHARS)

        def line(one: ReleaseSummary) -> str:
            return one.said(w) + (indent(f"\n{one.notes(w, chars)}", "  ") if asked.notes else "")

        pages = newest_first(w, heading, list(map(line, releases)), total=total, limit=asked.limit)
        if drafts:
            apart = w.t("Unpublished drafts, not counted", "게시되지 않아 세지 않은 드래프트")
            count = len(drafts) if found.complete else None
            pages[0] += "\n\n" + w.listing(apart, list(map(line, drafts)), total=count, limit=_DRAFTS)[0]
        return pages

    return Reading(releases, render, total=total, has_more=not found.complete, limit=asked.limit)


async def _one(source: Source, place: Place, tag: str, notes_chars: int) -> Reading:
    if tag == "latest":
        found = await source.read("get_latest_release", place.arguments())
        if found.rows is not None:
            return _no_latest(place, [ReleaseSummary.of(row) for row in found.rows])
        row = found.data
    elif (row := await _release_of(source, place, tag)) is None:
        return await _bare_tag(source, place, tag)
    release = ReleaseSummary.of(row)

    def render(w: Wording) -> str:
        name = w.text(place)
        title = w.t(f"Release of {name}", f"{name} 릴리스")
        if tag == "latest":
            title = w.t(f"Latest release of {name}", f"{name} 최신 릴리스")
        return f"{title}: {release.said(w)}\n{release.notes(w, _NOTES_CHARS if w.for_model else notes_chars)}"

    return Reading(release, render)


async def _release_of(source: Source, place: Place, tag: str) -> Any:
    if not source.has("get_release_by_tag"):
        listed = await source.read(
            "list_releases", place.arguments(), until=lambda row: row["tag_name"] == tag
        )
        return next((row for row in listed.rows or () if row["tag_name"] == tag), None)
    try:
        return (await source.read("get_release_by_tag", place.arguments(tag=tag))).data
    except ToolError as error:
        if error.kind is ErrorKind.NOT_FOUND:
            return None
        raise


async def _bare_tag(source: Source, place: Place, tag: str) -> Reading:
    """A tag with no release has no notes, so what it holds is told by the changes since the tag before."""
    tags, history = await both(
        attempt(source.read("list_tags", place.arguments(), rows=_MOST_RELEASES)),
        attempt(list_commits(source, place.arguments(sha=tag), _COMMITS_READ)),
    )
    rows = [] if isinstance(tags, ToolError) else tags.rows or []
    shas = {row["name"]: row["sha"] for row in rows}
    if tag not in shas:
        missing = f"No release of {place} with the tag {tag} was found, or the token has no access to it."
        if not isinstance(tags, ToolError) and tags.complete:
            missing = f"{place} has no release or tag {tag}.{did_you_mean(tag, shas)}"
        raise ToolError(ErrorKind.NOT_FOUND, missing)
    # Tags of another form are prereleases, or belong to another package of the repository.
    alike = {sha: name for name, sha in shas.items() if _DIGITS.sub("0", name) == _DIGITS.sub("0", tag)}
    earlier = [] if isinstance(history, ToolError) else history[0][1:]
    before = next((alike[commit.sha] for commit in earlier if commit.sha in alike), None)

    def said(w: Wording) -> str:
        link, name = w.link(tag, w.url(place, "tree", tag)), w.text(place)
        return w.t(
            f"{link} is a tag of {name} with no published release, so it has no notes.",
            f"{name}의 {link} 태그에는 게시된 릴리스가 없어 릴리스 노트도 없습니다.",
        )

    if before is None:
        return Reading([], said, total=0)
    changes = await read_changes(source, ChangesArguments(**place.arguments(base=before, head=tag)))

    def render(w: Wording) -> list[str]:
        first, *later = changes.render(w)
        return [f"{said(w)}\n\n{first}", *later]

    return replace(changes, render=render)


def _no_latest(place: Place, others: list[ReleaseSummary]) -> Reading:
    def render(w: Wording) -> str:
        none = w.t(f"No releases in {w.text(place)}.", f"{w.text(place)}에는 릴리스가 없습니다.")
        newest = w.t(" Its newest drafts and prereleases:", " 최근 드래프트와 프리릴리스:") if others else ""
        return "\n".join([none + newest, *(f"- {one.said(w)}" for one in others)])

    return Reading(others, render, total=len(others))


async def _shipped_in(source: Source, asked: ReleasesArguments) -> Reading:
    place = asked.place
    landed, listed = await both(
        _landed(source, asked), source.read("list_releases", place.arguments(), rows=100)
    )
    holding: list[ReleaseSummary] = []
    gaps: list[Sentence] = []
    if landed:
        if not listed.complete and all(
            (row["published_at"] or landed.at) >= landed.at for row in listed.rows or ()
        ):
            listed = await source.session.read_more(listed, _MOST_RELEASES)
        releases = (ReleaseSummary.of(row) for row in listed.rows or () if not row["draft"])
        later = [one for one in releases if (one.published_at or "") >= landed.at]
        holding, gaps = await _first_holding(
            source, place, landed, sorted(later, key=lambda one: one.published_at or "")
        )

    def render(w: Wording) -> str:
        name = f"{place}#{asked.pull}" if asked.pull else f"{place}@{(asked.sha or '')[:7]}"
        change = w.link(name, w.url(place, *(("pull", asked.pull) if asked.pull else ("commit", asked.sha))))
        heading = w.t(f"First release with {change}", f"{change} 포함된 첫 릴리스")
        if not landed:
            return f"{heading}: {w.t('none, since it is not merged', '머지되지 않아 없음')}"
        if not listed.rows:
            return f"{heading}: {w.t('none, since the repository has no releases', '저장소에 릴리스가 없음')}"
        if not holding:
            none = (
                w.t("none of those that could be read", "읽은 범위에는 없음")
                if gaps
                else w.t("none yet", "아직 없음")
            )
            return f"{heading}: {none}" + (f"\n\n{w.t(*_MAY_BE_SQUASHED)}" if asked.sha else "")
        stable = [f"{w.t('First stable release', '첫 정식 릴리스')}: {one.said(w)}" for one in holding[1:]]
        return "\n\n".join([f"{heading}: {holding[0].said(w)}", *stable])

    return Reading(Shipping(bool(landed), holding), render, gaps)


@dataclass(frozen=True)
class Shipping:
    merged: bool
    releases: list[ReleaseSummary]
    """The first that holds the change and, if that is a prerelease, the first stable one."""


async def _landed(source: Source, asked: ReleasesArguments) -> _Landed | None:
    if asked.pull:
        arguments = asked.place.arguments(method="get", pullNumber=asked.pull)
        merged_at = (await source.read("pull_request_read", arguments)).data["merged_at"]
        return _Landed(merged_at, asked.pull) if merged_at else None
    (commit, *_), _ = await list_commits(source, asked.place.arguments(sha=asked.sha), 1)
    return _Landed(commit.committed_at, commit.pull_request, commit.sha)


async def _first_holding(
    source: Source, place: Place, landed: _Landed, later: list[ReleaseSummary]
) -> tuple[list[ReleaseSummary], list[Sentence]]:
    """A date proves nothing, since a release may be cut from an older branch. Each tag's history is read."""
    moment = around(landed.at, landed.at)
    since = replace(moment, end=source.now + timedelta(days=1))

    async def holds(release: ReleaseSummary) -> bool:
        arguments = place.arguments(sha=release.tag)
        (then, _), (after, _) = await both(
            list_commits(source, arguments, _COMMITS_READ, moment),
            list_commits(source, arguments, _COMMITS_READ, since),
        )
        return any(map(landed.is_commit, then)) or any(map(landed.is_copied_in, after))

    found: list[ReleaseSummary] = []
    gaps: list[Sentence] = []
    for _ in range(_MOST_EXAMINED // _AT_ONCE):
        examined = await source.each(later[:_AT_ONCE], holds)
        gaps += examined.gaps(lambda release: release.tag)
        for release in (one for one, is_in in examined.done.items() if is_in):
            if not release.prerelease:
                return [*found, release], gaps
            found = found or [release]
        if not (later := [one for one in later[_AT_ONCE:] if not (found and one.prerelease)]):
            return found, gaps
    tag = later[0].tag
    return found, [
        *gaps,
        Sentence(f"Releases from {tag} on were not examined.", f"{tag} 이후 릴리스는 살펴보지 않았습니다."),
    ]


RELEASES = Reader(
    "releases",
    "Releases; one by tag; or the first that shipped a pull or sha.",
    ReleasesArguments,
    read_releases,
    needs=("list_releases",),
    probes=({}, {"tag": "latest"}),
)
