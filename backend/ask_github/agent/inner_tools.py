"""The three tools that the server itself runs for the model, and their arguments.

`call_tool` works on every model and provider, which deferred tool definitions do not.
"""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ask_github.core.blanks import is_blank, is_empty
from ask_github.results.query import QUERY_HELP

Rows = Annotated[int, Field(ge=1)] | Literal["all"] | None


def _unquoted(value: object) -> object:
    """Models sometimes send an object as a string of JSON."""
    return json.loads(value) if isinstance(value, str) else value


class _InnerCall(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if not cls._is_left_out(name, value)}

    @classmethod
    def _is_left_out(cls, name: str, value: object) -> bool:
        if name in cls.model_fields and cls.model_fields[name].is_required():
            return False
        if name in ("search", "file"):  # "null" may be what is looked for, which the toolbox decides
            return is_empty(value)
        # An empty for_each is kept, since a write for each of nothing must not run once.
        return is_blank(value) and not (name == "for_each" and value in ([], "[]"))


class FindTools(_InnerCall):
    query: str


class ForEachIn(_InnerCall):
    handle: str
    select: str = "@"


class CallTool(_InnerCall):
    name: str
    arguments: Annotated[dict[str, Any], BeforeValidator(lambda value: _unquoted(value) or {})] = {}
    rows: Annotated[
        Rows, BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
    ] = None
    for_each: Annotated[list[dict[str, Any]] | ForEachIn | None, BeforeValidator(_unquoted)] = None
    select: str | None = None
    answer: str | None = None


class QueryResult(_InnerCall):
    handle: str
    select: str | None = None
    search: str | None = None
    lines: str | None = None
    file: str | None = None
    all_pages: bool = False
    answer: str | None = None


def _definition(
    name: str, description: str, required: list[str], /, **properties: dict[str, Any]
) -> dict[str, Any]:
    schema = {"type": "object", "properties": properties, "required": required}
    return {"name": name, "description": description, "input_schema": schema}


_TEXT = {"type": "string"}

# Written out, because the schemas that pydantic derives take twice the tokens.
DEFINITIONS = [
    _definition(
        "call_tool",
        "Run a reader or any GitHub tool, with paging, fan-out and a query over the result in the same turn.",
        ["name", "arguments"],
        name=_TEXT,
        arguments={"type": "object"},
        rows={"type": ["integer", "string"], "description": 'How many rows to fetch, or "all". Default 30.'},
        for_each={
            "type": ["array", "object"],
            "description": 'One call for each set of further arguments: [{"pullNumber":1},{"pullNumber":2}], '
            'or taken from a result: {"handle":"r1","select":"[].{pullNumber:number}"}.',
        },
        select={"type": "string", "description": "As in query_result. The handle then holds only this."},
        answer={
            "type": "string",
            "description": "On a reply's last call: your final answer, with references such as {{r1}} for "
            "everything that comes from the results. It is sent at once, unless a call fails or a referenced "
            "result is empty, or partial though you set no rows; then you see the results.",
        },
    ),
    _definition(
        "query_result",
        f"Read more of a result, or compute over it. {QUERY_HELP}",
        ["handle"],
        handle=_TEXT,
        select=_TEXT,
        search=_TEXT,
        lines={"type": "string", "description": "120-180, or -20 for the last 20."},
        file=_TEXT,
        all_pages={"type": "boolean", "description": "Fetch the list's remaining pages first."},
        answer={"type": "string", "description": "As in call_tool."},
    ),
    _definition(
        "find_tools",
        "Get the definitions of GitHub tools, by name or by what you need to do.",
        ["query"],
        query=_TEXT,
    ),
]
