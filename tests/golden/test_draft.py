import pytest

from ask_github.core.errors import AskError
from ask_github.golden.draft import Computation, draft_from_run
from ask_github.library.prompts import Prompts, shipped_prompts
from tests.golden.bench import NOW, explain, sample_bench, sample_catalogue

WEB = {"owner": "acme", "repo": "web"}
SUB_ISSUES = ("issue_read", WEB | {"method": "get_sub_issues", "issue_number": 560, "perPage": 30})


def with_draft(request, *calls):
    shown = [Computation(*call) for call in calls]
    text = draft_from_run(request, shown, shipped_prompts(), sample_catalogue(), asked_at=NOW)
    return Prompts(shipped_prompts().files | {"golden/draft.yaml": text})


@pytest.mark.parametrize(
    "request_",
    [
        "What hangs under epic #560 in acme/web?",
        "web 에픽 560번 밑에 하위 이슈 뭐 있어?",
        "children of https://github.com/acme/web/issues/560",
        "children of epic 560",
        "Epic 560 done? What is under it?",
        "summarize issue 560 in acme/web",
    ],
)
async def test_the_same_request_then_needs_no_model_call(request_):
    prompts = with_draft(request_, SUB_ISSUES)
    async with sample_bench() as bench:
        outcome = await bench.ask(request_, prompts=prompts, repo="acme/web")
    assert "Card errors are not announced" in outcome.answer
    assert explain(request_.replace("560", "7"), prompts).match.slots["number"] == 7


async def test_slots_carry_over_to_another_repository_and_a_partial_list_says_so():
    call = ("list_issues", WEB | {"labels": ["bug"]})
    prompts = with_draft("dump the bug pile of acme/web", call)
    async with sample_bench() as bench:
        outcome = await bench.ask("dump the enhancement pile of acme/api", prompts=prompts)
    assert outcome.results[0].arguments == {"owner": "acme", "repo": "api", "labels": ["enhancement"]}
    assert outcome.answer.endswith("more may exist.")


async def test_what_the_model_wrote_is_no_template():
    with pytest.raises(AskError, match="which the request does not say"):
        with_draft("hunt braces", ("list_commits", WEB | {"author": "{{ 7*7 }} {% x"}))


async def test_a_search_keeps_its_qualifiers():
    call = ("search_pull_requests", {"query": 'repo:acme/web is:open label:"p0"'})
    prompts = with_draft("burning p0 PRs", call)
    async with sample_bench() as bench:
        outcome = await bench.ask("burning p0 PRs", prompts=prompts, repo="acme/web")
    assert outcome.results[0].arguments["query"] == call[1]["query"]


@pytest.mark.parametrize(
    ("calls", "message"), [([], "no GitHub tool"), ([("merge_pull_request", WEB)], "only reads")]
)
def test_a_run_that_makes_no_plan_is_refused(calls, message):
    with pytest.raises(AskError, match=message):
        with_draft("do it", *calls)
