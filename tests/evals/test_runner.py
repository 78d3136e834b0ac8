from datetime import timedelta
from decimal import Decimal

import pytest

from ask_github.core.errors import AskError
from ask_github.evals.cases import ABOUT_THE_SAMPLE, NEEDS_THE_MODEL, NOT_IN_THE_SAMPLE
from ask_github.evals.comparison import save_baseline, stored_comparison
from ask_github.evals.runner import run_evals
from ask_github.library.library import Change
from ask_github.library.prompts import shipped_prompts
from ask_github.sample.server import sample_server
from ask_github.store import evals
from ask_github.store.evals import Target, Verdict
from ask_github.store.ledger import requests, tool_calls
from tests.library.entries import GOLDEN, save
from tests.support.product import NOW, product

TAGS = """\
patterns: [team tags]
plan: [{id: tags, tool: list_tags}]
answer: "{{ tags | length }} tags"
"""
RELEASES = TAGS.replace("list_tags", "releases, arguments: {limit: 2}")
SUMMARY = "patterns: [team tags]\nplan: [{id: tags, tool: list_tags}]\ninstruction: Describe them.\n"


def cases(*fields):
    return "tests:\n" + "".join(f"  - {{request: team tags in acme/web, {each}}}\n" for each in fields)


async def run_one(running, text, **options):
    prompts = await running.services.library.preview([Change("golden/own.yaml", text, "")])
    return await run_evals(running.services, prompts, only=["own"], **options)


async def test_the_shipped_cases_pass_on_the_sample_with_no_key():
    async with product() as running:
        run = await run_evals(running.services)
        assert (await stored_comparison(running.services.database)).run == run
    assert [case for case in run.cases if case.reasons not in ((), (NEEDS_THE_MODEL,))] == []
    assert run.counts[Verdict.PASSED] > 150
    assert run.cost_usd == 0


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (TAGS + "tests: [team tags that broke billing]", "match: "),
        (TAGS + "tests: [open PRs in acme/web]", "match: open_pulls answers it instead"),
        (TAGS + "near_misses: [team tags please]", "match: it must not match"),
        (TAGS + cases("slots: {repo: acme/api}"), "slots: expected {'repo': 'acme/api'}, got"),
        (TAGS + cases("route: [list_tags, no_such_tool]"), "route: no_such_tool is not offered"),
        (TAGS + cases("calls: [list_tags, get_me]"), "calls: expected ['list_tags', 'get_me'], got"),
        (SUMMARY + cases("calls: [get_me]"), "calls: expected ['get_me'], got ['list_tags']"),
        (TAGS + cases("text: [tags, branches]"), "text: the answer lacks “branches”"),
        (TAGS + cases("expect: {tags: {count: 8}}"), "tags: expected a count of 8, got 9"),
        (
            TAGS + cases("expect: {tags: {rows: [v3.8.1, ...]}}"),
            "tags: expected the rows [v3.8.1, ...], got [v3.9",
        ),
        (TAGS + cases("expect: {tags: {arguments: {repo: api}}}"), "tags: expected repo api, got web"),
        (RELEASES + cases("expect: {tags: {arguments: {}}}"), "tags: expected no limit, got 2"),
        (TAGS + cases("expect: {tugs: {}}"), "expect: no step tugs ran"),
        (SUMMARY + cases("max_cost_usd: 0"), "cost: it must be free"),
        (TAGS + "tests: [team tags]", "needs_input: Which repository?"),
        (TAGS + "tests: [team tags in acme/nowhere]", "error: The plan gave up: step tags"),
        (TAGS.replace("list_tags", "list_tugs") + cases(""), "The query is disabled: this downstream has no"),
    ],
    ids=lambda value: value[-24:],
)
async def test_each_check_can_fail_and_no_failure_reaches_the_agent(stand_in, text, reason):
    async with product() as running:
        [case] = (await run_one(running, text, spend=True)).cases
    assert case.verdict is Verdict.FAILED
    assert [each[: len(reason)] for each in case.reasons] == [reason]
    assert stand_in.requests == stand_in.rejections == []


async def test_unsaved_prompts_are_tested_but_neither_used_nor_stored():
    async with product() as running:
        run = await run_one(running, GOLDEN)
        assert [case.verdict for case in run.cases] == [Verdict.PASSED]
        [row] = await running.rows(requests)
        assert (row.id, row.interface, row.golden) == (run.cases[0].request_id, "eval", "own")
        assert row.prompts_version == run.prompts_version
        assert await stored_comparison(running.services.database) is None
        assert "Hello" not in (await running.ask("team greeting")).text


async def test_spend_is_estimated_first_then_recorded_and_checked(stand_in):
    text, estimates = SUMMARY + cases("text: [Tidy]", "text: [Messy]", "max_cost_usd: 0.000001"), []

    def note(run):
        assert stand_in.requests == []
        estimates.extend(run.estimates_usd)

    stand_in.always("Tidy tags. " * 160)
    async with product() as running:
        run = await run_one(running, text, spend=True, before_spending=note)
        recorded = sum(row.cost_usd for row in await running.rows(requests))
    assert [[reason[:4] for reason in case.reasons] for case in run.cases] == [[], ["text"], ["cost"]]
    assert run.cost_usd == recorded == stand_in.bill.total_usd > 0
    assert sum(estimates) == pytest.approx(run.cost_usd, rel=Decimal("0.2"))


async def test_the_budget_binds(stand_in):
    async with product(daily_budget_usd=0) as running:
        [case] = (await run_one(running, SUMMARY + cases(""), spend=True)).cases
    assert case.reasons[0].startswith("budget: ")
    assert stand_in.requests == []


async def test_spending_without_a_key_is_one_error():
    async with product() as running:
        with pytest.raises(AskError, match="ANTHROPIC_API_KEY"):
            await run_one(running, SUMMARY + cases(""), spend=True)


async def test_the_rate_limit_and_the_breaker_neither_stop_cases_nor_count_them(stand_in):
    stand_in.always("Tidy.")
    async with product(requests_per_minute=1, repeat_limit=1) as running:
        run = await run_one(running, SUMMARY + cases(*[""] * 5), spend=True)
        assert (await running.ask("who am I")).status == "ok"
    assert run.counts == {Verdict.PASSED: 5}


async def test_a_stranger_to_the_sample_is_only_matched():
    async with product() as running:
        [case] = (await run_one(running, TAGS + "tests: [team tags in ours/shop]")).cases
    assert (case.verdict, case.reasons, case.request_id) == (Verdict.SKIPPED, (NOT_IN_THE_SAMPLE,), None)


async def test_a_real_downstream_gets_only_the_operators_cases_and_the_shipped_ones_still_bite():
    asked, downstream = [], sample_server(lambda: NOW)

    async def note(ctx, call_next):
        asked.extend([ctx.params["name"]] if ctx.method == "tools/call" else [])
        return await call_next(ctx)

    downstream.middleware.append(note)
    flipped = shipped_prompts().files["golden/my_issues.yaml"].replace("state: open\n", "state: closed\n")
    async with product(downstream=downstream) as running:
        await save(running.services.library, "golden/own.yaml", GOLDEN)
        await save(running.services.library, "golden/my_issues.yaml", flipped)
        run = await run_evals(running.services, only=["own", "my_issues", "commit"], spend=True)
    assert (run.target, asked) == (Target.GITHUB, ["get_me"])
    cases = [case for case in run.cases if not case.near_miss]
    assert {(case.query, case.verdict, case.reasons[:1]) for case in cases} == {
        ("own", Verdict.PASSED, ()),
        ("my_issues", Verdict.FAILED, ("issues: expected state open, got closed",)),
        ("commit", Verdict.SKIPPED, (ABOUT_THE_SAMPLE,)),
    }


async def test_the_samples_figures_hold_on_any_day_and_in_any_zone():
    async with product(
        clock=lambda: NOW + timedelta(days=401, hours=9), timezone="Pacific/Auckland"
    ) as running:
        run = await run_evals(running.services, only=["commits_in_dates", "failed_runs"])
    assert set(run.counts) == {Verdict.PASSED}


async def test_on_the_real_server_it_reads_and_never_writes(fresh_world, older_server):
    writing = """\
patterns: [team note]
plan: [{id: made, tool: create_issue, arguments: {title: Oops}}]
answer: Done.
tests: [team note in alice/widgets]
"""
    async with product(demo=False, writes="allow") as running:
        await save(running.services.library, "golden/own.yaml", GOLDEN.replace("mina", "alice"))
        await save(running.services.library, "golden/writing.yaml", writing)
        run = await run_evals(running.services, only=["own", "writing", "pull_review"])
        assert [row.tool for row in await running.rows(tool_calls)] == ["get_me"]
    verdicts = {case.query: case.verdict for case in run.cases if not case.near_miss}
    assert verdicts == {"own": Verdict.PASSED, "writing": Verdict.FAILED, "pull_review": Verdict.UNSUPPORTED}


async def test_replicas_share_the_runs_and_the_baseline_outlives_them(any_database, monkeypatch):
    monkeypatch.setattr(evals, "KEPT_RUNS", 2)
    async with product() as running:
        services = running.services
        await running.switch_off_golden_queries()
        await save(services.library, "golden/own.yaml", GOLDEN)
        first = await run_evals(services)
        await save_baseline(services.database, await run_evals(services))
        await save_baseline(services.database, first)
        await save(services.library, "golden/own.yaml", GOLDEN.replace('"Hello', '"Bye'))
        last = await run_evals(services)

    comparison = await stored_comparison(any_database)
    assert (comparison.run, comparison.baseline.id) == (last, first.id)
    assert comparison.regressions == list(last.cases)
    assert (await stored_comparison(any_database, last.id)).run == last
    assert await stored_comparison(any_database, first.id) is None
