"""The older servers: a tool for each method, no sanitiser, and the REST API's whole objects."""

from functools import cache
from typing import Any

from mcp import types

from ask_github.sample.content import Json, content
from ask_github.sample.definitions import checked_object, definition, definitions, input_schema_as_read
from ask_github.sample.dialects.rest import PAYLOADS, issues_and_pulls
from ask_github.sample.dialects.v1 import V1, as_result
from ask_github.sample.tools.call import Call, Refusal
from ask_github.sample.tools.files import unknown_ref
from ask_github.sample.tools.issue_search import exact_search

RESOURCES = ("run_id", "workflow_id", "artifact_id")  # what v1.10 calls resource_id


class V0(V1):
    """v0.12."""

    title = None
    protocol_errors = (
        *V1.protocol_errors,
        "create comment",
        "create issue",
        "get workflow run",
        "list workflow jobs",
        "list workflow runs",
        "list workflows",
        "run workflow",
        "search issues",
        "update issue",
    )
    error_code = types.INTERNAL_ERROR

    def tools(self) -> dict[str, types.Tool]:
        offered = definitions(writes=self.writes)
        names = sorted(content("older_tools")["tools"])
        return {name: _definition(name) for name in names if _successor(name)[0] in offered}

    def arguments(self, tool: str, given: Json) -> Json:
        """As the tool's successor takes them."""
        own = checked_object(self.tools()[tool].input_schema, given)
        successor, method = _successor(tool)
        resource = "".join(str(own[name]) for name in RESOURCES if name in own)
        moved = {"method": method, "resource_id": resource, "workflow_runs_filter": own}
        return super().arguments(successor, own | moved | _entry(tool).get("fixed", {}))

    def answer(self, tool: str, call: Call) -> types.CallToolResult:
        if tool == "search_issues":
            return as_result(exact_search(call, "issue"))
        if tool == "get_file_contents":
            return as_result(self._contents(call))
        reply = self.reply(_successor(tool)[0], call)
        return as_result(PAYLOADS[tool](call, reply) if tool in PAYLOADS else reply)

    def _contents(self, call: Call) -> Any:
        """A missing `main` is an error, and only a slash asks for a directory."""
        place = call.repository("resolve git reference: failed to get repository info", "")
        ref, path = call["sha"] or call["ref"] or "HEAD", call["path"]
        if place.resolve(ref) is None:
            raise unknown_ref(ref)
        if path.endswith("/"):
            return self.reply("get_file_contents", call)
        try:
            reply = self.reply("get_file_contents", call)
        except Refusal:
            reply = None
        if isinstance(reply, list):
            raise Refusal("file content SHA is nil")
        if not isinstance(reply, types.CallToolResult):
            raise call.not_found("get file SHA", f"contents/{path}")
        status, file = reply.content
        assert isinstance(status, types.TextContent) and isinstance(file, types.EmbeddedResource)
        status.text = status.text.replace("empty file", "text file")
        if not call["sha"]:
            file.resource.uri = "/".join(
                filter(None, [f"repo://{place.full_name}", call["ref"], "contents", path])
            )
        return reply


class V0WithRestIssues(V0):
    """v0.10."""

    def tools(self) -> dict[str, types.Tool]:
        changes = content("older_tools")["v0.10"]
        tools = {name: tool for name, tool in super().tools().items() if name not in changes["lacks"].split()}
        return tools | {"list_issues": definition("list_issues", changes["list_issues"], read_only=True)}

    def arguments(self, tool: str, given: Json) -> Json:
        if tool == "list_issues":
            return checked_object(self.tools()[tool].input_schema, given)
        return super().arguments(tool, given)

    def answer(self, tool: str, call: Call) -> types.CallToolResult:
        return as_result(issues_and_pulls(call)) if tool == "list_issues" else super().answer(tool, call)


def _entry(tool: str) -> Json:
    return content("older_tools")["tools"][tool] or {}


def _successor(tool: str) -> tuple[str, str]:
    successor, _, method = _entry(tool).get("now", tool).partition(" ")
    return successor, method


@cache
def _definition(tool: str) -> types.Tool:
    entry, successor = _entry(tool), definitions(writes=True)[_successor(tool)[0]]
    schema = input_schema_as_read(successor.name)
    if "takes" in entry:
        schema = _schema_taking(entry["takes"].split(), schema)
    assert successor.annotations
    annotations = successor.annotations.model_copy(update={"title": tool.replace("_", " ").capitalize()})
    about = entry.get("about", successor.description)
    return types.Tool(name=tool, description=about, input_schema=schema, annotations=annotations)


def _schema_taking(takes: list[str], schema: Json) -> Json:
    known = dict(schema["properties"])
    for part in schema["properties"].values():
        known |= part.get("properties", {})
    known |= content("older_tools")["arguments"]
    names = [name for name in ("owner", "repo") if name in known] + [name.rstrip("!") for name in takes]
    required = [name for name in names if name in schema["required"] or f"{name}!" in takes]
    return {
        "type": "object",
        "properties": {name: known[name] for name in sorted(names)},
        "required": required,
    }
