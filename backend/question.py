"""What goes into the use case and what comes out, whichever interface carries it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from pathlib import Path

from backend.errors import Layer, Status


class Mode(StrEnum):
    ANSWER = "answer"
    PLAN = "plan"


@dataclass(frozen=True)
class Question:
    request: str
    repo: str | None = None
    thread: str | None = None
    mode: Mode = Mode.ANSWER


async def _ignore_progress(message: str) -> None:
    pass


@dataclass(frozen=True)
class Channel:
    """The interface that a question came through."""

    interface: str
    working_directory: Path | None = None
    """Set only where it is the caller's own."""
    progress: Callable[[str], Awaitable[None]] = _ignore_progress


@dataclass(frozen=True)
class Answer:
    text: str
    status: Status
    request_id: str | None = None
    thread: str | None = None
    layer: Layer | None = None
    model_calls: int = 0
    cost_usd: Decimal = Decimal(0)

    @property
    def with_footer(self) -> str:
        fields = {"status": self.status, "layer": self.layer, "thread": self.thread}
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
        }
