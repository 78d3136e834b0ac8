"""The OpenAPI description of POST /ask."""

from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

from ask_github.core.errors import Layer, Status
from ask_github.server.arguments import AskArguments

_SCHEMAS = "#/components/schemas/"
_HEADERS = {
    "X-End-User": "For a chatbot's key: whose limits, threads and confirmations these are.",
    "X-GitHub-Login": 'For a chatbot\'s key: who "me" is, and the end user unless X-End-User is sent.',
    "X-GitHub-Token": "The caller's own token, in place of the server's.",
}
_REFUSALS = {
    "401": "The credential is missing, unknown, revoked or expired.",
    "403": "The Origin is not allowed.",
    "413": "The body is over 4 MiB.",
    "421": "The Host is not allowed.",
    "503": "The database is unavailable.",
}


class AskReply(BaseModel):
    answer: str = Field(description="Markdown.")
    status: Status
    thread: str | None = Field(description="Send it back to follow up.")
    model_calls: int
    cost_usd: float
    layer: Layer | None = Field(description="What failed, if anything did.")
    request_id: str | None
    confirm: str = Field(
        default="", description="Only when a write waits: send it as `confirm` or `decline`."
    )


def describe_ask() -> dict[str, Any]:
    """For callers, who may not read the admin API's description."""
    about = {"title": "ask-github", "version": version("ask-github")}
    return with_ask({"openapi": "3.1.0", "info": about, "paths": {}})


def with_ask(description: dict[str, Any]) -> dict[str, Any]:
    """An OpenAPI description with /ask added. It lies at the root, wherever the other paths do."""
    _, found = models_json_schema(
        [(AskArguments, "validation"), (AskReply, "validation")], ref_template=_SCHEMAS + "{model}"
    )
    components = description.get("components", {})
    return description | {
        "paths": description["paths"] | {"/ask": {"servers": [{"url": "/"}], "post": _operation()}},
        "components": components
        | {
            "schemas": found["$defs"] | components.get("schemas", {}),
            "securitySchemes": {"caller": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation() -> dict[str, Any]:
    reply = {"application/json": {"schema": {"$ref": _SCHEMAS + AskReply.__name__}}}
    return {
        "operationId": "ask",
        "tags": ["ask"],
        "summary": "Ask a question about GitHub",
        "description": "It takes the credentials of /mcp. With `Accept: text/event-stream`, `progress` events"
        " that hold a `message` are followed by one `answer` event that holds the reply.",
        "security": [{"caller": []}],
        "parameters": [
            {"name": name, "in": "header", "description": about, "schema": {"type": "string"}}
            for name, about in _HEADERS.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": {"$ref": _SCHEMAS + AskArguments.__name__}}},
        },
        "responses": {
            "200": {
                "description": "The request was taken, and `status` says how it ended.",
                "content": reply | {"text/event-stream": {"schema": {"type": "string"}}},
            },
            "400": {"description": "The body or a header is wrong; `answer` or `detail` says how."},
            **{status: {"description": about} for status, about in _REFUSALS.items()},
        },
    }
