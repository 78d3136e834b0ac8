"""Fields and values in the words that a person would choose. The model's views keep GitHub's own."""

import re
from datetime import tzinfo
from typing import Any

from ask_github.core.language import Language, Sentence
from ask_github.results.cells import brief

_TEXT_CHARS = 100_000  # more than GitHub lets a comment hold
_SUFFIX = re.compile(r"(_at|At|_url|_count|\.(?:login|name|full_name|ref))$")
_ENGLISH = {
    "user": "Author",
    "sha": "Commit",
    "tag_name": "Tag",
    "filename": "File",
    "head_branch": "Branch",
    "head": "Branch",
    "base": "Into",
    "conclusion": "Result",
    "requested_reviewers": "Reviewers",
    "mergeable_state": "Merge state",
    "identifier": "Fixed in",
    "download": "Downloads",
    "url": "URL",
    "id": "ID",
    "pr": "PR",
}
_KOREAN = {
    "Number": "번호",
    "Title": "제목",
    "State": "상태",
    "Status": "상태",
    "Author": "작성자",
    "Created": "생성",
    "Updated": "업데이트",
    "Closed": "닫힘",
    "Merged": "머지",
    "Published": "게시",
    "Completed": "완료",
    "Date": "날짜",
    "Labels": "라벨",
    "Assignees": "담당자",
    "Reviewers": "리뷰어",
    "Comments": "댓글",
    "Commits": "커밋 수",
    "Commit": "커밋",
    "Message": "메시지",
    "Repository": "저장소",
    "Name": "이름",
    "Tag": "태그",
    "File": "파일",
    "Path": "경로",
    "Branch": "브랜치",
    "Into": "대상 브랜치",
    "Result": "결과",
    "Event": "이벤트",
    "Additions": "추가",
    "Deletions": "삭제",
    "Changed files": "변경된 파일",
    "Merge state": "머지 상태",
    "Milestone": "마일스톤",
    "Package": "패키지",
    "Severity": "심각도",
    "Summary": "요약",
    "Description": "설명",
    "Fixed in": "수정 버전",
    "Reason": "이유",
    "Size": "크기",
    "Count": "개수",
    "Draft": "드래프트",
    "Prerelease": "프리릴리스",
}
_STATE_FIELDS = ("state", "status", "conclusion")
_STATES = {
    "open": "열림",
    "closed": "닫힘",
    "merged": "머지됨",
    "draft": "드래프트",
    "success": "성공",
    "failure": "실패",
    "cancelled": "취소됨",
    "skipped": "건너뜀",
    "queued": "대기 중",
    "in progress": "진행 중",
    "completed": "완료",
    "approved": "승인",
    "changes requested": "변경 요청",
}
_YES, _NO = Sentence("yes", "예"), Sentence("no", "아니요")


def heading(path: str, language: Language) -> str:
    """`commit.author.date` reads as Date, and `head.ref` as Branch."""
    name = _SUFFIX.sub("", path).rpartition(".")[2]
    english = _ENGLISH.get(name) or name[:1].upper() + name[1:].replace("_", " ")
    return _KOREAN.get(english, english) if language == "ko" else english


def plain(value: Any, zone: tzinfo, language: Language, path: str = "") -> str:
    """A whole value, on one line."""
    if isinstance(value, list):
        return ", ".join(
            brief(one, zone, _TEXT_CHARS) if isinstance(one, list) else plain(one, zone, language)
            for one in value
        )
    if isinstance(value, bool):
        return (_YES if value else _NO).said_in(language)
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 10 else f"{value:.1f}".removesuffix(".0")
    if isinstance(value, str) and path in _STATE_FIELDS and value.isidentifier():
        state = value.lower().replace("_", " ")
        return _STATES.get(state, state) if language == "ko" else state
    return brief(value, zone, _TEXT_CHARS)


def with_one_state(row: dict[str, Any]) -> dict[str, Any]:
    """GitHub calls a merged pull request closed and a draft open, and says the rest in other fields."""
    if "number" not in row or not isinstance(state := row.get("state"), str):
        return row
    is_draft = row.get("draft") and state.lower() == "open"
    state = "merged" if row.get("merged_at") or row.get("merged") is True else "draft" if is_draft else state
    return row | {"state": state, "draft": None, "merged": None}
