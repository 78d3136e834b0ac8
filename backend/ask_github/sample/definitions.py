"""Tool definitions, expanded from the YAML under data/, and the check of a call's arguments."""

from contextlib import suppress
from functools import cache
from typing import Any

from mcp import types

from ask_github.sample.content import Json, content
from ask_github.sample.tools.call import Refusal

PYTHON_TYPES: Json = {
    "string": str,
    "number": int,
    "integer": int,
    "boolean": bool,
    "array": list,
    "object": dict,
}
TEXTS = ("body", "content")  # empty is a value for these, and each write tool decides what it means


@cache
def definitions(*, writes: bool = False) -> dict[str, types.Tool]:
    """The read tools, and with `writes` the write tools too."""
    read = content("tools")["tools"]
    tools = (read | content("write_tools")["tools"]) if writes else read
    return {name: definition(name, tool, read_only=name in read) for name, tool in sorted(tools.items())}


def definition(name: str, tool: Json, *, read_only: bool) -> types.Tool:
    return types.Tool(
        name=name,
        description=tool["about"],
        input_schema=_object_schema(tool.get("takes", {})),
        annotations=types.ToolAnnotations(
            title=name.replace("_", " ").capitalize(),
            read_only_hint=read_only,
            destructive_hint=tool.get("destructive"),
        ),
    )


def _object_schema(arguments: Json) -> Json:
    properties = {name.rstrip("!"): _schema(argument) for name, argument in sorted(arguments.items())}
    required = [name[:-1] for name in arguments if name.endswith("!")]
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _schema(argument: str | Json) -> Json:
    schema: Json = {"about": argument} if isinstance(argument, str) else dict(argument)
    if "about" in schema:
        schema["description"] = schema.pop("about")
    if "enum" in schema:
        schema["enum"] = schema["enum"].split()
    if "takes" in schema:
        schema |= _object_schema(schema.pop("takes"))
    if "items" in schema:
        schema |= {"type": "array", "items": _schema(schema["items"])}
    return schema if "anyOf" in schema else {"type": "string"} | schema


def input_schema_as_read(tool: str) -> Json:
    """v1.10's `actions_list` advertises `per_page`, ignores it, and reads `perPage`."""
    schema = definitions(writes=True)[tool].input_schema
    properties = {name.replace("per_page", "perPage"): part for name, part in schema["properties"].items()}
    return schema | {"properties": properties}


def checked_arguments(tool: str, arguments: Json) -> Json:
    return checked_object(input_schema_as_read(tool), arguments)


def checked_object(schema: Json, given: Json) -> Json:
    """Like GitHub's server, ignore unknown arguments and take an empty one as absent."""
    checked = {}
    for name, part in schema["properties"].items():
        if given.get(name) is not None and (given[name] != "" or name in TEXTS):
            checked[name] = _checked(name, part, given[name])
        elif name in schema.get("required", ()):
            raise Refusal(f"missing required parameter: {name}")
        elif "default" in part:
            checked[name] = part["default"]
    return checked


def _checked(name: str, schema: Json, value: Any) -> Any:
    kind = schema.get("type")
    if not isinstance(kind, str):
        return value
    if kind in ("number", "integer") and type(value) in (str, float):
        with suppress(ValueError, OverflowError):
            value = int(float(value))
    if type(value) is not PYTHON_TYPES[kind]:
        raise Refusal(f"parameter {name} is not of type {kind}")
    if kind == "object":
        return checked_object(schema, value) if schema["properties"] else value
    if kind == "array":
        return [_checked(name, schema["items"], item) for item in value]
    if "enum" not in schema:
        return value
    for allowed in schema["enum"]:
        if allowed.lower() == value.lower():
            return allowed
    raise Refusal(f"unknown {name}: {value}")
