"""Where each reviewer of a pull request stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ask_github.readers.wording import Wording

_DELETED = "ghost"
_DECISIVE = ("approved", "changes_requested", "dismissed")
_WORDS = {
    "approved": ("approved", "승인"),
    "changes_requested": ("requested changes", "변경 요청"),
    "commented": ("commented", "코멘트"),
    "dismissed": ("review dismissed", "리뷰 기각됨"),
    "requested": ("review requested", "리뷰 대기"),
}


@dataclass(frozen=True)
class ReviewerVerdict:
    reviewer: str
    verdict: str
    """approved, changes_requested, commented, dismissed or requested."""
    submitted_at: str | None = None
    stale: bool = False
    """It was given on an earlier commit."""
    earlier: str | None = None
    """The verdict that a new request replaced."""
    body: str = ""
    sha: str | None = None
    """The commit that was reviewed."""

    def said(self, w: Wording) -> str:
        notes = []
        if self.stale:
            notes.append(w.t("on an earlier commit", "이전 커밋 기준"))
        if self.earlier:
            en, ko = _WORDS[self.earlier]
            notes.append(w.t(f"earlier: {en}", f"이전: {ko}"))
        name = (
            w.t("ghost (deleted account)", "ghost (삭제된 계정)")
            if self.reviewer == _DELETED
            else w.text(self.reviewer)
        )
        return f"{name}: {w.t(*_WORDS[self.verdict])}" + "".join(f" ({note})" for note in notes)


def is_review(review: Mapping[str, Any], author: str) -> bool:
    """The author's replies and unsent reviews are no reviews."""
    name, state = review["user"]["login"], review["state"].lower()
    # Deleted accounts share one name, and only someone else can have approved.
    return state in _WORDS and (name != author or (name == _DELETED and state in _DECISIVE))


def verdicts(pull: Mapping[str, Any], reviews: Sequence[Mapping[str, Any]]) -> list[ReviewerVerdict]:
    """A later comment withdraws no verdict."""
    author, latest = pull["user"]["login"], dict[str, ReviewerVerdict]()
    for review in sorted(reviews, key=lambda review: review["submitted_at"] or ""):
        name, state = review["user"]["login"], review["state"].lower()
        is_decisive = state in _DECISIVE
        if not is_review(review, author):
            continue
        if is_decisive or name not in latest or latest[name].verdict not in _DECISIVE:
            is_stale = state in _DECISIVE[:2] and review.get("commit_id") not in (None, pull["head"]["sha"])
            latest[name] = ReviewerVerdict(
                name,
                state,
                review["submitted_at"],
                is_stale,
                body=review["body"],
                sha=review.get("commit_id"),
            )
    for name in pull["requested_reviewers"]:
        latest[name] = ReviewerVerdict(
            name, "requested", earlier=latest[name].verdict if name in latest else None
        )
    order = list(_WORDS)
    return sorted(latest.values(), key=lambda one: order.index(one.verdict))
