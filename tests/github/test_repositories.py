import os
import shutil
import subprocess

import anyio
import pytest
from pydantic import SecretStr

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Status
from ask_github.core.settings import Settings
from ask_github.github.names import parse_repository
from ask_github.github.repositories import Repositories
from tests.github.fake import failure, open_session

EXISTING = ["acme/web", "acme/api", "acme/frontend-v2", "acme/docs", "other/api", "vercel/next.js"]


def github_with_repositories(arguments):
    if "query" not in arguments:
        return [] if "{owner}/{repo}".format(**arguments) in EXISTING else failure("x: 404 Not Found")
    words = arguments["query"].split()
    wanted = [word.removeprefix("user:") for word in words if word.startswith("user:") or ":" not in word]
    found = [{"full_name": name} for name in EXISTING if all(word.lower() in name for word in wanted)]
    return {"total_count": len(found), "items": found}


@pytest.fixture
def repositories(fake):
    fake.reply = github_with_repositories
    return lambda **settings: Repositories(None, Settings(**settings))


@pytest.fixture
def checkout(tmp_path):
    def make(**remotes):
        subprocess.run(["git", "init", "-q", tmp_path], check=True)
        for name, url in remotes.items():
            subprocess.run(["git", "-C", tmp_path, "remote", "add", name, url], check=True)
        return tmp_path

    return make


@pytest.mark.parametrize(
    "text",
    [
        "acme/web",
        "acme/web.git",
        "github.com/acme/web/",
        "https://www.GitHub.com/acme/web/pull/3?x=1",
        "https://me:p%40ss@github.com/acme/web.git",
        "git@github.com:acme/web.git",
        "ssh://git@ssh.github.com:443/acme/web",
        "git@github.com-work:acme/web.git",
        "ssh://git@GitHub.com_2:22/acme/web.git",
    ],
)
def test_every_form_of_a_name(text):
    assert parse_repository(text, "https://github.com").full_name == "acme/web"


@pytest.mark.parametrize(
    "text",
    [
        "web",
        "acme/..",
        "a/b/c",
        "https://gitlab.test/acme/web",
        "https://github.com@evil.test/acme/web",
        "git@github.com-work.example.test:acme/web",
        "git@github.company:acme/web",
        "https://github.com-work/acme/web",
        "github-work:acme/web",
    ],
)
def test_other_hosts_and_paths_are_no_names(text):
    assert parse_repository(text, "https://github.com") is None


@pytest.mark.parametrize(
    ("name", "argument", "owner", "expected", "assumed"),
    [
        ("other/api", "acme/web", "acme", "other/api", None),
        (None, " `acme/web` ", None, "acme/web", "Assumed acme/web from the repo argument."),
        ("api", "other/api", "acme", "other/api", 'Assumed other/api for "api".'),
        ("api", None, "acme", "acme/api", 'Assumed acme/api for "api".'),
        (None, "WEB", None, "acme/web", 'Assumed acme/web for "WEB".'),
        ("api", "acme/web", None, "acme/api", 'Assumed acme/api for "api".'),
    ],
)
async def test_resolving(repositories, session, name, argument, owner, expected, assumed):
    found = await repositories(default_owner=owner).resolve(session, name, argument=argument)
    assert (found.full_name, found.assumed and found.assumed.en) == (expected, assumed)


@pytest.mark.parametrize(
    ("name", "owner", "words"),
    [
        ("api", None, "acme/api, other/api"),
        ("frontend", None, "acme/frontend-v2"),
        (None, "acme", "acme/web, acme/api"),
        (None, None, "Which repository"),
        ("https://me:hunter2@gitlab.test/a/b", None, "not a repository on https://github.com"),
    ],
)
async def test_what_cannot_be_known_is_asked(repositories, session, name, owner, words):
    with pytest.raises(AskError, match=words) as raised:
        await repositories(default_owner=owner).resolve(session, name)
    assert raised.value.status is Status.NEEDS_INPUT
    assert "hunter2" not in raised.value.message


async def test_a_bare_name_is_remembered_for_each_identity(repositories, connect, fake):
    github, finder = await connect(fake.server), repositories()
    for caller in (Caller(), Caller(), Caller(key="k", github_token=SecretStr("own-token"))):
        await finder.resolve(await open_session(github, caller), "web")
    assert len(fake.calls) == 2


async def test_the_remote_on_the_configured_host_is_used(repositories, session, checkout):
    directory = checkout(origin="https://me:hunter2@git.example.test/team/app.git", hub="git@github.com:a/b")
    found = await repositories(github_host="git.example.test").resolve(
        session, None, working_directory=directory
    )
    assert found.assumed.en == "Assumed team/app from the git remote origin."
    assert (await repositories().resolve(session, None, working_directory=directory)).full_name == "a/b"
    assert await repositories(github_host="else.test").context(session, "open PRs", None, directory) is None


@pytest.fixture
def ssh_aliases(tmp_path_factory, monkeypatch):
    """ssh finds its configuration by the account and not by HOME, so a wrapper names ours."""
    if not (ssh := shutil.which("ssh")) or os.name == "nt":
        pytest.skip("needs ssh and a POSIX shell")
    folder = tmp_path_factory.mktemp("ssh")
    hosts = {"github-work": "github.com", "my_443": "ssh.github.com", "github.com-lab": "gitlab.test"}
    (folder / "config").write_text("".join(f"Host {alias}\n HostName {to}\n" for alias, to in hosts.items()))
    (folder / "ssh").write_text(f'#!/bin/sh\nexec "{ssh}" -F "{folder}/config" "$@"\n')
    (folder / "ssh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(
    ("remote", "expected"),
    [
        ("git@github.com-work:acme/infra.git", "acme/infra"),
        ("github-work:acme/infra", "acme/infra"),
        ("ssh://git@my_443:443/acme/infra.git", "acme/infra"),
        ("ssh://git@ssh.github.com:443/acme/infra.git", "acme/infra"),
        ("git@github.com-lab:acme/infra.git", None),
        ("github-unknown:acme/infra", None),
        ("git@gitlab.test:acme/infra.git", None),
        ("https://github-work/acme/infra.git", None),
    ],
)
async def test_ssh_says_which_host_an_alias_is(
    repositories, session, checkout, ssh_aliases, remote, expected
):
    directory = checkout(origin=remote)
    for argument in (None, remote):
        found = await repositories().context(session, "open PRs", argument, directory)
        assert (found and found.full_name) == expected


async def test_a_remote_caller_does_not_get_this_machines_aliases(repositories, session, ssh_aliases):
    assert await repositories().context(session, "open PRs", "github-work:acme/infra", None) is None


async def test_a_folder_without_git_gives_nothing(repositories, session, tmp_path):
    for directory in (tmp_path, tmp_path / "absent"):
        assert await repositories().context(session, "open PRs", None, directory) is None


@pytest.mark.parametrize(
    ("request_text", "expected"),
    [
        ("What is https://github.com/other/api/pull/3 about?", "other/api"),
        ("latest release of vercel/next.js.", "vercel/next.js"),
        ("other/api에서 열린 이슈", "other/api"),
        ("look at some/thing#4", "some/thing"),
        ("acme/brand-new 이슈", "acme/brand-new"),
        ("open PRs in api", "acme/api"),
        ("api에서 실패한 빌드", "acme/api"),
        ("Frontend-v2의 최근 커밋", "acme/frontend-v2"),
        ("api 브랜치 목록 in api", "acme/api"),
        ("how does src/app.py call the api and/or the docs?", "acme/web"),
        ("is CI/CD green on feature/login since 12/25?", "acme/web"),
        ("did mina/fix-login merge?", "acme/web"),
        ("what is in docs/setup.md or in api/v1/users?", "acme/web"),
        ("what is in docs folder?", "acme/web"),
        ("compare acme/api with acme/docs", None),
    ],
)
async def test_the_repository_of_a_free_form_request(repositories, session, request_text, expected):
    found = await repositories(default_owner="acme").context(session, request_text, "acme/web", None)
    assert (found and found.full_name) == expected


async def test_context_never_raises_and_does_not_ask_twice(repositories, session, fake):
    finder = repositories(default_owner="acme")
    assert (await finder.context(session, "api open PRs")).assumed.en == 'Assumed acme/api for "api".'
    assert await finder.context(session, "my open PRs", "not a name") is None
    assert len(fake.calls) == 1
    fake.reply = lambda arguments: failure("x: 503 Service Unavailable")
    assert await repositories().context(session, "open PRs", "web") is None
    assert await repositories(default_owner="acme").context(session, "PRs in api") is None


async def test_a_cancelled_look_up_is_not_remembered(repositories, session, fake):
    finder = repositories(default_owner="acme")
    fake.reply = lambda arguments: anyio.sleep_forever()
    with anyio.move_on_after(0.05):
        await finder.context(session, "PRs in api")
    fake.reply = github_with_repositories
    assert (await finder.context(session, "PRs in api")).full_name == "acme/api"
