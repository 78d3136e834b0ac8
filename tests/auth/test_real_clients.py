"""The SDKs' OAuth clients and Chromium, against `ask-github serve`, GitHub's MCP server and the emulator."""

import json
import os
import shlex
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from queue import Queue

import anyio
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.server import Server
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata
from playwright.sync_api import expect
from starlette.responses import PlainTextResponse

from ask_github.auth.credentials import bearer_token
from tests.auth.github import APP, serving
from tests.auth.site import SETTINGS
from tests.support.browser import chromium, find_chromium
from tests.support.needs import require
from tests.support.node import has_node, install_packages
from tests.support.product import served
from tests.support.stack import World, seed
from tests.support.stand_in import call, say

CLIENTS = Path(__file__).parents[1] / "server" / "clients"
PLAN = "Buy the rival in May"
PATIENCE = 90


def accounts(url):
    members = [{"login": "alice", "role": "admin"}, {"login": "bob"}]
    return seed.ACCOUNTS | {
        "github": {
            # The emulator takes an unknown token for its first user.
            "users": [{"login": login} for login in ("stranger", "alice", "bob")],
            "orgs": [{"login": "acme", "members": members}],
            "repos": [
                *seed.ACCOUNTS["github"]["repos"],
                {"owner": "alice", "name": "plans", "private": True},
            ],
            "oauth_apps": [APP | {"name": "ask-github", "redirect_uris": [f"{url}/auth/callback"]}],
        }
    }


def over_http(variables):
    """For a version with no `http` mode: each request runs the server with the token that it carries."""
    command, *arguments = shlex.split(variables["ASK_GITHUB_DOWNSTREAM"])

    def child(context):
        token = {"GITHUB_PERSONAL_ACCESS_TOKEN": bearer_token(context.request.headers)}
        server = StdioServerParameters(command=command, args=arguments, env=variables | token)
        return Client(server, mode="legacy")

    async def list_tools(context, params):
        async with child(context) as client:
            return await client.list_tools()

    async def call_tool(context, params):
        async with child(context) as client:
            return await client.call_tool(params.name, params.arguments)

    server = Server("github-mcp-server", version="0.12.1", on_list_tools=list_tools, on_call_tool=call_tool)
    return serving(server.streamable_http_app(streamable_http_path="/", stateless_http=True))


class Memory:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


@asynccontextmanager
async def python_client(url, redirect, to_browser, from_browser):
    async def open_browser(address):
        to_browser.put(address)

    async def returned():
        address = await anyio.to_thread.run_sync(from_browser.get, True, PATIENCE)
        return AuthorizationCodeResult(**httpx2.URL(address).params)

    metadata = OAuthClientMetadata(client_name="Python SDK", redirect_uris=[redirect])
    auth = OAuthClientProvider(url, metadata, Memory(), open_browser, returned)
    async with (
        httpx2.AsyncClient(auth=auth, timeout=PATIENCE, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        yield client


class Team:
    """Signing in returns a function that asks as that person, and gives the text and the facts."""

    def __init__(self, stack, portal, url):
        self._stack, self._portal, self.url = stack, portal, url
        self._browser = stack.enter_context(chromium())
        self._redirect = self._enter(serving(PlainTextResponse("Signed in."), "off")) + "/callback"

    def _enter(self, context):
        return self._stack.enter_context(self._portal.wrap_async_context_manager(context))

    def new_page(self):
        page = self._browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        return page

    def approve(self, address, client_name, login):
        page = self.new_page()
        page.goto(address)
        expect(page.get_by_role("heading", name=client_name)).to_be_visible()
        page.get_by_role("button", name="Allow").click()
        page.get_by_role("button", name=login).click()
        page.wait_for_url(f"{self._redirect}?*")
        return page.url

    def sign_in_from_python(self, login):
        to_browser, from_browser = Queue(), Queue()
        with ThreadPoolExecutor(1) as connecting:
            context = python_client(f"{self.url}/mcp", self._redirect, to_browser, from_browser)
            connected = connecting.submit(self._enter, context)
            from_browser.put(self.approve(to_browser.get(timeout=PATIENCE), "Python SDK", login))
            client = connected.result()
        assert client.protocol_version == "2026-07-28"

        def ask(request, **more):
            result = self._portal.call(client.call_tool, "ask_github", {"request": request, **more})
            return result.content[0].text, result.meta

        return ask

    def sign_in_from_typescript(self, login):
        install_packages(CLIENTS)
        command = ["node", CLIENTS / "oauth_client.mjs", f"{self.url}/mcp", self._redirect]
        node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._stack.enter_context(node)
        self._stack.callback(node.kill)
        print(self.approve(node.stdout.readline(), "TypeScript SDK", login), file=node.stdin, flush=True)

        def ask(request, **more):
            print(json.dumps({"request": request, **more}), file=node.stdin, flush=True)
            result = json.loads(node.stdout.readline())
            return result["content"][0]["text"], result["_meta"]

        return ask


@pytest.fixture
def team(stand_in, binary, portal):
    require(has_node() and find_chromium(), "needs Node, npm and Chromium")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with ExitStack() as stack:
        world = stack.enter_context(World(accounts(url)))
        world.api("POST", "/repos/alice/plans/issues", title=PLAN)
        if binary.is_older:
            bridge = portal.wrap_async_context_manager(over_http(world.official_server(binary)))
            downstream = stack.enter_context(bridge)
        else:
            downstream = stack.enter_context(world.official_http_server(binary))["ASK_GITHUB_DOWNSTREAM"]
        settings = SETTINGS | {"public_url": url, "admins": "alice", "downstream": downstream}
        variables = {f"ASK_GITHUB_{name.upper()}": value for name, value in settings.items()}
        variables |= {"GITHUB_HOST": world.url, "NO_PROXY": "127.0.0.1"}
        server = stack.enter_context(served("--port", str(port), env=os.environ | variables))
        assert "agkey_" not in server.greeting
        yield Team(stack, portal, url)


def test_two_people_sign_in_and_each_sees_only_their_own(team, stand_in):
    alice, bob = team.sign_in_from_python("alice"), team.sign_in_from_typescript("bob")
    assert PLAN in alice("open issues in alice/plans")[0]
    assert bob("open issues in alice/widgets")[1]["status"] == "ok"

    def told(ask, step, **more):
        stand_in.script(step, say("Nothing stands out."))
        _, facts = ask("What stands out in there?", **more)
        return "".join(stand_in.requests[-1].tool_results), facts["thread"]

    listing = call("call_tool", name="list_issues", arguments={"owner": "alice", "repo": "plans"})
    earlier = call("query_result", handle="r1")
    seen, thread = told(alice, listing)
    assert PLAN in seen and PLAN in told(alice, earlier, thread=thread)[0]
    assert PLAN not in told(bob, earlier)[0] + told(bob, listing)[0]
    assert bob("open issues", thread=thread)[1]["status"] == "invalid"

    assert httpx2.get(f"{team.url}/healthz", trust_env=False).json()["status"] == "ok"  # with no GITHUB_TOKEN

    page = team.new_page()
    page.goto(f"{team.url}/admin/people")
    page.get_by_role("link", name="Sign in with GitHub").click()
    page.get_by_role("button", name="alice").click()
    row = page.get_by_role("row", name="@bob")
    expect(row).to_contain_text("TypeScript SDK")
    page.on("dialog", lambda dialog: dialog.accept())
    row.get_by_role("button", name="Sign out").click()
    expect(row).to_contain_text("signed out")
    assert "list_issues" in page.request.get(f"{team.url}/admin/api/tools").text()
