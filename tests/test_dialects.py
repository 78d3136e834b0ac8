"""The same questions, through the whole product, on each version of GitHub's server."""

import pytest
from mcp import MCPError, types

from ask_github.core.errors import Status
from ask_github.golden.entry import GOLDEN
from ask_github.library.prompts import shipped_prompts
from ask_github.results.show import show
from ask_github.sample import TokenKind
from ask_github.sample.dialects import Dialect
from ask_github.sample.server import sample_server
from tests.github.fake import Fake, Hosted, open_session
from tests.golden.bench import NOW, bench_on
from tests.support.product import product
from tests.support.stand_in import call, say

current = pytest.mark.parametrize("dialect", [Dialect.V1_10, Dialect.V2])


def on_sample(dialect, **options):
    return product(downstream=sample_server(lambda: NOW, dialect=dialect, **options), clock=lambda: NOW)


async def answers_to(app, *requests):
    answers = [await app.ask(request) for request in requests]
    assert [(answer.status, answer.model_calls) for answer in answers] == [(Status.OK, 0)] * len(requests), (
        answers
    )
    return [answer.text for answer in answers]


async def test_every_shipped_query_gives_the_same_answer_on_v1_10_and_v2():
    cases = [case for query in shipped_prompts().entries(GOLDEN).values() for case in query.tests]
    answers = {}
    for dialect in (Dialect.V1_10, Dialect.V2):
        async with bench_on(sample_server(lambda: NOW, dialect=dialect), default_owner="acme") as bench:
            outcomes = [await bench.ask(case.request, repo=case.repo) for case in cases]
        answers[dialect] = {
            case.request: outcome.answer or [facts_of(result) for result in outcome.results]
            for case, outcome in zip(cases, outcomes, strict=True)
        }
    assert answers[Dialect.V1_10] == answers[Dialect.V2]


def facts_of(result):
    """What a model would be shown, but for the list of fields that it was not."""
    view = show(result, "r1", shipped_prompts(), zone=NOW.tzinfo).text
    return [line for line in view.splitlines() if not line.startswith("Omitted")]


@pytest.mark.parametrize("dialect", [Dialect.V0_12, Dialect.V1_10, Dialect.V2])
async def test_text_counts_and_empty_things_are_right_on_every_server(dialect):
    async with on_sample(dialect) as app:
        issues, count, empty, folder, release = await answers_to(
            app,
            "5 newest open issues in acme/monolith",
            "how many open issues in acme/infra",
            "show app/__init__.py in acme/monolith",
            "files in the fixtures folder in acme/monolith",
            "latest release of acme/infra",
        )
    assert "Don't drop R&D rows" in issues
    assert count.endswith(": 13")
    assert empty.endswith("The file is empty.")
    assert "only the first 1,000" in folder
    assert release == "No releases in acme/infra."


@pytest.mark.parametrize("dialect", Dialect)
async def test_a_list_of_issues_holds_no_pull_requests(dialect):
    async with on_sample(dialect) as app:
        session = await open_session(app.services.github)
        found = await session.read(
            "list_issues", {"owner": "acme", "repo": "api", "state": "open"}, rows="all"
        )
    assert (len(found.rows), found.complete) == (75, True)


@current
async def test_caps_and_caveats_reach_the_answer(dialect):
    async with on_sample(dialect) as app:
        commits, diff, file = await answers_to(
            app,
            "how many commits in PR 179 in acme/monolith",
            "diff of PR 179 in acme/monolith",
            "show app/rows.py on main in acme/monolith",
        )
    assert commits.endswith(": 320")
    assert "migrations/0001.sql" in diff
    assert "put together from the changed files" in diff
    assert "There is no branch main, so this is the default branch." in file


@current
async def test_a_review_sees_the_whole_diff(dialect, stand_in):
    stand_in.script(say("It is fine."))
    async with on_sample(dialect) as app:
        assert (await app.ask("review PR 177 in acme/monolith")).status is Status.OK
    assert (
        '-    return [row for row in rows if row.team != "R&D" and 0 < row.total]\n'
        in stand_in.requests[0].first_text
    )


@current
async def test_a_job_that_fails_past_the_thirtieth_gives_its_log(dialect, stand_in):
    stand_in.script(say("The linter failed."))
    async with on_sample(dialect) as app:
        await app.ask("why is PR 178 in acme/monolith failing?")
    assert "##[error]" in stand_in.requests[0].first_text
    assert "No failed jobs" not in stand_in.requests[0].first_text


@current
async def test_a_fine_grained_token_gets_checks_from_runs_and_statuses(dialect):
    async with on_sample(dialect) as classic, on_sample(dialect, token=TokenKind.FINE_GRAINED) as app:
        (expected,) = await answers_to(classic, "checks of PR 612 in acme/web")
        (text,) = await answers_to(app, "checks of PR 612 in acme/web")
        refused = await app.ask("my notifications")
    assert text.startswith(expected)
    assert "only those of GitHub Actions" in text
    assert "a classic token can" in refused.text


async def test_an_apps_token_works_and_has_no_me():
    async with on_sample(Dialect.V2, token=TokenKind.APP) as app:
        await answers_to(app, "open PRs in acme/infra")
        assert 'there is no "me"' in (await app.ask("my open PRs")).text


@pytest.mark.parametrize("speaks_the_older_protocol", [True, False])
async def test_v2_is_asked_for_its_fuller_text_and_works_if_it_refuses(
    speaks_the_older_protocol, stand_in, monkeypatch
):
    async def only_the_newest(context, call_next):
        if context.method == "initialize" and not speaks_the_older_protocol:
            raise MCPError(types.METHOD_NOT_FOUND, "Method not found")
        return await call_next(context)

    fake = Fake()
    fake.server = sample_server(lambda: NOW, dialect=Dialect.V2)
    fake.server.middleware.insert(0, only_the_newest)
    search = {"query": "repo:acme/infra is:closed", "page": 1}  # only a whole list has its merges looked up
    stand_in.script(call("call_tool", name="search_pull_requests", arguments=search), say("Done."))
    async with Hosted(fake).running() as hosted:
        monkeypatch.setenv("ASK_GITHUB_DOWNSTREAM", hosted.url)
        async with product(demo=False) as app:
            await app.ask("ponder the closed pull requests")
    assert ("does not say which" in stand_in.requests[1].tool_results[0]) is not speaks_the_older_protocol
