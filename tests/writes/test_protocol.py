"""Confirmation as MCP clients meet it."""

import json

import anyio
import pytest
from mcp import Client, types

from ask_github.core.caller import WriteMode
from ask_github.server.tool import create_server, tool_definition
from ask_github.store.confirmations import confirmations
from ask_github.store.ledger import requests
from ask_github.store.threads import exchanges
from tests.writes.hub import REQUEST, bench, comment


def client_of(app, action=None, **options):
    async def answer(context, params):
        return types.ElicitResult(action=action)

    if action:
        options["elicitation_callback"] = answer
    return Client(create_server(app.app.asker.ask, app.app.services.settings), **options)


async def ask(client, **arguments):
    return await client.call_tool("ask_github", {"request": REQUEST} | arguments)


async def ask_once(client, **options):
    return await client.session.call_tool(
        "ask_github", {"request": REQUEST}, allow_input_required=True, **options
    )


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize(
    ("action", "status"), [("accept", "ok"), ("decline", "declined"), ("cancel", "declined")]
)
async def test_elicitation_decides(hub, confirming, stand_in, mode, action, status):
    stand_in.script(comment())
    async with client_of(confirming, action, mode=mode) as client:
        result = await ask(client)
    assert (result.meta["status"], len(hub.writes)) == (status, action == "accept")
    assert (result.meta["model_calls"], result.meta["cost_usd"]) == (1, float(stand_in.bill.total_usd))


async def test_the_wait_is_outside_the_deadline_and_has_its_own_end(hub, confirming, stand_in):
    settings, deadlines = confirming.app.services.settings, []

    async def ask_noting_deadline(*arguments):
        deadlines.append(anyio.current_effective_deadline())
        return await confirming.app.asker.ask(*arguments)

    async def never(context, params):
        assert [row.status for row in await confirming.app.rows(requests)] == ["needs_confirmation"]
        await anyio.sleep_forever()

    settings.confirm_minutes = 0.005
    stand_in.script(comment())
    server = create_server(ask_noting_deadline, settings)
    async with Client(server, mode="legacy", elicitation_callback=never) as client:
        result = await ask(client)
    assert "gave no answer" in result.content[0].text
    assert (deadlines, hub.writes, await confirming.outcomes()) == ([float("inf")] * 2, [], ["declined"])


async def test_another_replica_takes_the_answer_and_a_replay_writes_nothing(any_database, hub, stand_in):
    stand_in.script(comment("Shown"))
    async with (
        bench(hub, stand_in, confirm_tokens=True) as one,
        bench(hub, stand_in, confirm_tokens=True) as other,
        client_of(one, "accept") as first,
        client_of(other, "accept") as second,
    ):
        asked = await ask_once(first)
        assert 'body: "Shown"' in asked.input_requests["confirm"].params.message
        token = json.loads(asked.request_state)["offer"]["token"]
        assert (await ask(second, confirm=token)).meta["status"] == "invalid"
        accepted = {"confirm": types.ElicitResult(action="accept")}
        forged = await ask_once(second, input_responses=accepted, request_state="{}")
        assert (forged.meta["status"], hub.writes) == ("invalid", [])
        for _ in range(2):
            result = await ask_once(second, input_responses=accepted, request_state=asked.request_state)
            assert (result.meta["status"], len(hub.writes)) == ("ok", 1)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_by_default_a_client_without_elicitation_cannot_confirm(hub, confirming, stand_in, mode):
    stand_in.script(comment())
    async with client_of(confirming, mode=mode) as client:
        result = await ask(client)
        assert "no way to confirm" in result.content[0].text
        assert "confirm" not in result.meta
        assert await confirming.app.rows(confirmations) == []
        assert "tokens are off" in (await ask(client, confirm="yes")).content[0].text
    assert hub.writes == []


async def test_a_token_works_once_for_the_calls_shown_and_is_not_stored(hub, stand_in):
    stand_in.script(comment("{{attachment:a}}"))
    async with bench(hub, stand_in, confirm_tokens=True) as app, client_of(app) as client:
        offered = await ask(client, attachments={"a": "Shown"})
        token = offered.meta["confirm"]
        assert f"confirm: {token}]" in offered.content[0].text
        assert (await ask(client, confirm=token, mode="plan")).is_error and not hub.writes
        for _ in range(2):
            await ask(client, request="Delete it all", confirm=token, attachments={"a": "Swapped"})
        assert [arguments["body"] for _, arguments in hub.writes] == ["Shown"]
        assert token not in str([await app.app.rows(table) for table in (requests, exchanges, confirmations)])


async def test_no_token_is_given_for_calls_that_a_client_would_cut_short(hub, stand_in):
    stand_in.script(comment("{{attachment:a}}"))
    async with bench(hub, stand_in, confirm_tokens=True) as app, client_of(app) as client:
        result = await ask(client, attachments={"a": "x" * 60_000})
    assert (result.meta["status"], "confirm" in result.meta) == ("refused", False)


@pytest.mark.parametrize("writes", WriteMode)
def test_the_definition_follows_the_mode(writes):
    ctok = pytest.importorskip("ctok")
    definition, on = tool_definition(writes), writes is not WriteMode.OFF
    assert ({"attachments", "confirm"} <= definition.input_schema["properties"].keys()) is on
    assert (definition.annotations.read_only_hint, definition.annotations.destructive_hint) == (not on, on)
    assert ("change" in definition.description) is on
    assert (
        ctok.token_count(json.dumps(definition.model_dump(by_alias=True, exclude_none=True)), version="4.8")
        < 300
    )
