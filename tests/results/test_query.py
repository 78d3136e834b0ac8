import json
import re
from zoneinfo import ZoneInfo

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ask_github.results import interpreter
from ask_github.results.documents import pick
from ask_github.results.query import QUERY_HELP, QueryError
from ask_github.results.result import Page, Part, Result
from tests.results.payloads import (
    ask,
    changed,
    data_lines,
    fan_out,
    file,
    issue,
    issues,
    json_values,
    pull,
    result,
    seen,
)

ISSUES = result(
    "list_issues",
    [
        issue(1, labels=["bug", "ui"], comments=4),
        issue(2, labels=[{"name": "Bug"}], state="CLOSED", closed_at="2026-03-05T04:30:00Z"),
        issue(3, title="Slow LOGIN", comments=11),
    ],
)


@pytest.mark.parametrize(
    ("select", "expected"),
    [
        ("length(@)", 3),
        ("[?state=='open'].number", [1, 3]),
        ('[?state=="closed"].number', [2]),
        ("[?comments > 4].number", [3]),
        ("[?comments==`0`].number", [2]),
        ("[?!comments].number", [2]),
        ("[?draft==false].number", [1, 2, 3]),
        ("[?closed_at!=null].number", [2]),
        ("[?number=='2'].number", [2]),
        ("[?title=='a, 5 > 4'].number", []),
        ("[?contains(labels,'bug')].number", [1, 2]),
        ("[?contains(labels[].name,'ui')].number", [1]),
        ("[?icontains(title,'login')].number", [3]),
        ("[?user=='joon'].number", [1]),
        ("avg([].comments)", 5),
        ("median([].comments)", 4),
        ("reverse(sort_by(@,&comments))[:2].number", [3, 1]),
        ("min_by(@,&closed_at).number", 2),
        ("count_by(@,&user.login)", [{"key": "mina", "count": 2}, {"key": "joon", "count": 1}]),
        ("map(&key,count_by(@,&labels))", ["bug", "ui", "Bug", None]),
        ("group_by(@,&user)[].[key,sum(rows[].comments)]", [["mina", 11], ["joon", 4]]),
        ("unique([].user.login)", ["joon", "mina"]),
        ("[].days(created_at,closed_at)", [1.5]),
        ("[].minutes(created_at,closed_at)", [2160]),
        ("[?days(created_at,now()) > 28].number", [1]),
        ("[?created_at<='2026-03-03'].number", [1, 2]),
        ("[?created_at>'2026-03-04T01:00:00+09:00'].number", [2, 3]),
        ("[0].split(title,' ')[0]", "Crash"),
        ("[0].body[:5]", "Steps"),
        ("[0] | author.login || user.login", "joon"),
        ("join(',',[].number)", "1,2,3"),
    ],
)
def test_select(select, expected):
    assert ask(ISSUES, select).value == expected


def test_a_date_is_a_day_in_the_zone():
    assert ask(ISSUES, "[?created_at=='2026-03-03'].number", ZoneInfo("Asia/Seoul")).value == [1]
    assert ask(ISSUES, "[0].date(created_at)", ZoneInfo("Asia/Seoul")).value == "2026-03-03"


def test_times_with_offsets_sort_by_time():
    rows = [{"at": "2026-03-01T01:00:00Z"}, {"at": "2026-03-01T09:00:00+09:00"}]
    assert ask(result("tool", rows), "min_by(@,&at)").value == rows[1]


@pytest.mark.parametrize(
    ("select", "advice"),
    [
        ("[?titel=='x']", "No row has the field titel. Did you mean title?"),
        ("[].login", "Did you mean user.login?"),
        ("[].{a:number} | [].b", "No row has the field b"),
        ("[?stat || titel=='x']", "No row has the field"),
        ("items[].number", "Start from the rows"),
        ("[].title.text", "plain value"),
        ("[?comments][0]", "put | first"),
        ("[?comments][:2]", "put | first"),
        ("countby(@,&state)", "Nearest: count_by"),
        ("sum([].title)", "list of numbers"),
        ("length([0].number)", "length() takes"),
        ("[?title > `3`]", "compare two numbers"),
        ("[].comments + 1", "no arithmetic"),
        ("[?", "JMESPath"),
        ("[::0]", "do not go together"),
        ("(" * 900 + "@" + ")" * 900, "nested too deeply"),
        ("@|" * 2000 + "@", "at most 2000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_select_says_what_to_do(select, advice):
    with pytest.raises(QueryError, match=re.escape(advice)) as raised:
        ask(ISSUES, select)
    assert len(raised.value.message) < 400


def test_a_field_that_github_omits_is_empty_unless_the_tool_never_fetches_it():
    assert ask(result("search_issues", [issue(1)]), "[?milestone]").value == []
    with pytest.raises(QueryError, match="No row has the field milestone"):
        ask(ISSUES, "[?milestone]")
    assert "No row" not in seen(ask(ISSUES, "[?state=='open'].closed_at"))


def test_a_list_of_pull_requests_does_not_mislead():
    pulls = result("list_pull_requests", [pull(1, merged_at="2026-03-09T00:00:00Z"), pull(2)])
    assert ask(pulls, "[?merged].number").value == [1]
    assert "Values of state: closed" in seen(ask(pulls, "length([?state=='merged'])"))
    with pytest.raises(QueryError, match="has no additions"):
        ask(pulls, "sum([].additions)")


def test_a_count_over_part_of_a_list_stays_marked_through_further_queries():
    counted = ask(ask(issues(30, total=214, caveats=("matched by meaning",)), "[].number"), "length(@)")
    assert not counted.complete
    assert seen(counted).startswith(
        "r1: PARTIAL, computed from only the first 30 of about 214 rows; matched by meaning\n"
    )


def test_picked_rows_keep_their_view_and_gain_the_fields_that_picked_them():
    headings = data_lines(seen(ask(ISSUES, "[?icontains(body,'steps')]")))[0].split("\t")
    assert headings[:2] == ["number", "title"]
    assert "body" in headings


def test_selected_fields_are_shown_whole():
    rows = [{f"k{n}": f"{row}-{n}" * 40 for n in range(15)} for row in range(2)]
    lines = data_lines(seen(ask(result("tool", rows), "@")))
    assert [dict(zip(lines[0].split("\t"), line.split("\t"), strict=True)) for line in lines[1:]] == rows


def test_a_fan_out_is_queried_with_its_arguments():
    files = fan_out("tool", "pullNumber", {1: [changed("a"), changed("b")], 2: [changed("a")], 3: "Gone"})
    assert ask(files, "count_by([].result[],&filename)[0]").value == {"key": "a", "count": 2}
    assert ask(files, "[?result[?filename=='b']].pullNumber").value == [1]
    assert ask(files, "[?error].pullNumber").value == [3]
    assert not ask(files, "length(@)").complete
    assert "Promise" not in seen(ask(files, "[].result[] | [?filename=='a']"))
    with pytest.raises(QueryError, match=r"result\.additions"):
        ask(files, "[].additions")


def test_search_finds_rows_by_text_that_was_not_shown():
    found = ask(ISSUES, search="STEPS FOR 2")
    assert [row["number"] for row in found.rows] == [2]
    assert "body: Steps for 2." in seen(found)
    assert ask(ISSUES, "length(@)", search="steps for").value == 3


def test_lines_and_search_keep_their_numbers():
    source = file("".join(f"line {n}\n" for n in range(1, 3001)))
    assert data_lines(seen(ask(source, lines="L120-L121")))[1:3] == snapshot(["120:line 120", "121:line 121"])
    found = seen(ask(source, search="line 29", lines="2000-2900"))
    assert "2900:line 2900" in found
    assert "29:line 29\n" not in found
    for lines, advice in (("4000-", "has 3000"), ("9-2", "ends before"), ("all", "must look like")):
        with pytest.raises(QueryError, match=advice):
            ask(source, lines=lines)


def test_a_file_that_holds_json_can_be_selected_from():
    assert ask(file('{"dependencies": {"react": "19"}}'), "dependencies.react").value == "19"


def test_a_wrong_path_in_a_diff_names_the_nearest():
    diff = "diff --git a/src/app.py b/src/app.py\n--- a/src/app.py\n+++ b/src/app.py\n@@ -1 +1 @@\n-a\n+b\n"
    with pytest.raises(QueryError, match=r'Nearest: "src/app\.py"'):
        ask(Result("pull_request_read", {}, (Page(diff),)), file="src/ap.py")


@pytest.mark.parametrize(
    "select",
    [
        "[@,@]|" * 60 + "@",
        "[@,@][]|" * 60 + "length(@)",
        "{a:@,b:@}|" * 60 + "a==b",
        "to_string(@)|" + "join('',[@,@])|" * 60 + "length(@)",
        "to_string([@])|" * 60 + "length(@)",
        "join(text(),split(text(),' '))",
        "map(&text(),split(text(),' '))",
        "map(&lower(text()),split(text(),' '))",
        "split(text(),' ')[].split(text(),' ')[].length(@)",
    ],
    ids=lambda text: text[:24],
)
def test_an_expression_that_blows_up_is_stopped(select):
    with pytest.raises(QueryError, match="far more data"):
        ask(issues(30), select)


def test_a_slow_expression_is_stopped(monkeypatch):
    monkeypatch.setattr(interpreter, "PIECE_SECONDS", 0.01)
    with pytest.raises(QueryError, match="ran for over"):
        ask(issues(300), "map(&contains(text(),'absent'),split(text(),' '))")


def test_the_help_is_short():
    assert len(QUERY_HELP.encode()) < 700


def leaves(value, path="@"):
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from leaves(inner, f"{path}.{json.dumps(key)}")
    elif isinstance(value, list) and value:
        for position, inner in enumerate(value):
            yield from leaves(inner, f"{path}[{position}]")
    else:
        yield path, value


@given(st.lists(json_values, min_size=1, max_size=3), json_values)
def test_any_value_in_the_rows_or_the_envelope_can_be_selected(rows, beside):
    listed = result("tool", {"total_count": len(rows), "extra": {"value": beside}, "items": rows})
    for path, value in (*leaves(rows), *leaves(beside, "extra.value"), ("total_count", len(rows))):
        selected = ask(listed, path)
        assert selected.value == value
        if isinstance(value, str) and value.isascii() and value.isprintable():
            assert data_lines(seen(selected)) in ([value], [json.dumps(value)])


def read_on(selected):
    """Everything that the model sees by doing what the notes say."""
    shown = seen(selected)
    text = "\n".join(data_lines(shown))
    more = re.search(r"select (\S+)$", shown)
    return text + read_on(ask(selected, more[1])) if more else text


@settings(max_examples=25)
@given(json_values, st.integers(0, 4000))
def test_the_whole_raw_text_can_be_seen_however_long_its_line(data, repeats):
    raw = result("tool", {"long": "0123456789" * repeats, "data": data})
    text = raw.text.replace(" ", "_")
    assume(text.isprintable())  # invisible characters never reach the model
    assert read_on(ask(Result("tool", {}, (Page(text),)), "text()")) == text


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                *"[]{}()@&|.,:?!*",
                "[]",
                "[?",
                "==",
                ">",
                "'a'",
                "`1`",
                "2",
                "title",
                "user",
                "labels",
                "sort_by(",
                "group_by(@,&",
                "join(",
                "contains(",
                "days(",
                "max(",
                "merge(",
                "to_number(",
                "ceil(",
                "keys(",
            ]
        ),
        max_size=9,
    ).map("".join)
)
def test_any_expression_gives_a_result_or_advice(select):
    try:
        assert seen(ask(ISSUES, select)).startswith("r1")
    except QueryError as error:
        assert "Steps for" not in error.message


def test_a_job_is_found_by_its_id_within_a_fan_out_over_runs():
    logs = '{"logs":[{"job_id":7,"logs_content":"seven"},{"job_id":8,"logs_content":"eight"}]}'
    run = Result("get_job_logs", {"run_id": 1}, (Page(logs),))
    runs = Result("get_job_logs", {}, (), parts=(Part({"run_id": 1}, run),))
    assert pick(runs, "8").text == "eight"
