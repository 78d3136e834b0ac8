"""GitHub's own server on the emulator, behind the product as its own process."""

import json
import os
import subprocess

import pytest
from mcp import types

from ask_github.core.errors import Status
from ask_github.writes.policy import Effect, policy_of
from tests.support.product import COMMAND, run_command, served, stdio_client
from tests.support.stack import PARSER, REPO, WIDGETS
from tests.support.stand_in import call, together
from tests.writes.hub import bench

REQUEST = "Do the necessary in alice/widgets"
NOTES = "Seen on 1.0 <details>\r\n한글 &amp; `code`\n"


def edit(branch):
    edits = [{"old": "[0]", "new": "[:1]"}]
    arguments = WIDGETS | {"path": "src/parse.py", "branch": branch, "message": "Slice", "edits": edits}
    return call("call_tool", name="create_or_update_file", arguments=arguments)


def comments_in(world, number):
    return [one["body"] for one in world.api("GET", f"{REPO}/issues/{number}/comments")]


async def from_issue_to_merge(connect, world, stand_in, tool_call):
    shown = []

    async def accept(context, params):
        shown.append(params.message)
        return types.ElicitResult(action="accept")

    async def ask(*calls, **arguments):
        stand_in.script(together(*calls))
        result = await client.call_tool("ask_github", {"request": REQUEST} | arguments)
        assert result.meta["status"] == "ok", result.content[0].text
        return result.content[0].text

    async with connect(elicitation_callback=accept) as client:
        text = await ask(
            tool_call("issue_write", method="create", title="Empty input", body="{{attachment:notes}}"),
            tool_call("add_issue_comment", issue_number="{{step1.number}}", body="On it."),
            tool_call("issue_write", method="update", issue_number=1, labels=["urgent"]),
            attachments={"notes": NOTES},
        )
        assert "http://github.test/alice/widgets/issues/37" in text
        assert (world.api("GET", f"{REPO}/issues/37")["body"], comments_in(world, 37)) == (NOTES, ["On it."])
        assert {label["name"] for label in world.api("GET", f"{REPO}/issues/1")["labels"]} == {
            "bug",
            "urgent",
        }

        text = await ask(
            tool_call("create_branch", branch="slice"),
            edit("slice"),
            tool_call(
                "push_files", branch="slice", message="Note", files=[{"path": "NEWS", "content": "New\n"}]
            ),
            tool_call("create_pull_request", title="Slice", head="slice", base="main"),
        )
        assert "| -    return text.split()[0]\n  | +    return text.split()[:1]" in shown[1]
        assert all(page in text for page in ("/tree/slice", "/commit/", "/pull/38")), text
        assert world.read_file("src/parse.py") == PARSER

        await ask(tool_call("merge_pull_request", pullNumber=38))
    assert world.api("GET", f"{REPO}/pulls/38")["merged"]
    assert world.read_file("src/parse.py") == PARSER.replace("[0]", "[:1]")
    assert (world.read_file("NEWS"), len(shown)) == ("New\n", 3)


@pytest.fixture
def confirm_mode(fresh_world, official_server, monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_WRITES", "confirm")


async def test_over_stdio(confirm_mode, fresh_world, stand_in, tool_call):
    await from_issue_to_merge(stdio_client, fresh_world, stand_in, tool_call)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_over_http(confirm_mode, fresh_world, stand_in, tool_call, mode):
    with served() as server:
        await from_issue_to_merge(
            lambda **more: server.client(mode=mode, **more), fresh_world, stand_in, tool_call
        )


async def test_a_push_after_the_preview_stops_the_merge(confirm_mode, fresh_world, stand_in, tool_call):
    async with bench(None, stand_in) as app:
        offered = await app.propose(tool_call("merge_pull_request", pullNumber=36), request=REQUEST)
        fresh_world.commit("late", "unreviewed", branch="fix")
        assert (await app.decide(offered)).status is Status.REFUSED
    assert not fresh_world.api("GET", f"{REPO}/pulls/36")["merged"]


async def test_the_older_names_are_classified_and_an_ignored_removal_is_told(
    fresh_world, older_server, stand_in
):
    removal = WIDGETS | {"issue_number": 1, "remove_labels": ["bug"]}
    async with bench(None, stand_in) as app:
        offered = await app.propose(
            call("call_tool", name="update_issue", arguments=removal), request=REQUEST
        )
        assert "labels are still there" in (await app.decide(offered)).text
        prompts = await app.app.services.library.current()
        tools = (await app.app.services.github.catalogue(prompts)).tools.values()
    effects = {policy_of(prompts).rule(one.name, {}).effect for one in tools if not one.read_only}
    assert Effect.MERGE in effects and Effect.UNCLASSIFIED not in effects


async def test_a_file_is_edited_through_the_reference_server(fresh_world, reference_server, stand_in):
    async with bench(None, stand_in, read_tools="get_file_contents,list_commits") as app:
        await app.decide(await app.propose(edit("main"), request=REQUEST))
    assert fresh_world.read_file("src/parse.py") == PARSER.replace("[0]", "[:1]")


def test_the_command_asks_only_at_a_terminal(confirm_mode, fresh_world, stand_in, tool_call, tmp_path):
    pty = pytest.importorskip("pty")
    (tmp_path / "notes.md").write_bytes(NOTES.encode())
    stand_in.always(tool_call("add_issue_comment", issue_number=2, body="{{attachment:notes.md}}"))
    arguments = ["ask", REQUEST, "--attach", str(tmp_path / "notes.md"), "--json"]

    piped = run_command(*arguments, input="y\n")
    assert (piped.returncode, json.loads(piped.stdout)["status"]) == (1, "needs_confirmation")
    for typed, status, comments in ((b"\n", "declined", []), (b"y\n", "ok", [NOTES])):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, typed)
        done = subprocess.run(
            [*COMMAND, *arguments],
            stdin=terminal,
            stderr=terminal,
            stdout=subprocess.PIPE,
            env=os.environ | {"TERM": "dumb"},  # no spinner, which would fill the terminal's buffer
            timeout=120,
        )
        assert b"Seen on 1.0" in os.read(keyboard, 10_000)
        os.close(keyboard)
        os.close(terminal)
        assert (json.loads(done.stdout)["status"], comments_in(fresh_world, 2)) == (status, comments)
