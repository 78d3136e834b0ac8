"""What the router learns from."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import orjson


@dataclass(frozen=True)
class Example:
    text: str
    tools: tuple[str, ...]
    """Empty for text that needs no tool."""


@dataclass(frozen=True)
class ToolText:
    name: str
    description: str
    methods: tuple[str, ...] = ()
    notes: str = ""

    def examples(self) -> list[Example]:
        """The tool's own words, as if they were requests for it."""
        name = self.name.replace("_", " ")
        methods = (f"{method.replace('_', ' ')} {name}" for method in self.methods)
        texts = [name, self.description, *methods, *self.notes.splitlines()]
        return [Example(text, (self.name,)) for text in texts if text.strip()]


@dataclass(frozen=True)
class Corpus:
    tools: tuple[ToolText, ...]
    examples: tuple[Example, ...]

    @cached_property
    def digest(self) -> str:
        return sha256(orjson.dumps((self.tools, self.examples))).hexdigest()[:24]

    @cached_property
    def rows(self) -> list[Example]:
        return [*(row for tool in self.tools for row in tool.examples()), *self.examples]
