"""The format as JSON Schema: `ask-github prompts schema > docs/golden.schema.json`."""

from typing import Any

from ask_github.golden.entry import GoldenQuery


def json_schema() -> dict[str, Any]:
    """For editors, whose YAML readers give scalars their types."""
    schema = GoldenQuery.model_json_schema()
    tests = schema["properties"]["tests"]
    tests["items"] = {"anyOf": [{"type": "string"}, tests["items"]]}
    schema["$defs"]["Step"]["properties"]["rows"]["anyOf"].append({"type": "integer"})
    slots = schema["$defs"]["Case"]["properties"]["slots"]["anyOf"][0]
    slots["additionalProperties"] = {"type": ["string", "number", "boolean"]}
    endings = [{"required": ["answer"]}, {"required": ["instruction"]}]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "anyOf": endings}
