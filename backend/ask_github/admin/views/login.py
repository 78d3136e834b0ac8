"""Logging in and out."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from ask_github.admin.rendering import ROOT, render
from ask_github.admin.routes import Routes
from ask_github.admin.sessions import COOKIE, LIFETIME, Sessions
from ask_github.auth.browser import PANEL_PATH
from ask_github.auth.credentials import address_of
from ask_github.auth.people import Person
from ask_github.auth.sign_in import SignIn

routes = Routes("login")


@routes.pages.get("/login")
async def login_page(request: Request) -> Response:
    return _form(request)


@routes.pages.post("/login")
async def log_in(
    request: Request, token: Annotated[str, Form()] = "", name: Annotated[str, Form()] = "", next: str = ""
) -> Response:
    sessions: Sessions = request.app.state.sessions
    # Only GitHub's word makes an author "@login".
    name = "".join(filter(str.isprintable, name)).lstrip("@ ").strip()[:64]
    try:
        cookie = await sessions.begin(token.strip(), name or "admin", address_of(request))
    except HTTPException as refusal:
        response = _form(request, refusal.status_code, refusal.detail, name)
        response.headers.update(refusal.headers or {})
        return response
    # Behind a proxy that ends TLS, only the browser's Origin tells of it.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    return _enter(cookie, next, secure=secure)


async def open_for_admin(sessions: Sessions, sign_in: SignIn, person: Person, next: str) -> Response:
    return _enter(await sessions.begin_for(person), next, secure=sign_in.url.startswith("https:"))


@routes.pages.post("/logout", status_code=204)
async def log_out(request: Request, response: Response) -> None:
    await request.app.state.sessions.end(request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE, path=ROOT)


def _form(request: Request, status: int = 200, problem: str | None = None, name: str = "") -> Response:
    sign_in: SignIn | None = request.app.state.panel.sign_in
    wanted = urlencode({"next": request.query_params.get("next", "")})
    with_github = sign_in and sign_in.settings.admins and f"{sign_in.url}{PANEL_PATH}?{wanted}"
    return render(request, "login.html", status, problem=problem, name=name, with_github=with_github)


def _enter(cookie: str, next: str, *, secure: bool) -> Response:
    response = RedirectResponse(next if next.startswith(f"{ROOT}/") and ".." not in next else f"{ROOT}/", 303)
    seconds = int(LIFETIME.total_seconds())
    response.set_cookie(COOKIE, cookie, seconds, path=ROOT, secure=secure, httponly=True, samesite="lax")
    return response
