"""A share of `python -m benchmarks.awkward`: no answer without a model differs from the oracle."""

import pytest

from ask_github.sample.dialects import Dialect
from tests.awkward.comparison import examiners
from tests.awkward.generator import generate
from tests.awkward.questions import KINDS, cases
from tests.awkward.tools import HANDLERS

pytestmark = pytest.mark.anyio

# Between them: a buried failure, a matrix, old pull requests that a bot touched, both zones and both tokens.
WORLDS = [(10, Dialect.V1_10), (17, Dialect.V2), (14, Dialect.V2)]


@pytest.mark.parametrize(("seed", "dialect"), WORLDS)
async def test_no_answer_differs_from_the_oracle(seed, dialect):
    world = generate(seed)
    async with examiners(dialect) as (examiner,):
        results = [await examiner.judge(world, case) for case in cases(world, KINDS)]
    wrong = [str(each) for each in results if each.outcome == "wrong"]
    assert not wrong, "\n".join(wrong)
    assert sum(each.outcome in ("right", "partial") for each in results) > 0.7 * len(results)


def falsified(value, truth, lie):
    if isinstance(value, dict):
        return {name: falsified(part, truth, lie) for name, part in value.items()}
    if isinstance(value, list):
        return [falsified(part, truth, lie) for part in value]
    return lie if value == truth else value


LIES = [
    ("branch_state", "actions_list", "failure", "success"),
    ("pull_checks", "pull_request_read", "success", "failure"),
    ("who_approved", "pull_request_read", "APPROVED", "COMMENTED"),
    ("reviews", "pull_request_read", "DISMISSED", "APPROVED"),
    ("alerts", "list_dependabot_alerts", "high", "low"),
    ("who_knows", "list_commits", "priya", "omar"),
]


async def test_an_answer_made_of_false_data_is_caught(monkeypatch):
    worlds = [generate(seed) for seed in range(4)]

    async def is_caught(examiner, kind):
        for world in worlds:
            for case in (case for salt in "abc" for case in cases(world, [kind], salt=salt)):
                if (await examiner.judge(world, case)).outcome == "wrong":
                    return True
        return False

    async with examiners(Dialect.V1_10) as (examiner,):
        for kind, tool, truth, lie in LIES:
            with monkeypatch.context() as patch:
                honest = HANDLERS[tool]
                patch.setitem(HANDLERS, tool, lambda call, f=honest, a=truth, b=lie: falsified(f(call), a, b))
                assert await is_caught(examiner, kind), kind
