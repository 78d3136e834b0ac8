import json
import re

from ask_github.core.errors import Status
from ask_github.core.question import Mode
from ask_github.store.ledger import tool_calls
from tests.support.product import product
from tests.support.stand_in import call, say, together

QUESTION = "Work out something unusual about acme/web"
WEB = {"owner": "acme", "repo": "web"}


def open_issues(**options):
    return call("call_tool", name="list_issues", arguments=WEB | {"state": "open"}, **options)


async def ask(request=QUESTION, **arguments):
    async with product() as app:
        return await app.ask(request, **arguments), await app.rows(tool_calls)


async def test_a_count_over_every_page_can_be_answered_in_one_turn(stand_in):
    stand_in.script(open_issues(rows="all", select="length(@)", answer="There are {{r1}} open issues."))
    answer, _ = await ask()
    assert (answer.text, answer.model_calls) == ("There are 261 open issues.", 1)


async def test_an_early_answer_is_not_sent_over_a_partial_result(stand_in):
    stand_in.script(open_issues(select="length(@)", answer="There are {{r1}}."), say("There are 30."))
    answer, _ = await ask()
    assert "PARTIAL" in stand_in.requests[1].tool_results[0]
    assert answer.text == "There are 30.\n\nOnly the first 30 of 261 issues were read."


async def test_an_early_answer_is_not_sent_over_an_empty_result(stand_in):
    stand_in.script(
        open_issues(rows="all", select="[?title=='nothing']", answer="These: {{r1}}"), say("None.")
    )
    answer, _ = await ask()
    assert answer.text == "None."


async def test_reading_the_remaining_pages_ends_the_partial_note(stand_in):
    count = call("query_result", handle="r1", select="length(@)", all_pages=True)
    stand_in.script(open_issues(), count, say("{{r2}}"))
    answer, _ = await ask()
    assert answer.text == "261"


async def test_a_fan_out_can_use_an_earlier_call_of_the_same_reply(stand_in):
    pulls = call("call_tool", name="list_pull_requests", arguments=WEB, rows="all")
    files = call(
        "call_tool",
        name="pull_request_read",
        arguments=WEB | {"method": "get_files"},
        for_each={"handle": "r1", "select": "[].{pullNumber:number}"},
        rows="all",
        select="length(@)",
        answer="{{r2}} were read.",
    )
    stand_in.script(together(pulls, files))
    answer, calls = await ask()
    assert (answer.text, answer.model_calls) == ("52 were read.", 1)
    assert len({row.arguments["pullNumber"] for row in calls if row.tool == "pull_request_read"}) == 52


async def test_a_failed_select_keeps_the_rows(stand_in):
    retry = call("query_result", handle="r1", select="length(@)", answer="{{r2}}")
    stand_in.script(open_issues(rows="all", select="[?titel=='x']"), retry)
    answer, _ = await ask()
    assert "title" in stand_in.requests[1].tool_results[0]
    assert answer.text == "261"


async def test_a_router_miss_costs_one_turn(stand_in):
    stand_in.script(
        call("find_tools", query="who are the collaborators of a repository"),
        call("call_tool", name="list_repository_collaborators", arguments=WEB),
        say("Several."),
    )
    answer, _ = await ask()
    assert '"name":"list_repository_collaborators"' in stand_in.requests[1].tool_results[0]
    assert "mina" in stand_in.requests[2].tool_results[0] and answer.status is Status.OK


async def test_mistakes_go_back_to_the_model(stand_in):
    mistakes = together(
        call("call_tool", arguments=WEB),
        call("call_tool", name="list_issues", arguments={}),
        call("query_result", handle="r40"),
        call("call_tool", name="issue_write", arguments=WEB),
    )
    stand_in.script(mistakes, say("{{r77}}"), say("Sorry."))
    answer, _ = await ask()
    no_name, no_owner, no_handle, write = stand_in.requests[1].tool_results
    assert (
        "name" in no_name and "owner" in no_owner and "no such handle" in no_handle and "issue_write" in write
    )
    assert "reference in your answer failed" in stand_in.requests[2].last_text
    assert answer.text == "Sorry."


async def test_what_the_request_names_is_fetched_before_the_first_model_call(stand_in):
    stand_in.script("It was fixed.")
    answer, _ = await ask("Was the customer in https://github.com/acme/web/issues/588 ever refunded?")
    assert (
        "gave r1" in stand_in.requests[0].first_text and "charged" in stand_in.requests[0].first_text.lower()
    )
    assert answer.model_calls == 1


async def test_a_plan_is_checked_and_runs_nothing(stand_in):
    first = call("list_pull_requests", **WEB, state="OPEN")

    def second(method):
        return call("pull_request_read", **WEB, method=method, pullNumber="{{ step1[0].number }}")

    stand_in.script(together(first, second("diff_please")), together(first, second("get_diff")))
    answer, calls = await ask(mode=Mode.PLAN)

    plan = json.loads(answer.text.removeprefix("```json").removesuffix("```"))
    assert plan[0] == {"id": "step1", "tool": "list_pull_requests", "arguments": WEB | {"state": "open"}}
    assert plan[1]["arguments"]["pullNumber"] == "{{ step1[0].number }}" and plan[1]["after"] == ["step1"]
    assert "get_diff" in stand_in.requests[1].tool_results[1]
    assert not calls


async def test_the_logs_of_a_named_pull_requests_failed_checks_are_fetched_first(stand_in):
    stand_in.always("A null pointer.")
    await ask("In the failing CI of acme/mobile#118, which test is at fault and on what line?")
    await ask("Tell me whether CI on acme/mobile#118 has run, and for how long")
    assert ["NullPointerException" in request.first_text for request in stand_in.requests] == [True, False]


async def test_a_result_that_only_feeds_a_query_is_not_shown(stand_in):
    file = call("get_file_contents", **WEB, path="src/lib/sdk.ts")
    stand_in.script(together(file, call("query_result", handle="r1", lines="-1")), say("Done."))
    await ask()
    whole, tail = stand_in.requests[1].tool_results
    assert whole == "r1" and "1120" in tail and "SDK_VERSION" in tail and "archive" not in tail


async def test_a_likely_pick_is_defined_and_a_less_likely_one_gets_a_line(stand_in):
    stand_in.always("Done.")
    await ask("Which discussions on acme/web would you answer first?")
    await ask("Which dependabot alerts on acme/web would you worry about first?")
    await ask("anything worrying around acme/web lately?")
    clear, covered, vague = (request.first_text for request in stand_in.requests)
    assert '{"name":"list_discussions"' in clear
    assert "\nalerts(" in covered and '{"name":"list_dependabot_alerts"' not in covered  # its reader has run
    assert re.search(r"^Also for call_tool:\n\w+\(.*\)(: .*)?$", vague, re.MULTILINE)


async def test_a_count_of_a_search_by_meaning_is_never_passed_off_as_exact(stand_in):
    search = {"query": "repo:acme/gateway quota billing"}
    stand_in.script(
        call(
            "call_tool",
            name="search_issues",
            arguments=search,
            rows="all",
            select="length(@)",
            answer="{{r1}}.",
        )
    )
    answer, _ = await ask()
    assert answer.model_calls == 1 and "not an exact count" in answer.text


async def test_the_server_says_when_a_diff_was_read_only_in_part(stand_in):
    for number in (600, 605):
        stand_in.script(call("pull_request_read", **WEB, method="get_diff", pullNumber=number), "Looks fine.")
    (large, _), (small, _) = await ask(), await ask()
    assert large.text.endswith("The diff was too long to read whole.") and small.text == "Looks fine."


async def test_a_fan_out_over_methods_keeps_each_ones_columns(stand_in):
    each = [{"method": method} for method in ("get_reviews", "get_review_comments", "get_comments")]
    stand_in.script(
        call("call_tool", name="pull_request_read", arguments=WEB | {"pullNumber": 430}, for_each=each), "OK"
    )
    await ask()
    shown = stand_in.requests[1].tool_results[0]
    assert "CHANGES_REQUESTED" in shown and "90-day account takeover" in shown


async def test_a_look_up_of_one_row_is_not_called_partial(stand_in):
    stand_in.script(open_issues(rows=1, select="[0].state", answer="The newest is {{r1}}."))
    answer, _ = await ask()
    assert answer.text == "The newest is OPEN."


async def test_the_lines_of_a_log_that_was_fetched_ahead_can_be_searched_and_quoted(stand_in):
    def quote(request):
        line = re.search(r"^(\d+):.*NullPointerException", request.tool_results[0], re.MULTILINE)[1]
        return say(f"{{{{r2 lines={line}}}}}")

    stand_in.script(call("query_result", handle="r2", search="NullPointerException"), quote)
    answer, _ = await ask("In the failing CI of acme/mobile#118, quote me the exception")
    assert answer.text.startswith("```") and "NullPointerException" in answer.text.splitlines()[1]
    assert not re.search(r"\x1b|\d\d:\d\d:\d\d", answer.text)


async def test_a_reader_is_quoted_in_one_turn_and_its_rows_can_be_queried(stand_in):
    count = call("call_tool", name="issues", arguments=WEB | {"state": "open", "limit": 0}, answer="{{r1}}")
    stand_in.script(count)
    answer, calls = await ask()
    assert (answer.text, answer.model_calls) == ("Open issues in acme/web: 261", 1)
    assert [row.tool for row in calls] == ["list_issues"]

    every = call("query_result", handle="r1", select="length(@)", all_pages=True, answer="There are {{r2}}.")
    stand_in.script(together(call("issues", **WEB), every))
    assert (await ask())[0].text == "There are 261."


async def test_an_assignee_of_none_is_a_filter_and_not_a_blank(stand_in):
    asked = {"repo": "acme/web", "state": "open", "labels": ["bug"], "assignee": "none", "limit": 0}
    stand_in.script(call("call_tool", name="issues", arguments=asked, answer="{{r1}}"))
    async with product() as app:
        answer = await app.ask("Ponder which bugs nobody has picked up")
    assert "no assignee" in answer.text
    assert answer.text.splitlines()[0].endswith(": 81")
