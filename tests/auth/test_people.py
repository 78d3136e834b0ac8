"""Who gets in, for how long, and as whom they ask."""

import re

import anyio
import pytest

from ask_github.auth import people as standing
from ask_github.store.audit import audit_log
from ask_github.store.edits import prompt_edits
from ask_github.store.keys import KeyOptions
from ask_github.store.ledger import requests
from ask_github.store.sign_in import grants, people
from tests.auth.site import site
from tests.support.stand_in import call


async def test_only_an_active_member_gets_in(github):
    async with site(github) as ours:
        client_id = await ours.new_client()
        for state, role in (("", ""), ("pending", "member"), ("active", "billing_manager")):
            if state:
                github.memberships[3] = {"state": state, "role": role}
            refused = await ours.approve(client_id, "stranger")
            assert refused.status_code == 403 and "does not show stranger as a member" in refused.text
        assert not await ours.rows(people) and not await ours.rows(grants)


async def test_one_who_leaves_or_revokes_the_app_is_out_in_five_minutes(github):
    async with site(github) as ours:
        lena, omar = await ours.sign_in(), await ours.sign_in("Omar")
        panel, _ = await ours.open_panel("Omar")
        del github.memberships[2]
        ours.wait(minutes=5)
        assert (await panel.get("/admin/api/people")).status_code == 401
        assert await ours.admits(lena) and not await ours.admits(omar)
        github.live.clear()
        ours.wait(minutes=5)
        assert (await ours.refresh(lena)).json()["error"] == "invalid_grant"
        assert not await ours.admits(lena)
        assert [row.sealed_tokens for row in await ours.rows(people)] == [None, None]


@pytest.mark.parametrize("failure", [(502, "Bad gateway"), (403, "API rate limit exceeded")])
async def test_an_outage_signs_nobody_out_and_admits_nobody_for_an_hour(github, monkeypatch, failure):
    monkeypatch.setattr(standing, "_WAIT_SECONDS", 0)
    async with site(github) as ours:
        tokens = await ours.sign_in()
        github.failure = failure
        ours.wait(minutes=54)
        assert await ours.admits(tokens)
        ours.wait(minutes=1)
        assert [(await ours.ask(tokens, "hi")).status_code, (await ours.refresh(tokens)).status_code] == [
            503
        ] * 2
        github.failure = None
        ours.wait(minutes=1)
        assert await ours.admits(await ours.refreshed(tokens))


async def test_replicas_refresh_a_github_token_once(github, any_database):
    async with site(github, replicas=2) as ours:
        tokens = await ours.sign_in()
        ours.wait(hours=7, minutes=30)
        tokens, admitted = await ours.refreshed(tokens), []
        ours.wait(minutes=40)

        async def come():
            admitted.append(await ours.admits(tokens))

        async with anyio.create_task_group() as tasks:
            for _ in range(8):
                tasks.start_soon(come)
        assert (admitted, github.refreshes) == ([True] * 8, 1)


async def test_a_person_asks_as_themselves_and_keeps_their_thread_through_a_refresh(github, stand_in):
    github.live["the-servers-own-token"] = 2
    options = {"github_token": "the-servers-own-token", "writes": "confirm", "confirm_tokens": True}
    async with site(github, caller_daily_budget_usd=1, **options) as ours:
        lena, services = await ours.sign_in(), ours.products[0].services
        namesake = {"access_token": await services.keys.create(KeyOptions(name="lena"))}
        thread = (await ours.ask(lena, "open PRs in acme/infra")).json()["thread"]
        ours.wait(hours=8)
        lena = await ours.refreshed(lena)
        assert (await ours.ask(lena, "open issues in acme/infra", thread=thread)).json()["status"] == "ok"
        assert list(dict.fromkeys(github.mcp_tokens)) == github.issued[::2]

        comment = {"owner": "acme", "repo": "web", "issue_number": 601, "body": "Noted"}
        stand_in.script(call("call_tool", name="add_issue_comment", arguments=comment))
        offer = (await ours.ask(lena, "Leave a note on that change of ours.")).json()
        done = await ours.ask(lena, "yes", thread=offer["thread"], confirm=offer["confirm"])
        assert done.json()["status"] == "ok"
        assert [row.caller for row in await ours.rows(audit_log)] == ["@lena"]
        assert {row.caller for row in await ours.rows(requests)} == {"@lena"}
        assert {one.budget.holder for one in await services.spend.budgets()} == {"", "@lena"}

        # A token that fails is not replaced by the server's.
        del github.live[github.issued[-2]]
        assert (await ours.ask(lena, "open PRs in acme/web")).json()["status"] == "error"
        assert "the-servers-own-token" not in github.mcp_tokens

        github.logins |= {1: "lena-renamed", 2: "lena"}
        for other in (namesake, await ours.sign_in("lena")):
            assert (await ours.ask(other, "open issues", thread=thread)).json()["status"] == "invalid"


async def test_a_gateway_that_acts_as_another_account_answers_nobody(github):
    github.has_own_token = True
    async with site(github) as ours:
        reply = (await ours.ask(await ours.sign_in(), "open PRs in acme/web")).json()
        assert (reply["status"], reply["layer"]) == ("error", "configuration")
        assert "does not act as lena" in reply["answer"]


async def test_the_log_says_who_signed_in_and_why_someone_could_not(github, caplog):
    caplog.set_level("INFO", "ask_github.auth")
    async with site(github) as ours:
        await ours.sign_in()
        await ours.approve(await ours.new_client(), "stranger")
    assert "@lena signed in." in caplog.text and "does not show stranger as a member" in caplog.text
    assert not any(token in caplog.text for token in github.issued)


async def test_nobody_else_can_join_an_older_clients_session(github):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    async with site(github) as ours, ours.apps[0].router.lifespan_context(ours.apps[0]):

        async def send(tokens, method, params, **headers):
            headers |= {"authorization": f"Bearer {tokens['access_token']}", "accept": "*/*"}
            message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            return await ours.http.post("/mcp", json=message, headers=headers)

        lena, omar = await ours.sign_in(), await ours.sign_in("Omar")
        session = {"mcp-session-id": (await send(lena, "initialize", hello)).headers["mcp-session-id"]}
        joining = [await send(one, "ping", {}, **session) for one in (omar, await ours.refreshed(lena))]
        assert [response.status_code for response in joining] == [404, 200]


async def test_an_admin_signs_in_to_the_panel_is_the_author_and_signs_someone_out(github):
    async with site(github, admin_token="the-admin-token") as ours:
        lena = await ours.sign_in()
        assert "/auth/panel?next=" in (await ours.http.get("/admin/login")).text
        browser, refused = await ours.open_panel("lena")
        assert (refused.status_code, (await browser.get("/admin/api/people")).status_code) == (403, 401)
        assert (await ours.open_panel("Omar", "//other.example"))[1].headers["location"] == "/admin/"
        browser, opened = await ours.open_panel("Omar", "/admin/people")
        page = await browser.get(opened.headers["location"])
        browser.headers["X-CSRF-Token"] = re.search(r'name="csrf-token" content="(\w+)"', page.text)[1]

        entry = (await browser.get("/admin/api/library/entry?path=system/closing.md")).json()
        edit = {"path": entry["path"], "text": "Answer now, from what you have.", "base": entry["base"]}
        assert (await browser.put("/admin/api/library/entry", json=edit)).status_code == 204
        assert [row.author for row in await ours.rows(prompt_edits)] == ["@Omar"]

        listed = (await browser.get("/admin/api/people")).json()["people"]
        assert [(one["caller"], one["clients"]) for one in listed] == [("@lena", ["Editor"]), ("@Omar", [])]
        assert (await browser.get("/admin/requests", params={"caller": "@lena"})).status_code == 200
        assert (await browser.post("/admin/api/people/lena/sign-out")).status_code == 204
        assert not await ours.admits(lena) and (await ours.refresh(lena)).status_code == 400
        assert await ours.admits(await ours.sign_in()) and not await ours.admits(lena)

        await ours.http.post("/admin/login", data={"token": "the-admin-token", "name": "@Omar"})
        assert '<span class="clip">Omar<' in (await ours.http.get("/admin/people")).text
    async with site(github, admin_token="the-admin-token", admins="lena") as restarted:
        restarted.http.cookies = browser.cookies
        assert (await restarted.http.get("/admin/api/people")).status_code == 401
