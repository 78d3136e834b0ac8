"""A downstream's input schema, reduced to valid, standard JSON Schema."""

import re
from collections.abc import Collection, Mapping
from typing import Any

_ONE_SCHEMA = frozenset(
    {"items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else"}
)
_SCHEMA_LISTS = frozenset({"anyOf", "oneOf", "allOf", "prefixItems"})
_SCHEMA_MAPS = frozenset({"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"})
_COUNTS = ("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_VALUE_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(_COUNTS, (int,)),
    **dict.fromkeys(_BOUNDS, (int, float)),
    **dict.fromkeys(("title", "description", "format"), (str,)),
    **dict.fromkeys(("enum", "examples"), (list,)),
    **dict.fromkeys(("uniqueItems", "deprecated"), (bool,)),
}
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_PROPERTY_NAME = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_REFUSED_AT_ROOT = ("anyOf", "oneOf", "allOf", "not", "enum", "const")


def standard_schema(schema: object) -> dict[str, Any]:
    """A keyword that is unknown or malformed is dropped alone; the rest of the schema still holds."""
    cleaned = _clean(schema) if isinstance(schema, Mapping) else {}
    return {"properties": {}} | cleaned | {"type": "object"}


def schema_for_model(schema: Mapping[str, Any], hidden: Collection[str]) -> dict[str, Any]:
    """The Anthropic API refuses a whole request over one root combinator or odd property name."""
    shown = {key: value for key, value in schema.items() if key not in _REFUSED_AT_ROOT}
    shown["properties"] = {
        name: value
        for name, value in schema["properties"].items()
        if name not in hidden and _PROPERTY_NAME.fullmatch(name)
    }
    if required := [name for name in shown.pop("required", ()) if name in shown["properties"]]:
        shown["required"] = required
    return shown


def listable(tool: object) -> dict[str, Any] | None:
    """A listed tool in the outline that MCP requires, with only the parts that are used here."""
    if not isinstance(tool, dict) or not isinstance(tool.get("name"), str):
        return None
    given = tool.get("inputSchema")
    schema = (given if isinstance(given, dict) else {}) | {"type": "object"}
    schema.pop("$schema", None)
    if "properties" in schema:
        named = schema["properties"] if isinstance(schema["properties"], dict) else {}
        schema["properties"] = {name: one if isinstance(one, dict) else {} for name, one in named.items()}
    if "required" in schema:
        schema["required"] = _clean({"required": schema["required"]}).get("required", [])
    description = tool.get("description")
    listed = {"name": tool["name"], "inputSchema": schema}
    if isinstance(description, str):
        listed["description"] = description
    if isinstance(annotations := tool.get("annotations"), dict) and annotations:
        listed["annotations"] = {"readOnlyHint": annotations.get("readOnlyHint") is True}
    return listed


def _clean(schema: object) -> dict[str, Any]:
    if not isinstance(schema, Mapping):
        return {"not": {}} if schema is False else {}
    cleaned: dict[str, Any] = {}
    for keyword, value in schema.items():
        if keyword in _ONE_SCHEMA and isinstance(value, bool | Mapping):
            cleaned[keyword] = value if isinstance(value, bool) else _clean(value)
        elif keyword in _SCHEMA_LISTS and isinstance(value, list) and value:
            cleaned[keyword] = [_clean(option) for option in value]
        elif keyword in _SCHEMA_MAPS and isinstance(value, Mapping):
            named = keyword != "patternProperties"
            cleaned[keyword] = {key: _clean(one) for key, one in value.items() if named or _is_pattern(key)}
        elif keyword == "required" and isinstance(value, list):
            cleaned[keyword] = list(dict.fromkeys(name for name in value if isinstance(name, str)))
        elif _is_valid(keyword, value):
            cleaned[keyword] = value
    return cleaned


def _is_valid(keyword: str, value: Any) -> bool:
    match keyword:
        case "default" | "const":
            return True
        case "type":
            names = value if isinstance(value, list) else [value]
            return bool(names) and all(name in _TYPES for name in names) and len(set(names)) == len(names)
        case "pattern":
            return _is_pattern(value)
        case "$ref":
            return isinstance(value, str) and value.startswith("#/")
    if type(value) not in _VALUE_TYPES.get(keyword, ()):
        return False
    return bool(value > 0 if keyword == "multipleOf" else keyword not in _COUNTS or value >= 0)


def _is_pattern(pattern: Any) -> bool:
    try:
        re.compile(pattern)
    except (re.error, TypeError):
        return False
    return True
