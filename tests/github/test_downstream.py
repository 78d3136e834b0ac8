"""Nothing here connects: the tests look at where a connection would go."""

import pytest
from pydantic import ValidationError

from ask_github.core.settings import Settings
from ask_github.github.downstream import locate
from ask_github.github.errors import ToolError


def located(**settings):
    return locate(Settings(**{"github_token": "the-token"} | settings))


@pytest.mark.parametrize(
    ("host", "url", "web_url"),
    [
        (None, "https://api.githubcopilot.com/mcp/", "https://github.com"),
        ("https://api.github.com/", "https://api.githubcopilot.com/mcp/", "https://github.com"),
        ("Octo.ghe.com", "https://copilot-api.octo.ghe.com/mcp", "https://octo.ghe.com"),
        ("https://octo.ghe.com/api/v3", "https://copilot-api.octo.ghe.com/mcp", "https://octo.ghe.com"),
    ],
)
def test_the_host_decides_the_url_and_the_links(host, url, web_url):
    assert located(github_host=host).url == url
    assert Settings(github_host=host).web_url == web_url


@pytest.mark.parametrize(
    ("downstream", "words"),
    [
        (None, "has no hosted MCP server"),
        ("https://API.githubcopilot.com./mcp/", "must not get that token"),
        ("docker run -i -e GITHUB_PERSONAL_ACCESS_TOKEN an-image", "-e GITHUB_HOST"),
        ("npx @modelcontextprotocol/server-github", "ignores GITHUB_HOST"),
    ],
)
def test_an_enterprise_token_never_goes_to_the_public_server(downstream, words):
    with pytest.raises(ToolError, match=words):
        located(github_host="git.example.test", downstream=downstream)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"github_token": None}, "set GITHUB_TOKEN"),
        ({"github_token": "Bearer abc"}, "copy it again"),
        ({"downstream": "server 'unclosed"}, "not a valid command line"),
        ({"downstream": "http://host:port"}, "not a valid URL"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises(ToolError, match=words):
        located(**settings)


def test_a_host_with_credentials_is_refused():
    with pytest.raises(ValidationError, match="give a host"):
        Settings(github_host="https://me:secret@git.example.test")


def test_a_downstream_is_named_without_its_credentials():
    assert str(located(downstream="https://me:pass@mcp.example.test/mcp?key=1")) == "mcp.example.test"
    assert str(located(downstream="/bin/server --token abc")) == "server"
