"""Answers that once left something out without a word, or read as something else."""

import re

import pytest
from inline_snapshot import snapshot

from ask_github.core.errors import Status
from ask_github.readers.wording import quoted
from ask_github.sample.dialects import Dialect
from tests.awkward.comparison import UNTHROTTLED
from tests.awkward.generator import generate
from tests.awkward.oracle import pulls_in
from tests.awkward.server import AwkwardGitHub
from tests.support.product import product

pytestmark = pytest.mark.anyio

WORLD = generate(23)


@pytest.fixture
async def asked():
    server = AwkwardGitHub(Dialect.V2, WORLD).server
    settings = {"default_owner": "acme", "encoder": "none", **UNTHROTTLED}
    async with product(downstream=server, clock=lambda: WORLD.now, **settings) as started:
        yield started


async def test_an_archived_repository_is_read_for_alerts_and_said_to_be_left_out_of_ci(asked):
    alerts = (await asked.ask("critical security alerts across acme")).text
    assert "acme/legacy secret scanning 1" in alerts
    assert alerts.splitlines()[-1] == snapshot(
        "Secret scanning is off in acme/actions, acme/web, acme/api."
        " Dependabot is off in acme/actions. Code scanning is off in acme/docs."
    )
    assert (await asked.ask("any failing builds?")).text.splitlines()[0] == snapshot(
        "CI of default branches in all repositories of acme (except archived ones):"
        " 2 failing, 2 passing, 1 with no results"
    )


async def test_an_answer_says_what_it_shows(asked):
    async def line(request, index=0):
        return (await asked.ask(request)).text.splitlines()[index]

    assert await line("secret scanning alerts in acme/api") == snapshot(
        "Open secret scanning alerts in acme/api: unknown, since nothing is scanned"
    )
    assert await line("last merged PR in acme/api") == snapshot(
        "Merged PRs in acme/api: 151, the latest is shown"
    )
    assert await line("latest commit in acme/placeholder") == snapshot(
        "Latest commits in acme/placeholder (default branch): none"
    )
    assert await line("is CI green in acme/placeholder") == snapshot(
        "CI of acme/placeholder main (default branch): no results"
    )
    assert await line("workflows in acme/api", -1) == snapshot(
        "- Retired (.github/workflows/retired.yml, disabled)"
    )
    assert "kenji:trunk → trunk" in await line("acme/api#258", 1)


async def test_other_rows_after_a_filtered_list_do_not_lose_the_filters(asked):
    first = await asked.ask("PRs merged last week in acme/api")
    for request in ("이슈는?", "how many issues?"):
        assert (await asked.ask(request, thread=first.thread)).status is not Status.OK
    assert (await asked.ask("open issues", thread=first.thread)).status is Status.OK


def test_a_body_cut_after_a_bullet_shows_no_star():
    assert quoted("* one\n* two", 7) == "> - one\n> - …"


async def test_a_deleted_author_is_called_ghost(asked):
    place, issue = next(
        (place, issue)
        for place in list(WORLD.repositories.values())[1:]
        for issue in place.issues
        if issue.author == "ghost" and issue.closed is None
    )
    lines = (await asked.ask(f"open issues in {place.full_name}")).text.splitlines()
    assert "(by ghost," in next(line for line in lines if f"[#{issue.number}]" in line)


async def test_a_tag_with_no_release_is_told_by_the_changes_since_the_tag_before(asked):
    place = next(
        one for one in WORLD.repositories.values() if any(not each.published for each in one.releases)
    )
    tags = {each.tag: each for each in place.releases}
    assert not tags["v1.1.0"].published
    answer = await asked.ask(f"what's in v1.1.0 of {place.full_name}?")
    assert answer.status is Status.OK
    assert "with no published release" in answer.text and "from v1.0.0 to v1.1.0" in answer.text
    new = set(pulls_in(place, tags["v1.1.0"])) - set(pulls_in(place, tags["v1.0.0"]))
    assert new and set(re.findall(r"/pull/(\d+)", answer.text)) == {str(pull.number) for pull in new}
    missing = await asked.ask(f"what's in v7.7.7 of {place.full_name}?")
    assert missing.status is Status.ERROR
    assert missing.text.startswith(f"{place.full_name} has no release or tag v7.7.7.")
