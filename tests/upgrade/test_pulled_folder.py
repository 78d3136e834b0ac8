import shutil
from pathlib import Path

import pytest

from ask_github.library.folder import pull, push
from ask_github.library.prompts import shipped_prompts
from ask_github.store.ledger import tool_calls
from tests.support.product import product

UNTOUCHED = ("references/release.yaml", "views/tag.yaml")
EDITED = "references/latest_release.yaml"
"""The shipped texts of these three have changed since they were pulled."""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parent / "pulled", tmp_path / "pulled")


@pytest.mark.parametrize("force", [False, True])
async def test_it_pushes_its_edits_and_nothing_else(folder, force, stand_in):
    shipped = shipped_prompts().files
    assert all((folder / path).read_text("utf-8") != shipped[path] for path in UNTOUCHED)
    async with product() as app:
        library = app.services.library
        pushed = await push(library, folder, "mina", force=force)
        assert pushed.saved == ["golden/branches.yaml", EDITED, "system/team.md"]
        assert pushed.removed == ["golden/tags.yaml"]

        assert (await app.ask("branches in acme/web")).text.startswith("Twigs in ")
        stand_in.script("They do.")
        await app.ask("Do stamps match https://github.com/acme/web/releases/latest at all?")
        assert "The platform team owns acme/api." in stand_in.requests[-1].system
        assert {"get_latest_release", "list_tags"} <= {call.tool for call in await app.rows(tool_calls)}

        await pull(library, folder)
        assert all((folder / path).read_text("utf-8") == shipped[path] for path in UNTOUCHED)
        assert "stamps" in (folder / EDITED).read_text("utf-8")
