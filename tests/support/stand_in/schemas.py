"""What the API refuses in tool definitions."""

import re
from functools import lru_cache

import orjson

from .request import ApiError, reject_if

_FIELDS = {
    *("name", "description", "input_schema", "type", "cache_control", "defer_loading", "strict"),
    *("input_examples", "allowed_callers", "eager_input_streaming"),
}
_BOUNDS = {
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
}
_COMBINATORS = {"oneOf", "anyOf", "allOf"}


def check_tools(tools):
    problem = _problem(orjson.dumps(tools))
    reject_if(problem, problem)


@lru_cache(maxsize=64)
def _problem(encoded):
    """Cached, because the same tools come with every request."""
    tools = orjson.loads(encoded)
    try:
        for index, tool in enumerate(tools):
            _check_tool(f"tools.{index}", tool)
        reject_if(len({tool["name"] for tool in tools}) < len(tools), "tools: Tool names must be unique.")
        reject_if(sum(bool(tool.get("strict")) for tool in tools) > 20, "tools: at most 20 may be strict.")
        reject_if(
            tools and all(tool.get("defer_loading") for tool in tools),
            "tools: At least one tool must have defer_loading=false.",
        )
    except ApiError as error:
        return str(error)
    return None


def _check_tool(path, tool):
    from jsonschema import Draft202012Validator, SchemaError

    for name in tool.keys() - _FIELDS:
        raise ApiError(f"{path}.{name}: Extra inputs are not permitted")
    reject_if(
        not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", tool["name"]),
        f"{path}.name: String should match pattern '^[a-zA-Z0-9_-]{{1,64}}$'",
    )
    reject_if(
        tool.get("defer_loading") and tool.get("cache_control"),
        f"{path}: a deferred tool cannot have cache_control.",
    )
    schema, path = tool["input_schema"], f"{path}.input_schema"
    reject_if(schema.get("type") != "object", f"{path}.type: Input should be 'object'")
    reject_if(
        _COMBINATORS & schema.keys(), f"{path}: oneOf, allOf and anyOf are not supported at the top level"
    )
    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise ApiError(f"{path}: JSON schema is invalid: {error.message}") from None
    for part in _subschemas(schema):
        for keyword in part.keys() - _standard_keywords():
            raise ApiError(f"{path}: unsupported schema keyword '{keyword}'")
        if tool.get("strict"):
            reject_if(_BOUNDS & part.keys(), f"{path}: a strict tool cannot have numeric or length bounds")
            reject_if(
                part.get("type") == "object" and part.get("additionalProperties") is not False,
                f"{path}: a strict tool needs additionalProperties: false",
            )


def _subschemas(schema):
    from referencing.jsonschema import DRAFT202012

    if isinstance(schema, dict):
        yield schema
        for part in DRAFT202012.subresources_of(schema):
            yield from _subschemas(part)


@lru_cache
def _standard_keywords():
    from jsonschema_specifications import REGISTRY

    return {
        keyword
        for uri in REGISTRY
        if "/2020-12/" in uri
        for keyword in REGISTRY.contents(uri).get("properties", {})
    }
