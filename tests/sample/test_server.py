import sys
from datetime import timedelta

import mcp
import pytest

from ask_github.sample.definitions import definitions
from ask_github.sample.server import sample_server
from ask_github.sample.tools import HANDLERS
from tests.support import catalogue


@pytest.fixture
def official(github_data, current_tools):
    return {tool["name"]: tool for tool in current_tools}


def without_wording(schema):
    if not isinstance(schema, dict):
        return schema
    return {
        key: sorted(value) if key == "required" else without_wording(value)
        for key, value in schema.items()
        if key != "description" and value != []
    }


def wording(schema):
    for key, value in schema.items():
        if key == "description" and isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            yield from wording(value)


def test_every_tool_has_a_handler_and_only_those_that_write_say_so():
    assert definitions(writes=True).keys() == HANDLERS.keys()
    for name, tool in definitions(writes=True).items():
        writes = HANDLERS[name].__module__.startswith("ask_github.sample.writing")
        assert tool.annotations.read_only_hint == (name in definitions()) == (not writes), name


def test_arguments_are_those_of_githubs_server(official):
    for name, tool in definitions(writes=True).items():
        hints = official[name]["annotations"]
        assert tool.annotations.read_only_hint == hints["readOnlyHint"], name
        assert tool.annotations.destructive_hint == hints.get("destructiveHint"), name
        assert without_wording(tool.input_schema) == without_wording(official[name]["inputSchema"]), name


def test_the_tests_outline_the_rest_of_githubs_tools_truly(official):
    ours = {tool["name"]: tool for tool in catalogue.current_tools()}
    assert ours.keys() == official.keys()
    for name in ours.keys() - definitions(writes=True).keys():
        assert ours[name]["annotations"]["readOnlyHint"] == official[name]["annotations"]["readOnlyHint"]
        for argument, schema in ours[name]["inputSchema"]["properties"].items():
            theirs = official[name]["inputSchema"]["properties"][argument]
            assert schema == {key: theirs[key] for key in schema}, (name, argument)


def test_no_description_is_githubs(official):
    theirs = {text for tool in official.values() for text in wording(tool)}
    assert not theirs & {text for tool in catalogue.current_tools() for text in wording(tool)}


async def test_every_tool_and_method_answers(sample):
    run = (await sample("actions_list", repo="web", method="list_workflow_runs"))["workflow_runs"][0]
    job = await sample("actions_list", repo="web", method="list_workflow_jobs", resource_id=str(run["id"]))
    job_id = job["jobs"]["jobs"][0]["id"]
    values = {
        "owner": "acme",
        "repo": "web",
        "org": "acme",
        "team_slug": "backend",
        "query": "a",
        "name": "bug",
        "sha": "main",
        "tag": "v3.8.1",
        "issue_number": 588,
        "pullNumber": 430,
        "alertNumber": 1,
        "discussionNumber": 622,
        "notificationID": (await sample("list_notifications"))[0]["id"],
    }
    resources = {
        "get_workflow": "ci.yml",
        "list_workflow_runs": "ci.yml",
        "get_workflow_job": job_id,
        "download_workflow_run_artifact": run["id"] + 1,
    }
    for name, tool in definitions().items():
        schema = tool.input_schema
        for method in schema["properties"].get("method", {}).get("enum", [None]):
            arguments = {key: values.get(key) for key in [*schema.get("required", ()), "repo"]}
            arguments |= {"method": method, "resource_id": str(resources.get(method, run["id"]))}
            arguments |= {"get_sub_issues": {"issue_number": 560}, "get_comments": {"pullNumber": 600}}.get(
                method, {}
            )
            arguments |= {"job_id": job_id} | ({"repo": "api"} if "secret" in name else {})
            assert await sample.text(name, **arguments) not in ("", "[]", "null"), (name, method)


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("list_issues", {}, "missing required parameter: owner"),
        ("list_issues", {"repo": "nope"}, "Could not resolve to a Repository with the name 'acme/nope'"),
        ("list_issues", {"repo": "web", "after": "?!x"}, "valid cursor"),
        ("list_issues", {"repo": "web", "since": "yesterday"}, "invalid ISO 8601 timestamp: yesterday"),
        ("list_issues", {"repo": "web", "perPage": 101}, "exceeds maximum of 100"),
        ("list_issues", {"repo": "web", "labels": "bug"}, "parameter labels is not of type array"),
        ("list_commits", {"repo": "web", "since": "2026-01-01", "until": "soon"}, "timestamp: soon"),
        ("list_commits", {"repo": "../web"}, "404 Not Found"),
        ("list_branches", {"repo": "web", "owner": "other"}, "repos/other/web/branches: 404 Not Found"),
        ("issue_read", {"repo": "web", "method": "get", "issue_number": 9999}, "issues/9999: 404"),
        ("issue_read", {"repo": "web", "method": "delete", "issue_number": 1}, "unknown method: delete"),
        ("pull_request_read", {"repo": "web", "method": "get", "pullNumber": 588}, "pulls/588: 404"),
        ("pull_request_read", {"repo": "web", "method": "get", "pullNumber": "inf"}, "not of type number"),
        ("get_file_contents", {"repo": "web", "path": "nope.txt"}, "does not exist"),
        ("get_file_contents", {"repo": "web", "ref": "nope"}, "could not resolve ref"),
        ("get_latest_release", {"repo": "infra"}, "404 Not Found"),
        ("get_job_logs", {"repo": "web", "run_id": 1}, "job_id is required when failed_only is false"),
        ("actions_list", {"repo": "web", "method": "list_workflow_jobs"}, "resource_id"),
    ],
)
async def test_errors_name_their_cause(sample, tool, arguments, message):
    assert message in await sample.error(tool, **arguments)


async def test_an_unknown_tool_is_a_protocol_error():
    async with mcp.Client(sample_server()) as client:
        with pytest.raises(mcp.MCPError, match="unknown tool"):
            await client.call_tool("merge_pull_request", {})


async def test_only_times_follow_the_clock(sample):
    arguments = {"repo": "web", "method": "get", "pullNumber": 592}
    before = await sample("pull_request_read", **arguments)
    sample.now += timedelta(days=400)
    after = await sample("pull_request_read", **arguments)
    changed = {key for key in before if before[key] != after[key]}
    assert changed == {"created_at", "updated_at", "closed_at", "merged_at"}


async def test_another_process_with_the_same_clock_gives_the_same_bytes(sample):
    server = mcp.StdioServerParameters(
        command=sys.executable,
        args=["-m", "ask_github", "sample"],
        env={"ASK_GITHUB_SAMPLE_NOW": sample.now.isoformat()},
    )
    arguments = {"owner": "acme", "repo": "api", "state": "all", "perPage": 100}
    async with mcp.Client(server) as client:
        result = await client.call_tool("list_pull_requests", arguments)
    assert result.content[0].text == await sample.text("list_pull_requests", **arguments)
