"""A tool in one line, at a fraction of its definition's tokens."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from ask_github.github.catalogue import Tool

_MARKS = {"array": "[]", "boolean": ":bool"}
_LONG_RUN = 8


def signature(tool: Tool, *, hinted: bool = False) -> str:
    line = f"{tool.name}({', '.join(_arguments(tool, described=False))})"
    return f"{line}: {tool.notes.hint}" if hinted and tool.notes.hint else line


def described_signatures(tools: Iterable[Tool]) -> Iterator[str]:
    """A long run of first arguments that a tool shares with the one before it is not said again."""
    before: list[str] = []
    name_before = ""
    for tool in tools:
        arguments = _arguments(tool, described=True)
        shared = len(list(takewhile(bool, map(str.__eq__, before, arguments))))
        said = arguments
        if shared >= _LONG_RUN:
            last = arguments[shared - 1].partition("?")[0]
            said = [f"those of {name_before} up to and with {last}", *arguments[shared:]]
        yield f"{tool.name}({', '.join(said)}): {tool.description}"
        before, name_before = arguments, tool.name


def _arguments(tool: Tool, *, described: bool) -> list[str]:
    schema = tool.model_definition["input_schema"]

    def argument(name: str, about: Any) -> str:
        items = about.get("items")
        choices = about.get("enum") or (items.get("enum") if isinstance(items, dict) else None)
        optional = "" if name in schema.get("required", ()) else "?"
        said = f"={'|'.join(map(str, choices))}" if choices else ""
        note = f" ({about['description']})" if described and about.get("description") else ""
        return name + optional + _MARKS.get(str(about.get("type")), "") + said + note

    return [argument(*pair) for pair in schema.get("properties", {}).items()]
