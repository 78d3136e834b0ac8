"""The fixtures that every test can ask for. docs/testing.md shows their use."""

import pytest

from tests.support.stand_in import StandIn


def pytest_addoption(parser):
    parser.addoption("--live", action="store_true", help="also run the tests that call Claude and GitHub")


def pytest_runtest_setup(item):
    if item.get_closest_marker("live") and not item.config.getoption("--live"):
        pytest.skip("calls the real services and costs money: pass --live")


def _export(monkeypatch, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return environment


@pytest.fixture
def stand_in(clean_environment, monkeypatch):
    with StandIn() as server:
        _export(monkeypatch, server.environment)
        yield server
