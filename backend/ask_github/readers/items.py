"""An issue or pull request as a row, the same from a list, a search or a read of its own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ask_github.readers.checks import Checks, CheckState
from ask_github.readers.reviews import ReviewerVerdict
from ask_github.readers.scope import Place
from ask_github.readers.wording import Wording
from ask_github.results.cells import name_of

DATE_LABELS = {
    "created": ("opened", "생성"),
    "updated": ("updated", "업데이트"),
    "closed": ("closed", "닫힘"),
    "merged": ("merged", "머지"),
}
_STATES = {"open": "열림", "closed": "닫힘", "merged": "머지됨", "draft": "드래프트"}
_CHECK_WORDS = {
    CheckState.FAILING: ("CI failing", "CI 실패"),
    CheckState.PENDING: ("CI pending", "CI 진행 중"),
    CheckState.CANCELLED: ("CI cancelled", "CI 취소됨"),
    CheckState.PASSING: ("CI passing", "CI 통과"),
    CheckState.SKIPPED: ("CI skipped", "CI 건너뜀"),
    CheckState.NONE: ("no CI checks", "CI 체크 없음"),
}
_NOT_ALWAYS_SENT = ("assignees", "milestone", "comments", "closed_at", "reactions", "requested_reviewers")
_JOINED = ("base", "head", "additions", "deletions", "changed_files", "checks", "reviews")


@dataclass(frozen=True)
class Item:
    repository: str
    number: int
    title: str
    html_url: str
    is_pull_request: bool
    state: str
    """open, closed or merged."""
    draft: bool
    author: str
    labels: list[str]
    assignees: list[str]
    requested_reviewers: list[str]
    milestone: str | None
    comments: int
    reactions: int
    created_at: str
    updated_at: str
    closed_at: str | None
    merged_at: str | None
    body: str
    unknown: frozenset[str]
    """The fields that this source does not give."""
    base: str | None = None
    head: str | None = None
    additions: int | None = None
    deletions: int | None = None
    changed_files: int | None = None
    checks: CheckState | None = None
    reviews: list[ReviewerVerdict] | None = None

    @classmethod
    def of(cls, row: Mapping[str, Any], place: Place | None, web_url: str) -> "Item":
        repository = row.get("repository") or str(place or "")
        url = row.get("html_url") or f"{web_url}/{repository}/issues/{row['number']}"
        is_pull = "head" in row or bool(row.get("pull_request")) or url.endswith(f"/pull/{row['number']}")
        is_open = row["state"].lower() == "open"
        unknown = {name for name in _NOT_ALWAYS_SENT if name not in row}
        if is_pull and not is_open and "merged" not in row:
            unknown.add("merged_at")
        item = cls(
            repository,
            row["number"],
            row["title"],
            url,
            is_pull,
            "open" if is_open else "merged" if row.get("merged") else "closed",
            is_open and bool(row.get("draft")),
            row["user"]["login"],
            row["labels"],
            row.get("assignees") or [],
            row.get("requested_reviewers") or [],
            name_of(row.get("milestone")),
            row.get("comments") or 0,
            (row.get("reactions") or {}).get("total_count", 0),
            row["created_at"],
            row["updated_at"],
            row.get("closed_at"),
            row.get("merged_at"),
            row["body"],
            frozenset(unknown),
        )
        return item.with_details(row) if "head" in row else item

    def with_details(self, pull: Mapping[str, Any]) -> "Item":
        size: dict[str, Any] = {name: pull.get(name) for name in ("additions", "deletions", "changed_files")}
        return replace(self, base=pull["base"]["ref"], head=pull["head"]["ref"], **size)

    @property
    def place(self) -> Place:
        owner, _, name = self.repository.partition("/")
        return Place(owner, name)

    @property
    def reference(self) -> str:
        return f"{self.repository}#{self.number}"

    @property
    def size(self) -> int:
        return (self.additions or 0) + (self.deletions or 0)

    def at(self, event: str) -> str | None:
        """`event` is a key of DATE_LABELS."""
        moment: str | None = getattr(self, f"{event}_at")
        return moment

    def as_row(self) -> dict[str, Any]:
        """Without what is unknown, so that a query for it fails and does not find "none"."""
        absent = {"unknown", *self.unknown, *(name for name in _JOINED if getattr(self, name) is None)}
        return {name: value for name, value in vars(self).items() if name not in absent}

    def state_said(self, w: Wording) -> str:
        state = "draft" if self.draft else self.state
        if "merged_at" in self.unknown:
            return w.t("closed or merged", "닫힘 또는 머지됨")
        return w.t(state, _STATES[state])

    def size_said(self, w: Wording) -> str:
        if self.additions is None:
            return ""
        files = w.t("", "파일 ") + w.count(self.changed_files or 0, "file", "개")
        return f"+{self.additions:,} −{self.deletions:,}, {files}"

    def line(
        self,
        w: Wording,
        event: str,
        *,
        placed: bool,
        state: bool = False,
        also: str = "",
        columns: Collection[str] = (),
    ) -> str:
        """`placed` says that the heading names its repository."""
        facts = (
            w.by(self.author),
            w.dated(*DATE_LABELS[event], self.at(event)),
            self.state_said(w) if state or self.draft else "",
            also,
            self.size_said(w),
            checks_word(self.checks, w) if self.checks else "",
            *(review.said(w) for review in self.reviews or ()),
            w.t("no reviews", "리뷰 없음") if self.reviews == [] else "",
        )
        # Each holds commas of its own.
        lists = (
            self._names_said("labels", "라벨", w)
            if "labels" in columns or (w.for_model and self.labels)
            else "",
            self._names_said("assignees", "담당자", w) if "assignees" in columns else "",
        )
        said = "; ".join(filter(None, (", ".join(filter(None, facts)), *lists)))
        link = w.link(f"#{self.number}" if placed else self.reference, self.html_url)
        return f"{link} {w.line(self.title)} ({said})"

    def _names_said(self, field: str, korean: str, w: Wording) -> str:
        absent = w.t("unknown", "알 수 없음") if field in self.unknown else w.t("none", "없음")
        return f"{w.t(field, korean)}: {w.names(getattr(self, field)) or absent}"


def checks_word(state: CheckState, w: Wording) -> str:
    return w.t(*_CHECK_WORDS[state])


def check_names(checks: Checks, state: CheckState, w: Wording, most: int = 8) -> str:
    found = checks.having(state)
    names = ", ".join(w.link(check.name, check.url) for check in found[:most])
    others = len(found) - most
    return names + (w.t(f" and {others} more", f" 외 {others}개") if others > 0 else "")
