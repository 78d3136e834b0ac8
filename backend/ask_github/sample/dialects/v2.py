"""v2: a gentler sanitiser, and typed results for clients on protocol 2026-07-28."""

from typing import Any

from mcp import types

from ask_github.sample.content import Json, content
from ask_github.sample.definitions import input_schema_as_read
from ask_github.sample.dialects import sanitiser
from ask_github.sample.dialects.reshape import Shape, at, changing, each, field, only, same, without
from ask_github.sample.dialects.v1 import V1, as_go_writes_json, as_result, omit_empty_text, operation
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call


class V2(V1):
    """As clients on older protocols see it."""

    protocol_errors = ()  # its SDK makes an error result of each

    def tools(self) -> dict[str, types.Tool]:
        return {
            name: tool.model_copy(update={"input_schema": input_schema_as_read(name)})
            for name, tool in super().tools().items()
        }

    def sanitised(self, operation: str, reply: Any) -> Any:
        fields = content("sanitised")["v1.10"] | content("sanitised")["added in v2"]
        for path in fields.get(operation, "").split():
            is_title = path.endswith(("title", "name"))
            reply = at(path, sanitiser.without_tags if is_title else sanitiser.visible)(reply)
        return reply


class TypedV2(V2):
    def tools(self) -> dict[str, types.Tool]:
        return {
            name: tool.model_copy(update={"output_schema": _output_schema(name)})
            for name, tool in super().tools().items()
        }

    def answer(self, tool: str, call: Call) -> types.CallToolResult:
        name = operation(tool, call)
        reply = self.sanitised(name, self.reply(tool, call))
        if tool == "get_file_contents":
            typed = _contents(call, reply)
        else:
            typed = CHANGES.get(name, CHANGES.get(tool, same))(reply)
        if name in WRAPPED:
            typed = {"method": call["method"]} | ({WRAPPED[name]: typed} if WRAPPED[name] else typed)
        is_file = isinstance(reply, types.CallToolResult)
        blocks = reply.content if is_file else [types.TextContent(text=as_go_writes_json(typed))]
        return types.CallToolResult(content=blocks, structured_content=typed)


def _contents(call: Call, reply: Any) -> Any:
    if isinstance(reply, list):
        return reply if call["fields"] else without("url git_url")(reply)
    blocks = as_result(reply).model_dump(mode="json", by_alias=True, exclude_none=True)["content"]
    return {"content": omit_empty_text(blocks)}


def _output_schema(tool: str) -> Json:
    """GitHub's schemas describe every field. These describe the outermost value."""
    methods = [name.split()[1] for name in WRAPPED if name.split()[0] == tool]
    if methods:
        return {"type": "object", "properties": {"method": {"enum": methods}}, "required": ["method"]}
    if tool in ("pull_request_read", "get_file_contents"):
        return {"oneOf": [{"type": kind} for kind in ("null", "object", "array")]}
    return {"type": ["null", "array"] if tool in ARRAYS.split() else "object"}


def _counted(name: str, shape: Shape) -> Shape:
    return lambda page: shapes.without_empty(changing(**{name: shape})(page), "total_count")


USER = only("login id")
COMMENTS = changing(user=USER)
NAMES: dict[str, Shape] = {"labels": field("name"), "assignees": field("login"), "milestone": field("title")}
SUB_ISSUE = only(
    "id number title body state state_reason html_url comments created_at updated_at closed_at",
    user=USER,
    **NAMES,
)
FOUND_ISSUE = only(
    "number title body state state_reason draft locked html_url author_association comments "
    "created_at updated_at closed_at repository_url",
    user=lambda user: shapes.minimal_user(user["login"]),
    assignee=field("login"),
    reactions=without("url"),
    pull_request=without("merged_at"),
    **NAMES,
)
RELEASE = only(
    "id tag_name name body html_url published_at prerelease draft",
    author=lambda user: shapes.minimal_user(user["login"]),
)
GIT_OBJECT = only("type sha")
WORKFLOW = only("id name path state html_url created_at updated_at")
NOTIFICATION = changing(repository=only("id name full_name private html_url"))
DEPENDABOT_ALERT = only(
    "number state html_url dependency",
    security_advisory=only("ghsa_id cve_id summary description severity"),
    security_vulnerability=changing(first_patched_version=field("identifier")),
)
CODE_ALERT = only(
    "number state html_url",
    rule=without("tags"),
    most_recent_instance=only("ref state commit_sha location", message=field("text")),
)
SECRET_ALERT = only(
    "number state resolution secret_type secret_type_display_name secret html_url validity "
    "push_protection_bypassed",
    first_location_detected=without("blob_sha"),
)


def _discussion(row: Json) -> Json:
    names = {"author": row["user"]["login"], "category": row["category"]["name"]}
    return {name: row[name] for name in row if name != "user"} | names


def _repository(row: Json) -> Json:
    links = [name for name in row if name.endswith("url") and name != "html_url"]
    return {name: row[name] for name in row if name not in ("node_id", "owner", *links)}


def _git_commit(commit: Json) -> Json:
    links = {"tree_sha": commit["tree"]["sha"], "parents": field("sha")(commit["parents"])}
    return links | dict(only("sha message html_url author committer")(commit))


def _written_pull(reply: Json) -> Json:
    return {"id": reply["id"], "html_url": reply["url"]}


CHANGES: dict[str, Shape] = {
    "issue_read get": changing(user=USER),
    "issue_read get_comments": COMMENTS,
    "issue_read get_sub_issues": each(lambda row: {"assignees": []} | SUB_ISSUE(row)),
    "search_issues": changing(items=FOUND_ISSUE),
    "search_pull_requests": changing(items=FOUND_ISSUE),
    "pull_request_read get_diff": lambda diff: {"diff": diff},
    "pull_request_read get_comments": COMMENTS,
    "actions_list list_workflows": _counted("workflows", WORKFLOW),
    "actions_list list_workflow_jobs": field("jobs"),
    "actions_list list_workflow_run_artifacts": _counted("artifacts", without("url archive_download_url")),
    "actions_get get_workflow": WORKFLOW,
    "actions_get get_workflow_run_usage": changing(
        billable=lambda runners: [{"runner": name} | usage for name, usage in runners.items()]
    ),
    "get_latest_release": RELEASE,
    "get_release_by_tag": RELEASE,
    "get_tag": only("ref tag sha message tagger", object=GIT_OBJECT),
    "search_repositories": changing(items=each(_repository)),
    "get_teams": lambda teams: teams or [],
    "get_team_members": lambda members: members or [],
    "list_notifications": NOTIFICATION,
    "get_notification_details": NOTIFICATION,
    "list_discussions": changing(discussions=lambda rows: list(map(_discussion, rows or []))),
    "get_discussion_comments": changing(comments=lambda rows: rows or []),
    "list_dependabot_alerts": changing(alerts=DEPENDABOT_ALERT),
    "get_dependabot_alert": DEPENDABOT_ALERT,
    "list_code_scanning_alerts": CODE_ALERT,
    "get_code_scanning_alert": CODE_ALERT,
    "list_secret_scanning_alerts": SECRET_ALERT,
    "get_secret_scanning_alert": SECRET_ALERT,
    "create_pull_request": _written_pull,
    "update_pull_request": _written_pull,
    "pull_request_review_write": lambda sentence: {"message": sentence},
    "add_comment_to_pending_review": lambda sentence: {"message": sentence},
    "create_branch": only("ref", object=GIT_OBJECT),
    "push_files": only("ref", object=GIT_OBJECT),
    "delete_file": changing(commit=_git_commit),
}
# The key that holds the result, beside `method`. Without one, the result's own keys are beside it.
WRAPPED = {
    "issue_read get": "issue",
    "issue_read get_comments": "comments",
    "issue_read get_sub_issues": "sub_issues",
    "issue_read get_parent": "",
    "issue_read get_labels": "",
    "issue_write create": "issue",
    "issue_write update": "issue",
    "actions_list list_workflows": "workflows",
    "actions_list list_workflow_runs": "workflow_runs",
    "actions_list list_workflow_jobs": "workflow_jobs",
    "actions_list list_workflow_run_artifacts": "artifacts",
    "actions_get get_workflow": "workflow",
    "actions_get get_workflow_run": "workflow_run",
    "actions_get get_workflow_job": "workflow_job",
    "actions_get get_workflow_run_usage": "usage",
    "actions_get get_workflow_run_logs_url": "logs",
    "actions_get download_workflow_run_artifact": "artifact",
    "actions_run_trigger run_workflow": "dispatch",
    "actions_run_trigger rerun_workflow_run": "rerun",
    "actions_run_trigger rerun_failed_jobs": "rerun_failed",
    "actions_run_trigger cancel_workflow_run": "cancel",
    "actions_run_trigger delete_workflow_run_logs": "delete_logs",
}
ARRAYS = (
    "get_teams get_team_members list_branches list_code_scanning_alerts list_commits list_notifications "
    "list_pull_requests list_releases list_secret_scanning_alerts list_tags"
)
