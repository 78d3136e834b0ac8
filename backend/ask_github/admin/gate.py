"""Stands before every route, so that none can forget the login, the CSRF check or the headers."""

from secrets import compare_digest
from urllib.parse import urlencode

from fastapi import HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ask_github.admin.rendering import ROOT, failure, wants_json
from ask_github.admin.sessions import COOKIE, Sessions
from ask_github.auth.credentials import address_of, bearer_token
from ask_github.core.errors import AskError
from ask_github.library.library import MAX_ENTRY_BYTES

CSRF_HEADER = "X-CSRF-Token"

_LOGIN_BYTES = 16_384
_BODY_BYTES = 3 * MAX_ENTRY_BYTES  # JSON may escape every letter
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
}


class PanelGate:
    def __init__(self, app: ASGIApp, sessions: Sessions) -> None:
        self._app = app
        self._sessions = sessions

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        request = Request(scope)
        is_static = scope["path"].startswith(f"{ROOT}/static/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-cache" if is_static else "no-store"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
            await send(message)

        try:
            refusal = None if is_static else await self._admit(request)
        except (HTTPException, AskError) as error:
            refusal = failure(request, error)
        await (refusal or self._app)(scope, receive, send_with_headers)

    async def _admit(self, request: Request) -> Response | None:
        path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
        changes = request.method not in ("GET", "HEAD")
        if "\0" in path or "%00" in query:
            raise HTTPException(400, "The address holds a NUL character.")
        if path == f"{ROOT}/login":
            if changes and request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
                raise HTTPException(403, "Log in from the panel's own page.")
            _check_size(request, _LOGIN_BYTES)
            return None
        if token := bearer_token(request.headers):
            request.state.operator = await self._sessions.of_bearer(token, address_of(request))
        elif (cookie := request.cookies.get(COOKIE)) and (operator := await self._sessions.of_cookie(cookie)):
            offered = request.headers.get(CSRF_HEADER, "")
            if changes and not compare_digest(offered.encode(), operator.csrf_token.encode()):
                raise HTTPException(403, f"The {CSRF_HEADER} header is missing or stale. Reload the page.")
            request.state.operator = operator
        elif wants_json(request):
            message = "Log in, or send the admin token as `Authorization: Bearer TOKEN`."
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        else:
            wanted = f"{path}?{query}".rstrip("?")
            return RedirectResponse(f"{ROOT}/login?{urlencode({'next': wanted})}", 303)
        _check_size(request, _BODY_BYTES)
        return None


def _check_size(request: Request, limit: int) -> None:
    if "transfer-encoding" in request.headers:
        raise HTTPException(411, "Send the body with a Content-Length.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, f"The body may have at most {limit:,} bytes.")
