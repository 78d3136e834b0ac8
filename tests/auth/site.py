"""Replicas behind a balancer that takes them in turn, and a client's and a browser's steps by hand."""

import re
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from itertools import cycle

import httpx2

from ask_github.server.http import create_app
from tests.auth.github import APP, challenge_of
from tests.support.product import NOW, product

URL = "https://ask.example.com"
REDIRECT = "http://127.0.0.1:7777/callback"
VERIFIER = "v" * 50
SETTINGS = {
    "public_url": URL,
    "oauth_client_id": APP["client_id"],
    "oauth_client_secret": APP["client_secret"],
    "allowed_orgs": "other,acme",
    "admins": "omar",
    "secret_key": "0123456789abcdef" * 2,
}


class Site(httpx2.AsyncBaseTransport):
    """Every request stays in this process, whatever its host."""

    def __init__(self, github):
        self.github = github
        self.now = NOW
        self.products = []
        self.http = self.browser()

    def serve(self, products):
        self.products = products
        self.apps = [create_app(one.services, one.asker) for one in products]
        self._replicas = cycle(map(httpx2.ASGITransport, self.apps))

    async def handle_async_request(self, request):
        return await next(self._replicas).handle_async_request(request)

    def browser(self):
        return httpx2.AsyncClient(transport=self, base_url=URL, trust_env=False)

    def wait(self, **time):
        self.now += timedelta(**time)

    async def rows(self, table):
        return await self.products[0].rows(table)

    async def register(self, **fields):
        usual = {"client_name": "Editor", "redirect_uris": [REDIRECT], "token_endpoint_auth_method": "none"}
        return await self.http.post("/register", json=usual | fields)

    async def new_client(self, **fields):
        return (await self.register(**fields)).json()["client_id"]

    async def consent_page(self, browser, client_id, **query):
        usual = {"client_id": client_id, "response_type": "code", "redirect_uri": REDIRECT, "state": "s"}
        usual |= {"code_challenge": challenge_of(VERIFIER), "resource": f"{URL}/mcp"}
        sent = await browser.get("/authorize", params=usual | query)
        is_ours = sent.headers.get("location", "").startswith(URL)
        return await browser.get(sent.headers["location"]) if is_ours else sent

    async def allow(self, browser, page, answer="allow", **options):
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text))
        return await browser.post("/auth/consent", data=fields | {"answer": answer}, **options)

    async def approve(self, client_id, login="lena", **query):
        """What the browser is told on its return from GitHub."""
        browser = self.browser()
        allowed = await self.allow(browser, await self.consent_page(browser, client_id, **query))
        return await browser.get(self.github.approve(allowed.headers["location"], login))

    async def redeem(self, client_id, approved, **fields):
        usual = {"grant_type": "authorization_code", "client_id": client_id, "code_verifier": VERIFIER}
        usual |= {"code": query_of(approved)["code"], "redirect_uri": REDIRECT}
        return await self.http.post("/token", data=usual | fields)

    async def sign_in(self, login="lena"):
        client_id = await self.new_client()
        redeemed = await self.redeem(client_id, await self.approve(client_id, login))
        return redeemed.json() | {"client_id": client_id}

    async def refresh(self, tokens, **fields):
        usual = {
            "grant_type": "refresh_token",
            **{key: tokens[key] for key in ("client_id", "refresh_token")},
        }
        return await self.http.post("/token", data=usual | fields)

    async def refreshed(self, tokens):
        return tokens | (await self.refresh(tokens)).raise_for_status().json()

    async def ask(self, tokens, request, headers=None, **arguments):
        headers = {"Authorization": f"Bearer {tokens['access_token']}"} | (headers or {})
        return await self.http.post("/ask", json={"request": request, **arguments}, headers=headers)

    async def admits(self, tokens):
        """An empty request is refused only once its caller is in."""
        response = await self.ask(tokens, "")
        assert response.status_code == 401 or response.json()["status"] == "invalid", response.text
        return response.status_code != 401

    async def open_panel(self, login, next=""):
        browser = self.browser()
        begun = await browser.get("/auth/panel", params={"next": next})
        return browser, await browser.get(self.github.approve(begun.headers["location"], login))


def query_of(redirect):
    return dict(httpx2.URL(redirect.headers["location"]).params)


@asynccontextmanager
async def site(github, replicas=1, **settings):
    opened = Site(github)
    settings = SETTINGS | settings
    async with AsyncExitStack() as stack:
        started = (product(demo=False, clock=lambda: opened.now, **settings) for _ in range(replicas))
        opened.serve([await stack.enter_async_context(one) for one in started])
        yield opened
