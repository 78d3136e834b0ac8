import json

import pytest
from inline_snapshot import snapshot

from ask_github.results.result import Page, Result
from tests.results.payloads import arrived, fan_out, file, issue, issues, result

ROW = {"id": 1}


@pytest.mark.parametrize(
    ("data", "rows", "total"),
    [
        ([ROW], [ROW], None),
        (None, [], None),
        ({"total_count": 0, "incomplete_results": False}, [], 0),
        ({"issues": None, "totalCount": 0, "pageInfo": {}}, [], 0),
        ({"total_count": 9, "workflow_runs": [ROW]}, [ROW], 9),
        ({"jobs": {"total_count": 1, "jobs": [ROW]}}, [ROW], 1),
        ({"jobs": {"total_count": 1, "jobs": [ROW]}, "optimization_tip": "Try this"}, [ROW], 1),
        ({"state": "failure", "sha": "abc", "total_count": 1, "statuses": [ROW]}, [ROW], 1),
        ({"sha": "abc", "truncated": False, "tree": [ROW]}, [ROW], None),
        ({"number": 1, "labels": [ROW]}, None, None),
        ({"sha": "abc", "commit": {"message": "m"}, "files": [ROW]}, None, None),
    ],
)
def test_rows_are_found_in_any_envelope(data, rows, total):
    found = result("tool", data)
    assert (found.rows, found.total) == (rows, total)


def test_pages_merge_and_the_last_gives_the_cursor():
    pages = [
        {"issues": [issue(n)], "totalCount": 3, "pageInfo": {"hasNextPage": True, "endCursor": f"c{n}"}}
        for n in (1, 2)
    ]
    both = Result("list_issues", {}, tuple(Page(json.dumps(page)) for page in pages))
    assert [row["number"] for row in both.rows] == [1, 2]
    assert (both.cursor, both.has_next_page, both.shortfall) == ("c2", True, "only the first 2 of 3 rows")


def test_what_counts_as_complete():
    assert issues(3).complete
    assert issues(3, total=9, enough=True).complete
    assert not result("list_tags", [ROW], next_arguments={"page": 2}).complete
    assert not result("search_code", {"total_count": 1, "incomplete_results": True, "items": [ROW]}).complete
    assert not result("get_repository_tree", {"truncated": True, "tree": [ROW]}).complete
    assert fan_out("tool", "n", {1: [], 2: "Not found"}).shortfall == snapshot("1 of 2 calls failed")


def test_a_total_under_a_caveat_is_never_exact():
    assert issues(3, total=9, caveats=("matched by meaning",)).shortfall == snapshot(
        "only the first 3 of about 9 rows"
    )


def test_a_file_that_holds_json_is_text():
    assert file("[1, 2]").rows is None


def test_csv_output_gives_the_same_rows_as_json():
    text = (
        "# pageInfo.endCursor: 123\n# pageInfo.hasNextPage: true\n# totalCount: 40\n\n"
        'draft,labels,number,title,user.login\nfalse,bug;ui,7,"2024",mina\ntrue,,8,"a, ""b""\nc",joon\n'
    )
    listed = arrived("list_tags", text)
    assert listed.rows == [
        {"draft": False, "labels": ["bug", "ui"], "number": 7, "title": "2024", "user": {"login": "mina"}},
        {"draft": True, "number": 8, "title": 'a, "b"\nc', "user": {"login": "joon"}},
    ]
    assert (listed.total, listed.cursor, listed.has_next_page) == (40, "123", True)


@pytest.mark.parametrize("text", ["No access to that, sorry\nreally", '[{"number": 1', "a,b\n1,2,3\n"])
def test_other_text_is_not_taken_for_csv(text):
    assert arrived("list_issues", text).rows is None
