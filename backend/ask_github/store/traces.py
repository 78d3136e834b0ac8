"""What the agent asked for and how it composed its answer, which the calls to GitHub alone do not tell."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from ask_github.core.secrets import redact

_ERROR_CHARS = 1000


class AgentCall(BaseModel):
    kind: Literal["agent"] = "agent"
    started_at: datetime
    duration_ms: int | None = None
    name: str = Field(description="call_tool, query_result, find_tools, or a tool called directly.")
    arguments: dict[str, Any]
    handle: str = ""
    rows: int | None = Field(default=None, description="Of its result, if that is a list.")
    failed: bool = True
    error: str | None = Field(default=None, description="None too under a caller's own GitHub token.")

    @property
    def without_answer(self) -> dict[str, Any]:
        """Its arguments but for the answer, which was worded before any result and may be invented."""
        return {name: value for name, value in self.arguments.items() if name != "answer"}


class AheadRead(BaseModel):
    """A read that was made before the model's first call."""

    handle: str
    tool: str
    arguments: dict[str, Any]
    rows: int | None = None


class Trace(BaseModel):
    ahead: list[AheadRead] = []
    calls: list[AgentCall] = []
    quoted: list[str] = Field(
        default=[], description="The handles that the answer holds by reference, with their options."
    )
    is_follow_up: bool = False

    def stored(self, secrets: Iterable[str], *, own_token: bool) -> dict[str, Any]:
        """An error may quote what was read, and what someone's own token reads is theirs alone."""
        known = tuple(secrets)
        trace: dict[str, Any] = _redacted(self.model_dump(mode="json"), known)
        for call in trace["calls"]:
            call["error"] = None if own_token else call["error"] and call["error"][:_ERROR_CHARS]
        return trace


def _redacted(value: Any, secrets: tuple[str, ...]) -> Any:
    if isinstance(value, dict):
        return {redact(name, secrets): _redacted(inner, secrets) for name, inner in value.items()}
    if isinstance(value, list):
        return [_redacted(inner, secrets) for inner in value]
    return redact(value, secrets) if isinstance(value, str) else value
