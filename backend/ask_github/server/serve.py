"""Runs the HTTP server until it is told to stop, then lets requests in flight finish."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from signal import SIGINT, SIGTERM

import anyio
import uvicorn

from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.auth.credentials import client_snippet
from ask_github.core.errors import AskError, Layer
from ask_github.core.settings import Settings
from ask_github.sample import VIEWER
from ask_github.server.http import create_app
from ask_github.store.keys import KeyOptions

logger = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Left to `_drain_on_signal`: uvicorn's own handler would end every event stream at once."""
        yield


async def serve_http(settings: Settings, host: str, port: int, *, demo: bool) -> None:
    # Bound first: a secret shown by a start that then fails is easily missed, and is never shown again.
    listener = listen(host, port)
    address = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, f"[{host}]" if ":" in host else host)
    url = f"http://{address}:{listener.getsockname()[1]}"
    services = Services(settings, demo=demo, serving=True)
    asker = Asker(services)
    app = create_app(services, asker, host)  # outside the task group, which would wrap its refusal
    async with services.running(), anyio.create_task_group() as tasks:
        server = _Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=2))
        tasks.start_soon(_drain_on_signal, server, asker)
        await _greet(services, url)
        await server.serve([listener])
        tasks.cancel_scope.cancel()


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise AskError(f"Cannot listen on {host}:{port}: {error.strerror}.", Layer.CONFIGURATION) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _greet(services: Services, url: str) -> None:
    lines = []
    first = KeyOptions(name="default", github_login=VIEWER if services.demo else None)
    # Where people sign in, an unasked key would be a way round that, and it never expires.
    if not services.settings.wants_sign_in and (key := await services.keys.create_first(first)):
        lines += [f"Your first key, shown only now: {key}", client_snippet(f"{url}/mcp", key)]
    if not services.settings.admin_token and (token := await services.keys.create_admin_token(replace=False)):
        lines.append(f"The admin token, shown only now: {token}")
    if services.settings.wants_sign_in:
        members = ", ".join(services.settings.allowed_orgs)
        lines.append(
            f"Members of {members} sign in by adding {services.settings.public_url}/mcp to a client."
        )
    print(*lines, f"MCP at {url}/mcp, the panel at {url}/admin", sep="\n", flush=True)


async def _drain_on_signal(server: uvicorn.Server, asker: Asker) -> None:
    with (
        suppress(NotImplementedError),
        anyio.open_signal_receiver(SIGINT, SIGTERM) as signals,
    ):  # none on Windows
        await anext(signals)
        logger.warning("Finishing the requests in flight; signal again to stop now.")
        async with anyio.create_task_group() as waiting:

            async def drain() -> None:
                await asker.drain()
                waiting.cancel_scope.cancel()

            waiting.start_soon(drain)
            await anext(signals)
            waiting.cancel_scope.cancel()
        server.should_exit = True
