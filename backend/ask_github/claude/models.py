"""The two models, and the parameters that each is documented to accept."""

import re
from dataclasses import dataclass
from typing import Any

from ask_github.core.model_choice import ModelRole

_NAME = re.compile(r"claude-([a-z]+)-(\d)(?:-(\d)(?!\d))?")
# Of those that think unasked. The others refuse `disabled`, so they get the lowest effort.
_CAN_STOP_THINKING = {("haiku", (5, 5)), ("sonnet", (5, 0)), ("opus", (5, 0))}


@dataclass(frozen=True)
class ClaudeModel:
    role: ModelRole
    name: str
    effort: str | None
    """None for as little thinking as the model allows."""

    @property
    def variable(self) -> str:
        return "ASK_GITHUB_SMALL_MODEL" if self.role is ModelRole.SMALL else "ASK_GITHUB_MODEL"

    @property
    def parameters(self) -> dict[str, Any]:
        return {"model": self.name} | self._thinking()

    def _thinking(self) -> dict[str, Any]:
        """From version 5 a model thinks unasked, and before 4.6 it takes no effort."""
        match = _NAME.search(self.name)
        family, version = (match[1], (int(match[2]), int(match[3] or 0))) if match else ("", (0, 0))
        if version < ((4, 6) if self.effort else (5, 0)):
            return {}
        if not self.effort and (family, version) in _CAN_STOP_THINKING:
            return {"thinking": {"type": "disabled"}}
        effort = "high" if version == (4, 6) and self.effort == "xhigh" else self.effort or "low"
        thinking = {"thinking": {"type": "adaptive"}} if version < (5, 0) else {}
        return {"output_config": {"effort": effort}, **thinking}
