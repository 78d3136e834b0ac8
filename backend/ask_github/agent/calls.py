"""A model's tool calls and their results, as the loop and the toolboxes pass them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from ask_github.answers.draft import Draft


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]

    @property
    def canonical(self) -> str:
        return json.dumps([self.name, self.arguments], sort_keys=True)


@dataclass(frozen=True)
class ToolResult:
    text: str
    failed: bool = False
    is_finding: bool = False
    """The call was right, and its failure answers it: the feature is off."""
    ran: bool = True
    """False if the model is asked to send the call again, which is then no repetition."""
    untraced: tuple[str, ...] = ()
    """What kept back the answer that came with the call."""


def with_guides(results: Sequence[ToolResult], guides: str) -> list[ToolResult]:
    *earlier, last = results
    return [*earlier, replace(last, text=f"{last.text}\n\n{guides}") if guides else last]


class Toolbox(Protocol):
    async def run(self, calls: Sequence[Call]) -> list[ToolResult] | Draft:
        """A result for each call, or the request's answer if the calls settle it."""
