import json

import pytest
from typer.testing import CliRunner

from ask_github.cli.app import app
from tests.results.payloads import issue


def shape(tool, data):
    outcome = CliRunner().invoke(app, ["shape", tool], input=data)
    assert outcome.exit_code == 0, outcome.exception
    return outcome.stdout


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_a_list_is_shaped_without_keys(start):
    data = {"issues": [issue(1, title="로그인 실패")], "totalCount": 214}
    shown = shape("list_issues", start + json.dumps(data, ensure_ascii=False, indent=2).encode() + b"\r\n")
    assert "first 1 of 214 rows" in shown
    assert "1\t로그인 실패\tOPEN" in shown


def test_a_full_page_without_a_total_may_have_more():
    assert "more may exist" in shape("list_issues", json.dumps([issue(n) for n in range(30)]))


def test_a_search_by_meaning_has_no_exact_total():
    assert "of about 90" in shape("search_issues", json.dumps({"total_count": 90, "items": [issue(1)]}))


def test_a_json_file_is_shown_as_its_text_and_a_directory_as_a_list():
    assert '1:{"name":  "web"}' in shape("get_file_contents", '{"name":  "web"}\n')
    assert "src\tdir" in shape("get_file_contents", '[{"path": "src", "sha": "a", "type": "dir"}]')


def test_binary_input_is_named():
    assert "PNG" not in shape("get_file_contents", b"\x89PNG\r\n\x1a\n\0\0\xff")


def test_a_token_is_not_shown():
    token = "ghp_" + "a1B2" * 9
    assert token not in shape("issue_read", json.dumps(issue(1, body=f"use {token}")))
