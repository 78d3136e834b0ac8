"""The reader `item`: one issue or pull request, whichever the number is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field

from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers.blockers import blockers, check_lines
from ask_github.readers.checks import Checks, CheckState
from ask_github.readers.items import DATE_LABELS, Item, checks_word
from ask_github.readers.pull_parts import read_checks, read_issue, read_pull
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.reviews import verdicts
from ask_github.readers.scope import InRepository
from ask_github.readers.source import Source, attempt, both, together, unread
from ask_github.readers.wording import Wording
from ask_github.results.cells import one_line
from ask_github.results.result import Result

_METHODS = {
    "reviews": "get_reviews",
    "files": "get_files",
    "commits": "get_commits",
    "threads": "get_review_comments",
}
_PART_NAMES = {
    "reviews": Sentence("reviews", "리뷰"),
    "files": Sentence("changed files", "변경된 파일"),
    "commits": Sentence("commits", "커밋"),
    "threads": Sentence("review threads", "리뷰 스레드"),
    "comments": Sentence("comments", "댓글"),
}
_REASONS = {"not_planned": ("not planned", "진행 안 함"), "duplicate": ("duplicate", "중복")}
_BODY_CHARS = 1000
_BODY_CHARS_FOR_MODEL = 4000
_DISCUSSION_CHARS_FOR_MODEL = 8000


class ItemArguments(InRepository):
    number: int
    kind: Literal["issue", "pull_request"] | None = None
    """If known; saves a call"""
    include: tuple[Literal["reviews", "checks", "blockers", "files", "commits", "comments"], ...] = ()
    limit: int | None = Field(default=None, ge=0)


@dataclass(frozen=True)
class _Whole:
    item: Item
    row: Mapping[str, Any]
    parts: Mapping[str, Result]
    checks: Checks | None = None
    gaps: tuple[Sentence, ...] = ()

    def rows(self, part: str) -> list[Any]:
        return self.parts[part].rows or []

    def total(self, part: str) -> int | None:
        """GitHub lists at most 250 commits and 3,000 files, but the pull request has their number."""
        if self.parts[part].complete:
            return len(self.rows(part))
        total: int | None = self.row.get("changed_files" if part == "files" else part)
        return total

    @property
    def unresolved(self) -> list[Any] | None:
        """An older server has no threads, only their comments."""
        if "threads" not in self.parts or not all("is_resolved" in row for row in self.rows("threads")):
            return None
        return [thread for thread in self.rows("threads") if not thread["is_resolved"]]


async def _read_parts(
    source: Source, asked: ItemArguments, names: list[str]
) -> tuple[dict[str, Result], list[Sentence]]:
    place, number = asked.place, asked.number
    reads = (
        read_issue(source, place, number, "get_comments", "all")
        if name == "comments"
        else read_pull(source, place, number, _METHODS[name], "all")
        for name in names
    )
    outcomes = dict(zip(names, await together(*map(attempt, reads)), strict=True))
    parts = {name: one for name, one in outcomes.items() if isinstance(one, Result)}
    gaps = [unread(_PART_NAMES[name], one) for name, one in outcomes.items() if isinstance(one, ToolError)]
    gaps += [
        Sentence(
            f"GitHub gave only the first {len(one.rows or ()):,} {_PART_NAMES[name].en}.",
            f"{_PART_NAMES[name].ko}: 처음 {len(one.rows or ()):,}개만 읽었습니다.",
        )
        for name, one in parts.items()
        if not one.complete and asked.limit != 0
    ]
    return parts, gaps


async def _as_pull(source: Source, asked: ItemArguments) -> _Whole:
    include: set[str] = {*asked.include}
    if "blockers" in include:
        include |= {"reviews", "checks", "threads"}
    if "comments" in include:
        include |= {"reviews", "threads"}

    async def checks() -> tuple[Checks | None, list[Sentence]]:
        return await read_checks(source, asked.place, asked.number) if "checks" in include else (None, [])

    pull, ((parts, gaps), (checked, unchecked)) = await both(
        read_pull(source, asked.place, asked.number),
        both(_read_parts(source, asked, [name for name in _PART_NAMES if name in include]), checks()),
    )
    reviews = verdicts(pull.data, parts["reviews"].rows or []) if "reviews" in parts else None
    item = replace(
        Item.of(pull.data, asked.place, source.web_url),
        reviews=reviews,
        checks=checked.state if checked else None,
    )
    return _Whole(item, pull.data, parts, checked, (*gaps, *unchecked))


async def _whole(source: Source, asked: ItemArguments) -> _Whole:
    may_be_issue = source.has("issue_read") or source.has("get_issue")
    is_likely_pull = asked.kind == "pull_request" or (not asked.kind and {*asked.include} - {"comments"})
    if is_likely_pull or not may_be_issue:
        try:
            return await _as_pull(source, asked)
        except ToolError as error:
            if error.kind is not ErrorKind.NOT_FOUND or not may_be_issue:
                raise
    issue, (parts, gaps) = await both(
        read_issue(source, asked.place, asked.number),
        _read_parts(source, asked, ["comments"] if "comments" in asked.include else []),
    )
    item = Item.of(issue.data, asked.place, source.web_url)
    return (
        await _as_pull(source, asked)
        if item.is_pull_request
        else _Whole(item, issue.data, parts, None, tuple(gaps))
    )


def _summary(whole: _Whole, w: Wording) -> str:
    item, row = whole.item, whole.row
    state = item.state_said(w)
    if item.state != "open" and item.at(item.state):
        state = w.dated(*DATE_LABELS[item.state], item.at(item.state))
    if ender := row.get("merged_by") or (item.state == "closed" and row.get("closed_by")):
        state += w.t(f" by {w.text(ender)}", f" ({w.text(ender)})")
    if item.state == "closed" and item.is_pull_request:
        state += w.t(", not merged", ", 머지 안 됨")
    elif item.state == "closed" and (reason := _REASONS.get(row.get("state_reason") or "")):
        state += f", {w.t(*reason)}"
    kind = w.t("Pull request", "PR") if item.is_pull_request else w.t("Issue", "이슈")
    opened = w.dated(*DATE_LABELS["created"], item.created_at) + w.t(" by {}", " ({})").format(
        w.text(item.author)
    )
    branches = f"{w.text(_head_label(whole))} → {w.text(item.base)}" if item.head else ""
    comments = "" if item.is_pull_request else w.t("", "댓글 ") + w.count(item.comments, "comment", "개")
    facts = filter(None, (f"{kind}, {state}", opened, branches, item.size_said(w), comments))
    return f"{w.link(item.reference, item.html_url)} {w.line(item.title, 300)}\n{' · '.join(facts)}"


def _head_label(whole: _Whole) -> str:
    """As GitHub writes it: a fork's branch comes after its owner, or "main → main" would mislead."""
    head, base = ((whole.row[side].get("repo") or {}).get("full_name") for side in ("head", "base"))
    return (
        f"{head.partition('/')[0]}:{whole.item.head}"
        if head and base and head != base
        else str(whole.item.head)
    )


def _details(whole: _Whole, w: Wording) -> str:
    item = whole.item
    closing = (whole.row.get("closed_by_pull_requests") or {}).get("references") or ()
    named = (
        (w.t("Assignees", "담당자"), w.names(item.assignees) or w.t("none", "없음")),
        (w.t("Labels", "라벨"), w.names(item.labels) or w.t("none", "없음")),
        (w.t("Milestone", "마일스톤"), w.text(item.milestone or "")),
        (w.t("Review requested from", "리뷰 요청 대상"), w.names(item.requested_reviewers)),
        (w.t("Linked pull requests", "연결된 PR"), ", ".join(_linked(one, w) for one in closing)),
    )
    facts = " · ".join(f"{label}: {value}" for label, value in named if value)
    return f"{facts}\n{w.quote(item.body, _BODY_CHARS_FOR_MODEL if w.for_model else _BODY_CHARS)}".strip()


def _linked(pull: Mapping[str, Any], w: Wording) -> str:
    name = f"{pull.get('repository', '')}#{pull['number']}"
    return f"{w.link(name, pull.get('url'))} ({w.text(str(pull.get('state', '')).lower())})"


def _reviews(whole: _Whole, w: Wording, *, teams_matter: bool) -> str:
    lines = [
        f"- {one.said(w)}"
        + (f", {w.day(one.submitted_at)}" if one.submitted_at else "")
        + (f", on {one.sha[:7]}" if one.sha and w.for_model else "")
        + (f": {w.text(one_line(one.body, 500 if w.for_model else 100))}" if one.body else "")
        for one in whole.item.reviews or ()
    ]
    if not lines:
        lines = [
            w.t(
                "Nobody has reviewed it, and no person is asked to.",
                "리뷰한 사람도, 요청받은 개인도 없습니다.",
            )
        ]
    if teams_matter and whole.item.state == "open":
        teams = (
            "GitHub's server does not report requests to teams.",
            "팀에 보낸 리뷰 요청은 GitHub 서버가 알려 주지 않습니다.",
        )
        lines.append(f"\n{w.t(*teams)}")
    return "\n".join([w.t("Reviews:", "리뷰:"), *lines])


def _checks(checks: Checks, w: Wording, *, named: bool) -> str:
    passed, count = len(checks.having(CheckState.PASSING)), len(checks.checks)
    tally = (
        w.t(f": {passed} of {count} checks passed", f": 체크 {count}개 중 {passed}개 통과") if count else ""
    )
    lines = check_lines(checks, w) if named else []
    if w.for_model:
        lines += [
            f"job_id of {one.name}: {one.job_id}"
            for one in checks.having(CheckState.FAILING)[:8]
            if one.job_id
        ]
    return "\n".join([checks_word(checks.state, w) + tally, *(f"- {line}" for line in lines)])


def _file_line(file: Mapping[str, Any], w: Wording) -> str:
    status = "" if file["status"] == "modified" else f", {w.text(file['status'])}"
    return f"{w.text(file['filename'])} (+{file['additions']} −{file['deletions']}{status})"


def _commit_line(commit: Mapping[str, Any], head: str, w: Wording) -> str:
    line = f"{w.link(commit['sha'][:7], commit.get('html_url'))} {w.line(commit['commit']['message'])}"
    authored = w.dated("authored", "작성", (commit["commit"].get("author") or {}).get("date"))
    facts = ", ".join(filter(None, (authored, "head" * (commit["sha"] == head))))
    return f"{line} ({facts})" if facts and w.for_model else line


def _discussion(whole: _Whole, w: Wording) -> list[str]:
    remarks = [(comment, "") for comment in whole.rows("comments")]
    for thread in whole.rows("threads") if "threads" in whole.parts else ():
        state = ""
        if "is_resolved" in thread:
            state = (
                w.t(", resolved", ", 해결됨") if thread["is_resolved"] else w.t(", unresolved", ", 미해결")
            )
        for comment in thread.get("comments", [thread]):
            place = ":".join(str(comment[key]) for key in ("path", "line") if comment.get(key))
            remarks.append((comment, f", {w.text(place)}{state}"))
    chars = max(200, _DISCUSSION_CHARS_FOR_MODEL // max(len(remarks), 1)) if w.for_model else 300
    return [
        f"{w.link(comment['user']['login'], comment.get('html_url'))}"
        f" ({w.day(comment['created_at'])}{about}): {w.text(one_line(comment['body'], chars))}"
        for comment, about in remarks
    ]


def _sections(whole: _Whole, asked: ItemArguments, w: Wording) -> Iterator[list[str]]:
    """The pages of each."""
    item, include = whole.item, asked.include
    limit = 100 if w.for_model and asked.limit is None else asked.limit
    explains = "blockers" in include and item.is_pull_request and item.state == "open"
    if w.for_model or not include or not item.is_pull_request:
        yield [_details(whole, w)]
    if not item.is_pull_request and {*include} - {"comments"}:
        yield [w.t("This is an issue, not a pull request.", "PR이 아니라 이슈입니다.")]
    if explains:
        state, unresolved = whole.row.get("mergeable_state"), whole.unresolved
        count = None if unresolved is None else len(unresolved)
        yield [
            blockers(w, state, draft=item.draft, checks=whole.checks, reviews=item.reviews, unresolved=count)
        ]
    if whole.checks:
        yield [_checks(whole.checks, w, named=not explains)]
    if item.reviews is not None:
        yield [_reviews(whole, w, teams_matter=explains or "reviews" in include)]
    if "files" in whole.parts:
        lines = [_file_line(file, w) for file in whole.rows("files")]
        yield w.listing(w.t("Changed files", "변경된 파일"), lines, total=whole.total("files"), limit=limit)
    if "commits" in whole.parts:
        is_whole, rows = whole.parts["commits"].complete, whole.rows("commits")
        lines = [_commit_line(commit, whole.row["head"]["sha"], w) for commit in rows]
        title = (
            w.t("Commits", "커밋")
            if is_whole or limit == 0
            else w.t("Commits, oldest first", "커밋 (오래된 순)")
        )
        yield w.listing(title, lines[::-1] if is_whole else lines, total=whole.total("commits"), limit=limit)
    if "comments" in whole.parts:
        lines = _discussion(whole, w)
        total = len(lines) if whole.parts["comments"].complete else None
        yield w.listing(w.t("Comments", "댓글"), lines, total=total, limit=limit)


async def _read(source: Source, asked: ItemArguments) -> Reading:
    whole = await _whole(source, asked)

    def render(w: Wording) -> list[str]:
        sections = list(_sections(whole, asked, w))
        first = "\n\n".join([_summary(whole, w), *(pages[0] for pages in sections)])
        return [first, *(page for pages in sections for page in pages[1:])]

    value = whole.item.as_row()
    if whole.item.is_pull_request:
        value |= {"head_sha": whole.row["head"]["sha"], "mergeable_state": whole.row.get("mergeable_state")}
    if whole.checks:
        value["failed_checks"] = whole.checks.having(CheckState.FAILING)
    lists = {
        "discussion" if name == "comments" else name: whole.rows(name)
        for name in whole.parts
        if name != "reviews"
    }
    return Reading(value | lists, render, whole.gaps)


ITEM = Reader(
    "item",
    "One issue or pull request, whichever the number is. blockers: whether it can be merged."
    " The diff is pull_request_read(method=get_diff, pullNumber).",
    ItemArguments,
    _read,
    needs=("issue_read|get_issue|pull_request_read|get_pull_request",),
    probes=({"include": ["blockers", "files", "comments"]},),
)
