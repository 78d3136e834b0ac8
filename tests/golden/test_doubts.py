"""Requests whose words all fit a query, but which a template must leave to a model."""

import pytest

from ask_github.golden.plan import PlanFailed
from tests.golden.bench import explain, sample_bench


@pytest.mark.parametrize(
    ("doubtful", "plain"),
    [
        ("open issues for refunds", "open issues for the refunds repo"),
        ("open issues for repo cleanup", "open issues for repo acme/cleanup"),
        ("checkout 열린 이슈", "checkout 레포 열린 이슈"),
        ("open issues from support", "open issues from @support"),
        ("open issues reported by customers", "open issues reported by @customers"),
        ("open PRs by frontend", "open PRs by mina"),
        ("issues labeled incorrectly", 'issues labeled "incorrectly"'),
        ("checkout 리뷰 기다리는 PR", "mina님 리뷰 기다리는 PR"),
        ("checkout 담당 이슈", "mina가 담당하는 이슈"),
        ("top 5 open issues", "5 open issues"),
        ("PRs shipped this week", "PRs merged this week"),
        ("package.json 변경 이력", "who last changed package.json"),
        ("open PRs with reviewers", "open PRs with links"),
        ("open PRs (number, title, reviewers)", "open PRs (number, title, labels)"),
        ("열린 PR 목록을 리뷰어와 함께 보여줘", "열린 PR 목록을 번호, 제목과 함께 보여줘"),
        ("Latest release? Include the author.", "Latest release? Include the tag and date."),
    ],
)
def test_a_doubt_takes_one_model_call(doubtful, plain):
    assert explain(doubtful).match.uses_model
    assert not explain(plain).match.uses_model


async def test_a_bare_repository_that_exists_is_still_in_doubt_until_the_argument_agrees():
    async with sample_bench() as bench:
        outcome = await bench.ask("how many open issues for mobile")
        assert outcome.answer is None
        assert "“mobile” was read as the repository" in outcome.instruction
        assert (await bench.ask("how many open issues for mobile", repo="acme/mobile")).answer


@pytest.mark.parametrize(
    "request_",
    [
        "check PR 12 and approve it",
        "is PR 12 green? if so merge it",
        "PR 12 머지해줄 수 있어?",
        "PR 12 리베이스 가능하면 해줘",
        "does PR 12 depend on PR 13",
        "who wrote the tests of PR 12 in gateway",
        "does PR 12 in acme/api break acme/mobile",
    ],
)
def test_a_question_passes_over_no_write_and_no_other_item(request_):
    assert explain(request_, repo="acme/web").match is None


def test_a_question_is_about_the_repository_that_it_names():
    for request in ("which tests in the api repo does PR 12 touch", "which tests does api PR 12 touch"):
        assert explain(request).match.slots["repo"] == "api"


async def test_the_words_of_a_question_choose_what_is_fetched():
    async with sample_bench() as bench:
        await bench.ask("Does PR 592 in acme/web come with tests?")
        assert [call.arguments["method"] for call in bench.session.calls] == ["get", "get_files"]


async def test_the_agent_plans_a_question_since_no_model_would_check_the_fit():
    async with sample_bench() as bench:
        with pytest.raises(PlanFailed):
            await bench.plan("Does PR 592 in acme/web come with tests?")
