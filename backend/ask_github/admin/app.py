"""The panel as an application of its own, mounted at /admin."""

from collections.abc import Callable
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ask_github.admin.gate import PanelGate
from ask_github.admin.panel import Panel
from ask_github.admin.rendering import FOLDER, ROOT, failure
from ask_github.admin.views import (
    audit,
    choices,
    evals,
    index,
    keys,
    learning,
    library,
    login,
    overview,
    people,
    playground,
    request,
    requests,
    results,
    tools,
)
from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.auth.sign_in import SignIn
from ask_github.core.errors import AskError

_VIEWS = (
    login,
    overview,
    requests,
    request,
    results,
    playground,
    learning,
    tools,
    choices,
    index,
    library,
    evals,
    people,
    keys,
    audit,
)


def mount_panel(
    server: FastAPI,
    services: Services,
    asker: Asker,
    extend_description: Callable[[dict[str, Any]], dict[str, Any]] = dict,
    sign_in: SignIn | None = None,
) -> Panel:
    """The server must also run the panel's background work."""
    app = FastAPI(
        title="ask-github admin API",
        description="Send the admin token as `Authorization: Bearer TOKEN`.",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.panel = panel = Panel(services, asker, sign_in)
    app.state.sessions = panel.sessions
    app.add_middleware(PanelGate, sessions=app.state.sessions)
    for kind in (AskError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, failure)
    for view in _VIEWS:
        app.include_router(view.routes.api)
        app.include_router(view.routes.pages)
    describe = app.openapi
    app.openapi = lambda: extend_description(describe())  # type: ignore[method-assign]
    app.mount("/static", StaticFiles(directory=FOLDER / "static"))

    # Starlette's own redirect is absolute, and behind a TLS proxy would lead to http.
    async def to_overview(_: Request) -> Response:
        return RedirectResponse(f"{ROOT}/")

    for path in ("/", ROOT):
        server.router.add_route(path, to_overview)
    server.mount(ROOT, app)
    return panel
