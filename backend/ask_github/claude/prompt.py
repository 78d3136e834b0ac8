"""What is sent to the model, and how many tokens it can be at most."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import orjson

from ask_github.spend.prices import Tokens

# The API adds instructions for tool use (under 900 tokens on every documented model) and frames each message.
_TOOL_INSTRUCTIONS = 1024
_MESSAGE_FRAME = 32
_HOUR_LONG = b'"ttl":"1h"'  # cannot occur inside a JSON string, where quotes are escaped
_REMEMBERED_REQUESTS = 4096


@dataclass(frozen=True)
class Prompt:
    """`tools` and `system` are the cached prefix. Messages hold text, tool and thinking blocks, no media."""

    tools: Sequence[Any]
    system: Sequence[Any]
    messages: Sequence[Any]
    tool_choice: Mapping[str, Any] | None = None

    @cached_property
    def prefix(self) -> bytes:
        return _encode([list(self.tools), self.system])

    @property
    def asks_for_caching(self) -> bool:
        return bool(self.system) and "cache_control" in self.system[-1]


@dataclass(frozen=True)
class InputBound:
    """Upper bounds on a prompt's tokens. No token is shorter than a byte of UTF-8."""

    prefix: int
    total: int
    hour_long: int
    """How much of the total can be billed as a one-hour cache write."""


@dataclass(frozen=True)
class _Turn:
    messages: int
    digest: bytes
    tokens: int
    """The reported input and output: thinking comes back as input, whatever the size of its block."""


class TokenBounds:
    """Counts bytes only for the part of a prompt whose tokens the API has not reported yet."""

    def __init__(self) -> None:
        self._latest: OrderedDict[str, _Turn] = OrderedDict()

    def of(self, prompt: Prompt, request_id: str | None, prefix_tokens: int | None) -> InputBound:
        prefix = prefix_tokens or len(prompt.prefix) + _TOOL_INSTRUCTIONS
        counted, tokens = 0, prefix
        turn = self._latest.get(request_id or "")
        if turn and turn.digest == _digest(prompt, turn.messages):
            counted, tokens = turn.messages, turn.tokens
        total = tokens + sum(len(_encode(message)) + _MESSAGE_FRAME for message in prompt.messages[counted:])
        if prompt.tool_choice:
            total += _TOOL_INSTRUCTIONS  # they vary with the choice
        prefix = min(prefix, total)
        if _HOUR_LONG in _encode(list(prompt.messages)):
            return InputBound(prefix, total, hour_long=total)
        return InputBound(prefix, total, hour_long=prefix if _HOUR_LONG in prompt.prefix else 0)

    def learn(self, prompt: Prompt, request_id: str, tokens: Tokens) -> None:
        count = len(prompt.messages)
        self._latest[request_id] = _Turn(count, _digest(prompt, count), tokens.input + tokens.output)
        self._latest.move_to_end(request_id)
        if len(self._latest) > _REMEMBERED_REQUESTS:
            self._latest.popitem(last=False)


def _digest(prompt: Prompt, messages: int) -> bytes:
    """Of the prefix and the first messages, without the cache marker, which moves from turn to turn."""
    digest = sha256(prompt.prefix)
    for message in prompt.messages[:messages]:
        content = message["content"]
        for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            digest.update(
                _encode({key: value for key, value in dict(block).items() if key != "cache_control"})
            )
    return digest.digest()


def _encode(value: object) -> bytes:
    return orjson.dumps(value, default=lambda block: block.to_dict())
