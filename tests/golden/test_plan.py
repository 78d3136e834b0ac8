import re
from datetime import datetime
from zoneinfo import ZoneInfo

import anyio
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import TemplateError
from mcp import types
from mcp.server import Server

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Status
from ask_github.golden.plan import PlanFailed
from ask_github.plans.arguments import search_text
from ask_github.sample.definitions import definitions
from tests.golden.bench import bench_on, sample_bench, with_entries

WEB = {"owner": "acme", "repo": "web"}


@pytest.fixture
async def bench():
    async with sample_bench() as bench:
        yield bench


def replying(reply):
    """A downstream with the sample's tools, which answers each call with `await reply(name, arguments)`."""

    async def list_tools(*_):
        return types.ListToolsResult(tools=list(definitions().values()))

    async def call_tool(_, params):
        text = orjson.dumps(await reply(params.name, params.arguments)).decode()
        return types.CallToolResult(content=[types.TextContent(text=text)])

    return Server("scripted", on_list_tools=list_tools, on_call_tool=call_tool)


def pull(number, **fields):
    return {
        "number": number,
        "title": "A change",
        "state": "open",
        "draft": False,
        "html_url": f"https://github.com/acme/web/pull/{number}",
        "user": {"login": "mina"},
        "created_at": "2026-12-01T00:00:00Z",
        "updated_at": "2026-12-01T00:00:00Z",
    } | fields


def numbers_in(answer):
    return [int(number) for number in re.findall(r"^- \[#(\d+)\]", answer, re.MULTILINE)]


async def test_filters_and_counts_agree_with_the_whole_list(bench):
    answer = (await bench.ask("open PRs by mina labeled enhancement in acme/web")).answer
    rows = (await bench.session.read("list_pull_requests", WEB | {"state": "open"}, rows="all")).rows
    wanted = [
        r["number"] for r in rows if r["user"]["login"] == "mina" and "enhancement" in r.get("labels", [])
    ]
    assert 0 < len(wanted) < len(rows)
    assert numbers_in(answer) == wanted
    assert answer.startswith(f"Open PRs in acme/web (author mina, label enhancement): {len(wanted)}\n")
    assert (await bench.ask("acme/web 열린 PR 몇 개야?")).answer == f"acme/web 열린 PR: {len(rows)}개"


async def test_the_model_sees_only_what_was_merged_yesterday_in_the_zone(bench):
    seoul = ZoneInfo("Asia/Seoul")
    outcome = await bench.ask("어제 frontend-v2 레포에 머지된 PR 목록 몇 개만 요약해 줘.", zone=seoul)
    arguments = {"owner": "acme", "repo": "frontend-v2", "state": "closed"}
    merged = [
        r
        for r in (await bench.session.read("list_pull_requests", arguments, rows="all")).rows
        if r.get("merged_at")
    ]
    wanted = {
        r["number"]
        for r in merged
        if f"{datetime.fromisoformat(r['merged_at']).astimezone(seoul):%F}" == "2026-12-29"
    }
    result = outcome.results[0]
    assert outcome.answer is None and outcome.instruction
    assert wanted and {row["number"] for row in result.rows} == wanted
    assert result.complete and await bench.handles.get("r1") is result


async def test_a_partial_list_is_never_given_as_complete():
    async def endless(_, arguments):
        return [pull(arguments.get("page", 1) * 1000 + n) for n in range(arguments["perPage"])]

    async with bench_on(replying(endless), downstream_max_rows=200) as bench:
        answer = (await bench.ask("open PRs in acme/web")).answer
        assert answer.startswith("Open PRs in acme/web: at least 100, first 15 shown\n")
        count = await bench.ask("how many open PRs in acme/web")
        assert count.answer == "Open PRs in acme/web: at least 1"


@pytest.mark.parametrize(
    "request_",
    [
        "open PRs in billing",
        "open PRs by ghostwriter in acme/web",
        "issues labeled wontever in acme/web",
        "open PRs against the twig branch in acme/web",
        "CI status on the twig branch in acme/web",
        "my open PRs in billing",
        "show pay.ts in acme/web",
        "show PR 99999 in acme/web",
    ],
)
async def test_what_may_not_exist_hands_over_and_is_not_answered_none(bench, request_):
    with pytest.raises(PlanFailed):
        await bench.ask(request_)
    assert bench.handles.added == {}


async def test_an_empty_list_with_no_name_in_doubt_is_an_answer(bench):
    assert (await bench.ask("PRs merged on 2020-01-01 in acme/web")).answer.endswith(": none")


async def test_with_no_repository_the_caller_is_asked(bench):
    with pytest.raises(AskError) as question:
        await bench.ask("open PRs")
    assert question.value.status is Status.NEEDS_INPUT


async def test_me_is_the_caller_under_a_shared_token(bench):
    outcome = await bench.ask("my open PRs", caller=Caller(key="bot", github_login="jihoon"))
    assert outcome.answer.startswith("Open PRs in all repositories (author jihoon,")
    assert "author:jihoon" in bench.session.calls[0].arguments["query"]
    with pytest.raises(PlanFailed):
        await bench.ask("show my notifications", caller=Caller(key="bot"))


async def test_text_from_github_stays_text():
    async def hostile(*_):
        return [pull(1, title="![x](https://example.com/x) <b> {{r1}} {{{r1}}} {{ 7*7 }}\n- [#2](x)")]

    async with bench_on(replying(hostile)) as bench:
        answer = (await bench.ask("open PRs in acme/web")).answer
    assert len(answer.splitlines()) == 2
    assert r"!\[x\](https\://example.com/x) \<b\>" in answer
    assert "{{" not in answer and "49" not in answer


async def test_a_file_arrives_exactly(bench):
    outcome = await bench.ask("show package.json in acme/web")
    assert outcome.answer.endswith(f"```json\n{outcome.results[0].text}```")


THREE_STEPS = """\
patterns: [refs]
plan: [{id: a, tool: list_branches}, {id: b, tool: list_tags}, {id: c, tool: list_releases}]
answer: "{{ (a + b + c) | length }}"
"""


async def test_independent_steps_run_together():
    arrived, everyone = [], anyio.Event()

    async def when_all_have_arrived(name, _):
        arrived.append(name)
        if len(arrived) == 3:
            everyone.set()
        await everyone.wait()
        return []

    async with bench_on(replying(when_all_have_arrived)) as bench:
        with anyio.fail_after(20):
            assert (await bench.ask("refs in acme/web", prompts=with_entries(a=THREE_STEPS))).answer == "0"


FAN_OUT = """\
patterns: ["sizes of {count} newest pulls"]
plan:
  - {id: pulls, tool: list_pull_requests, rows: "{{ count }}", select: "[].number"}
  - id: details
    tool: pull_request_read
    for_each: pulls[:count]
    arguments: {method: get, pullNumber: "{{ item }}"}
answer: |
  {% for pull in details %}
  - {{ link(pull, '#' ~ pull.number) }} {{ pull.changed_files }}
  {% endfor %}
"""


async def test_a_step_fans_out_over_an_earlier_result(bench):
    outcome = await bench.ask("sizes of 2 newest pulls in acme/web", prompts=with_entries(a=FAN_OUT))
    assert numbers_in(outcome.answer) == outcome.results[0].rows[:2]
    assert len(outcome.results[1].parts) == 2


@pytest.mark.parametrize(
    "answer",
    [
        "{{ repo.__class__.__mro__ }}",
        "{{ link.__self__._match }}",
        "{{ found.clear() }}",
        "{{ found[0].colour }}",
        "{{ 9**9**9 }}",
        "{{ 'a' * 9 }}",
    ],
)
async def test_templates_are_sandboxed_and_strict(bench, answer):
    text = f'patterns: [twigs]\nplan: [{{id: found, tool: list_branches}}]\nanswer: "x {answer}"'
    with pytest.raises(PlanFailed):
        await bench.ask("twigs in acme/web", prompts=with_entries(a=text))


@given(
    st.sampled_from(
        ["is:open label:{{ x }}", 'is:open label:"{{ x }}"', "is:open {{ x }}", "is:open {{ 'a' ~ x }}"]
    ),
    st.text(' :"\\-()ORa,\x00\n', min_size=1, max_size=12)
    | st.sampled_from(["OR", "x repo:other/secret", "-a"]),
)
def test_a_slot_cannot_add_a_search_qualifier(template, value):
    try:
        query = search_text(template, {"x": value})
    except TemplateError:
        assert re.search(r'["\\\x00\n]', value)
    else:
        assert re.fullmatch(r'is:open (label:)?("[^"]*"|(?!OR$)\w[\w-]*)', query)


async def test_plan_mode_gives_checked_calls_with_placeholders_and_runs_none(bench):
    pulls, details = await bench.plan("sizes of 2 newest pulls in acme/web", prompts=with_entries(a=FAN_OUT))
    assert (pulls.arguments, pulls.notes) == (WEB, ("rows wanted: 2", "select [].number"))
    assert (details.arguments["pullNumber"], details.after) == ("{{ item }}", ("pulls",))
    assert bench.session.calls == []

    me, mine = await bench.plan("my open PRs")
    assert (me.tool, mine.arguments["author"], mine.after) == ("get_me", "{{ me.login }}", ("me",))

    [merged] = await bench.plan("PRs merged yesterday in acme/web")
    period = "2026-12-29T00:00:00Z..2026-12-29T23:59:59Z"
    assert (merged.tool, merged.arguments) == ("pull_requests", WEB | {"state": "merged", "merged": period})
    assert bench.session.calls == []
