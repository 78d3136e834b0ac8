"""A tool in one line, at a fraction of its definition's tokens."""

from typing import Any

from ask_github.github.catalogue import Tool

_MARKS = {"array": "[]", "boolean": ":bool"}


def signature(tool: Tool, *, described: bool = False, hinted: bool = False) -> str:
    schema = tool.model_definition["input_schema"]

    def argument(name: str, about: Any) -> str:
        items = about.get("items")
        choices = about.get("enum") or (items.get("enum") if isinstance(items, dict) else None)
        optional = "" if name in schema.get("required", ()) else "?"
        said = f"={'|'.join(map(str, choices))}" if choices else ""
        note = f" ({about['description']})" if described and about.get("description") else ""
        return name + optional + _MARKS.get(str(about.get("type")), "") + said + note

    line = f"{tool.name}({', '.join(argument(*pair) for pair in schema.get('properties', {}).items())})"
    said = tool.description if described else hinted and tool.notes.hint
    return f"{line}: {said}" if said else line
