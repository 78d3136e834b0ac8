"""Answers whose rows were true and which still led to a false conclusion."""

import pytest
from inline_snapshot import snapshot

from ask_github.sample.dialects import Dialect
from tests.awkward import oracle
from tests.awkward.comparison import UNTHROTTLED
from tests.awkward.generator import generate
from tests.awkward.server import AwkwardGitHub
from tests.support.product import product

pytestmark = pytest.mark.anyio

WORLD = generate(4177)


@pytest.fixture
async def lines():
    server = AwkwardGitHub(Dialect.V2, WORLD).server
    settings = {"default_owner": "acme", "encoder": "none", **UNTHROTTLED}
    async with product(downstream=server, clock=lambda: WORLD.now, **settings) as started:

        async def answer(request):
            return (await started.ask(request)).text.splitlines()

        yield answer


async def test_replies_on_ones_own_pull_request_are_not_reviews(lines):
    pulls = [pull for pull in WORLD.repository("api").pulls if "kenji" in {r.author for r in pull.reviews}]
    of_others = sum(pull.author != "kenji" for pull in pulls)
    assert 0 < of_others < len(pulls)
    assert (await lines("how many PRs did kenji review in acme/api"))[0].endswith(f": {of_others}")


async def test_a_steady_failure_does_not_hide_the_flaky_jobs_beside_it(lines):
    assert (await lines("is CI flaky in acme/tests"))[-1] == snapshot(
        "- Other jobs in those runs failed and then went green with no new commit: lint, package."
    )


async def test_a_failing_workflow_does_not_hide_the_flaky_ones(lines):
    answer = await lines("is CI flaky in acme/data-sync")
    recovered = [line for line in answer if "a later attempt passed" in line]
    assert {line.removeprefix("Job [").partition(" /")[0] for line in recovered} == {"CI", "Browser"}


async def test_an_answer_says_what_its_rows_include(lines):
    assert (await lines("my review queue"))[0] == snapshot(
        "Open PRs in all repositories (review requested from mina, directly or through a team,"
        " last updated first): 24"
    )


async def test_a_review_that_gives_no_verdict_is_still_a_review(lines):
    undecided = [p for p in WORLD.repository("api").pulls if p.closed is None and not oracle.decision(p)]
    numbers = {pull.number for pull in undecided if not oracle.verdicts(pull)}
    assert 0 < len(numbers) < len(undecided)
    heading, *rows = await lines("PRs with no reviews in acme/api")
    assert heading == f"Open PRs in acme/api (no reviews): {len(numbers)}"
    assert {int(row.removeprefix("- [#").partition("]")[0]) for row in rows} == numbers
    assert await lines("how many unreviewed PRs in acme/api") == [heading]


async def test_a_draft_is_not_counted_as_a_release(lines):
    place = next(each for each in WORLD.repositories.values() if any(one.draft for one in each.releases))
    published = sum(one.published for one in oracle.tags(place))
    answer = await lines(f"how many releases in acme/{place.name}")
    assert answer[0] == f"Releases in acme/{place.name}: {published}"
    assert answer[2] == snapshot("Unpublished drafts, not counted: 1")
    assert "v2.0.0" not in (await lines(f"last 2 releases of acme/{place.name}"))[1]


async def test_a_merged_branch_s_commits_are_counted_once(lines):
    place = WORLD.repository("api")
    tags = {each.tag: each for each in oracle.tags(place)}
    commits = set(tags["v1.2.0"].commit.ancestry()) - set(tags["v1.1.0"].commit.ancestry())
    merges = sum(bool(commit.merged_in) for commit in commits)
    heading, *rows = await lines("what changed between v1.1.0 and v1.2.0 in acme/api")
    assert heading.endswith(f"{merges} pull requests, {len(commits)} commits): {merges}")
    assert len(rows) == merges < len(commits)


async def test_an_archived_repository_is_not_said_to_have_a_scanner_off(lines):
    assert (await lines("dependabot alerts in acme/legacy"))[-1] == snapshot(
        "acme/legacy is archived, so GitHub gives no Dependabot alerts for it."
    )
