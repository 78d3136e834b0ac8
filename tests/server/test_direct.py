"""POST /ask, and a chatbot's key."""

import json

import anyio
import httpx2
from mcp import types

from ask_github.server.description import AskReply
from ask_github.store.audit import audit_log
from ask_github.store.keys import KeyOptions
from ask_github.store.ledger import requests
from tests.support.stand_in import Gate, say
from tests.writes.hub import REQUEST, Hub, comment

TEMPLATE = {"request": "open PRs in acme/infra"}
EVENTS = {"Accept": "text/event-stream"}


async def send(server, body, headers=None, *, key=None, method="POST", path="/ask"):
    headers = {"Authorization": f"Bearer {key or server.key}"} | (headers or {})
    content = body if isinstance(body, bytes) else json.dumps(body)
    async with httpx2.AsyncClient(trust_env=False, timeout=60) as http:
        return await http.request(method, server.url + path, content=content, headers=headers)


async def test_it_answers_as_json_or_as_events_within_the_limits_of_mcp(http_server):
    async with http_server(requests_per_minute=3, admin_token="root-secret") as (app, server):
        first = (await send(server, TEMPLATE | {"repo": "", "thread": None})).json()
        assert (first["status"], first["model_calls"]) == ("ok", 0) and "infra/pull/69" in first["answer"]
        assert first.keys() == AskReply.model_fields.keys() - {"confirm"}

        streamed = await send(server, TEMPLATE | {"thread": first["thread"]}, EVENTS)
        *progress, last = [event.split("\ndata: ") for event in streamed.text.strip().split("\n\n")]
        assert {name for name, _ in progress} == {"event: progress"} and last[0] == "event: answer"
        assert json.loads(last[1])["thread"] == first["thread"]

        async with server.client() as client:
            assert (await client.call_tool("ask_github", TEMPLATE)).meta["status"] == "ok"
        assert (await send(server, TEMPLATE)).json()["status"] == "rate_limited"

        refusals = [
            await send(server, TEMPLATE, key="root-secret"),
            await send(server, TEMPLATE, {"Host": "elsewhere.example"}),
            await send(server, TEMPLATE, {"Origin": "https://elsewhere.example"}),
            await send(server, TEMPLATE, method="GET"),
            await send(server, TEMPLATE, {"X-GitHub-Login": "mina"}),
            await send(server, b" " * (4 * 1024 * 1024 + 1)),
        ]
        assert [one.status_code for one in refusals] == [401, 421, 403, 405, 400, 413]
        for body in (
            b"",
            b"[]",
            b"\xff",
            {},
            {"request": 1},
            TEMPLATE | {"confirm": "c1"},
            TEMPLATE | {"mode": "x"},
        ):
            wrong = await send(server, body)
            assert (wrong.status_code, wrong.json()["status"]) == (400, "invalid")
        assert len(await app.rows(requests)) == 4

        for path in ("/openapi.json", "/admin/api/openapi.json"):
            described = (await send(server, b"", key="root-secret", method="GET", path=path)).json()
            assert "post" in described["paths"]["/ask"]
            assert {"AskArguments", "AskReply", "Status"} <= described["components"]["schemas"].keys()


async def test_a_chatbot_names_its_users_login(http_server):
    async with http_server() as (app, server):
        key = await app.services.keys.create(KeyOptions(name="bot", names_users=True))

        async def mine(login, **more):
            return await send(server, {"request": "my open PRs"} | more, {"X-GitHub-Login": login}, key=key)

        answers = [(await mine(login)).json()["answer"] for login in ("mina", "omar")]
        assert "mina" in answers[0] and "omar" in answers[1] and answers[0] != answers[1]
        assert (await mine("mina is:private")).status_code == 400

        thread = (await mine("mina")).json()["thread"]
        followed = [(await mine(login, thread=thread)).json()["status"] for login in ("omar", "Mina")]
        assert followed == ["invalid", "ok"]


async def test_a_caller_who_leaves_cancels_the_request(http_server, stand_in):
    async with http_server() as (app, server):
        for count, headers in enumerate((None, EVENTS), 1):
            gate = Gate()
            stand_in.script(say("Too late.").held_by(gate))
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(send, server, {"request": f"Weigh up the backlog, take {count}"}, headers)
                await gate.reached()
                tasks.cancel_scope.cancel()
            with anyio.fail_after(20):
                while [row.status for row in await app.rows(requests)] != ["cancelled"] * count:
                    await anyio.sleep(0.02)
            gate.release()


async def test_the_right_to_confirm_belongs_to_the_key(http_server, stand_in):
    hub = Hub()
    async with http_server(downstream=hub.server, writes="confirm") as (app, server):
        key = await app.services.keys.create(KeyOptions(name="bot", names_users=True, confirm_tokens=True))

        async def ask(user, **arguments):
            headers = {"X-End-User": user, "X-GitHub-Login": f"{user}-gh"}
            return (await send(server, {"request": REQUEST} | arguments, headers, key=key)).json()

        for text in ("Close acme/web#1", "get PR 50 of acme/web merged with a squash", "acme/web#1 닫아줘"):
            other = (await send(server, {"request": text})).json()
            assert (other["status"], other["model_calls"], "confirm" in other) == (
                "needs_confirmation",
                0,
                False,
            )
        assert stand_in.requests == []

        stand_in.always(comment())
        offered = await ask("kim")
        assert "the server's account `mina`" in offered["answer"] and "footer" not in offered["answer"]
        assert (await ask("lee", confirm=offered["confirm"]))["status"] == "invalid"
        stolen = await send(server, {"request": REQUEST, "confirm": offered["confirm"]})
        assert (stolen.json()["status"], hub.writes) == ("invalid", [])
        assert (await ask("kim", confirm=offered["confirm"]))["status"] == "ok"
        assert (await ask("lee", decline=(await ask("lee"))["confirm"]))["status"] == "declined"
        assert [
            (row.caller, row.github_login, row.account, row.outcome) for row in await app.rows(audit_log)
        ] == [
            ("bot/kim", "kim-gh", "mina", "done"),
            ("bot/lee", "lee-gh", "mina", "declined"),
        ]

        async def decline_unseen(context, params):
            return types.ElicitResult(action="decline")

        async with server.client(key, elicitation_callback=decline_unseen) as client:
            token = (await client.call_tool("ask_github", {"request": REQUEST})).meta["confirm"]
            await client.call_tool("ask_github", {"request": REQUEST, "confirm": token})
        assert len(hub.writes) == 2
