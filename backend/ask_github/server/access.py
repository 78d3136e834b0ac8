"""Who gets in over HTTP, and as whom."""

import re
from urllib.parse import unquote

from fastapi import Request
from fastapi.responses import JSONResponse
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from pydantic import AnyUrl, SecretStr
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from ask_github.auth.clients import LOOPBACK
from ask_github.auth.credentials import bearer_token, for_strangers
from ask_github.auth.grants import ACCESS_PREFIX
from ask_github.auth.routes import RESOURCE_METADATA_PATH
from ask_github.auth.sign_in import SignIn
from ask_github.core.caller import GITHUB_LOGIN, Caller, WriteMode
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.newcomers import Newcomers
from ask_github.core.settings import Settings
from ask_github.store.keys import Key, Keys

END_USER_HEADER = "X-End-User"
LOGIN_HEADER = "X-GitHub-Login"
_GITHUB_TOKEN = re.compile(r"[!-~]{1,2000}")
_OWN_SECRET = re.compile(r"ag(?:key|admin|access|refresh)_")


def unauthorised(message: str, challenge: str = "Bearer") -> JSONResponse:
    return JSONResponse({"detail": message}, 401, {"WWW-Authenticate": challenge})


class HostCheck:
    """Refuses foreign Host and Origin headers, whatever address the server is bound to."""

    def __init__(self, app: ASGIApp, settings: Settings, bind_host: str) -> None:
        names = (*LOOPBACK, f"[{bind_host}]" if ":" in bind_host else bind_host, *settings.allowed_hosts)
        if settings.public_url:
            names += (str(AnyUrl(settings.public_url).host),)
        hosts = [name + port for name in names for port in ("", ":*")]
        origins = [f"{scheme}://{host}" for host in hosts for scheme in ("http", "https")]
        allowed = TransportSecuritySettings(
            allowed_hosts=hosts, allowed_origins=[*origins, *settings.allowed_origins]
        )
        self._app = app
        self._check = TransportSecurityMiddleware(allowed)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Health probes come by IP address, and the reply holds nothing private.
        checked = scope["type"] == "http" and scope["path"] != "/healthz"
        refusal = await self._check.validate_request(Request(scope)) if checked else None
        if refusal is None:
            await self._app(scope, receive, send)
            return
        header, setting = ("Host", "HOSTS") if refusal.status_code == 421 else ("Origin", "ORIGINS")
        message = f"This {header} is not allowed. The operator can add it to ASK_GITHUB_ALLOWED_{setting}."
        await JSONResponse({"detail": message}, refusal.status_code)(scope, receive, send)


class RequireKey:
    """Passes on only requests with a live key or sign-in, with their Caller in the scope."""

    def __init__(
        self, app: ASGIApp, settings: Settings, keys: Keys, sign_in: SignIn | None, newcomers: Newcomers
    ) -> None:
        self._app = app
        self._settings = settings
        self._keys = keys
        self._sign_in = sign_in
        self._newcomers = newcomers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        try:
            with self._newcomers.arriving(None):
                caller = await self._authenticate(headers)
        except AskError as error:
            raise for_strangers(error) from None
        if caller is None:
            await self._refusal(headers)(scope, receive, send)
            return
        # The SDK ties an older client's session to this user, so that nobody else can join it.
        holder = AccessToken(token="", client_id=caller.key or "", subject=caller.person_id, scopes=[])
        with self._newcomers.arriving(caller):
            await self._app({**scope, "user": AuthenticatedUser(holder), "caller": caller}, receive, send)

    async def _authenticate(self, headers: Headers) -> Caller | None:
        secret = bearer_token(headers)
        if not (self._sign_in and secret.startswith(ACCESS_PREFIX)):
            key = await self._keys.find(secret) if secret else None
            return self._caller(key, headers) if key else None
        for header in (END_USER_HEADER, LOGIN_HEADER, "X-GitHub-Token"):
            if header in headers:
                raise _bad_header(f"Whoever signs in asks as themselves. Leave out {header}.")
        return await self._sign_in.caller(secret)

    def _refusal(self, headers: Headers) -> JSONResponse:
        if self._sign_in is None:
            return unauthorised("Send an ask-github key as `Authorization: Bearer KEY`.")
        cause = 'error="invalid_token", ' if bearer_token(headers) else ""
        return unauthorised(
            "Sign in with GitHub, or send an ask-github key as `Authorization: Bearer KEY`.",
            f'Bearer {cause}resource_metadata="{self._sign_in.url}{RESOURCE_METADATA_PATH}/mcp"',
        )

    def _caller(self, key: Key, headers: Headers) -> Caller:
        modes = list(WriteMode)
        token = headers.get("x-github-token")
        if token is not None and not _GITHUB_TOKEN.fullmatch(token):
            raise _bad_header("X-GitHub-Token must hold only the token.")
        if token is not None and _OWN_SECRET.match(token):
            raise _bad_header("X-GitHub-Token holds a secret of ask-github's, which is never sent to GitHub.")
        return Caller(
            key=key.name,
            end_user=_end_user(key, headers),
            writes=min(
                self._settings.writes, WriteMode(key.writes or self._settings.writes), key=modes.index
            ),
            daily_budget_usd=key.daily_budget_usd,
            github_token=SecretStr(token) if token else None,
            github_login=_github_login(key, headers),
            repositories=None if key.repositories is None else tuple(key.repositories),
            confirm_tokens=key.confirm_tokens,
        )


def _end_user(key: Key, headers: Headers) -> str | None:
    named = headers.get(END_USER_HEADER)
    if named is None:
        # Or everyone whom a chatbot names by login alone would share threads and confirmations.
        login = headers.get(LOGIN_HEADER)
        return login and f"@{login.lower()}"
    if not key.names_users:
        raise _bad_header(f"This key may not name an end user. Leave out {END_USER_HEADER}.")
    user = unquote(named.encode("latin-1"))
    if not (0 < len(user) <= 128 and user.isprintable()) or "\ufffd" in user:
        raise _bad_header(f"{END_USER_HEADER} must be 1 to 128 printable characters in UTF-8.")
    return user


def _github_login(key: Key, headers: Headers) -> str | None:
    named = headers.get(LOGIN_HEADER)
    if named is None:
        return key.github_login
    if not key.names_users:
        raise _bad_header(f"Only a chatbot's key may name a GitHub login. Leave out {LOGIN_HEADER}.")
    if not re.fullmatch(GITHUB_LOGIN, named):
        raise _bad_header(f"{LOGIN_HEADER} must hold only a GitHub login.")
    return named


def _bad_header(message: str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)
