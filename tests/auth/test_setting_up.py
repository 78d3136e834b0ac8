import pytest
from inline_snapshot import snapshot

from ask_github.auth.github_app import GitHubApp
from ask_github.auth.sign_in import SignIn
from ask_github.cli.doctor.setup import Doctor
from ask_github.core.clock import utc_now
from ask_github.core.errors import AskError
from ask_github.core.settings import Settings, load_settings
from ask_github.routing.router import ToolRouter
from tests.auth.site import SETTINGS
from tests.support.product import product, run_command


def refusal(**settings):
    with pytest.raises(AskError) as refused:
        SignIn.if_wanted(Settings(**settings), None, utc_now)
    return refused.value.message.splitlines()


def test_every_missing_setting_is_named_at_once():
    assert refusal(oauth_client_id="id") == snapshot(
        [
            "Sign-in cannot start.",
            "Set ASK_GITHUB_OAUTH_CLIENT_SECRET to the app's client secret.",
            "Set ASK_GITHUB_PUBLIC_URL to the server's address as clients see it.",
            "Set ASK_GITHUB_ALLOWED_ORGS to the organisations whose members may sign in.",
            "Set ASK_GITHUB_SECRET_KEY to at least 32 random characters: `openssl rand -hex 32`.",
        ]
    )
    unfit = {"public_url": "http://ask.example.com", "secret_key": "short", "downstream": "server stdio"}
    assert refusal(**SETTINGS | unfit | {"oauth_client_id": None}) == snapshot(
        [
            "Sign-in cannot start.",
            "Set ASK_GITHUB_OAUTH_CLIENT_ID to the app's client ID.",
            "ASK_GITHUB_PUBLIC_URL must be HTTPS, unless it is on localhost.",
            "Set ASK_GITHUB_SECRET_KEY to at least 32 random characters: `openssl rand -hex 32`.",
            "ASK_GITHUB_DOWNSTREAM must be a URL, such as that of `github-mcp-server http`.",
        ]
    )


def test_enterprise_server_needs_a_downstream_before_anyone_signs_in():
    assert refusal(**SETTINGS, github_host="git.example.com")[1:] == snapshot(
        ["ASK_GITHUB_DOWNSTREAM must be a URL, such as that of `github-mcp-server http`."]
    )


def test_serve_refuses_plainly_and_shows_no_first_key(monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_OAUTH_CLIENT_ID", "id")
    done = run_command("serve", "--port", "0")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines() == refusal(oauth_client_id="id")


@pytest.mark.parametrize("url", ["ask.example.com", "https://ask.example.com/mcp", "https://a:b@example.com"])
def test_the_public_url_is_a_scheme_and_a_host(monkeypatch, url):
    monkeypatch.setenv("ASK_GITHUB_PUBLIC_URL", url)
    with pytest.raises(AskError, match=r"^ASK_GITHUB_PUBLIC_URL: give a scheme"):
        load_settings()


def test_each_kind_of_host_has_its_api():
    hosts = (None, "octo.ghe.com", "git.example.com")
    assert [GitHubApp(Settings(github_host=host), utc_now).api_url for host in hosts] == [
        "https://api.github.com",
        "https://api.octo.ghe.com",
        "https://git.example.com/api/v3",
    ]


async def test_the_doctor_proves_the_apps_secret_and_needs_no_token_of_the_servers(github):
    async def examine(**settings):
        async with product(demo=False, **SETTINGS | settings) as app:
            return {
                one.part: one async for one in Doctor(app.services, ToolRouter.wait_for_encoder).examine()
            }

    sound, wrong = await examine(), (await examine(oauth_client_secret="mistyped"))["sign-in"]
    assert (sound["sign-in"].state, sound["github"].state) == ("ok", "skipped")
    assert "https://ask.example.com/auth/callback" in sound["sign-in"].detail
    assert wrong.state == "failed" and "ASK_GITHUB_OAUTH_CLIENT_SECRET" in wrong.detail
