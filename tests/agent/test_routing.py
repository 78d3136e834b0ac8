import json
import re
import threading

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.routing import survey as routing_survey
from ask_github.routing.entries import EXAMPLES, example_line
from ask_github.routing.router import ToolRouter, core_tools
from ask_github_embeddings import index
from ask_github_embeddings.corpus import Example
from ask_github_embeddings.text import mask
from benchmarks.routing import OFF_TOPIC, PUBLIC, SETS, covered, read_rows

SHIPPED = shipped_prompts()
SHIPPED_EXAMPLES = [example for file in SHIPPED.entries(EXAMPLES).values() for example in file]


def tool(name, description="", *, read_only=True):
    return {"name": name, "description": description, "annotations": {"readOnlyHint": read_only}}


def edited(files):
    return Prompts(SHIPPED.files | files)


@pytest.fixture(scope="module")
def catalogue(current_tools):
    return Catalogue(current_tools, SHIPPED)


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("router")


@pytest.fixture
async def router(shared_home):
    async with ToolRouter(Settings(home=shared_home)) as router:
        yield router


@pytest.fixture
def route(router, catalogue):
    def call(request, catalogue=catalogue, prompts=SHIPPED, **options):
        return router.route(catalogue, prompts, request, **{"permitted": catalogue.tools} | options)

    return call


@pytest.mark.parametrize(("name", "least"), [("development", 0.95), ("development-long", 0.75)])
async def test_the_lexical_model_alone_offers_what_requests_need(route, name, least):
    rows = read_rows(SETS / f"{name}.jsonl")
    assert sum([covered(row, (await route(row["q"])).offered) for row in rows]) >= least * len(rows)


async def test_a_tool_that_is_not_permitted_is_neither_ranked_nor_offered(route, catalogue):
    reads = {name for name, each in catalogue.tools.items() if each.read_only} - {"list_issues"}
    routing = await route("close issue 4 and merge the pull request", permitted=reads)
    assert set(routing.ranked) == reads
    assert set(routing.offered) <= reads


@pytest.mark.parametrize("request_", ["", " \n", "good evening!", "how do I boil rice", "안녕 반가워"])
async def test_off_topic_text_gets_no_picks(route, request_):
    assert (await route(request_)).picks == []


async def test_off_topic_text_gets_far_fewer_picks_than_a_request_even_without_the_encoder(
    route, github_data
):
    rows = read_rows(github_data / OFF_TOPIC)
    assert sum([len((await route(row["q"])).picks) for row in rows]) < 2 * len(rows)


@pytest.mark.parametrize("request_", ["\0", "\ud800", "🙂" * 600, "close it. " * 50_000], ids=range(4))
async def test_odd_text_still_ranks_every_tool(route, catalogue, request_):
    routing = await route(request_, context=request_)
    assert sorted(routing.ranked) == list(catalogue.tools)
    assert all(0 <= score <= 1 for score in routing.scores.values())


async def test_a_follow_up_takes_its_subject_from_the_thread(route):
    context = "which dependabot alerts are open in acme/web?"
    assert "get_dependabot_alert" not in (await route("and the second one?")).offered
    assert "get_dependabot_alert" in (await route("and the second one?", context=context)).offered
    assert (await route("now star the repo", context=context)).ranked[0] == "star_repository"


async def test_an_edit_stalls_no_request_and_then_changes_routing(router, route, catalogue, monkeypatch):
    await route("warm up")
    may_fit, fit = threading.Event(), index.load_or_fit
    monkeypatch.setattr(index, "load_or_fit", lambda *arguments: may_fit.wait() and fit(*arguments))
    prompts = edited({"examples/local.tsv": "list_tags\tshow me the zorblat ledger\n"})
    try:
        with anyio.fail_after(30):
            assert (await route("Show me the zorblat ledger.", prompts=prompts)).ranked[0] == "list_tags"
            assert "list_tags" not in (await route("zorblat ledger please", prompts=prompts)).ranked[:3]
        assert router.state.fitting
    finally:
        may_fit.set()
    await router.prepare(catalogue, prompts)
    assert (await route("zorblat ledger please", prompts=prompts)).ranked[0] == "list_tags"


async def test_a_cancelled_request_does_not_cancel_the_fit(route, monkeypatch):
    may_fit, fit = threading.Event(), index.load_or_fit
    monkeypatch.setattr(index, "load_or_fit", lambda *arguments: may_fit.wait() and fit(*arguments))
    with anyio.move_on_after(0.3):
        await route("my gists")
    may_fit.set()
    assert (await route("my gists")).ranked[0] == "list_gists"


async def test_the_core_serves_when_a_fit_fails_and_it_is_tried_again(router, route, catalogue, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(index, "load_or_fit", lambda *_: 1 / 0)
        await router.prepare(catalogue, SHIPPED)
        routing = await route("list my gists")
    assert routing.offered == core_tools(catalogue, SHIPPED)
    assert routing.ranked[0] == "list_gists"
    assert "could not be fitted (division by zero)" in router.state.problem
    assert (await route("my gists")).ranked[0] == "list_gists"
    assert "list_gists" in (await route("my gists")).picks
    assert router.state.problem is None


async def test_a_changed_catalogue_loses_removed_tools_and_finds_new_ones(route, current_tools):
    await route("warm up")
    added = tool("list_codespaces", "List the cloud development environments of the authenticated user")
    changed = Catalogue([added, *(each for each in current_tools if each["name"] != "list_gists")], SHIPPED)
    assert "list_gists" not in (await route("my gists", changed)).ranked
    for request in ("which codespaces do I have?", "show my cloud dev environments"):
        assert "list_codespaces" in (await route(request, changed)).picks


async def test_older_names_learn_from_the_examples_of_newer_ones(route):
    older = Catalogue(
        [
            tool("list_workflow_runs", "List workflow runs"),
            tool("cancel_workflow_run", "Cancel a workflow run"),
            tool("rerun_failed_jobs", "Re-run only the failed jobs"),
            tool("get_issue", "Get an issue"),
            tool("list_gists", "List gists"),
        ],
        SHIPPED,
    )
    assert (await route("지금 빌드 초록색이야?", older)).ranked[0] == "list_workflow_runs"
    assert (await route("please cancel that build", older)).ranked[0] == "cancel_workflow_run"


async def test_routing_text_and_extra_examples_are_indexed(route):
    prompts = Prompts({"tools/b.yaml": "routing_text: quarterly invoices"})
    small = Catalogue([tool("a"), tool("b"), tool("c")], prompts)
    extra = [("paint the fence", ["c"])]
    assert (await route("the invoices", small, prompts, extra_examples=extra)).ranked[0] == "b"
    assert (await route("fence painting", small, prompts, extra_examples=extra)).ranked[0] == "c"


async def test_an_empty_catalogue_offers_nothing(router, route):
    empty = Catalogue([], SHIPPED)
    await router.prepare(empty, SHIPPED)
    assert (await route("anything", empty)).offered == []


def test_the_core_is_the_first_readable_names_present():
    prompts = Prompts(
        {"routing/core.yaml": "size: 2\ntools: [gone, w, off, b, a, c]", "tools/off.yaml": "enabled: false"}
    )
    listed = [tool("a"), tool("b"), tool("c"), tool("off"), tool("w", read_only=False)]
    assert core_tools(Catalogue(listed, prompts), prompts) == ["b", "a"]


def test_the_core_schemas_leave_room_for_the_system_prompt(catalogue):
    definitions = [catalogue.tools[name].model_definition for name in core_tools(catalogue, SHIPPED)]
    assert len(definitions) == 12
    assert len(json.dumps(definitions, separators=(",", ":"))) < 16_500


async def test_the_most_similar_exchanges_come_first(router):
    earlier = ["open pull requests in web", "why did the nightly deploy fail", "", "latest release of api"]
    assert await router.most_similar("and that nightly deploy?", earlier, 1) == [1]
    assert await router.most_similar("anything", [], 3) == []


async def test_the_survey_shows_neighbours_and_a_point_for_each_tool(router, catalogue):
    corpus = await router.prepare(catalogue, SHIPPED)
    (nearest, _), *_ = await routing_survey.nearest_examples(corpus, "unstar this")
    assert nearest.tools == ("unstar_repository",)
    points = await routing_survey.tool_map(router, corpus)
    assert len({(point.x, point.y) for point in points}) == len(catalogue.tools)


def test_examples_are_read_as_editors_save_them():
    text = "\ufeff# ours\r\n\r\n a + b \t two  steps\t\r\nnone\thello\r\n"
    assert EXAMPLES.parse("local", text) == (Example("two steps", ("a", "b")), Example("hello", ()))


@pytest.mark.parametrize(
    "line", ["list_tags show tags", "list_tags\t", "show the tags\tlist_tags", "a+\ttext"]
)
def test_a_bad_example_is_named_by_its_line(line):
    with pytest.raises(AskError, match=r"examples/local\.tsv, line 2: .* tab"):
        EXAMPLES.parse("local", f"a\tfine\n{line}\n")


@given(st.text(min_size=1).filter(str.strip))
def test_any_request_becomes_exactly_one_example(text):
    (example,) = EXAMPLES.parse("local", example_line(Example(text, ("a", "b"))))
    assert example.tools == ("a", "b")


def test_shipped_examples_cover_every_tool_in_every_language(catalogue):
    assert {name for example in SHIPPED_EXAMPLES for name in example.tools} == set(catalogue.tools)
    for language in ("en", "ko", "ja", "zh", "es", "de"):
        named = {name for example in SHIPPED.entries(EXAMPLES)[language] for name in example.tools}
        assert named == set(catalogue.tools)


def taught_already(*paths):
    def essence(text):
        return re.sub(r"\W", "", mask(text))

    taught = {essence(example.text) for example in SHIPPED_EXAMPLES}
    return [row["q"] for path in paths for row in read_rows(path) if essence(row["q"]) in taught]


def test_no_measured_request_is_an_example():
    assert taught_already(SETS / "development.jsonl", SETS / "held-out.jsonl") == []


def test_no_public_request_is_an_example(github_data):
    assert taught_already(github_data / PUBLIC) == []
