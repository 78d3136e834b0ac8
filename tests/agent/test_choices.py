"""The choices of model and reader, and what a guessed read leaves in the answer."""

import pytest

from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.routing.choices import choices_from
from ask_github.routing.lessons import CHOICES
from ask_github.routing.router import ToolRouter
from ask_github.store.ledger import tool_calls
from ask_github_embeddings import index
from benchmarks.choices import labelled_in_file
from tests.support.product import product
from tests.support.stand_in import call

SHIPPED = shipped_prompts()
RANKING = "who filed the most bugs in acme/api, and are any of them regulars?"


@pytest.fixture
async def choose():
    async with product() as app:
        services, prompts = app.services, await app.services.library.current()
        catalogue = await services.github.catalogue(prompts)
        examples = (await services.golden_queries(prompts, catalogue)).routing_examples
        yield lambda request, *earlier: services.router.choose(
            catalogue, prompts, request, earlier=earlier, extra_examples=examples
        )


async def test_reviews_and_writes_of_unseen_requests_go_to_the_main_model(choose):
    rows = labelled_in_file("everyday")
    small = [row.kind for row in rows if (await choose(row.request, *row.earlier)).is_look_up]
    assert set(small) == {"look-up"}
    assert len(small) > 0.85 * len(rows)
    for request in ("list the stale PRs in acme/web, then close them", "acme/web 612번 닫아줘", "qwzx vbnm"):
        assert not (await choose(request)).is_look_up


async def test_a_follow_up_goes_where_its_thread_went(choose):
    assert (await choose("and 613?", "who approved PR 612")).is_look_up
    assert not (await choose("and 613?", "review PR 612")).is_look_up
    assert not (await choose("and 614?", "review PR 612", *["and 613?"] * 6)).is_look_up
    assert (await choose("how many issues are open in acme/web", "review PR 612")).is_look_up


async def test_only_a_question_about_the_code_gets_the_diff(choose):
    assert (await choose("could PR 612 corrupt any data?")).reader == "diff"
    assert (await choose("why does PR 612 keep failing?")).reader == "ci"


async def test_a_broken_router_means_the_main_model(monkeypatch):
    monkeypatch.setattr(index, "load_or_fit", lambda *_: 1 / 0)
    async with ToolRouter(Settings()) as router:
        choices = await router.choose(Catalogue([{"name": "get_me"}], SHIPPED), SHIPPED, "open PRs")
    assert (choices.model.role, choices.model.reason, choices.reader) == (
        "main",
        "the router is unavailable",
        None,
    )


def test_a_correction_needs_no_fit_and_holds_for_any_number_and_repository():
    prompts = Prompts({"choices/team.tsv": "small+ci\tVet PR 1 in acme/web\n"})
    choices = choices_from(prompts, "vet PR 612 in other/api?", None, None, used_encoder=False)
    assert (choices.model.role, choices.reader) == ("small", "ci")


@pytest.mark.parametrize("label", ["tiny", "small+main", "none"])
def test_a_bad_label_is_refused_with_its_line(label):
    with pytest.raises(AskError, match=r"line 2: give a model \(small, main"):
        Prompts({"choices/team.tsv": f"ci\tis it red\n{label}\tx\n"}).entries(CHOICES)


async def test_the_likely_reader_lets_the_first_call_answer(stand_in):
    stand_in.script("{{r1}}")
    async with product() as app:
        answer = await app.ask(RANKING)
    (first,) = (request.first_text for request in stand_in.requests)
    assert "right ones.\nissues(group_by=author, labels=['bug'], " in first
    assert "call_tool:" not in first
    assert "bug" in answer.text and "acme/api" in answer.text


async def test_a_guess_that_the_answer_does_not_use_adds_no_note(stand_in):
    request = "which open bugs in api are the oldest, would you say?"
    stand_in.script(call("call_tool", name="get_me", arguments={}), "Ask the team.", "NEEDS_INPUT: Whose?")
    async with product() as app:
        answers = [(await app.ask(request)).text for _ in range(2)]
    assert "\nissues(" in stand_in.requests[0].first_text
    assert answers == ["Ask the team.", "Whose?"]


async def test_an_answer_in_the_models_words_says_how_the_guess_was_read(stand_in):
    stand_in.script("{{r1}}")
    async with product() as app:
        quoted = (await app.ask(RANKING)).text
        stand_in.script(f"The most: {quoted.splitlines()[2]}")
        worded = (await app.ask(RANKING)).text
    assert "\nRead as: " in worded


async def test_a_guess_that_fails_reaches_neither_the_model_nor_the_answer(stand_in):
    stand_in.script("I cannot tell.")
    async with product() as app:
        answer = await app.ask("what does nowhere.toml say about the linter", repo="acme/web")
        calls = await app.rows(tool_calls)
    assert any(one.error for one in calls)
    assert "failed" not in stand_in.requests[0].first_text
    assert answer.text == "I cannot tell."


ABOUT_BILLING = "Are there any open issues in acme/web about billing?"


def labelled(answer):
    arguments = {"owner": "acme", "repo": "web", "labels": ["billing", "p1"]}
    return call("call_tool", name="issues", arguments=arguments, answer=answer)


@pytest.mark.parametrize("said", ["No.", "없습니다."])
async def test_a_plain_no_keeps_the_note_that_the_guess_was_partial(stand_in, said):
    stand_in.script(said)
    async with product() as app:
        answer = await app.ask(ABOUT_BILLING)
    assert "Only the first 100 of 261 issues were read." in answer.text


async def test_a_partial_guess_does_not_hold_back_the_answer_from_the_models_own_call(stand_in):
    stand_in.script(labelled("{{r2}}"))
    async with product() as app:
        answer = await app.ask(ABOUT_BILLING)
    assert "gave r1: PARTIAL" in stand_in.requests[0].first_text
    assert answer.text.startswith("Open issues in acme/web (label billing, label p1)")


async def test_an_answer_that_cites_the_guess_in_place_of_its_own_call_is_held(stand_in):
    stand_in.script(labelled("{{r1}}"), "{{r2}}")
    async with product() as app:
        answer = await app.ask("Which draft PRs in acme/web did the payments folks open?")
    assert "pull_requests(draft=True" in stand_in.requests[0].first_text
    assert answer.text.startswith("Open issues in acme/web (label billing") and "PRs" not in answer.text


async def test_a_costly_guess_is_given_up_and_leaves_the_calls_to_the_model(stand_in):
    stand_in.script(labelled("{{r1}}"))
    async with product(downstream_calls_per_request=20) as app:
        answer = await app.ask("Which were the biggest PRs merged in acme/web about checkout?")
        calls = [one.tool for one in await app.rows(tool_calls)]
    assert calls[:4] == ["search_pull_requests", *["pull_request_read"] * 3]
    assert "pull_request_read" not in calls[4:]
    assert answer.text.startswith("Open issues in acme/web (label billing")
