from datetime import UTC

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from inline_snapshot import snapshot
from markdown_it import MarkdownIt

from ask_github.readers.wording import quoted
from ask_github.results.for_people import plain, with_one_state
from ask_github.results.links import item_url
from ask_github.results.query import QueryError
from tests.results.payloads import WEB, ask, changed, embedded, fan_out, file, issue, issues, pull, result

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def test_a_list_is_a_table_with_links():
    assert embedded(issues(1)) == snapshot("""\
| Number | Title | State | Author | Created |
| --- | --- | --- | --- | --- |
| [#1](https://github.com/acme/web/issues/1) | Crash number 1 | open | joon | 2026-03-02 16:30 |\
""")
    table, _, shared = embedded(issues(900)).partition("\n\n")
    assert table.count("\n") == 901 and "open" not in table
    assert shared == snapshot("In every row: State open.")
    assert embedded(issues(0)) == "No results."


def test_selected_rows_keep_their_links_through_further_queries():
    selected = ask(ask(issues(3), "[].{t:title,html_url:'https://example.com/x'}"), "reverse(@)[:2].{what:t}")
    assert embedded(selected).split("\n")[2] == snapshot(
        "| [Crash number 3](https://github.com/acme/web/issues/3) |"
    )
    assert item_url(selected, selected.rows[1], WEB) == "https://github.com/acme/web/issues/2"
    assert "](" not in embedded(ask(issues(3), "count_by(@,&state)"))


def test_a_fan_out_links_each_row_and_admits_its_failures():
    files = fan_out("pull_request_read", "pullNumber", {7: [changed("a.py")], 8: "Not found."})
    assert "[a.py](https://github.com/acme/web/pull/7/files)" in embedded(files)
    assert embedded(files).endswith("Not fetched:\n- pullNumber=8: Not found.")
    assert "(https://github.com/acme/web/pull/7)" in embedded(
        ask(files, "[].{n:pullNumber,files:length(result)}")
    )


@pytest.mark.parametrize(
    ("tool", "row", "page"),
    [
        (
            "search_issues",
            {"number": 1, "repository_url": "https://api.github.com/repos/a/b"},
            "a/b/issues/1",
        ),
        ("list_pull_requests", pull(4), "acme/web/pull/4"),
        ("list_discussions", {"number": 4}, "acme/web/discussions/4"),
        ("list_commits", {"sha": "abc"}, "acme/web/commit/abc"),
        ("list_branches", {"name": "fix/a#b", "sha": "abc"}, "acme/web/tree/fix/a%23b"),
        ("search_code", {"path": "a b.py", "sha": "abc", "repository": "x/y"}, "x/y/blob/HEAD/a%20b.py"),
        (
            "list_notifications",
            {"subject": {"url": "https://api.github.com/repos/a/b/pulls/3"}},
            "a/b/pull/3",
        ),
        ("tool", {"html_url": "javascript:alert(1)"}, None),
        ("tool", {"url": "https://example.com/"}, None),
    ],
)
def test_a_link_is_built_when_the_row_has_none(tool, row, page):
    assert item_url(result(tool, [row]), row, WEB) == (page and f"{WEB}/{page}")


@given(st.text("ab _*`[]()<>!|\\&;#~:/\n", min_size=1, max_size=25).filter(str.strip))
@example("![x](https://example.com/a.png) <img src=x> [a](b) &lt; snake_case")
def test_github_text_stays_text(title):
    listed = result("list_issues", [issue(1, title=title)])
    for markdown in (embedded(listed), embedded(ask(listed, "[].{n:number,t:title}"))):
        cells = [token.children for token in MARKDOWN.parse(markdown) if token.type == "inline"]
        cell = cells[len(cells) // 2 + 1]
        assert [(token.type, token.content) for token in cell] == [("text", " ".join(title.split()))]


def test_an_items_body_cannot_show_an_image():
    markdown = embedded(result("issue_read", issue(1, body="```\n![x](https://example.com/a.png)")))
    assert "<img" not in MARKDOWN.render(markdown)
    assert "[1](https://github.com/acme/web/issues/1)" in markdown


@given(st.text("a `~\n\t\u200b<한", max_size=40))
@example("```\n````\n")
def test_a_file_arrives_byte_for_byte(text):
    (block,) = MARKDOWN.parse(embedded(file(text + "\n")))
    assert (block.type, block.info, block.content) == ("fence", "py", text + "\n")


def test_a_range_keeps_its_line_endings_whether_named_in_the_reference_or_the_query():
    source = file("one\r\ntwo\f\r\nthree\r\nfour")
    assert (
        embedded(source, lines="2-3") == embedded(ask(source, lines="2-3")) == "```py\ntwo\f\r\nthree\r\n```"
    )
    with pytest.raises(QueryError, match="no line 9"):
        embedded(source, lines="9")


def test_one_patch_of_a_commit():
    commit = result(
        "get_commit", {"sha": "a", "commit": {"message": "m"}, "files": [changed("a"), changed("b")]}
    )
    assert embedded(commit, file="b") == snapshot("```diff\n@@ -1 +1 @@\n-old\n+Promise<string>\n```")


def test_values_are_written_as_a_person_would():
    assert [plain(value, UTC, "en") for value in (403.9434, 0.04567, 12.0, True, ["a", "b"])] == snapshot(
        ["403.9", "0.0457", "12", "yes", "a, b"]
    )
    assert plain("CHANGES_REQUESTED", UTC, "ko", "state") == "변경 요청"
    assert with_one_state({"number": 1, "state": "closed", "merged_at": "T"})["state"] == "merged"
    assert quoted("**Full changelog**: 2**8 and src/**/a/**", 99) == snapshot(
        "> Full changelog: 2\\*\\*8 and src/\\*\\*/a/\\*\\*"
    )
