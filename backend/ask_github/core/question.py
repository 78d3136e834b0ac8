"""What goes into the use case and what comes out, whichever interface carries it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from pathlib import Path

from ask_github.core.errors import Layer, Status


class Mode(StrEnum):
    ANSWER = "answer"
    PLAN = "plan"


class Approval(StrEnum):
    """How a batch of writes gets its go-ahead."""

    ELICITATION = "elicitation"
    PROMPT = "prompt"
    TOKEN = "token"
    ALLOW = "allow"


@dataclass(frozen=True)
class Offer:
    """A batch of writes that waits for a decision. The token works only with its own kind of approval."""

    token: str
    approval: Approval


@dataclass(frozen=True)
class Decision:
    token: str
    approval: Approval
    approved: bool = True


@dataclass(frozen=True)
class Question:
    request: str
    repo: str | None = None
    thread: str | None = None
    mode: Mode = Mode.ANSWER
    attachments: Mapping[str, str] = field(default_factory=dict)
    decision: Decision | None = None
    """Made by the interface. The request then runs or drops a stored batch, and calls no model."""
    redacted: bool = False
    """Whether a secret was taken out of an argument."""

    def deciding(self, offered: "Answer", approved: bool) -> "Question":
        assert offered.offer
        decision = Decision(offered.offer.token, offered.offer.approval, approved)
        return Question(self.request, thread=offered.thread, decision=decision)


async def _ignore_progress(message: str) -> None:
    pass


@dataclass(frozen=True)
class Channel:
    """The interface that a question came through."""

    interface: str
    working_directory: Path | None = None
    """Set only where it is the caller's own."""
    progress: Callable[[str], Awaitable[None]] = _ignore_progress
    approval: Approval | None = None
    """How it can ask a person, if it can."""


@dataclass(frozen=True)
class Answer:
    text: str
    status: Status
    request_id: str | None = None
    thread: str | None = None
    layer: Layer | None = None
    model_calls: int = 0
    cost_usd: Decimal = Decimal(0)
    offer: Offer | None = None

    def after(self, first: "Answer") -> "Answer":
        """To the caller, an offer and its decision are one request."""
        calls, cost = first.model_calls + self.model_calls, first.cost_usd + self.cost_usd
        return replace(self, model_calls=calls, cost_usd=cost)

    @property
    def with_footer(self) -> str:
        fields = {"status": self.status, "layer": self.layer, "thread": self.thread, **self._confirm}
        footer = " | ".join(f"{name}: {value}" for name, value in fields.items() if value)
        return f"{self.text}\n\n[{footer}]"

    @property
    def facts(self) -> dict[str, object]:
        """Everything but the text, as JSON values."""
        return {
            "status": self.status.value,
            "thread": self.thread,
            "model_calls": self.model_calls,
            "cost_usd": float(self.cost_usd),
            "layer": self.layer and self.layer.value,
            "request_id": self.request_id,
            **self._confirm,
        }

    @property
    def as_json(self) -> dict[str, object]:
        return {"answer": self.text, **self.facts}

    @property
    def _confirm(self) -> dict[str, str]:
        """The token stays out of the text, which the ledger keeps and the model later sees."""
        return {"confirm": self.offer.token} if self.offer and self.offer.approval is Approval.TOKEN else {}
