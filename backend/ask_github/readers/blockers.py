"""What stands between an open pull request and its merge."""

from collections.abc import Sequence

from ask_github.readers.checks import Checks, CheckState
from ask_github.readers.items import check_names
from ask_github.readers.reviews import ReviewerVerdict
from ask_github.readers.wording import Wording

# Only GitHub knows the branch's rules, so its `mergeable_state` decides and the rest explains.
_MERGEABLE = ("GitHub reports it as ready to merge.", "GitHub 기준으로 머지할 수 있습니다.")
_STATES = {
    "clean": _MERGEABLE,
    "has_hooks": _MERGEABLE,
    "unstable": (
        "GitHub allows the merge, but not every check has passed.",
        "머지는 가능하지만 통과하지 못한 체크가 있습니다.",
    ),
    "blocked": (
        "Not ready: the base branch's rules block the merge.",
        "대상 브랜치 규칙 때문에 아직 머지할 수 없습니다.",
    ),
    "dirty": ("Not ready: it has merge conflicts.", "충돌이 있어 머지할 수 없습니다."),
    "behind": ("Not ready: it is behind its base branch.", "대상 브랜치보다 뒤처져 있어 머지할 수 없습니다."),
    "draft": ("Not ready: it is a draft.", "드래프트라서 머지할 수 없습니다."),
}
_UNKNOWN = (
    "GitHub has not yet worked out whether it can be merged.",
    "GitHub가 아직 머지 가능 여부를 계산하지 않았습니다.",
)
_CHECKS = {
    CheckState.FAILING: ("Failing checks", "실패한 체크"),
    CheckState.PENDING: ("Unfinished checks", "끝나지 않은 체크"),
    CheckState.CANCELLED: ("Cancelled checks", "취소된 체크"),
}


def check_lines(checks: Checks, w: Wording) -> list[str]:
    return [
        f"{w.t(*label)}: {names}"
        for state, label in _CHECKS.items()
        if (names := check_names(checks, state, w))
    ]


def blockers(
    w: Wording,
    mergeable_state: str | None,
    *,
    draft: bool,
    checks: Checks | None,
    reviews: Sequence[ReviewerVerdict] | None,
    unresolved: int | None,
) -> str:
    """What is None could not be read."""
    state = "draft" if draft else mergeable_state or ""
    lines = [w.t("Merge conflicts", "머지 충돌")] if draft and mergeable_state == "dirty" else []
    lines += check_lines(checks, w) if checks else []
    # Asking again does not lift a request for changes.
    objectors = [one.reviewer for one in reviews or () if "changes_requested" in (one.verdict, one.earlier)]
    awaited = [one.reviewer for one in reviews or () if one.verdict == "requested"]
    if objectors:
        lines.append(w.t("Changes requested by ", "변경 요청: ") + w.names(objectors))
    if awaited:
        lines.append(w.t("Review awaited from ", "리뷰 대기: ") + w.names(awaited))
    if reviews is not None and not any("approved" in (one.verdict, one.earlier) for one in reviews):
        lines.append(w.t("No approval yet", "아직 승인 없음"))
    if unresolved:
        lines.append(
            w.t("", "해결되지 않은 리뷰 스레드 ") + w.count(unresolved, "unresolved review thread", "개")
        )
    if state == "blocked" and not lines:
        lines.append(
            w.t(
                "The rule is not visible here. It may want more approvals, a team's review"
                " or a check that has not run.",
                "어떤 규칙인지는 볼 수 없습니다. 추가 승인, 팀 리뷰 또는 실행되지 않은 체크일 수 있습니다.",
            )
        )
    return "\n".join([w.t(*_STATES.get(state, _UNKNOWN)), *(f"- {line}" for line in lines)])
