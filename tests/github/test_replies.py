"""One fact in each of the shapes that servers send it in."""

import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_types import CallToolResult, EmbeddedResource, TextContent, TextResourceContents

from ask_github.github.replies import ReplyParser
from ask_github.github.servers import Server
from ask_github.library.prompts import shipped_prompts
from ask_github.results.show import show
from tests.results.payloads import UTC, embedded, json_values, seen

V1, V2 = Server("github-mcp-server", "v1.10.1"), Server("github-mcp-server", "2.0.3")
ISSUE = {"number": 1, "title": "Slow", "state": "open", "user": {"login": "mina"}}
RUN = {"id": 5, "workflow_id": 1, "run_number": 2, "status": "queued"}
DIFF = "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,0 +1,200 @@\n" + "".join(
    f"+line {n}\n" for n in range(200)
)


def read(call, *texts, server=V1, structured=None, **arguments):
    tool, _, method = call.partition(".")
    blocks = [TextContent(text=text if isinstance(text, str) else json.dumps(text)) for text in texts]
    reply = CallToolResult(content=blocks, structured_content=structured)
    return ReplyParser(tool, arguments | ({"method": method} if method else {}), server).parse_now(reply)


def typed(call, data, **arguments):
    return read(call, data, server=V2, structured=data, **arguments)


@pytest.mark.parametrize(
    ("call", "old", "new"),
    [
        ("pull_request_read.get_diff", DIFF, {"diff": DIFF}),
        ("pull_request_read.get_diff", "", {"diff": ""}),
        ("issue_read.get", ISSUE, {"method": "get", "issue": ISSUE}),
        ("issue_read.get_comments", "null", {"method": "get_comments", "comments": []}),
        ("issue_read.get_parent", {"parent": None}, {"method": "get_parent", "parent": None}),
        ("actions_get.get_workflow_run", RUN, {"method": "get_workflow_run", "workflow_run": RUN}),
        (
            "actions_list.list_workflow_jobs",
            {"jobs": {"total_count": 1, "jobs": [{"id": 1}]}},
            {"method": "list_workflow_jobs", "workflow_jobs": {"total_count": 1, "jobs": [{"id": 1}]}},
        ),
        ("create_pull_request", {"id": "1", "url": "u"}, {"id": "1", "html_url": "u"}),
        (
            "issue_write.update",
            {"id": "1", "url": "u"},
            {"method": "update", "issue": {"id": "1", "url": "u"}},
        ),
        ("pull_request_review_write.create", "Submitted.", {"message": "Submitted."}),
        (
            "get_file_contents",
            "Resolved matches",
            {"content": [{"type": "text", "text": "Resolved matches"}]},
        ),
    ],
)
def test_a_typed_result_reads_as_the_old_text_does(call, old, new):
    assert typed(call, new).value == read(call, old).value


def test_people_and_labels_have_one_form():
    full = ISSUE | {"labels": [{"name": "bug", "color": "f00"}], "assignees": [{"login": "joon", "id": 2}]}
    short = ISSUE | {"labels": ["bug"], "assignees": ["joon"], "user": "mina"}
    assert read("get_issue", full).data == read("issue_read.get", short).data
    assert read("get_issue", full).data["labels"] == ["bug"]


def test_a_field_left_out_is_empty_unless_it_was_never_fetched():
    bare = {"number": 1, "title": "Slow", "state": "OPEN"}
    whole = read("issue_read.get", bare).data
    assert (whole["user"], whole["assignees"], whole["comments"]) == ({"login": "ghost"}, [], 0)
    assert not {"assignees", "closed_at"} & read("list_issues", [bare]).rows[0].keys()


def test_a_merge_is_told_in_one_place_or_said_to_be_unknown():
    closed = ISSUE | {"state": "closed", "closed_at": "T"}
    listed = read("list_pull_requests", [closed | {"head": {}, "merged": False, "merged_at": "T"}])
    found = read("search_pull_requests", {"items": [closed | {"pull_request": {"merged_at": "T"}}]})
    trimmed = {"total_count": 1, "items": [closed | {"pull_request": {"url": "u"}}]}
    for result in (listed, found, typed("search_pull_requests", trimmed, query="repo:a/b is:merged")):
        assert (result.rows[0]["merged"], result.rows[0]["merged_at"], result.caveats) == (True, "T", ())
    unsure = typed("search_pull_requests", trimmed, query="repo:a/b")
    assert "merged" not in unsure.rows[0]
    assert "does not say which" in unsure.caveats[0].en


def as_go_escapes(text):
    return html.escape(text).replace("&#x27;", "&#39;").replace("&quot;", "&#34;")


@given(st.lists(st.sampled_from([*"'\"&<> a;#", "&amp;", "&#39;", "&copy;"])).map("".join))
def test_text_arrives_as_typed_on_old_and_new_servers(title):
    assert read("list_issues", [ISSUE | {"title": as_go_escapes(title)}]).rows[0]["title"] == title
    assert read("list_issues", [ISSUE | {"title": title}], server=V2).rows[0]["title"] == title


@pytest.mark.parametrize(
    ("server", "call", "sent", "decoded"),
    [
        (Server("github-mcp-server", "0.12.1"), "list_issues", "R&amp;D", False),
        (Server("github-mcp-server", "1.9.0"), "list_issues", "R&amp;D", True),
        (Server("github-mcp-server", "1.9.0"), "search_issues", "R&amp;D", False),
        (V1, "issue_read.get_sub_issues", "R&amp;D", False),
        (Server("github-mcp-server", "github-mcp-server/remote-1a2b"), "list_issues", "R&amp;D", False),
        (Server("github-mcp-server", "version", advertises_per_page=True), "list_issues", "R&amp;D", True),
        (Server("github-mcp-server", "main", advertises_per_page=False), "list_issues", "R&amp;D", False),
        (Server("github-mcp-server", "version"), "list_issues", "Don't write &amp;", False),
        (Server("gateway", "3.0.0"), "list_issues", "Don&#39;t", True),
        (Server("gateway", "1.0.0"), "list_issues", "R&amp;D", False),
    ],
)
def test_only_what_a_server_escapes_is_decoded(server, call, sent, decoded):
    row = read(
        call, [ISSUE | {"title": sent, "labels": [sent], "milestone": {"title": sent}}], server=server
    ).rows[0]
    assert row["title"] == (html.unescape(sent) if decoded else sent)
    assert (row["labels"], row["milestone"]) == ([sent], {"title": sent})


def test_data_beside_a_short_text_is_read():
    result = read("list_issues", "Found 1 issue", structured={"issues": [ISSUE], "totalCount": 1})
    assert (result.rows[0]["title"], result.remarks) == ("Slow", ())
    assert read("get_diff", DIFF, structured={"files": 1}).text == DIFF


def test_what_the_server_adds_is_kept_as_a_remark_and_shown_as_data():
    warning = "Some results were withheld."
    for result in (
        read("list_issues", [ISSUE], warning),
        read("list_issues", {"issues": [ISSUE], "warning": warning}),
    ):
        assert (len(result.rows), result.remarks) == (1, (warning,))
        assert warning in seen(result).partition("<github-data>")[2]
    note = "Note: the provided ref 'main' does not exist, default branch 'trunk' was used instead."
    blocks = [
        TextContent(text=f"successfully downloaded text file (SHA: 1) {note}"),
        EmbeddedResource(resource=TextResourceContents(uri="repo://a", text="x")),
    ]
    assert ReplyParser("get_file_contents", {}, V1).parse_now(CallToolResult(content=blocks)).remarks == (
        note,
    )


@pytest.mark.parametrize(
    "data",
    [
        {"patch": DIFF, "bytes": 1},
        {"outcome": {"kind": "diff", "parts": [{"text": DIFF}]}},
        [{"hunk": DIFF}],
        {"total_count": 1, "items": [ISSUE], "summary": DIFF},
    ],
)
def test_an_unknown_shape_is_shown_whole(data):
    result = typed("pull_request_read.get_diff", data)
    view, clipped = show(result, "r1", shipped_prompts(), zone=UTC)
    assert (DIFF in view, clipped) == (True, False)
    assert json.dumps(DIFF) in embedded(result)


def test_an_unknown_shape_that_cannot_fit_is_known_to_be_clipped():
    view, clipped = show(read("tool", {"patch": DIFF * 20, "n": 1}), "r1", shipped_prompts(), zone=UTC)
    assert clipped
    assert "cut at" in view


ROW_KEYS = (
    "number head title state category dependency rule sha commit name status user author pull_request id"
)


@given(
    json_values, st.dictionaries(st.sampled_from(ROW_KEYS.split()), json_values, min_size=2), st.booleans()
)
def test_no_json_breaks_the_reader(data, row, is_typed):
    for payload in (data, row, [row]):
        result = read("search_issues", payload, structured=payload if is_typed else None)
        assert seen(result).startswith("r1")


@pytest.mark.parametrize(
    "beside",
    [{"has_more": True}, {"total": 43}, {"page_info": {"has_next_page": True}}, {"error": "timed out"}],
)
def test_a_list_is_not_whole_if_anything_beside_it_says_otherwise(beside):
    assert not read("list_issues", {"rows": [ISSUE], **beside}).complete


def test_what_is_not_a_row_is_never_counted_as_one():
    assert read("list_issues", [ISSUE], {"warning": "stale"}).rows == read("list_issues", [ISSUE]).rows
    assert read(
        "list_issues", {"issues": [], "total_count": 0, "warnings": [{"message": "stale"}]}
    ).remarks == ("stale",)
    assert read("list_issues", {"data": None, "errors": [{"message": "no"}]}).rows is None
    assert read("list_issues", "").rows is None


def test_a_sentence_beside_typed_data_is_a_remark_and_a_short_diff_is_the_payload():
    said = "40 results were hidden by lockdown mode."
    assert read("list_issues", said, structured=[ISSUE]).remarks == (said,)
    short = read("get_diff", DIFF[:90], structured={"truncated": True})
    assert (short.text, short.remarks) == (DIFF[:90], ("Part of this was cut off.",))


def test_a_found_pull_request_is_shown_as_one():
    found = read("search_issues", {"items": [ISSUE | {"pull_request": {"url": "u"}}]})
    assert "\tyes" in seen(found)
