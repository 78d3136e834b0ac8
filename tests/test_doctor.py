from ask_github.cli.doctor.setup import Doctor
from ask_github.routing.router import ToolRouter
from ask_github.sample import TokenKind
from ask_github.sample.server import sample_server
from tests.support.product import product


async def examine(**options):
    async with product(**options) as app:
        return {each.part: each async for each in Doctor(app.services, ToolRouter.wait_for_encoder).examine()}


async def test_a_sound_set_up_passes_and_spends_nothing(stand_in):
    findings = await examine()
    assert {finding.state for finding in findings.values()} == {"ok"}
    assert stand_in.bill.total_usd == 0


async def test_each_fault_is_reported_with_its_remedy(tmp_path):
    findings = await examine(demo=False, encoder=str(tmp_path))
    assert findings["database"].state == "ok"
    for part, state, remedy in (
        ("claude", "failed", "ANTHROPIC_API_KEY"),
        ("github", "failed", "GITHUB_TOKEN"),
        ("encoder", "degraded", "ASK_GITHUB_ENCODER"),
    ):
        assert findings[part].state == state and remedy in findings[part].detail


async def test_a_small_model_that_is_not_served_only_degrades(stand_in, two_models):
    assert "claude-haiku-5-5" in (await examine())["claude"].detail
    claude = (await examine(small_model="tiny", prices={"tiny": {"input": 1, "output": 1}}))["claude"]
    assert claude.state == "degraded" and "ASK_GITHUB_SMALL_MODEL" in claude.detail


async def test_a_refused_key_is_not_repeated(stand_in, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-wrong-key-123")
    claude = (await examine())["claude"]
    assert claude.state == "failed" and "wrong-key" not in claude.detail


async def test_the_server_is_named_and_an_app_token_is_usable():
    github = (await examine(downstream=sample_server(token=TokenKind.APP)))["github"]
    assert github.state == "ok"
    assert "github-mcp-server 1.10.1" in github.detail and 'usable, with no "me"' in github.detail
