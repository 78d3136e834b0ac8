from contextlib import asynccontextmanager

import anyio
import pytest
import uvicorn

from ask_github.server.http import create_app
from ask_github.server.serve import listen
from ask_github.store.keys import KeyOptions
from tests.support.product import Served, product


@pytest.fixture
def http_server():
    """The HTTP application on a real port, in this process. Yields the product and how to reach it."""

    @asynccontextmanager
    async def start(bind_host="127.0.0.1", front=lambda application, key: application, **options):
        async with product(**options) as app, anyio.create_task_group() as tasks:
            key = await app.services.keys.create(KeyOptions(name="first"))
            listener = listen("127.0.0.1", 0)
            application = front(create_app(app.services, app.asker, bind_host), key)
            server = uvicorn.Server(uvicorn.Config(application, log_level="error"))
            tasks.start_soon(server.serve, [listener])
            try:
                yield app, Served(None, f"{key} MCP at http://127.0.0.1:{listener.getsockname()[1]}/mcp")
            finally:
                server.should_exit = True

    return start
