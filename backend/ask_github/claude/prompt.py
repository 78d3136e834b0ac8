"""What is sent to the model, and how many tokens it can be at most."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

import orjson

from ask_github.spend.bill import BilledTurn
from ask_github.spend.prices import Tokens

if TYPE_CHECKING:
    from anthropic.types import MessageParam, TextBlockParam, ToolChoiceParam, ToolParam

# The API adds instructions for tool use (under 900 tokens on every documented model) and frames each message.
_TOOL_INSTRUCTIONS = 1024
_MESSAGE_FRAME = 32
_HOUR_LONG = b'"ttl":"1h"'  # cannot occur inside a JSON string, where quotes are escaped


@dataclass(frozen=True)
class InputBound:
    """Upper bounds on a prompt's tokens. No token is shorter than a byte of UTF-8."""

    prefix: int
    total: int
    hour_long: int
    """How much of the total can be billed as a one-hour cache write."""

    def given(self, counted: int) -> "InputBound":
        total = min(self.total, at_most(counted))
        return InputBound(min(self.prefix, total), total, min(self.hour_long, total))


@dataclass(frozen=True)
class Prompt:
    """`tools` and `system` are the cached prefix. Messages hold text, tool and thinking blocks, no media."""

    tools: Sequence["ToolParam"]
    system: Sequence["TextBlockParam"]
    messages: Sequence["MessageParam"]
    tool_choice: "ToolChoiceParam | None" = None

    @cached_property
    def prefix(self) -> bytes:
        return _encode([list(self.tools), self.system])

    @property
    def asks_for_caching(self) -> bool:
        return bool(self.system) and "cache_control" in self.system[-1]

    def bound(self, prefix_tokens: int | None, billed: BilledTurn | None = None) -> InputBound:
        """Counts bytes only for the part whose tokens the API has not reported yet."""
        prefix = prefix_tokens or len(self.prefix) + _TOOL_INSTRUCTIONS
        counted, tokens = 0, prefix
        if billed and self.as_it_was(billed):
            counted, tokens = billed.messages, billed.input_tokens + billed.output_tokens
        total = tokens + sum(len(_encode(message)) + _MESSAGE_FRAME for message in self.messages[counted:])
        if self.tool_choice:
            total += _TOOL_INSTRUCTIONS  # they vary with the choice
        prefix = min(prefix, total)
        if _HOUR_LONG in _encode(list(self.messages)):
            return InputBound(prefix, total, hour_long=total)
        return InputBound(prefix, total, hour_long=prefix if _HOUR_LONG in self.prefix else 0)

    def billed_as(self, tokens: Tokens) -> BilledTurn:
        count = len(self.messages)
        return BilledTurn(count, self._digest(count), tokens.input, tokens.output)

    def as_it_was(self, billed: BilledTurn) -> "Prompt | None":
        """The prompt of that turn, if this one goes on from it."""
        is_same = billed.digest == self._digest(billed.messages)
        return Prompt(self.tools, self.system, self.messages[: billed.messages]) if is_same else None

    def _digest(self, messages: int) -> bytes:
        """Of the prefix and the first messages, without the cache marker, which moves from turn to turn."""
        digest = sha256(self.prefix)
        for message in self.messages[:messages]:
            content = message["content"]
            for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
                digest.update(_encode(dict(block) | {"cache_control": None}))
        return digest.digest()


def at_most(counted: int) -> int:
    """The provider's count is close to what it bills, but not exact."""
    return counted + counted // 20 + _MESSAGE_FRAME


def _encode(value: object) -> bytes:
    return orjson.dumps(value, default=lambda block: block.to_dict())
