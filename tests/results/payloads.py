"""Made-up results, and short ways to show and query them."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from hypothesis import strategies as st
from mcp_types import CallToolResult, TextContent

from ask_github.github.replies import ReplyParser
from ask_github.github.servers import Server
from ask_github.library.prompts import shipped_prompts
from ask_github.results.embed import embed
from ask_github.results.query import Query, query
from ask_github.results.result import Page, Part, Result
from ask_github.results.show import show

WEB = "https://github.com"
REPOSITORY = {"owner": "acme", "repo": "web"}
NOW = datetime(2026, 3, 31, tzinfo=UTC)

scalars = st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text(max_size=30)
FIELDS = """number title body user head sha commit message files filename patch status logs logs_content
content encoding total_count pageInfo items name path type comments is_resolved html_url result size"""
keys = st.text(max_size=8) | st.sampled_from(FIELDS.split())
json_values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=6),
    max_leaves=25,
)


def arrived(tool, text):
    return ReplyParser(tool, REPOSITORY, Server()).parse_now(CallToolResult(content=[TextContent(text=text)]))


def result(tool, data, **more):
    return replace(arrived(tool, json.dumps(data)), **more)


def file(text, path="src/a.py"):
    page = Page(text, note="successfully downloaded text file (SHA: abc123)", uri=f"repo://acme/web/{path}")
    return Result("get_file_contents", {**REPOSITORY, "path": path}, (page,))


def fan_out(tool, key, branches):
    parts = [
        Part({key: value}, error=data) if isinstance(data, str) else Part({key: value}, result(tool, data))
        for value, data in branches.items()
    ]
    return Result(tool, REPOSITORY, (), parts=tuple(parts))


def issue(number, **more):
    return {
        "number": number,
        "title": f"Crash number {number}",
        "body": f"Steps for {number}. " + "The queue fills and the worker stops. " * 20,
        "state": "OPEN",
        "user": {"login": ("mina", "joon", "mina")[number % 3]},
        "created_at": f"2026-03-{number % 28 + 1:02}T16:30:00Z",
        **more,
    }


def issues(count=30, total=None, **more):
    page_info = {"hasNextPage": bool(total), "endCursor": "Y3Vyc29y"}
    data = {
        "issues": [issue(n) for n in range(1, count + 1)],
        "totalCount": total or count,
        "pageInfo": page_info,
    }
    return result("list_issues", data, **more)


def pull(number, **more):
    return (
        issue(number, state="closed", merged=False, head={"ref": f"fix-{number}"}, base={"ref": "main"})
        | more
    )


def changed(name, patch="@@ -1 +1 @@\n-old\n+Promise<string>"):
    return {"filename": name, "status": "modified", "additions": 1, "deletions": 1, "patch": patch}


def seen(result, zone=UTC):
    return show(result, "r1", shipped_prompts(), zone=zone).text


def data_lines(shown):
    return shown.partition("<github-data>\n")[2].rpartition("\n</github-data>")[0].split("\n")


def ask(result, select=None, zone=UTC, **more):
    return query(result, Query(select, **more), zone=zone, now=NOW)


def embedded(result, **more):
    return embed(result, shipped_prompts(), web_url=WEB, zone=UTC, **more)
