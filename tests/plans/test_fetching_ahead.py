import math
from datetime import UTC

import pytest

from ask_github.agent.fetching_ahead import fetch_ahead
from ask_github.ask.entry_kinds import open_library
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.github.names import Repository
from ask_github.library.folder import push
from ask_github.library.prompts import shipped_prompts
from ask_github.plans.fetch_rules import FETCH_RULES
from ask_github.results.describing import describe
from ask_github.store.database import Database
from tests.golden.bench import NOW, bench_on, sample_bench, with_entries
from tests.golden.test_plan import pull, replying

# As version 0.1 has it. Its `then` follows a read that a shipped entry makes.
OLD = r"""
mentions: ['\bfilter (?P<if>\S+ \S+)']
fetch:
  - tools:
      find_tickets: {id: '{if}'}
      search_issues: {query: '{if} {{x}}', colour: red}
    optional: [colour]
  - words: '\btags\b'
    tools: {list_tags: {}}
then:
  - after: get_check_runs
    words: '\bjobs\b'
    tool: actions_get
    for_each: "[?conclusion=='failure'].{method: 'get_workflow_job', resource_id: id}"
"""


async def scripted(name, arguments):
    if arguments.get("method") == "get_check_runs":
        ended = {7: "failure", 8: "success"}
        runs = [
            {"id": id, "name": f"job {id}", "status": "completed", "conclusion": ended[id]} for id in ended
        ]
        return {"total_count": 2, "check_runs": runs}
    branches = {end: {"ref": end, "sha": "abc1234"} for end in ("head", "base")}
    return pull(12, **branches) if arguments.get("method") == "get" else []


async def fetch(bench, request, prompts=None):
    prompts = prompts or shipped_prompts()
    session = await bench.github.session(Caller(), prompts)
    place = {"repository": Repository("acme", "web"), "web_url": "https://github.com"}
    return await fetch_ahead(
        session, prompts, request, subject_url=None, zone=UTC, now=NOW, deadline=math.inf, **place
    )


async def test_a_failure_is_reported_and_the_rest_is_fetched():
    async with sample_bench() as bench:
        fetched = await fetch(bench, "issue 99999 and https://github.com/acme/web/releases/latest")
    assert [result.tool for result in fetched.results] == ["get_latest_release"]
    [failure] = fetched.failures
    assert failure.startswith("item(number=99999, owner=acme, repo=web) failed: ")


async def test_failed_checks_come_with_their_logs():
    async with sample_bench() as bench:
        fetched = await fetch(bench, "why is CI failing on PR 612")
    assert describe(fetched.results[-1]) == "ci(include=['cause'], owner=acme, pull=612, repo=web)"
    assert "totals.test.ts" in fetched.results[-1].report.for_model


async def test_an_entry_in_the_old_format_pushes_is_stored_as_written_and_keeps_its_effect(tmp_path):
    (tmp_path / "ours/references").mkdir(parents=True)
    (tmp_path / "ours/references/ticket.yaml").write_text(OLD)
    database = Database(Settings())
    database.migrate()
    await push(open_library(database), tmp_path / "ours", "mina")
    prompts = await open_library(database).latest()
    database.close()
    assert prompts.files["references/ticket.yaml"] == OLD

    async with bench_on(replying(scripted)) as bench:
        search, tags = (await fetch(bench, "filter is:open label:p0 and tags", prompts)).results
        assert (search.tool, tags.tool) == ("search_issues", "list_tags")
        assert [search.arguments[name] for name in ("owner", "repo", "query")] == [
            "acme",
            "web",
            "is:open label:p0 {}",
        ]
        assert len((await fetch(bench, "filter is:open label:p0", prompts)).results) == 1
        jobs = (await fetch(bench, "CI jobs of PR 12", prompts)).results[-1]
    assert describe(jobs) == "actions_get(owner=acme, repo=web) for each of get_workflow_job 7"
    assert jobs.parts[0].result


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OLD.replace("optional", "optinal"), "line 7: fetch.0.optinal"),
        (OLD + "plan: []", "plan cannot stand beside fetch"),
        ("plan: [{id: a, tool: get_me, when: wants_me}]", "a reads wants_me"),
        ("plan: [{id: a, tool: get_me, for_each: '[1]'}]", "belongs under then"),
    ],
)
def test_a_broken_rule_is_refused(text, message):
    with pytest.raises(AskError, match=message):
        FETCH_RULES.parse("a", text)


async def test_a_golden_step_falls_back_on_a_tool_that_the_server_has():
    text = (
        "patterns: [twigs]\nplan: [{id: a, tool: list_twigs, otherwise: [{tool: list_branches}]}]\nanswer: x"
    )
    async with sample_bench() as bench:
        outcome = await bench.ask("twigs in acme/web", prompts=with_entries(a=text))
    assert [result.tool for result in outcome.results] == ["list_branches"]
