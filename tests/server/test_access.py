import httpx2
import pytest

from ask_github.core.caller import WriteMode
from ask_github.store.keys import KeyOptions, keys
from ask_github.store.ledger import requests, tool_calls

INITIALIZE = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    },
}


async def post(server, key=None, body=INITIALIZE, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers |= {"Accept": "application/json, text/event-stream"} | (
        {"Authorization": f"Bearer {key}"} if key else {}
    )
    async with httpx2.AsyncClient(trust_env=False) as http:
        return await http.post(f"{server.url}/mcp", json=body, headers=headers)


async def get(server, path, **headers):
    async with httpx2.AsyncClient(trust_env=False) as http:
        return await http.get(server.url + path, headers=headers)


async def ask(client, request, **arguments):
    return await client.call_tool("ask_github", {"request": request, **arguments})


async def test_mcp_needs_a_live_key_which_is_stored_hashed(any_database, http_server):
    async with http_server(admin_token="root-secret") as (app, server):
        codes = [(await post(server, key)).status_code for key in (None, "wrong", "root-secret", server.key)]
        assert server.key not in str(await app.rows(keys))
        await app.services.keys.revoke("first")
        codes.append((await post(server, server.key)).status_code)
    assert codes == [401, 401, 401, 200, 401]


@pytest.mark.parametrize("bind_host", ["127.0.0.1", "0.0.0.0"])
async def test_host_and_origin_are_checked_at_every_bind_address(http_server, bind_host):
    async with http_server(bind_host, allowed_hosts="mcp.acme.example") as (_, server):
        host = await post(server, server.key, Host="rebound.example")
        origin = await post(server, server.key, Origin="https://rebound.example")
        allowed = await post(server, server.key, Host="mcp.acme.example", Origin="https://mcp.acme.example")
        panel = await get(server, "/admin", Host="rebound.example")
    assert [each.status_code for each in (host, origin, allowed, panel)] == [421, 403, 200, 421]
    assert "ASK_GITHUB_ALLOWED_HOSTS" in host.text


async def test_a_session_cannot_be_joined_with_another_key(http_server):
    async with http_server() as (app, server):
        session = (await post(server, server.key)).headers["mcp-session-id"]
        other = await app.services.keys.create(KeyOptions(name="other"))
        listing = {"jsonrpc": "2.0", "id": 2, "method": "tools/list"}
        assert (await post(server, other, listing, Mcp_Session_Id=session)).status_code == 404


async def test_metrics_need_a_token_and_health_says_nothing_private(http_server):
    async with http_server(admin_token="root-secret", metrics_token="scrape") as (_, server):
        offered = ("", server.key, "scrape", "root-secret")
        metrics = [
            await get(server, "/metrics", Authorization=f"Bearer {token}".strip()) for token in offered
        ]
        health = await get(server, "/healthz", Host="10.1.2.3")
    assert [each.status_code for each in metrics] == [401, 401, 200, 200]
    assert "# TYPE" in metrics[2].text
    assert health.json() == {"status": "ok", "database": "ok", "github": "ok", "encoder": "off"}


async def test_health_is_degraded_without_the_encoder_and_down_without_the_database(
    postgres, postgres_url, http_server, tmp_path
):
    async with http_server(encoder=str(tmp_path)) as (app, server):
        await app.services.router.wait_for_encoder()
        degraded = await get(server, "/healthz")
        postgres.stop()
        try:
            down, refused = await get(server, "/healthz"), await post(server, server.key)
        finally:
            postgres.start()
        assert (await post(server, server.key)).status_code == 200
    assert (degraded.status_code, degraded.json()["status"]) == (200, "degraded")
    assert (down.status_code, refused.status_code) == (503, 503)
    assert "database" in refused.text and "127.0.0.1" not in refused.text + down.text


async def test_only_a_chatbots_key_names_end_users_and_each_has_their_own_threads(http_server):
    async with http_server() as (app, server):
        bot = await app.services.keys.create(KeyOptions(name="bot", names_users=True))
        assert (await post(server, server.key, X_End_User="ann")).status_code == 400
        async with server.client(bot, {"X-End-User": "%EB%AF%BC%EC%95%84"}) as client:
            thread = (await ask(client, "open PRs in acme/infra")).meta["thread"]
        async with server.client(bot, {"X-End-User": "bob"}) as client:
            assert (await ask(client, "open issues", thread=thread)).meta["status"] == "invalid"
        assert {row.caller for row in await app.rows(requests)} == {"bot/민아", "bot/bob"}


async def test_me_is_the_login_bound_to_the_key_and_never_the_tokens_owner(http_server):
    async with http_server() as (app, server):
        lena = await app.services.keys.create(KeyOptions(name="lena", github_login="lena"))
        async with server.client(lena) as client:
            mine = await ask(client, "my open PRs in acme/web")
            notifications = await ask(client, "my notifications")
        async with server.client() as client:
            unbound = await ask(client, "my open PRs in acme/web")
        assert "list_notifications" not in [row.tool for row in await app.rows(tool_calls) if not row.error]
    assert "/pull/601" in mine.content[0].text and "/pull/612" not in mine.content[0].text
    assert unbound.is_error and notifications.is_error


async def test_a_callers_github_token_is_not_stored_and_owns_its_threads(http_server, settings):
    token = "own-token-of-ann"
    async with http_server() as (_, server):
        assert (await post(server, server.key, X_GitHub_Token=server.key)).status_code == 400
        async with server.client(headers={"X-GitHub-Token": token}) as client:
            thread = (await ask(client, "open PRs in acme/infra")).meta["thread"]
        async with server.client() as client:
            assert (await ask(client, "open issues", thread=thread)).meta["status"] == "invalid"
    assert not any(token.encode() in file.read_bytes() for file in settings.home.glob("*.db*"))


@pytest.mark.parametrize(
    ("server_mode", "key_mode", "read_only"),
    [("off", WriteMode.ALLOW, True), ("allow", WriteMode.OFF, True), ("confirm", None, False)],
)
async def test_a_key_can_only_narrow_the_write_mode(http_server, server_mode, key_mode, read_only):
    async with http_server(writes=server_mode, write_repositories="acme/web") as (app, server):
        key = await app.services.keys.create(KeyOptions(name="k", writes=key_mode))
        async with server.client(key) as client:
            (tool,) = (await client.list_tools()).tools
    assert tool.annotations.read_only_hint is read_only
