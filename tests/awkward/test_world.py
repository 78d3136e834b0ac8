"""The world's server and the comparison, apart from the product."""

from itertools import count

import anyio
import orjson
import pytest
from mcp import Client, MCPError

from ask_github.sample.dialects import Dialect
from tests.awkward import facts, oracle
from tests.awkward.generator import generate
from tests.awkward.questions import KINDS, cases
from tests.awkward.reading import AnswerReading
from tests.awkward.server import AwkwardGitHub

pytestmark = pytest.mark.anyio

WORLD = generate(0)
BUSY = next(iter(WORLD.repositories.values()))
HERE = {"owner": "acme", "repo": BUSY.name}
OPEN_PULLS = [pull for pull in BUSY.pulls if pull.closed is None]


def test_a_seed_makes_one_world():
    def asked(seed):
        return [(case.turns, case.fact.about) for case in cases(generate(seed), KINDS)]

    assert asked(5) == asked(5) != asked(6)


@pytest.mark.parametrize("dialect", [Dialect.V1_10, Dialect.V2])
async def test_a_search_agrees_with_the_world(dialect):
    async with Client(AwkwardGitHub(dialect, WORLD).server) as client:
        reply = await client.call_tool("search_pull_requests", HERE | {"query": "is:open", "perPage": 100})
    found = {row["number"] for row in orjson.loads(reply.content[0].text)["items"]}
    assert found == {pull.number for pull in OPEN_PULLS}


@pytest.mark.parametrize(
    "arguments",
    [{"query": "reviewer:mina"}, {"query": "label:a OR label:b"}, {"query": "is:open", "state": "all"}],
)
async def test_what_github_would_ignore_is_a_fault(arguments):
    github = AwkwardGitHub(Dialect.V1_10, WORLD)
    async with Client(github.server) as client:
        with pytest.raises(MCPError):
            await client.call_tool("search_pull_requests", HERE | arguments)
    assert len(github.faults) == 1


async def test_the_eleventh_issue_search_in_a_minute_is_refused():
    github = AwkwardGitHub(Dialect.V2, WORLD, clock=count().__next__)
    async with Client(github.server) as client:
        replies = [await client.call_tool("search_issues", HERE | {"query": "is:open"}) for _ in range(11)]
    assert [reply.is_error for reply in replies] == [False] * 10 + [True]


async def test_calls_made_together_are_one_round_trip():
    github = AwkwardGitHub(Dialect.V1_10, WORLD, delay=0.2)
    async with Client(github.server) as client:
        await client.call_tool("get_me", {})
        async with anyio.create_task_group() as tasks:
            for _ in range(3):
                tasks.start_soon(client.call_tool, "list_tags", HERE)
    assert (len(github.calls), github.round_trips) == (4, 2)


def rows(items):
    return "".join(f"\n- [#{item.number}]({item.url}) {item.title}" for item in items)


def test_a_list_is_whole_or_gives_its_total():
    check, total = facts.items(OPEN_PULLS).check, len(OPEN_PULLS)
    assert not check(AnswerReading(f"Open:{rows(OPEN_PULLS)}"))
    assert not check(AnswerReading(f"Open: {total}, first 2 shown{rows(OPEN_PULLS[:2])}"))
    assert check(AnswerReading(f"Open:{rows(OPEN_PULLS[1:])}"))
    assert check(AnswerReading(f"Open: {total + 1}, first 2 shown{rows(OPEN_PULLS[:2])}"))
    assert check(AnswerReading(f"Open: {total}{rows([*OPEN_PULLS, BUSY.issues[0]])}"))
    assert check(AnswerReading(f"Some could not be read.{rows(BUSY.issues[:1])}"))


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("CI is passing: 3 passed, 0 failed.", "passing"),
        ("No checks are failing. All 3 passed.", "passing"),
        ("CI is passing. test failed on an earlier attempt.", "passing"),
        ("CI is failing: 47 passed, 1 failed.", "failing"),
        ("2 passed, 1 still running.", "pending"),
        ("CI 통과: 실패 0개", "passing"),
        ("CI 실패: 3개 중 2개 통과", "failing"),
    ],
)
def test_the_state_of_ci_is_read_as_a_person_would(text, state):
    assert AnswerReading(text).state == state


def test_a_withdrawn_approval_is_not_one():
    def withdrawn(pull):
        approved = {review.author for review in pull.reviews if review.verdict == "APPROVED"}
        return approved - oracle.reviewers_who(pull, "APPROVED") - {"ghost"}

    pull = next(filter(withdrawn, BUSY.pulls))
    check, standing = facts.reviews(pull, objections=False).check, oracle.reviewers_who(pull, "APPROVED")
    assert not check(AnswerReading(f"Approved by {' and '.join(standing) or 'nobody'}."))
    assert check(AnswerReading(f"Approved by {' and '.join(standing | withdrawn(pull))}."))
