"""The FastAPI application: MCP, /ask, health, metrics and the panel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import anyio
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager

from ask_github.admin.app import mount_panel
from ask_github.admin.views.login import open_for_admin
from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.auth.credentials import admin_token_hash, bearer_token, is_secret
from ask_github.auth.routes import sign_in_routes
from ask_github.auth.sign_in import SignIn
from ask_github.core.errors import AskError, Status
from ask_github.server.access import HostCheck, RequireKey, unauthorised
from ask_github.server.description import describe_ask, with_ask
from ask_github.server.direct import ask_endpoint
from ask_github.server.health import health
from ask_github.server.refusals import LogRefusals
from ask_github.server.tool import create_server
from ask_github.store.keys import digest


def create_app(services: Services, asker: Asker, bind_host: str = "127.0.0.1") -> FastAPI:
    """`services` must be running for as long as the application serves."""
    settings = services.settings
    sign_in = SignIn.if_wanted(settings, services.database, services.clock)
    sessions = StreamableHTTPSessionManager(
        create_server(asker.ask, settings), stateless=settings.stateless_http
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with sessions.run(), anyio.create_task_group() as tasks:
            tasks.start_soon(services.work_in_background)
            tasks.start_soon(panel.run)
            yield
            tasks.cancel_scope.cancel()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(HostCheck, settings=settings, bind_host=bind_host)
    panel = mount_panel(app, services, asker, with_ask, sign_in)
    if sign_in:
        app.router.routes += sign_in_routes(sign_in, partial(open_for_admin, panel.sessions, sign_in))
    paths = {"/mcp", "/ask", "/admin", "/metrics", "/healthz"}
    paths |= {"/.well-known", "/register", "/authorize", "/auth", "/token", "/revoke"}
    app.add_middleware(LogRefusals, paths=frozenset(paths))
    admitting = partial(
        RequireKey,
        settings=settings,
        keys=services.keys,
        sign_in=sign_in,
        newcomers=services.capacity.newcomers,
    )
    mcp = admitting(StreamableHTTPASGIApp(sessions))
    for path in ("/mcp", "/mcp/"):
        app.router.add_route(path, mcp)  # type: ignore[arg-type]
    direct = admitting(ask_endpoint(asker.ask, settings))
    app.router.add_route("/ask", direct, ["POST"])  # type: ignore[arg-type]

    @app.get("/openapi.json")
    async def openapi() -> Response:
        return JSONResponse(describe_ask())

    @app.exception_handler(AskError)
    async def report(_: Request, error: AskError) -> Response:
        return JSONResponse({"detail": error.message}, 400 if error.status is Status.INVALID else 503)

    @app.get("/healthz")
    async def healthz() -> Response:
        if asker.is_draining:  # so that a balancer sends new requests elsewhere
            return JSONResponse({"status": "stopping"}, 503)
        report = await health(services)
        return JSONResponse(report, 503 if report["status"] == "down" else 200)

    @app.get("/metrics")
    async def metrics(request: Request) -> Response:
        offered = bearer_token(request.headers)
        own = settings.metrics_token and digest(settings.metrics_token.get_secret_value())
        if not (
            is_secret(offered, own or None)
            or is_secret(offered, await admin_token_hash(settings, services.keys))
        ):
            return unauthorised("Send the metrics token or the admin token as a Bearer token.")
        return Response(services.spend.metrics.render(), media_type=services.spend.metrics.content_type)

    return app
