"""The encoder's process, with a tiny made-up model."""

import subprocess
import sys
from importlib.util import find_spec

import anyio
import pytest

from ask_github.core.settings import Settings
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts
from ask_github.routing import survey as routing_survey
from ask_github.routing.router import ToolRouter
from tests.support.needs import require

PROMPTS = Prompts({"examples/en.tsv": "merge\tmerge it\nmerge\tmerge now\nstar\tstar it\nnone\thello\n"})
CATALOGUE = Catalogue([{"name": "merge"}, {"name": "star"}], PROMPTS)

MAKE_ENCODER = """
import sys, numpy
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import StaticEmbedding
from tokenizers import Tokenizer, models, pre_tokenizers

meanings = {"?": 0, "merge": 1, "объедини": 1, "star": 2, "звезда": 2, "hello": 3}
tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(meanings)}, unk_token="?"))
tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
weights = numpy.eye(4, dtype="f4")[list(meanings.values())]
SentenceTransformer(modules=[StaticEmbedding(tokenizer, weights)]).save(sys.argv[1], create_model_card=False)
"""


@pytest.fixture(scope="module")
def tiny_encoder(tmp_path_factory):
    require(find_spec("sentence_transformers"), "needs the encoder extra")
    folder = tmp_path_factory.mktemp("tiny encoder")
    subprocess.run([sys.executable, "-c", MAKE_ENCODER, folder], check=True)
    return str(folder)


@pytest.fixture(autouse=True)
def no_hub(monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def route(router, request):
    return router.route(CATALOGUE, PROMPTS, request, permitted=CATALOGUE.tools)


async def until_stage(router, stage):
    with anyio.fail_after(60):
        while router.state.encoder != stage:
            await anyio.sleep(0.05)


async def test_it_starts_on_demand_is_not_waited_for_and_leaves_when_idle(tiny_encoder, capfd):
    async with ToolRouter(
        Settings(encoder=f"missing/model, {tiny_encoder}", encoder_idle_seconds=3)
    ) as router:
        corpus = await router.prepare(CATALOGUE, PROMPTS)
        assert router.state.encoder == "idle"
        assert not (await route(router, "звезда")).used_encoder
        assert router.state.encoder == "loading"

        state = await router.wait_for_encoder()
        assert (state.encoder, state.encoder_name, state.problem) == ("ready", tiny_encoder, None)
        assert (await route(router, "звезда")).ranked[0] == "star"
        assert (await route(router, "объедини")).ranked[0] == "merge"
        assert await router.most_similar("звезда", ["merge", "star", "hello"], 1) == [1]
        assert len(await routing_survey.tool_map(router, corpus)) == 2

        await until_stage(router, "idle")
        assert router.state.problem is None
    assert capfd.readouterr().out == ""


async def test_an_encoder_that_cannot_be_had_degrades_routing_and_is_not_retried_at_once():
    require(find_spec("sentence_transformers"), "needs the encoder extra")
    async with ToolRouter(Settings(encoder="missing/model")) as router:
        state = await router.wait_for_encoder()
        assert "missing/model" in state.problem
        assert "ASK_GITHUB_ENCODER" in state.problem
        assert (await route(router, "please merge")).ranked[0] == "merge"
        assert router.state.encoder == "unavailable"


async def test_a_process_that_dies_is_reported(monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "/nowhere")
    async with ToolRouter(Settings(encoder="any/model")) as router:
        assert "ended with status 1" in (await router.wait_for_encoder()).problem


def test_the_parent_holds_no_torch_and_exits_while_the_encoder_loads():
    script = """
import sys, anyio
from tests.agent.test_routing_encoder import Settings, ToolRouter, route

router = ToolRouter(Settings(encoder="any/model"))
anyio.run(route, router, "something unfamiliar")
print(router.state.encoder, "torch" in sys.modules, "scipy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("loading False False\n", "")


def test_neither_fitting_nor_routing_from_saved_weights_imports_scikit_learn(settings):
    script = """
import sys, anyio
from tests.agent.test_routing_encoder import Settings, ToolRouter, route

routing = anyio.run(route, ToolRouter(Settings()), "please merge")
print(routing.picks[0], {"sklearn", "scipy"} & {*sys.modules})
"""
    saved = []
    for _ in range(2):
        assert subprocess.check_output([sys.executable, "-c", script], text=True) == "merge set()\n"
        saved.append([path.stat().st_ino for path in settings.home.glob("index/lexical-*")])
    assert saved[0] == saved[1] != []


async def test_without_the_extra_only_a_named_encoder_is_a_problem(monkeypatch):
    monkeypatch.delenv("ASK_GITHUB_ENCODER")
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    async with ToolRouter(Settings(), serving=True) as router:
        state = await router.wait_for_encoder()
    assert (state.encoder, state.problem) == ("off", None)
    assert "extra `encoder`" in state.advice

    monkeypatch.setenv("PYTHONHOME", "/nowhere")  # the child fails too
    async with ToolRouter(Settings(encoder="any/model")) as router:
        assert "extra `encoder`" in (await router.wait_for_encoder()).problem


def test_a_folder_in_the_working_directory_does_not_pass_for_the_default(monkeypatch, tmp_path):
    monkeypatch.delenv("ASK_GITHUB_ENCODER")
    monkeypatch.chdir(tmp_path)
    default = Settings().encoders[0]
    (tmp_path / default).mkdir(parents=True)
    assert Settings().encoders[0] == default
    assert Settings(encoder=default).encoders == [str(tmp_path / default)]
