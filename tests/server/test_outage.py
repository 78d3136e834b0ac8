from ask_github.core.errors import Layer, Status
from benchmarks.load.script import TEMPLATE
from benchmarks.load.stage import Downstream
from tests.support.product import product


async def test_a_template_pays_no_model_while_the_downstream_is_away(stand_in, monkeypatch, tmp_path):
    with Downstream(tmp_path / "writes.log") as downstream:
        monkeypatch.setenv("ASK_GITHUB_DOWNSTREAM", downstream.url)
        monkeypatch.setenv("GITHUB_TOKEN", "made-up-token")
        async with product(demo=False) as app:
            assert (await app.ask(TEMPLATE)).status is Status.OK
            downstream.kill()
            away = await app.ask(TEMPLATE)
            downstream.start()
            assert (await app.ask(TEMPLATE)).status is Status.OK
    assert (away.layer, away.model_calls) == (Layer.GITHUB, 0) and "cannot be reached" in away.text
