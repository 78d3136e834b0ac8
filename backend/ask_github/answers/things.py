"""What a person calls the things that a call reads, since a tool's name means nothing to one."""

from collections.abc import Mapping

from ask_github.core.language import Sentence

# By a part of the method's or the tool's name. The first that is found counts.
_THINGS = {
    "comment": Sentence("comments", "댓글"),
    "review": Sentence("reviews", "리뷰"),
    "check": Sentence("checks", "체크"),
    "status": Sentence("commit statuses", "커밋 상태"),
    "log": Sentence("logs", "로그"),
    "job": Sentence("jobs", "작업"),
    "run": Sentence("workflow runs", "워크플로 실행"),
    "alert": Sentence("alerts", "보안 알림"),
    "diff": Sentence("changes", "변경 내용"),
    "file": Sentence("files", "파일"),
    "commit": Sentence("commits", "커밋"),
    "label": Sentence("labels", "라벨"),
    "pull": Sentence("pull requests", "PR"),
    "issue": Sentence("issues", "이슈"),
    "release": Sentence("releases", "릴리스"),
    "tag": Sentence("tags", "태그"),
    "branch": Sentence("branches", "브랜치"),
    "discussion": Sentence("discussions", "디스커션"),
    "notification": Sentence("notifications", "알림"),
    "code": Sentence("code matches", "코드 검색 결과"),
    "repositories": Sentence("repositories", "저장소"),
}
_ANY = Sentence("items", "항목")


def things_read_by(tool: str, arguments: Mapping[str, object]) -> Sentence:
    name = f"{arguments.get('method', '')} {tool}"
    return next((things for part, things in _THINGS.items() if part in name), _ANY)
