"""What the router learns from."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import orjson

from ask_github_embeddings.text import mask

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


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
        name = _words(self.name)
        methods = (f"{_words(method)} {name}" for method in self.methods)
        texts = [self.description, *methods, *self.notes.splitlines()]
        return [Example(text, (self.name,)) for text in (name, *filter(str.strip, texts))]


@dataclass(frozen=True)
class Lesson:
    text: str
    label: str
    weight: float = 1.0


@dataclass(frozen=True)
class LabelSet:
    """A further choice to learn beside the tools: one of its labels for each request."""

    name: str
    labels: tuple[str, ...]
    lessons: tuple[Lesson, ...]


@dataclass(frozen=True)
class Corpus:
    tools: tuple[ToolText, ...]
    examples: tuple[Example, ...]
    stand_ins: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Tools that examples name and the catalogue lacks, each with the tools that do its work."""
    label_sets: tuple[LabelSet, ...] = ()

    def __reduce__(self) -> tuple[type["Corpus"], tuple[object, ...]]:
        # Without the cached properties, which another thread may be adding meanwhile.
        return Corpus, self._fields

    @property
    def _fields(self) -> tuple[object, ...]:
        return self.tools, self.examples, self.stand_ins, self.label_sets

    @cached_property
    def digest(self) -> str:
        return sha256(orjson.dumps(self._fields)).hexdigest()[:24]

    @cached_property
    def names(self) -> list[str]:
        return [tool.name for tool in self.tools]

    @cached_property
    def rows(self) -> list[Example]:
        """The tools' own words, then the examples."""
        return [*(row for tool in self.tools for row in tool.examples()), *self.examples]

    @cached_property
    def untaught(self) -> list[int]:
        """The positions of the tools that are known by their own words alone."""
        taught = {tool for example in self.examples for tool in example.tools}
        taught.update(heir for name, heirs in self.stand_ins if name in taught for heir in heirs)
        return [position for position, name in enumerate(self.names) if name not in taught]

    @cached_property
    def texts(self) -> list[str]:
        """The rows, then the lessons that are not among them. Each is embedded once for every choice."""
        own = [row.text for row in self.rows]
        taught = {lesson.text for label_set in self.label_sets for lesson in label_set.lessons}
        return [*own, *sorted(taught.difference(own))]

    def masked_texts(self) -> list[str]:
        return list(map(mask, self.texts))

    def masked_rows(self) -> list[str]:
        return [mask(row.text) for row in self.rows]


def _words(name: str) -> str:
    return _CAMEL_HUMP.sub(" ", name).replace("_", " ").replace("-", " ")
