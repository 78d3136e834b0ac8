"""The product as tests start it: in this process, or as its own."""

import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from sqlalchemy import select

from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.core.caller import Caller
from ask_github.core.question import Channel, Question
from ask_github.core.settings import Settings
from ask_github.library.library import Change, fingerprint
from ask_github.store.model_calls import CallState, model_calls

NOW = datetime(2026, 12, 15, 9, tzinfo=UTC)
COMMAND = [sys.executable, "-m", "ask_github"]

_FITTED_MODELS = Path(__file__).parents[2] / ".pytest_cache" / "router"


def share_fitted_models(among="processes", home=None):
    """Fitting the router takes seconds, and a saved model is found by what it was fitted on."""
    index = Path(home or Settings().home) / "index"
    if "PYTEST_CURRENT_TEST" in os.environ and not index.exists():
        (_FITTED_MODELS / among).mkdir(parents=True, exist_ok=True)
        index.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        index.symlink_to(_FITTED_MODELS / among)


class Product:
    def __init__(self, services):
        self.services = services
        self.asker = Asker(services)

    async def ask(self, request, *, caller=None, channel=None, **arguments):
        caller = caller or Caller(writes=self.services.settings.writes)
        return await self.asker.ask(Question(request, **arguments), caller, channel or Channel("test"))

    async def rows(self, table):
        query = select(table).order_by(*table.primary_key)
        return await self.services.database.read(lambda connection: connection.execute(query).all())

    async def switch_off_golden_queries(self):
        files = (await self.services.library.current()).files
        removals = [
            Change(path, None, fingerprint(files[path])) for path in files if path.startswith("golden/")
        ]
        await self.services.library.save(removals, "test")


@asynccontextmanager
async def product(*, demo=True, downstream=None, clock=lambda: NOW, **settings):
    """On the sample organisation with a frozen clock, unless told otherwise."""
    share_fitted_models(among="tests")  # apart, since other processes keep only the newest few
    services = Services(
        Settings(**settings), demo=demo and not downstream, clock=clock, downstream=downstream
    )
    async with services.running():
        yield Product(services)


async def calls_settled(database):
    """Waits for the model calls that outlived their requests."""
    open_calls = select(model_calls).where(model_calls.c.state == CallState.RESERVED)
    with anyio.fail_after(30):
        while await database.read(lambda connection: connection.execute(open_calls).first()):
            await anyio.sleep(0.01)


def run_command(*arguments, **options):
    if arguments[:1] in (("ask",), ("eval",)):
        share_fitted_models()
    return subprocess.run(
        [*COMMAND, *arguments], capture_output=True, encoding="utf-8", timeout=120, **options
    )


def stdio_client(*arguments, cwd=None, **options):
    share_fitted_models()
    command, *rest = COMMAND
    server = StdioServerParameters(
        command=command, args=[*rest, "stdio", *arguments], env=dict(os.environ), cwd=cwd
    )
    return Client(server, **options)


@dataclass
class Served:
    process: subprocess.Popen
    greeting: str

    @property
    def url(self):
        return re.search(r"MCP at (\S+)/mcp", self.greeting)[1]

    @property
    def key(self):
        return re.search(r"agkey_[\w-]+", self.greeting)[0]

    @property
    def admin_token(self):
        return re.search(r"agadmin_[\w-]+", self.greeting)[0]

    @asynccontextmanager
    async def client(self, key=None, headers=None, **options):
        headers = {"Authorization": f"Bearer {key or self.key}", **(headers or {})}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=90, trust_env=False) as http,
            Client(streamable_http_client(f"{self.url}/mcp", http_client=http), **options) as client,
        ):
            yield client


@contextmanager
def served(*arguments, **options):
    """`ask-github serve` on a free port. Connections queue until it is ready."""
    share_fitted_models(home=options.get("env", {}).get("ASK_GITHUB_HOME"))
    command = [*COMMAND, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            greeting = ""
            while "MCP at" not in greeting:
                line = process.stdout.readline()
                assert line, f"the server ended with {process.wait()}"
                greeting += line
            yield Served(process, greeting)
        finally:
            process.kill()
