import os

import pytest
from hypothesis import settings as hypothesis_settings

from backend.settings import Settings
from backend.store.database import Database

pytest_plugins = ["tests.support.fixtures"]

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")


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
    monkeypatch.setenv("ASK_GITHUB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ASK_GITHUB_TIMEZONE", "UTC")
    monkeypatch.setenv("ASK_GITHUB_ENCODER", "none")


@pytest.fixture
def settings(clean_environment):
    return Settings()


@pytest.fixture
def database(settings):
    database = Database(settings)
    database.migrate()
    yield database
    database.close()
