import re
from datetime import timedelta

import pytest

from ask_github.store.keys import KeyOptions
from tests.support.panel import TOKEN, panel
from tests.support.product import NOW


async def logged_in(opened, token=TOKEN, **fields):
    browser = opened.client(None)
    response = await browser.post("login", data={"token": token, **fields})
    assert response.status_code == 303
    return browser


async def csrf_token(browser):
    return re.search(r'name="csrf-token" content="(\w+)"', (await browser.get("audit")).text)[1]


async def test_no_route_opens_without_the_token_or_with_a_callers_key():
    async with panel() as opened:
        key = await opened.product.services.keys.create(KeyOptions(name="mina"))
        paths = (await opened.get("api/openapi.json"))["paths"]
        assert "/api/tools" in paths
        for path, methods in [*paths.items(), ("/api/openapi.json", ["get"]), ("/keys", ["post"])]:
            for method in methods:
                for token in (None, key):
                    response = await opened.client(token).request(method, path.lstrip("/"))
                    assert response.status_code == 401, (method, path)
        page = await opened.client(None).get("requests?q=x")
        assert page.headers["location"] == "/admin/login?next=%2Fadmin%2Frequests%3Fq%3Dx"
        assert (await opened.client(None).get("static/%2e%2e/panel.py")).status_code == 404


async def test_a_change_by_cookie_needs_that_sessions_csrf_token():
    async with panel() as opened:
        browser, other = await logged_in(opened), await logged_in(opened)
        for token, status in (("", 403), (await csrf_token(other), 403), (await csrf_token(browser), 201)):
            response = await browser.post("api/keys", json={"name": "a"}, headers={"X-CSRF-Token": token})
            assert response.status_code == status


async def test_a_session_works_on_another_replica_until_the_token_is_replaced(any_database):
    async with panel(admin_token=None) as first, panel(admin_token=None) as second:
        keys = first.product.services.keys
        browser = await logged_in(first, await keys.create_admin_token(replace=False))
        elsewhere = second.client(None)
        elsewhere.cookies = browser.cookies
        assert (await elsewhere.get("api/keys")).status_code == 200
        await keys.create_admin_token(replace=True)
        assert (await elsewhere.get("api/keys")).status_code == 401


async def test_a_session_ends_with_logging_out_or_after_twelve_hours():
    now = NOW
    async with panel(clock=lambda: now) as opened:
        leaving, staying = await logged_in(opened), await logged_in(opened)
        copy = opened.client(None)
        copy.cookies.update(leaving.cookies)
        assert (await copy.get("api/keys")).status_code == 200
        await leaving.post("logout", headers={"X-CSRF-Token": await csrf_token(leaving)})
        assert [(await one.get("api/keys")).status_code for one in (copy, staying)] == [401, 200]
        now += timedelta(hours=12)
        assert (await staying.get("api/keys")).status_code == 401


async def test_wrong_logins_are_limited_across_replicas(any_database):
    now = NOW
    async with panel(clock=lambda: now) as first, panel(clock=lambda: now) as second:

        async def attempt(opened, token):
            return await opened.client(None).post("login", data={"token": token})

        assert {(await attempt(one, "wrong")).status_code for one in (first, second) * 5} == {401}
        refused = await attempt(first, TOKEN)
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "10")
        now += timedelta(seconds=10)
        assert (await attempt(first, TOKEN)).status_code == 303


async def test_bearer_guesses_are_limited_but_a_stale_script_locks_nobody_out():
    async with panel() as opened:

        async def status(token):
            return (await opened.client(token).get("api/budgets")).status_code

        assert {await status("stale") for _ in range(15)} == {401}
        assert await status(TOKEN) == 200
        assert [await status(f"guess{number}") for number in range(10)][-2:] == [401, 429]


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/admin/keys", "/admin/keys"), ("//example.test", "/admin/"), ("/mcp", "/admin/")],
)
async def test_login_leads_only_into_the_panel(wanted, reached):
    async with panel() as opened:
        response = await opened.client(None).post(
            "login",
            params={"next": wanted},
            data={"token": f" {TOKEN}\n"},
            headers={"Origin": "https://localhost"},
        )
        assert response.headers["location"] == reached
        assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(response.headers["set-cookie"].split("; "))


async def test_bad_input_is_refused_with_its_cause():
    async with panel() as opened:
        client = opened.client()
        foreign = await client.post("login", data={"token": TOKEN}, headers={"Sec-Fetch-Site": "cross-site"})
        assert foreign.status_code == 403
        assert (await client.post("login", data={"token": "x" * 20_000})).status_code == 413
        assert (await client.get("api/requests?q=%00")).status_code == 400
        for query in (
            "span=never",
            "cursor=x",
            "min_ms=-1",
            "since=2026-01-01T00:00:00",
            "until=9999-12-31T23:00Z",
        ):
            response = await client.get(f"api/requests?{query}")
            assert response.status_code == 422
            assert response.json()["detail"].startswith(query.partition("=")[0])
        for path in ("requests/none", "tools/none", "library?folder=none", "library/entry?path=none", "none"):
            response = await client.get(path)
            assert (response.status_code, "<h1>" in response.text) == (404, True)
