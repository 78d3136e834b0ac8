"""What a thread is about. It is stored with each exchange, and a follow-up applies to it."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict, JsonValue

from ask_github.core.language import Language, Sentence
from ask_github.github.names import parse_repository
from ask_github.store.threads import Thread


class SubjectKind(StrEnum):
    PULL_REQUEST = "pull_request"
    ISSUE = "issue"
    RUN = "run"
    COMMIT = "commit"
    BRANCH = "branch"
    FILE = "file"
    RELEASE = "release"
    LIST = "list"
    UNKNOWN = "unknown"


class LastQuery(BaseModel):
    """The golden query that a request matched, which a follow-up can run again with other slots."""

    model_config = ConfigDict(frozen=True)

    name: str
    slots: dict[str, JsonValue]
    request: str
    """The last one that was whole by itself."""
    language: Language
    is_free: bool = False
    """A template answered it."""


class ThreadSubject(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: SubjectKind | None = None
    """None for a repository as a whole, or for nothing."""
    repository: str | None = None
    name: str | None = None
    """The number, SHA or branch."""
    rows: str | None = None
    """What the last answer listed, such as "pull" or "issue"."""
    query: LastQuery | None = None
    awaits_repository: bool = False
    """We asked which repository is meant."""
    is_checkout: bool = False
    """The branch comes from the caller's working directory, and not from the thread."""

    def is_in(self, repository: str | None, web_url: str) -> bool:
        """True unless `repository`, as a caller writes one, is another."""
        if not (self.repository and repository):
            return True
        named = parse_repository(repository, web_url)
        return f"/{self.repository}".lower().endswith(f"/{named.full_name if named else repository}".lower())

    def url(self, web_url: str) -> str | None:
        """Of a pull request or an issue."""
        page = {SubjectKind.PULL_REQUEST: "pull", SubjectKind.ISSUE: "issues"}.get(
            self.kind or SubjectKind.UNKNOWN
        )
        return page and f"{web_url}/{self.repository}/{page}/{self.name}"

    @property
    def label(self) -> Sentence | None:
        """None for a subject that has no name."""
        place, name = self.repository, self.name
        labels = {
            SubjectKind.PULL_REQUEST: Sentence(f"pull request {place}#{name}", f"PR {place}#{name}"),
            SubjectKind.ISSUE: Sentence(f"issue {place}#{name}", f"이슈 {place}#{name}"),
            SubjectKind.RUN: Sentence(f"run {name} of {place}", f"{place} 실행 {name}"),
            SubjectKind.COMMIT: Sentence(f"commit {name} of {place}", f"{place} 커밋 {name}"),
            SubjectKind.BRANCH: Sentence(f"branch {name} of {place}", f"{place} {name} 브랜치"),
        }
        return labels.get(self.kind) if self.kind and name else None


def subject_of(thread: Thread) -> ThreadSubject | None:
    if (last := thread.last) is None:
        return None
    if last.subject is None:  # stored by a release that kept none
        return ThreadSubject(kind=SubjectKind.UNKNOWN, repository=last.repository)
    return ThreadSubject.model_validate(last.subject)
