"""The MCP authorization specification, step by step."""

import anyio
from sqlalchemy import select

from ask_github.auth import clients, pending
from ask_github.store.keys import KeyOptions
from ask_github.store.sign_in import access_tokens, grants, oauth_clients, pending_sign_ins, people
from tests.auth.site import REDIRECT, SETTINGS, URL, query_of, site
from tests.support.tables import metadata


def error_of(response):
    return response.status_code, response.json()["error"]


async def test_a_refusal_leads_to_the_metadata_and_keys_still_work(github):
    async with site(github) as ours:
        for path in ("/mcp", "/ask"):
            challenge = (await ours.http.post(path)).headers["www-authenticate"]
            assert challenge == f'Bearer resource_metadata="{URL}/.well-known/oauth-protected-resource/mcp"'
        resource = (await ours.http.get(challenge.split('"')[1])).json()
        assert (resource["resource"], resource["authorization_servers"]) == (f"{URL}/mcp", [URL])
        server = (await ours.http.get("/.well-known/oauth-authorization-server")).json()
        assert (server["issuer"], server["code_challenge_methods_supported"]) == (URL, ["S256"])
        assert server["client_id_metadata_document_supported"] is True

        key = await ours.products[0].services.keys.create(KeyOptions(name="lena"))
        assert await ours.admits({"access_token": key})
        tokens = await ours.sign_in()
        for other in (tokens["refresh_token"], github.issued[0], "agaccess_made-up"):
            assert not await ours.admits({"access_token": other})
        for header in ("X-GitHub-Token", "X-GitHub-Login", "X-End-User"):
            assert (await ours.ask(tokens, "my open PRs", {header: "omar"})).status_code == 400
        for own in (key, tokens["access_token"], tokens["refresh_token"]):
            assert (await ours.ask({"access_token": key}, "x", {"X-GitHub-Token": own})).status_code == 400


async def test_sign_in_passes_between_replicas_and_a_dump_holds_no_usable_token(github, any_database):
    async with site(github, replicas=2) as ours:
        client = (await ours.register(token_endpoint_auth_method="client_secret_post")).json()
        client_id, secret = client["client_id"], {"client_secret": client["client_secret"]}
        approved = await ours.approve(client_id)
        assert query_of(approved) == {"code": query_of(approved)["code"], "state": "s", "iss": URL}
        wrong = await ours.redeem(client_id, approved, client_secret="wrong")
        assert error_of(wrong) == (401, "invalid_client")
        tokens = (await ours.redeem(client_id, approved, **secret)).json()
        assert await ours.admits(tokens) and await ours.admits(tokens)
        assert error_of(await ours.refresh(tokens | {"client_id": "\0"})) == (401, "invalid_client")
        browser, _ = await ours.open_panel("Omar")

        dump = await any_database.read(
            lambda connection: repr([connection.execute(select(t)).all() for t in metadata.sorted_tables])
        )
    ours_own = [tokens["access_token"], *tokens["refresh_token"].split("."), query_of(approved)["code"]]
    hidden = [*github.issued, *ours_own, *secret.values(), *browser.cookies.values()]
    assert "lena" in dump and not [one for one in hidden if one in dump]
    assert not [one for one in github.issued if one in repr(tokens) + approved.headers["location"]]

    async with site(github) as restarted:
        assert await restarted.admits(tokens)
    for other in ({"secret_key": SETTINGS["secret_key"][::-1]}, {"public_url": "https://other.example.com"}):
        async with site(github, allowed_hosts="ask.example.com", **other) as another_server:
            assert not await another_server.admits(tokens)


async def test_a_code_needs_its_client_verifier_redirect_and_audience_and_works_once(github):
    async with site(github) as ours:
        client_id, another = await ours.new_client(), await ours.new_client()
        approved = await ours.approve(client_id)
        assert error_of(await ours.redeem(another, approved)) == (400, "invalid_grant")
        for wrong, error in (
            ({"code_verifier": "w" * 50}, "invalid_grant"),
            ({"redirect_uri": "http://127.0.0.1:7778/callback"}, "invalid_request"),
            ({"resource": "https://other.example.com/mcp"}, "invalid_target"),
        ):
            assert error_of(await ours.redeem(client_id, approved, **wrong)) == (400, error)
        tokens = (await ours.redeem(client_id, approved)).json()
        assert await ours.admits(tokens)
        assert error_of(await ours.redeem(client_id, approved)) == (400, "invalid_grant")
        assert not await ours.admits(tokens)

        late = await ours.approve(client_id)
        ours.wait(minutes=5)
        assert error_of(await ours.redeem(client_id, late)) == (400, "invalid_grant")


async def test_a_bad_request_is_shown_and_never_redirected(github):
    async with site(github) as ours:
        client_id = await ours.new_client(redirect_uris=[REDIRECT, "https://app.example.com/back"])
        for wrong, cause in (
            ({"redirect_uri": "https://app.example.com/back/../else"}, "not registered"),
            ({"redirect_uri": "https://app.example.com:444/back"}, "not registered"),
            ({"redirect_uri": "http://127.0.0.1:7777/else"}, "not registered"),
            ({"redirect_uri": "http://127.0.0.1:1@app.example.com/callback"}, "not registered"),
            ({"resource": f"{URL}.example.org/mcp"}, "invalid_target"),
            ({"code_challenge_method": "plain"}, "S256"),
            ({"code_challenge": ""}, "code_challenge"),
            ({"response_type": "token"}, "unsupported_response_type"),
            ({"state": "s" * 9000}, "8,192 bytes"),
        ):
            page = await ours.consent_page(ours.browser(), client_id, **wrong)
            assert page.status_code == 400 and cause in page.text, wrong
        assert "add it again" in (await ours.consent_page(ours.browser(), "unknown")).text
        assert not await ours.rows(pending_sign_ins)

        for uri in (
            "http://app.example.com/",
            "javascript:alert(1)",
            "https://a@b.example/",
            f"{REDIRECT}#x",
        ):
            assert error_of(await ours.register(redirect_uris=[uri])) == (400, "invalid_redirect_uri")
        assert (await ours.register(redirect_uris=["cursor://an.editor/callback"])).status_code == 201


async def test_a_client_may_change_its_loopback_port_name_no_resource_and_bring_its_own_scopes(github):
    async with site(github) as ours:
        client_id, moved = await ours.new_client(), "http://127.0.0.1:50123/callback"
        approved = await ours.approve(client_id, redirect_uri=moved, resource="", scope="its-own")
        assert approved.headers["location"].startswith(moved)
        tokens = (await ours.redeem(client_id, approved, redirect_uri=moved)).json()
        assert await ours.admits(
            (await ours.refresh(tokens | {"client_id": client_id}, scope="its-own")).json()
        )


async def test_consent_counts_only_from_its_own_page_in_its_own_browser(github):
    async with site(github) as ours:
        client_id = await ours.new_client(client_name="<b>Editor</b>\u202e")
        own, other = ours.browser(), ours.browser()
        page = await ours.consent_page(own, client_id)
        assert "<bdi>&lt;b&gt;Editor&lt;/b&gt;</bdi>" in page.text and REDIRECT in page.text
        assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
        assert all(part in page.headers["set-cookie"] for part in ("__Host-", "HttpOnly", "Secure"))
        await other.get(page.url)
        assert (await ours.allow(other, page)).status_code == 403
        assert (await ours.allow(ours.browser(), page)).status_code == 403
        assert (await ours.allow(own, page, headers={"Sec-Fetch-Site": "same-site"})).status_code == 403

        at_github = (await ours.allow(own, page)).headers["location"]
        assert (await ours.allow(own, page)).status_code == 400
        assert (await other.get(github.approve(at_github, "Omar"))).status_code == 400
        assert "code" in query_of(await own.get(github.approve(at_github, "lena")))
        assert (await own.get(github.approve(at_github, "lena"))).status_code == 400
        assert [row.login for row in await ours.rows(people)] == ["lena"]

        denied = await ours.allow(own, await ours.consent_page(own, client_id), "deny")
        assert query_of(denied) == {"error": "access_denied", "state": "s", "iss": URL}
        state = query_of(await ours.allow(own, await ours.consent_page(own, client_id)))["state"]
        assert query_of(await own.get(f"/auth/callback?error=access_denied&state={state}")) == query_of(
            denied
        )
        page = await ours.consent_page(own, client_id)
        ours.wait(minutes=10)
        assert (await ours.allow(own, page)).status_code == 400


async def test_a_refresh_token_rotates_and_its_reuse_ends_that_grant_alone(github, any_database):
    async with site(github, replicas=2) as ours:
        first, elsewhere = await ours.sign_in(), await ours.sign_in()
        assert error_of(await ours.refresh(first, client_id=elsewhere["client_id"])) == (400, "invalid_grant")
        assert error_of(await ours.refresh(first, resource="https://other.example")) == (
            400,
            "invalid_target",
        )
        latest = await ours.refreshed(await ours.refreshed(first))
        assert await ours.admits(latest)
        assert error_of(await ours.refresh(first)) == (400, "invalid_grant")
        assert error_of(await ours.refresh(latest)) == (400, "invalid_grant")
        assert not await ours.admits(latest) and await ours.admits(elsewhere)

        statuses = []

        async def refresh():
            statuses.append((await ours.refresh(elsewhere)).status_code)

        async with anyio.create_task_group() as tasks:
            for _ in range(4):
                tasks.start_soon(refresh)
        assert sorted(statuses) == [200, 400, 400, 400]


async def test_revoked_and_expired_tokens_are_refused(github):
    async with site(github) as ours:
        staying = await ours.sign_in()
        for kind in ("access_token", "refresh_token"):
            tokens = await ours.sign_in()
            for client, still_works in ((staying, True), (tokens, False)):
                form = {"token": tokens[kind], "client_id": client["client_id"]}
                assert (await ours.http.post("/revoke", data=form)).status_code == 200
                assert await ours.admits(tokens) is still_works
            assert error_of(await ours.refresh(tokens)) == (400, "invalid_grant")

        ours.wait(hours=1)
        assert 'error="invalid_token"' in (await ours.ask(staying, "hello")).headers["www-authenticate"]
        staying = await ours.refreshed(staying)
        assert await ours.admits(staying)
        ours.wait(days=30)
        assert error_of(await ours.refresh(staying)) == (400, "invalid_grant")
        ours.wait(seconds=1)
        await ours.products[0].services.prune()
        assert not await ours.rows(access_tokens) and not await ours.rows(grants)
        assert [row.sealed_tokens for row in await ours.rows(people)] == [None]


async def test_what_strangers_can_store_is_bounded(github, any_database, monkeypatch):
    monkeypatch.setattr(clients, "MOST_UNUSED", 3)
    monkeypatch.setattr(pending, "MOST_PENDING", 2)
    async with site(github) as ours:
        tokens = await ours.sign_in()
        for _ in range(5):
            ours.wait(seconds=1)
            await ours.consent_page(ours.browser(), await ours.new_client())
            tokens = await ours.refreshed(tokens)
        tables = (oauth_clients, pending_sign_ins, access_tokens)
        assert [len(await ours.rows(table)) for table in tables] == [1 + 3, 2, 3]
        assert await ours.admits(tokens)
        assert (await ours.register(client_name="n" * 20_000)).status_code == 413
        assert 429 in [(await ours.http.post("/register")).status_code for _ in range(250)]
