import pytest

from ask_github.ask.entry_kinds import open_library
from ask_github.library.prompts import Prompts, shipped_prompts


@pytest.fixture
def library(database):
    return open_library(database)


@pytest.fixture
def upgrade(monkeypatch):
    """Installs a release in which some shipped files differ; None drops one."""

    def install(changes):
        files = shipped_prompts().files | changes
        release = Prompts({path: text for path, text in files.items() if text is not None})
        for module in (
            "ask_github.library.library",
            "ask_github.library.folder",
            "ask_github.ask.entry_kinds",
        ):
            monkeypatch.setattr(f"{module}.shipped_prompts", lambda: release)

    return install
