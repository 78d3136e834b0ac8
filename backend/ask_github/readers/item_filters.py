"""Which issues or pull requests are meant: as a search, as a test of one row, and in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ask_github.core.dates import DateRange
from ask_github.readers.items import DATE_LABELS, Item
from ask_github.readers.search import Search
from ask_github.readers.wording import Wording

NOBODY = "none"
_APPS = ("dependabot", "renovate", "github-actions")  # people leave out their [bot]
_PEOPLE = {
    "author": ("author", "작성자"),
    "assignee": ("assignee", "담당자"),
    "author_or_assignee": ("assigned to or opened by", "담당 또는 작성"),
    "mentions": ("mentions", "멘션"),
    "involves": ("involves", "참여자"),
    "review_requested": ("review requested from", "리뷰 요청 대상"),
    "reviewed_by": ("reviewed by", "리뷰한 사람"),
}
PEOPLE = tuple(_PEOPLE)
# A list's rows do not show these. Nor do they show a review that was asked of someone's team.
_ONLY_SEARCHABLE = frozenset({"mentions", "involves", "review_requested", "reviewed_by"})
_REVIEWS = {
    "approved": ("approved", "승인됨"),
    "changes_requested": ("changes requested", "변경 요청됨"),
    "required": ("review required", "리뷰 필요"),
    "none": ("no reviews", "리뷰 없음"),
}


def same_login(one: str, other: str) -> bool:
    return one.casefold().removesuffix("[bot]") == other.casefold().removesuffix("[bot]")


@dataclass(frozen=True)
class ItemFilter:
    pulls: bool
    state: str = "all"
    """open, closed (merged or not), merged, unmerged (closed without merging) or all."""
    people: Mapping[str, str] = field(default_factory=dict)
    dates: Mapping[str, DateRange] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    without_labels: tuple[str, ...] = ()
    milestone: str | None = None
    base: str | None = None
    head: str | None = None
    draft: bool | None = None
    review: str | None = None
    status: str | None = None
    """As the search sums up checks."""

    @property
    def needs_search(self) -> bool:
        return bool(self.review or self.status or _ONLY_SEARCHABLE & self.people.keys())

    @property
    def fields(self) -> set[str]:
        """Those of a row that `keeps` reads and that not every list has."""
        read = {
            "assignees": {"assignee", "author_or_assignee"} & self.people.keys(),
            "milestone": self.milestone,
        }
        return {name for name, is_read in read.items() if is_read} | {f"{event}_at" for event in self.dates}

    def searches(self) -> list[Search]:
        """No row is in two of them."""
        states = {"all": (), "unmerged": ("closed", "unmerged")}.get(self.state, (self.state,))
        search = Search().where("is", "pr" if self.pulls else "issue", *states)
        for role, login in self.people.items():
            if role == "assignee" and login == NOBODY:
                search = search.where("no", "assignee")
            elif role != "author_or_assignee":
                search = search.where(
                    role.replace("_", "-"), _searchable(login) if role == "author" else login
                )
        if reviewer := self.people.get("reviewed_by"):
            # GitHub stores an author's replies on their own pull request as reviews.
            search = search.where("-author", _searchable(reviewer))
        for event, dates in self.dates.items():
            search = search.where(event, dates)
        for label in self.labels:
            search = search.where("no", "label") if label == NOBODY else search.where("label", label)
        search = (
            search.where("no", "milestone")
            if self.milestone == NOBODY
            else search.where("milestone", self.milestone)
        )
        search = search.where("-label", *self.without_labels).where("review", self.review)
        search = search.where("base", self.base).where("head", self.head).where("status", self.status)
        search = search.where("draft", None if self.draft is None else str(self.draft).lower())
        if login := self.people.get("author_or_assignee", ""):
            opened = search.where("author", _searchable(login)).where("-assignee", login)
            return [search.where("assignee", login), opened]
        return [search]

    def is_current(self, item: Item) -> bool:
        """Whether a row has the state and dates asked for. A search's index lags, but its rows do not."""
        states = {"all": (item.state,), "closed": ("closed", "merged"), "unmerged": ("closed",)}
        is_in_state = item.state in states.get(self.state, (self.state,))
        return is_in_state and all(item.at(event) in dates for event, dates in self.dates.items())

    def keeps(self, item: Item) -> bool:
        """For a filter that needs no search."""
        labels = {label.casefold() for label in item.labels} or {NOBODY}
        logins = {"author": [item.author], "assignee": item.assignees or [NOBODY]}
        logins["author_or_assignee"] = [item.author, *item.assignees]
        return (
            self.is_current(item)
            and all(
                any(same_login(one, login) for one in logins[role]) for role, login in self.people.items()
            )
            and labels.issuperset(map(str.casefold, self.labels))
            and labels.isdisjoint(map(str.casefold, self.without_labels))
            and (not self.milestone or self.milestone.casefold() == (item.milestone or NOBODY).casefold())
            and self.base in (None, item.base)
            and self.head in (None, item.head)
            and self.draft in (None, item.draft)
        )

    def title(self, w: Wording) -> str:
        en, ko = ("PRs", "PR") if self.pulls else ("issues", "이슈")
        titles = {
            "open": (f"Open {en}", f"열린 {ko}"),
            "closed": (f"Closed {en}", f"닫힌 {ko}"),
            "merged": ("Merged PRs", "머지된 PR"),
            "unmerged": ("PRs closed without merging", "머지 없이 닫힌 PR"),
            "all": (f"{en[0].upper()}{en[1:]} of any state", f"전체 {ko}"),
        }
        return w.t(*titles[self.state])

    def said(self, w: Wording) -> Iterator[str]:
        if self.pulls and self.state == "closed":
            yield w.t("merged or not", "머지 포함")
        for event, dates in self.dates.items():
            label = ("last updated", "마지막 업데이트") if event == "updated" else DATE_LABELS[event]
            yield f"{w.t(*label)} {w.period(dates)}"
        named = [
            *((*_PEOPLE[role], login) for role, login in self.people.items()),
            *(("label", "라벨", label) for label in self.labels),
            *(("without label", "제외 라벨", label) for label in self.without_labels),
            ("milestone", "마일스톤", self.milestone),
        ]
        for en, ko, value in named:
            if value:
                yield w.t(f"no {en}", f"{ko} 없음") if value == NOBODY else f"{w.t(en, ko)} {w.text(value)}"
        if "review_requested" in self.people:
            yield w.t("directly or through a team", "팀 요청 포함")
        for en, ko, value in (("base", "대상 브랜치", self.base), ("from branch", "소스 브랜치", self.head)):
            if value:
                yield f"{w.t(en, ko)} {w.text(value)}"
        if self.draft is not None:
            yield w.t("drafts", "드래프트") if self.draft else w.t("no drafts", "드래프트 제외")
        if self.review:
            yield w.t(*_REVIEWS[self.review])


def _searchable(login: str) -> str:
    name = login.removesuffix("[bot]")
    return f"app/{name}" if name != login or name.lower() in _APPS else login
