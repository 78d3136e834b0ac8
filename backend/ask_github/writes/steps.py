"""A batch of writes as it is shown, stored and run."""

from typing import Any

from pydantic import BaseModel, Field

from ask_github.core.errors import AskError, Layer, Status
from ask_github.store.audit import Outcome
from ask_github.writes.policy import Effect

HEAD = "head commit"
FILE = "file"
FOLDER = "folder"


class WriteRefused(AskError):
    """A write that cannot be made as asked. The message says what to do instead."""

    def __init__(self, message: str) -> None:
        super().__init__(message, Layer.REQUEST, Status.REFUSED)


class Subject(BaseModel):
    """Something on GitHub that can be read: a branch's head, a file, a folder, or an item of the policy."""

    kind: str
    keys: dict[str, Any]

    @property
    def identity(self) -> tuple[str, ...]:
        values = (str(v).lower() if k in ("owner", "repo") else str(v) for k, v in self.keys.items())
        return (self.kind, *values)


class Precondition(BaseModel):
    subject: Subject
    field: str
    expected: Any
    after: int = 0
    """The step that brings this value about; 0 if it was read from GitHub."""


class WriteStep(BaseModel):
    tool: str
    arguments: dict[str, Any]
    effect: Effect
    late: list[str] = Field(default_factory=list)
    """The arguments that wait for an earlier step's number."""
    checks: list[Precondition] = Field(default_factory=list)
    before: dict[str, Any] = Field(default_factory=dict)
    """The values that the call replaces or relies on, to be shown."""
    diffs: dict[str, str] = Field(default_factory=dict)
    """By path. They are shown in place of the files' content."""
    overwrites: bool = False
    executable: bool = False
    """It changes a file that must still be executable afterwards."""

    outcome: Outcome | None = None
    detail: str = ""
    partial: bool = False
    """It is done and is never sent again, but GitHub dropped a part of it."""
    url: str | None = None
    created: dict[str, int] = Field(default_factory=dict)
    """The number and id of what it made."""

    @property
    def repository(self) -> str | None:
        return repository_of(self.arguments)

    @property
    def succeeded(self) -> bool:
        return self.outcome is Outcome.DONE and not self.partial

    @property
    def spent(self) -> bool:
        """Whether it reached GitHub or may have, and so is never sent again."""
        return self.outcome in (Outcome.SENT, Outcome.DONE, Outcome.UNKNOWN)


class Batch(BaseModel):
    steps: list[WriteStep]
    account: str | None = None
    """The login of a shared token's owner, who will be the author."""

    @property
    def pending(self) -> list[tuple[int, WriteStep]]:
        return [(number, step) for number, step in enumerate(self.steps, 1) if not step.spent]


def repository_of(arguments: dict[str, Any]) -> str | None:
    owner, name = arguments.get("owner"), arguments.get("repo")
    return f"{owner}/{name}" if owner and name else None
