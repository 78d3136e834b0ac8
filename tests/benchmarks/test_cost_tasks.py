import json
import re
from collections import Counter

import pytest
from mcp import Client

from ask_github.sample.server import sample_server
from benchmarks.cost.checks import FactCheck, beside, facts, number
from benchmarks.cost.tasks import NOW, tasks


async def read(tool, **arguments):
    async with Client(sample_server(lambda: NOW)) as client:
        result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return "\n".join(getattr(part, "resource", part).text for part in result.content)


async def search(query):
    tool = "search_pull_requests" if "is:pr" in query else "search_issues"
    return json.loads(await read(tool, query=query, perPage=100))


def check_of(name, turn=0):
    return tasks()[name].turns[turn].check


def test_the_mix_of_tasks():
    kinds = Counter(task.kind for task in tasks().values())
    assert kinds == {"lookup": 10, "list": 8, "report": 5, "ci": 6, "review": 5, "job": 3, "thread": 3}
    assert {len(task.turns) for task in tasks().values() if task.kind == "thread"} == {5}
    assert sum(bool(re.search("[가-힣]", task.turns[0].text)) for task in tasks().values()) == 15


def test_neither_silence_nor_the_question_passes_a_check():
    for task in tasks().values():
        for turn in task.turns:
            assert turn.check.faults("I could not find that."), turn.text
            assert turn.check.faults(turn.text), turn.text


@pytest.mark.parametrize(
    ("name", "turn", "query"),
    [
        ("list-1", 0, "repo:acme/mobile is:pr is:open"),
        ("list-2", 0, "repo:acme/web is:pr is:open review-requested:mina"),
        ("list-3", 0, "repo:acme/frontend-v2 is:pr merged:2026-12-14"),
        ("list-4", 0, "repo:acme/api is:open label:p1"),
        ("list-5", 0, "repo:acme/web is:open assignee:mina"),
        ("list-7", 0, "repo:acme/api is:pr is:open draft:true"),
        ("list-8", 0, 'repo:acme/web is:open label:"good first issue" no:assignee'),
        ("job-3", 0, "repo:acme/api is:pr is:open review-requested:mina status:failure"),
        ("thread-1", 0, "repo:acme/mobile is:pr is:open author:dohyun"),
        ("thread-3", 0, "repo:acme/gateway is:open label:bug"),
        ("thread-3", 1, "repo:acme/gateway is:open label:bug no:assignee"),
        ("thread-3", 4, "repo:acme/gateway is:pr merged:>2026-11-26T20:00:00Z"),
    ],
)
async def test_a_list_is_what_the_sample_serves(name, turn, query):
    assert {item["number"] for item in (await search(query))["items"]} == check_of(name, turn).items


async def test_the_counts_are_what_the_sample_serves():
    async def total(query):
        return (await search(query))["total_count"]

    bugs = "repo:acme/web is:open label:bug"
    assert not check_of("report-1").faults(
        f"{await total(bugs)}, of which {await total(bugs + ' no:assignee')}"
    )
    repositories = json.loads(await read("search_repositories", query="org:acme"))["items"]
    lines = [f"{r['name']}: {await total('is:pr is:open repo:' + r['full_name'])}" for r in repositories]
    assert not check_of("report-2").faults("\n".join(lines))
    people = ("mina", "kenji", "jihoon")
    lines = [f"{login}: {await total('repo:acme/web is:open assignee:' + login)}" for login in people]
    assert not check_of("report-3").faults("\n".join(lines))
    merged = (await search("repo:acme/web is:pr merged:2026-11-01..2026-11-30"))["items"]
    authors = Counter(item["user"]["login"] for item in merged)
    assert not check_of("report-4").faults("\n".join(f"| {name} | {n}건 |" for name, n in authors.items()))


@pytest.mark.parametrize(
    ("name", "tool", "arguments"),
    [
        ("lookup-1", "get_latest_release", {"repo": "api"}),
        ("lookup-3", "issue_read", {"repo": "frontend-v2", "method": "get", "issue_number": 201}),
        ("lookup-4", "issue_read", {"repo": "api", "method": "get", "issue_number": 318}),
        ("lookup-5", "get_file_contents", {"repo": "web", "path": ".github/CODEOWNERS"}),
        ("lookup-6", "list_commits", {"repo": "gateway", "perPage": 1}),
        ("lookup-7", "get_file_contents", {"repo": "web", "path": "src/lib/client.ts"}),
        (
            "lookup-9",
            "pull_request_read",
            {"repo": "frontend-v2", "method": "get_check_runs", "pullNumber": 220},
        ),
        ("list-6", "list_code_scanning_alerts", {"repo": "api"}),
    ],
)
async def test_a_look_up_is_in_what_the_sample_serves(name, tool, arguments):
    assert not check_of(name).faults(await read(tool, owner="acme", **arguments))


@pytest.mark.parametrize(
    ("name", "repo", "branch"),
    [
        ("ci-1", "web", "feat/stack-coupons"),
        ("ci-2", "api", "feat/partial-refunds"),
        ("ci-3", "gateway", "main"),
        ("ci-4", "frontend-v2", "chore/order-customer"),
        ("ci-5", "indexer", "feat/count-documents"),
        ("ci-6", "infra", "feat/backup-key"),
    ],
)
async def test_a_failure_is_in_its_log(name, repo, branch):
    place = {"owner": "acme", "repo": repo}
    runs = await read(
        "actions_list", method="list_workflow_runs", workflow_runs_filter={"branch": branch}, **place
    )
    run = json.loads(runs)["workflow_runs"][0]["id"]
    log = await read(
        "get_job_logs", run_id=run, failed_only=True, return_content=True, tail_lines=5000, **place
    )
    assert not check_of(name).faults(log)


@pytest.mark.parametrize("answer", ["**1,200** bugs", "1200건", "| web | 1200 |", "It has 1200."])
def test_a_figure_passes_in_any_layout(answer):
    assert not facts(number(1200)).faults(answer)


@pytest.mark.parametrize("answer", ["12000", "v1.1200", "https://github.com/acme/web/pull/1200"])
def test_part_of_something_else_is_not_the_figure(answer):
    assert facts(number(1200)).faults(answer)


def test_a_figure_must_stand_beside_its_name():
    assert facts(beside("web", 52), beside("api", 27)).faults("web: 27\napi: 52")


def test_a_list_may_be_neither_short_nor_padded():
    check = FactCheck(items=frozenset({11, 12}), others=frozenset({13, 14}))
    assert not check.faults("#11, and 12번 (it follows #13)")
    assert check.faults("#11") == ["lacks #12"]
    assert check.faults("#11 #12 #13 #14") == ["also lists [13, 14]"]
