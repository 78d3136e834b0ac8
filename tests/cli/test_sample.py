import mcp
import pytest
from typer.testing import CliRunner

from ask_github.cli import app
from tests.support.product import COMMAND


async def test_options_choose_the_dialect_and_the_kind_of_token():
    command, *rest = COMMAND
    arguments = [*rest, "sample", "--dialect", "V2", "--token-kind", "app"]
    async with mcp.Client(mcp.StdioServerParameters(command=command, args=arguments)) as client:
        assert client.server_info.version == "2.0.3"
        result = await client.call_tool("get_me", {})
    assert "Resource not accessible by integration" in result.content[0].text


@pytest.mark.parametrize(
    ("arguments", "variables", "problem"),
    [
        (["--dialect", "v3"], {}, "'v3' is not one of 'v0.10', 'v0.12', 'v1.10', 'v2'"),
        (["--now", "noon"], {}, "must be a time such as"),
        ([], {"ASK_GITHUB_SAMPLE_NOW": "noon"}, "must be a time such as"),
    ],
)
def test_a_bad_option_is_one_sentence(arguments, variables, problem):
    result = CliRunner().invoke(app, ["sample", *arguments], env=variables)
    assert result.exit_code == 2
    assert problem in " ".join(result.stderr.replace("│", "").split())
