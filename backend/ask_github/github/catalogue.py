"""The downstream's tools, joined with what prompts/tools says about them."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import orjson

from ask_github.core.language import Sentence
from ask_github.github.notes import TOOL_NOTES, Role, ToolNotes
from ask_github.github.schemas import schema_for_model, standard_schema
from ask_github.library.prompts import Prompts

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator

_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass(frozen=True)
class Paging:
    """The names of a tool's paging arguments; None for one that it lacks."""

    size: str | None
    page: str | None
    cursor: str | None
    largest: int


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: Mapping[str, Any]
    read_only: bool
    notes: ToolNotes
    annotated: bool = True

    @cached_property
    def standard_schema(self) -> dict[str, Any]:
        return standard_schema(self.schema)

    @property
    def properties(self) -> Mapping[str, Mapping[str, Any]]:
        properties: Mapping[str, Mapping[str, Any]] = self.standard_schema["properties"]
        return properties

    @cached_property
    def validator(self) -> "Draft202012Validator":
        from jsonschema import Draft202012Validator  # slow to import, and routing needs no validator

        return Draft202012Validator(self.standard_schema)

    @cached_property
    def paging(self) -> Paging:
        def first(*names: str) -> str | None:
            return next((name for name in names if name in self.properties), None)

        size = first("perPage", "per_page")
        largest = int(self.properties[size].get("maximum", 100)) if size else 100
        return Paging(size, first("page"), first("after") if size else None, max(largest, 1))

    @cached_property
    def server_arguments(self) -> frozenset[str]:
        """What the server sets or has no use for, and the model therefore never sees."""
        names = {self.paging.size, self.paging.page, self.paging.cursor, *self.notes.forced}
        if self.paging.cursor:
            names.add("before")
        # With an enum, `fields` only trims the reply. Without one it asks for more, as in Projects.
        items = self.properties.get("fields", {}).get("items")
        if self.read_only and isinstance(items, dict) and "enum" in items:
            names.add("fields")
        return frozenset(name for name in names if name)

    @cached_property
    def caveats(self) -> tuple[Sentence, ...]:
        described = self.description.lower()
        return tuple(
            Sentence(one.text, one.korean or one.text)
            for one in self.notes.caveats
            if one.if_described_as.search(described)
        )

    @cached_property
    def model_definition(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": "\n".join(filter(None, (self.description.strip(), self.notes.hint))),
            "input_schema": schema_for_model(self.standard_schema, self.server_arguments),
        }


class Catalogue:
    """Immutable, and the same whatever order the downstream lists tools or keys in."""

    def __init__(
        self, listed: Iterable[Mapping[str, Any]], prompts: Prompts, read_tools: Collection[str] = ()
    ) -> None:
        """`listed` holds tools as `tools/list` sends them; `read_tools` stands in for annotations."""
        notes = prompts.entries(TOOL_NOTES)
        tools = orjson.loads(orjson.dumps(list(listed), option=orjson.OPT_SORT_KEYS))
        usable = (tool for tool in tools if _TOOL_NAME.fullmatch(str(tool.get("name", ""))))
        self.tools: Mapping[str, Tool] = {
            tool["name"]: _tool(tool, notes.get(tool["name"], ToolNotes()), read_tools)
            for tool in sorted(usable, key=lambda tool: tool["name"])
        }

    @cached_property
    def digest(self) -> str:
        return sha256(repr(self.tools).encode()).hexdigest()[:16]

    def with_role(self, role: Role) -> Tool | None:
        return next((tool for tool in self.tools.values() if tool.notes.role is role), None)


def _tool(listed: Mapping[str, Any], notes: ToolNotes, read_tools: Collection[str]) -> Tool:
    annotations = listed.get("annotations")
    read_only = annotations.get("readOnlyHint") is True if annotations else listed["name"] in read_tools
    description, schema = listed.get("description") or "", listed.get("inputSchema") or {}
    return Tool(listed["name"], description, schema, read_only, notes, bool(annotations))
