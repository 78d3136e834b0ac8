"""The shipped queries against schemas and GitHub's real server. tests/evals runs their own cases."""

from datetime import UTC
from pathlib import Path

import jsonschema
import orjson
import pytest
import yaml

from ask_github.core.clock import utc_now
from ask_github.core.language import language_of
from ask_github.github.catalogue import Catalogue
from ask_github.golden.entry import GOLDEN
from ask_github.golden.plan import PlanFailed
from ask_github.golden.queries import GoldenQueries
from ask_github.golden.schema import json_schema
from ask_github.library.prompts import shipped_prompts
from tests.golden.bench import NOW, bench_on, explain, sample_bench, sample_catalogue

ROOT = Path(__file__).parents[2]
SHIPPED = shipped_prompts().entries(GOLDEN)


def test_there_are_at_least_30_and_each_is_tested_in_both_languages():
    assert len(SHIPPED) >= 30
    for name, query in SHIPPED.items():
        assert {language_of(case.request) for case in query.tests} == {"en", "ko"}, name


async def test_every_case_has_a_plan_that_is_shown_and_not_run():
    async with sample_bench() as bench:
        for case in (case for name in SHIPPED if "question" not in name for case in SHIPPED[name].tests):
            assert await bench.plan(case.request, repo=case.repo)
            # Finding out what a bare name means is no part of the plan.
            assert {call.tool for call in bench.session.calls} <= {"search_repositories"}


def test_near_misses_match_no_template():
    development = (ROOT / "benchmarks/golden_requests/development_near_misses.jsonl").read_bytes()
    rows = [orjson.loads(line) for line in development.splitlines()]
    rows = [row for row in rows if "after" not in row]  # benchmarks.golden runs those, in their threads
    matches = {row["q"]: explain(row["q"], repo=row.get("repo")).match for row in rows}
    assert {request: match.name for request, match in matches.items() if match and not match.uses_model} == {}


def test_no_plan_is_disabled_on_the_sample():
    assert GoldenQueries(shipped_prompts(), sample_catalogue()).disabled == {}


async def test_every_call_passes_the_schemas_of_the_current_server(current_tools):
    catalogue = Catalogue(current_tools, shipped_prompts())
    assert GoldenQueries(shipped_prompts(), catalogue).disabled == {}
    async with sample_bench() as bench:
        for query in SHIPPED.values():
            await bench.ask(query.tests[0].request, repo=query.tests[0].repo)
            for call in bench.session.calls:
                jsonschema.validate(call.arguments, catalogue.tools[call.tool].schema)


def test_the_published_schema_is_current_and_accepts_the_shipped_files():
    published = orjson.loads((ROOT / "docs/golden.schema.json").read_bytes())
    assert published == json_schema(), "run: ask-github prompts schema > docs/golden.schema.json"
    validator = jsonschema.Draft202012Validator(published)
    for name in SHIPPED:
        validator.validate(yaml.safe_load(shipped_prompts().files[GOLDEN.path(name)]))
    assert not validator.is_valid({"patterns": ["x"], "plan": [{"id": "a", "tool": "get_me"}]})


ON_THE_REAL_SERVER = {
    "open PRs": "Fix parser crash",
    "open PRs by alice against main": "Open PRs in alice/widgets (author alice, base main): 1",
    "PRs opened today": "Fix parser crash",
    "merged PRs": "none",
    "closed PRs": "none",
    "stale PRs": "none",
    "show PR 36": "Pull request, open",
    "my open PRs": "Fix parser crash",
    "how many open issues": "Open issues in alice/widgets: 35",
    "bug 라벨 이슈 몇 개야": "7개",
    "closed issues": "none",
    "issues opened in the last 2 days": "35, first 15 shown",
    "issues updated since yesterday": "35",
    "stale issues": "none",
    "recent commits": "Add parser",
    "latest release": "v1.0.0",
    "latest release notes": "First release",
    "list releases": "v1.0.0",
    "list tags": "Tags in",
    "list branches": "- fix",
    "show src/parse.py": "return text.split()[0]\n",
    "files in the src folder": "parse.py",
    "who am I": "alice",
}


async def test_plans_run_on_the_real_server_and_the_rest_are_flagged(older_server):
    async with bench_on(None, utc_now()) as bench:
        for request, text in ON_THE_REAL_SERVER.items():
            assert text in (await bench.ask(request, repo="alice/widgets")).answer, request

        with pytest.raises(PlanFailed):
            await bench.ask("show parse.py in alice/widgets")

        assert bench.queries.disabled["pull_review"] == "this downstream has no tool pull_request_read"
        assert "commits_in_dates" not in bench.queries.disabled
        reason = bench.queries.explain("review PR 36", now=NOW, zone=UTC).reason
        assert "disabled" in reason
