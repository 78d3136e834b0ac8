import os
from pathlib import Path

import pytest
from cachetools import LRUCache
from hypothesis import settings as hypothesis_settings

from ask_github.cli.route import read_tools
from ask_github.core.settings import Settings
from ask_github.golden.queries import GoldenQueries
from ask_github.store.database import Database
from tests.support import catalogue

pytest_plugins = ["tests.support.fixtures"]

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    about = "also check against GitHub's own tool list and the public requests, which this folder holds"
    parser.addoption("--github-data", type=Path, metavar="FOLDER", help=about)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--github-data"):
        items[:] = [item for item in items if "github_data" not in item.fixturenames]


@pytest.fixture(scope="session")
def github_data(pytestconfig):
    """Other people's data, which the project may read but not hold. Without it, no such test is collected."""
    return pytestconfig.getoption("--github-data")


@pytest.fixture(scope="session")
def current_tools(pytestconfig):
    """The current server's tools: GitHub's own list if it was given, and otherwise ours."""
    folder = pytestconfig.getoption("--github-data")
    return read_tools(folder / "github-tools-v1.10.json") if folder else catalogue.current_tools()


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def clean_environment(request, monkeypatch, tmp_path):
    """No test sees the developer's keys or data."""
    if not request.node.get_closest_marker("live"):
        for name in list(os.environ):
            if name.startswith(("ASK_GITHUB_", "ANTHROPIC_", "GITHUB_")):
                monkeypatch.delenv(name)
        monkeypatch.setenv("ASK_GITHUB_SMALL_MODEL", "none")  # a script of replies is then for one model
    monkeypatch.setenv("ASK_GITHUB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ASK_GITHUB_TIMEZONE", "UTC")
    monkeypatch.setenv("ASK_GITHUB_ENCODER", "none")


@pytest.fixture
def two_models(clean_environment, monkeypatch):
    """As the product ships."""
    monkeypatch.delenv("ASK_GITHUB_SMALL_MODEL")


_compiled = LRUCache(8)


@pytest.fixture(autouse=True)
def work_shared_between_tests(monkeypatch):
    """Compiling the golden queries and fitting the router would be most of a short test's time."""

    def compiled_once(prompts, catalogue):
        key = (prompts.version, catalogue.digest)
        return _compiled.get(key) or _compiled.setdefault(key, GoldenQueries(prompts, catalogue))

    monkeypatch.setattr("ask_github.ask.services.GoldenQueries", compiled_once)
    monkeypatch.setattr("ask_github_embeddings.saved_models.KEPT_MODELS", 60)


@pytest.fixture
def settings(clean_environment):
    return Settings()


@pytest.fixture
def database(settings):
    database = Database(settings)
    database.migrate()
    yield database
    database.close()
