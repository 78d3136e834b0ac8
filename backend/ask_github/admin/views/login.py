"""Logging in and out."""

from typing import Annotated

from fastapi import Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from ask_github.admin.gate import address_of
from ask_github.admin.rendering import ROOT, render
from ask_github.admin.routes import Routes
from ask_github.admin.sessions import COOKIE, LIFETIME, Sessions

routes = Routes("login")


@routes.pages.get("/login")
async def login_page(request: Request) -> Response:
    return render(request, "login.html", problem=None, name="")


@routes.pages.post("/login")
async def log_in(
    request: Request, token: Annotated[str, Form()] = "", name: Annotated[str, Form()] = "", next: str = ""
) -> Response:
    sessions: Sessions = request.app.state.sessions
    name = "".join(filter(str.isprintable, name)).strip()[:64]
    try:
        cookie = await sessions.begin(token.strip(), name or "admin", address_of(request))
    except HTTPException as refusal:
        response: Response = render(
            request, "login.html", refusal.status_code, problem=refusal.detail, name=name
        )
        response.headers.update(refusal.headers or {})
        return response
    response = RedirectResponse(next if next.startswith(f"{ROOT}/") and ".." not in next else f"{ROOT}/", 303)
    # Behind a proxy that ends TLS, only the browser's Origin tells of it.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    seconds = int(LIFETIME.total_seconds())
    response.set_cookie(COOKIE, cookie, seconds, path=ROOT, secure=secure, httponly=True, samesite="lax")
    return response


@routes.pages.post("/logout", status_code=204)
async def log_out(request: Request, response: Response) -> None:
    await request.app.state.sessions.end(request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE, path=ROOT)
