"""The downstream's tools, joined with what prompts/tools says about them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import orjson

from backend.github.notes import TOOL_NOTES, ToolNotes
from backend.library.prompts import Prompts


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: Mapping[str, Any]
    read_only: bool
    notes: ToolNotes


class Catalogue:
    """Immutable, and the same whatever order the downstream lists tools or keys in."""

    def __init__(self, listed: Iterable[Mapping[str, Any]], prompts: Prompts) -> None:
        """`listed` holds tools as `tools/list` sends them."""
        notes = prompts.entries(TOOL_NOTES)
        tools = orjson.loads(orjson.dumps(list(listed), option=orjson.OPT_SORT_KEYS))
        self.tools: Mapping[str, Tool] = {
            tool["name"]: Tool(
                tool["name"],
                tool.get("description") or "",
                tool["inputSchema"],
                bool((tool.get("annotations") or {}).get("readOnlyHint")),
                notes.get(tool["name"], ToolNotes()),
            )
            for tool in sorted(tools, key=lambda tool: tool["name"])
        }

    @cached_property
    def digest(self) -> str:
        return sha256(repr(self.tools).encode()).hexdigest()[:16]
