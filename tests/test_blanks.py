"""Optional arguments that are sent blank, by a client or by the model."""

import json
from datetime import UTC

import pytest
from mcp import Client
from typer.testing import CliRunner

from ask_github.agent.calls import Call
from ask_github.agent.toolbox import parse_call
from ask_github.cli import ask as ask_command
from ask_github.cli.app import app as cli
from ask_github.core.errors import Status
from ask_github.core.question import Answer, Question
from ask_github.core.settings import Settings
from ask_github.github.arguments import check_arguments
from ask_github.github.catalogue import Catalogue
from ask_github.github.errors import ToolError
from ask_github.library.prompts import shipped_prompts
from ask_github.server.tool import create_server
from ask_github.store.ledger import tool_calls
from tests.github.fake import FLAG, NUMBER, PLACE, TEXT, WEB, tool
from tests.support.product import product
from tests.support.stand_in import call, say

BLANKS = pytest.mark.parametrize("blank", ["", " ", "null", "NULL", "undefined", "None"])
PROPERTIES = PLACE | {
    "path": TEXT,
    "branch": TEXT,
    "body": TEXT,
    "since": TEXT,
    "milestone": NUMBER,
    "draft": FLAG,
    "state": {"type": "string", "enum": ["open", "closed"]},
    "detail": {"type": "string", "enum": ["none", "full"]},
    "labels": {"type": "array", "items": TEXT},
    "filter": {"type": "object", "properties": {"actor": TEXT, "since": TEXT}},
}
TOOLS = [tool("read", PROPERTIES), tool("show", PROPERTIES, ["path"]), tool("write", PROPERTIES, reads=False)]


def checked(name, arguments):
    found = Catalogue(TOOLS, shipped_prompts()).tools[name]
    return check_arguments(found, arguments, zone=UTC, web_url="https://github.com")


async def question_from(arguments, **settings):
    asked = []

    async def ask(question, caller, channel):
        asked.append(question)
        return Answer("Done.", Status.OK)

    async with Client(create_server(ask, Settings(**settings))) as client:
        await client.call_tool("ask_github", arguments)
    return asked[0]


@pytest.mark.parametrize("writes", ["off", "confirm"])
@pytest.mark.parametrize("blank", ["", " ", "null", "undefined", None, {}, [], "{}"])
async def test_a_clients_blank_arguments_are_absent(blank, writes):
    blanks = dict.fromkeys(("repo", "thread", "mode", "attachments", "confirm"), blank)
    assert await question_from({"request": "open PRs", **blanks}, writes=writes) == Question("open PRs")


async def test_a_client_can_still_say_null_and_attach_an_empty_file():
    arguments = {"request": "null", "repo": "acme/null", "attachments": {"null": ""}}
    assert await question_from(arguments, writes="confirm") == Question(**arguments)


@BLANKS
def test_blank_options_are_absent(blank, monkeypatch):
    asked = []

    async def ask(settings, question, demo):
        asked.append(question)
        return Answer("Done.", Status.OK)

    monkeypatch.setattr(ask_command, "_ask", ask)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    options = [f"--{name}={blank}" for name in ("repo", "thread", "mode", "attach", "confirm")]
    assert CliRunner().invoke(cli, ["ask", "open PRs", *options]).exit_code == 0
    assert asked == [Question("open PRs")]


@pytest.mark.parametrize("option", ["--mode=fast", "--attach=absent.txt"])
def test_a_wrong_option_is_still_refused(option):
    done = CliRunner().invoke(cli, ["ask", "open PRs", option])
    assert done.exit_code == 2 and "Invalid value" in done.output


@BLANKS
def test_a_read_drops_a_blank_that_cannot_be_a_value(blank):
    blanks = dict.fromkeys(("since", "milestone", "draft", "state", "filter"), blank)
    assert checked("read", WEB | blanks) == WEB
    assert checked("read", {"filter": json.dumps({"since": blank, "actor": "mina"})}) == {
        "filter": {"actor": "mina"}
    }


@pytest.mark.parametrize("labels", ["", [], [""], "[]"])
def test_a_read_drops_empty_text_and_lists(labels):
    assert checked("read", {"branch": "", "labels": labels, "filter": {"actor": ""}}) == {}


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("read", {"owner": "acme", "repo": "null", "branch": "null", "labels": ["null"], "detail": "none"}),
        ("read", {"draft": False, "milestone": 0}),
        ("show", {"path": ""}),
        ("write", {"body": "", "labels": [], "branch": "null"}),
    ],
)
def test_what_has_a_meaning_is_kept(name, arguments):
    assert checked(name, arguments) == arguments


def test_a_write_never_loses_a_blank_in_silence():
    with pytest.raises(ToolError, match="milestone"):
        checked("write", {"milestone": ""})


@BLANKS
def test_an_inner_tools_blank_options_are_absent(blank):
    for name, required, optional in (
        ("call_tool", {"name": "get_me"}, ("arguments", "rows", "for_each", "select", "answer")),
        ("query_result", {"handle": "r1"}, ("select", "lines", "all_pages", "answer")),
    ):
        assert parse_call(Call(name, required | dict.fromkeys(optional, blank))) == parse_call(
            Call(name, required)
        )


@pytest.mark.parametrize(
    ("request_text", "base"),
    [("Work out something unusual about acme/web", None), ("acme/web의 null을 향한 것을 따져 봐", "null")],
)
async def test_the_models_null_is_a_name_only_if_someone_used_it(stand_in, request_text, base):
    arguments = WEB | {"base": "null", "head": "", "sort": "null"}
    stand_in.script(
        call("call_tool", name="list_pull_requests", arguments=arguments, for_each=[]), say("So.")
    )
    async with product() as app:
        await app.ask(request_text)
        (row,) = [row for row in await app.rows(tool_calls) if row.tool == "list_pull_requests"]
    assert row.error is None and row.arguments.get("base") == base
    assert not {"head", "sort"} & row.arguments.keys()


async def test_a_search_for_null_is_meant_when_it_stands_alone(stand_in):
    stand_in.script(
        call("list_branches", **WEB),
        call("query_result", handle="r1", search="undefined"),
        call("query_result", handle="r1", select="length(@) > `0`", search="undefined", file="undefined"),
        say("{{r3}}"),
    )
    async with product() as app:
        answer = await app.ask("Work out something unusual about acme/web")
    assert "main" not in stand_in.requests[2].tool_results[-1]
    assert answer.text.startswith("yes")
