"""What one task leaves behind: every request put to the model, and the answers."""

from dataclasses import dataclass, field
from typing import Any

from benchmarks.cost.tasks import Task

Json = dict[str, Any]

TAKEOVER = "takeover"


@dataclass(frozen=True)
class RunCall:
    place: str
    """Such as `caller 2`, or `ask 1 agent 0` for the first turn behind the first ask_github call.

    Once the main model has taken over from the small one, it is `ask 1 agent takeover 0`.
    """
    body: Json
    reply: Json
    turn: int
    """Which of the user's messages it serves."""
    step: int
    """The caller's model call that it is, or whose tool call it serves."""

    @property
    def by_caller(self) -> bool:
        return self.place.startswith("caller")

    @property
    def is_takeover(self) -> bool:
        return self.conversation.endswith(TAKEOVER)

    @property
    def conversation(self) -> str:
        return self.place.rpartition(" ")[0]


@dataclass
class Run:
    task: Task
    calls: list[RunCall] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    raw_results: dict[str, str] = field(default_factory=dict)
    """What GitHub sent, by the view of it that ask-github's model was given."""
    seconds: float = 0
    drifted: bool = False
    """A recorded reply was given to a request that has changed since."""
    unfit: str | None = None
    """Why the recording could not be played to the end."""

    @property
    def step(self) -> int:
        return sum(call.by_caller for call in self.calls)
