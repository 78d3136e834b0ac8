from contextlib import suppress
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github.github.arguments import check_arguments
from ask_github.github.errors import ErrorKind, ToolError
from tests.github.fake import WEB


def check(catalogue, tool, arguments):
    zone = ZoneInfo("Asia/Seoul")
    return check_arguments(catalogue.tools[tool], arguments, zone=zone, web_url="https://github.com")


LOG = {"return_content": True, "tail_lines": 50000}


@pytest.mark.parametrize(
    ("tool", "typed", "sent"),
    [
        ("pull_request_read", {"pull_number": "#12"}, {"pullNumber": 12, "method": "get"}),
        (
            "pull_request_read",
            {"pr_number": 12.0, "method": "GET-DIFF"},
            {"pullNumber": 12, "method": "get_diff"},
        ),
        ("issue_read", {"number": "7"}, {"issue_number": 7, "method": "get"}),
        ("list_issues", {"state": "open", "labels": "bug"}, {"state": "OPEN", "labels": ["bug"]}),
        ("list_issues", {"labels": '["a, b", 2]', "state": None}, {"labels": ["a, b", "2"]}),
        ("list_issues", {"direction": "asc"}, {"direction": "ASC", "orderBy": "CREATED_AT"}),
        ("list_issues", {"since": "2026-03-01"}, {"since": "2026-02-28T15:00:00Z"}),
        ("list_commits", {"until": "2026-03-01 12:00"}, {"until": "2026-03-01T03:00:00Z"}),
        ("list_commits", {"since": "2026-03-01T12:00:00-01:00"}, {"since": "2026-03-01T13:00:00Z"}),
        ("list_dependabot_alerts", {}, {"state": "open"}),
        ("get_job_logs", {"run_id": "5"}, LOG | {"run_id": 5, "failed_only": True}),
        ("get_job_logs", {"job_id": 5, "return_content": False, "tail_lines": 9}, LOG | {"job_id": 5}),
        (
            "actions_list",
            {
                "method": "list_workflow_runs",
                "resource_id": 9,
                "workflowRunsFilter": {"Status": "In progress"},
            },
            {
                "method": "list_workflow_runs",
                "resource_id": "9",
                "workflow_runs_filter": {"status": "in_progress"},
            },
        ),
        (
            "issue_write",
            {"method": "update", "type": None, "body": " 12, true "},
            {"method": "update", "type": None, "body": " 12, true "},
        ),
    ],
)
def test_what_has_one_meaning_is_mended(current, tool, typed, sent):
    assert check(current, tool, WEB | typed) == WEB | sent


@pytest.mark.parametrize(
    "typed",
    [
        {"repo": "acme/web"},
        {"owner": "acme/web"},
        {"owner": "ACME", "repository": "acme/web"},
        {"repo": "https://github.com/acme/web.git"},
    ],
)
def test_a_full_name_in_one_field_is_split(current, typed):
    assert check(current, "list_tags", typed) == WEB


@pytest.mark.parametrize(
    ("tool", "typed", "words"),
    [
        (
            "list_issues",
            {"state": "opened"},
            "state must be one of OPEN, CLOSED, not 'opened'. Did you mean OPEN?",
        ),
        ("list_issues", {"label": "bug"}, "no argument 'label'. Did you mean labels?"),
        ("list_issues", {"labels": "bug, ui"}, "could be one item or several"),
        ("list_issues", {"since": "03/04/2026"}, "since must be a date"),
        ("list_issues", {"repo": "other/web"}, "repo says other/web, but owner is 'acme'"),
        ("list_issues", {"repo": ".."}, "repo must be a plain name"),
        ("list_issues", {"repo": ""}, "needs repo"),
        ("list_issues", {"perPage": 500}, "maximum = 100"),
        ("issue_read", {"issue_number": 1.5}, "whole number"),
        ("issue_read", {"issue_number": True}, "must be of type number"),
        ("issue_read", {"issue_number": 1, "issueNumber": 2}, "given twice"),
        ("actions_get", {}, "needs method (one of get_workflow, "),
        (
            "actions_list",
            {"workflow_runs_filter": {"conclusion": "x"}},
            "in workflow_runs_filter, there is no",
        ),
    ],
)
def test_anything_else_is_named(current, tool, typed, words):
    with pytest.raises(ToolError) as raised:
        check(current, tool, WEB | typed)
    assert raised.value.kind is ErrorKind.BAD_ARGUMENTS
    assert words in raised.value.message


def test_a_filter_that_github_would_ignore_is_refused(current):
    with pytest.raises(ToolError, match="put org:NAME in the query"):
        check(current, "search_pull_requests", {"query": "is:open", "owner": "acme"})
    assert check(current, "search_pull_requests", {"query": "x", "repo": "acme/web"}) == WEB | {"query": "x"}


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["#3", "open", "2026-01-01", "a/b", "[1]", "true", "get"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@given(data=st.data())
def test_any_arguments_are_refused_or_settled_in_one_pass(current, data):
    tool = data.draw(st.sampled_from(["list_issues", "list_commits", "get_file_contents", "get_job_logs"]))
    typed = data.draw(
        st.dictionaries(st.sampled_from(list(current.tools[tool].properties)), VALUES, max_size=2)
    )
    once = None
    with suppress(ToolError):
        once = check(current, tool, WEB | typed)
    assert once is None or check(current, tool, once) == once
