"""GitHub's side of sign-in on loopback, with what the emulator lacks: tokens that expire, and outages."""

import json
import secrets
from base64 import urlsafe_b64encode
from contextlib import asynccontextmanager
from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

import anyio
import uvicorn
from starlette.requests import Request
from starlette.responses import JSONResponse

from ask_github.auth.credentials import bearer_token
from ask_github.sample.server import sample_server
from ask_github.server.serve import listen
from tests.support.product import NOW

APP = {"client_id": "Iv1.test", "client_secret": "the-secret-of-the-app"}


def challenge_of(verifier):
    return urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("=")


@asynccontextmanager
async def serving(application, lifespan="on"):
    listener = listen("127.0.0.1", 0)
    config = uvicorn.Config(application, log_level="error", lifespan=lifespan, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(server.serve, [listener])
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True


class FakeGitHub:
    """It also serves the sample organisation at /mcp, to live tokens only."""

    def __init__(self):
        sample = sample_server(lambda: NOW, writes=True)
        sample.middleware.append(self._as_the_tokens_owner)
        self._mcp = sample.streamable_http_app(stateless_http=True)
        self.reset()

    async def _as_the_tokens_owner(self, context, call_next):
        result = await call_next(context)
        if context.method == "tools/call" and context.params["name"] == "get_me" and not self.has_own_token:
            login = self.logins[self.live[bearer_token(context.request.headers)]]
            result["content"][0]["text"] = json.dumps({"login": login})
        return result

    def reset(self):
        self.logins = {1: "lena", 2: "Omar", 3: "stranger"}
        self.memberships = {id: {"state": "active", "role": "member"} for id in (1, 2)}
        self.live, self.refreshable, self._codes = {}, {}, {}
        self.issued, self.mcp_tokens = [], []
        self.refreshes = 0
        self.failure = None
        self.has_own_token = False

    def approve(self, url, login):
        """Where GitHub sends the browser once this person agrees."""
        query, code = dict(parse_qsl(urlsplit(url).query)), secrets.token_hex(8)
        (account,) = (id for id, name in self.logins.items() if name == login)
        self._codes[code, query["code_challenge"]] = account
        return f"{query['redirect_uri']}?code={code}&state={query['state']}"

    async def __call__(self, scope, receive, send):
        app = await self._answer(Request(scope, receive)) if scope["type"] == "http" else self._mcp
        await app(scope, receive, send)

    async def _answer(self, request):
        path, token = request.url.path, request.headers.get("authorization", "").removeprefix("Bearer ")
        if path == "/mcp":
            self.mcp_tokens.append(token)
        elif self.failure:
            return JSONResponse({"message": self.failure[1]}, self.failure[0])
        if path == "/login/oauth/access_token":
            return JSONResponse(self._tokens(await request.form()))
        if not (account := self.live.get(token)):
            return JSONResponse({"message": "Bad credentials"}, 401)
        if path == "/mcp":
            return self._mcp
        if path == "/api/v3/user":
            return JSONResponse({"id": account, "login": self.logins[account]})
        if path == f"/api/v3/orgs/acme/memberships/{self.logins[account]}" and account in self.memberships:
            return JSONResponse(self.memberships[account])
        return JSONResponse({"message": "You must be a member to see membership information."}, 403)

    def _tokens(self, form):
        if any(form.get(name) != value for name, value in APP.items()):
            return {"error": "incorrect_client_credentials"}
        if "refresh_token" in form:
            self.refreshes += 1
            if not (account := self.live.pop(self.refreshable.pop(form["refresh_token"], None), None)):
                return {"error": "bad_refresh_token"}
        elif not (account := self._codes.pop((form["code"], challenge_of(form.get("code_verifier", ""))), 0)):
            return {"error": "bad_verification_code"}
        access, refresh = f"ghu_{secrets.token_hex(18)}", f"ghr_{secrets.token_hex(18)}"
        self.live[access], self.refreshable[refresh] = account, access
        self.issued += [access, refresh]
        return {"access_token": access, "refresh_token": refresh, "expires_in": 8 * 3600}
