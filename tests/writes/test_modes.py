"""A file keeps its mode, and an empty file is a file like any other."""

import pytest

from ask_github.core.errors import Status
from tests.writes.hub import edit, git_sha, push, put, tool

SCRIPT = {"path": "bin/run", "edits": [{"old": "make", "new": "make test"}]}
NEW = {"path": "docs/new/a.md", "content": "New\n"}


@pytest.fixture(autouse=True)
def files(hub):
    hub.branches["main"] |= {"bin/run": "make\n", "link": "app.py", "empty": ""}
    hub.modes = {"bin/run": "100755", "link": "120000", "vendor/lib": "160000"}


def without_the_tree(hub):
    hub.tools = [one for one in hub.tools if one["name"] != "get_repository_tree"]


@pytest.mark.parametrize("has_tree", [True, False])
async def test_a_script_is_written_by_the_tool_that_keeps_its_mode(hub, confirming, has_tree):
    if not has_tree:
        without_the_tree(hub)
    offered = await confirming.propose(tool("create_branch", branch="fix"), push(SCRIPT, branch="fix"))
    assert "`create_or_update_file`" in offered.text
    assert (await confirming.decide(offered)).status is Status.OK
    assert (hub.branches["fix"]["bin/run"], hub.modes["bin/run"]) == ("make test\n", "100755")
    assert hub.writes[1][1]["sha"] == git_sha("make\n")


@pytest.mark.parametrize(
    ("write", "told"),
    [
        (push(NEW, SCRIPT), "bin/run: It is executable"),
        (edit("make\n", "", "bin/run"), "cannot empty"),
        (edit("app", "other", "link"), "link is a symbolic link"),
        (push({"path": "link/a/b", "content": "x"}), "link is a symbolic link"),
        (push({"path": "vendor/lib", "content": "x"}), "vendor/lib is a submodule"),
        (push({"path": "vendor/lib/src/a.c", "content": "x"}), "vendor/lib is a submodule"),
        (push({"path": "app.py/a", "content": "x"}), "app.py is a file"),
        (push({"path": "bin", "content": "x"}), "bin is a folder"),
        (edit("", "x"), "Only an empty file"),
    ],
)
async def test_a_write_that_would_change_what_a_path_is_is_refused(hub, allowing, write, told):
    await allowing.propose(write)
    assert (told in allowing.told, hub.writes) == (True, [])


async def test_with_no_modes_only_new_files_are_pushed_together(hub, allowing):
    without_the_tree(hub)
    await allowing.propose(push(NEW, SCRIPT))
    assert ("may be executable" in allowing.told, hub.writes) == (True, [])
    again = NEW | {"content": None, "edits": [{"old": "New", "new": "Newer"}]}
    answer = await allowing.propose(push(NEW, NEW | {"path": "b"}), push(again, NEW | {"path": "c"}))
    assert (answer.status, [name for name, _ in hub.writes]) == (Status.OK, ["push_files"] * 2)


async def test_a_mode_that_was_lost_all_the_same_is_reported(hub, allowing):
    async def lose_it(_):
        del hub.modes["bin/run"]

    hub.before_write = lose_it
    answer = await allowing.propose(push(SCRIPT))
    assert (answer.status, "no longer executable" in answer.text) == (Status.ERROR, True)


@pytest.mark.parametrize(
    ("write", "path", "text", "name"),
    [
        (put("empty", "x\n"), "empty", "x\n", "create_or_update_file"),
        (edit("", "x\n", "empty"), "empty", "x\n", "create_or_update_file"),
        (put("pkg/__init__.py", ""), "pkg/__init__.py", "", "push_files"),
    ],
)
async def test_an_empty_file_is_edited_and_made(hub, allowing, write, path, text, name):
    assert (await allowing.propose(write)).status is Status.OK
    assert (hub.branches["main"][path], hub.writes[0][0]) == (text, name)
