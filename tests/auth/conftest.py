import anyio.from_thread
import pytest

from tests.auth.github import FakeGitHub, serving


@pytest.fixture(scope="session")
def portal():
    with anyio.from_thread.start_blocking_portal() as started:
        yield started


@pytest.fixture(scope="session")
def shared_github(portal):
    fake = FakeGitHub()
    with portal.wrap_async_context_manager(serving(fake)) as fake.url:
        yield fake


@pytest.fixture
def github(shared_github, clean_environment, monkeypatch):
    shared_github.reset()
    monkeypatch.setenv("GITHUB_HOST", shared_github.url)
    monkeypatch.setenv("ASK_GITHUB_DOWNSTREAM", f"{shared_github.url}/mcp")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return shared_github
