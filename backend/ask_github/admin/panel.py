"""What the panel's views share, and its background work."""

import time
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import anyio
from sqlalchemy import Connection, select

from ask_github.admin.figures.periods import Span
from ask_github.admin.figures.shapes import note_shapes
from ask_github.admin.rendering import compile_templates
from ask_github.admin.sessions import Sessions
from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.auth.sign_in import SignIn
from ask_github.core.background import every
from ask_github.core.errors import AskError, Layer
from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts
from ask_github.store.admin_changes import note_change
from ask_github.store.database import upsert
from ask_github.store.panel import known_tools
from ask_github_embeddings.corpus import Corpus

_FIRST_CONNECTION_SECONDS = 5
_RECONNECT_SECONDS = 15


class Panel:
    def __init__(self, services: Services, asker: Asker, sign_in: SignIn | None) -> None:
        self.sign_in = sign_in
        self.sessions = Sessions(services, sign_in)
        self.services = services
        self.asker = asker
        self.database = services.database
        self.zone = services.settings.timezone
        self._patient_until = time.monotonic() + _FIRST_CONNECTION_SECONDS
        self._wants_tools = anyio.Event()
        self._wants_vectors = anyio.Event()
        self.is_embedding = False
        self.embedding_ended_at: datetime | None = None
        self.model_problem: str | None = None
        self._remembered: Catalogue | None = None
        self._recalled: tuple[Prompts, Catalogue] | None = None

    def now(self) -> datetime:
        return self.services.clock()

    def start_of(self, span: Span) -> datetime:
        return span.starts(self.now(), self.zone)[0]

    async def run(self) -> None:
        """Until cancelled."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(anyio.to_thread.run_sync, compile_templates)
            tasks.start_soon(every, 600, partial(note_shapes, self.database))
            tasks.start_soon(every, 10, self._remember_tools)
            tasks.start_soon(every, 0, self._embed_when_wanted)
            tasks.start_soon(self._connect_when_wanted)
            tasks.start_soon(self._check_model)

    async def note(self, author: str, action: str, subject: str, name: str | None = None) -> None:
        """For the audit log."""
        await self.database.write(lambda c: note_change(c, self.now(), author, action, subject, name))

    async def known_catalogue(self, prompts: Prompts) -> Catalogue | None:
        """Never waits for GitHub, but for its first connection on a server that has just started."""
        github = self.services.github
        if github.health.tools:
            return await github.catalogue(prompts)
        self._wants_tools.set()
        if self._recalled and self._recalled[0] is prompts:
            return self._recalled[1]
        if listed := await self.database.read(lambda c: c.scalar(select(known_tools.c.tools))):
            self._recalled = prompts, Catalogue(listed, prompts, self.services.settings.read_tools)
            return self._recalled[1]
        if not github.health.problem:
            with anyio.move_on_after(self._patient_until - time.monotonic()), suppress(AskError):
                return await github.catalogue(prompts)
        return None

    async def catalogue(self, prompts: Prompts) -> Catalogue:
        if catalogue := await self.known_catalogue(prompts):
            return catalogue
        cause = self.services.github.health.problem or ""
        raise AskError(f"GitHub's MCP server has not listed its tools yet. {cause}".strip(), Layer.GITHUB)

    async def corpus(self) -> Corpus:
        """What the router has learnt from, once it has caught up with the latest edit."""
        prompts = await self.services.library.latest()
        catalogue = await self.catalogue(prompts)
        golden = await self.services.golden_queries(prompts, catalogue)
        return await self.services.router.prepare(catalogue, prompts, golden.routing_examples)

    async def settle(self) -> None:
        """After an edit, so that the next page and the next request both reflect it."""
        if await self.known_catalogue(await self.services.library.latest()):
            await self.corpus()

    def embed_afresh(self) -> None:
        self.is_embedding = True
        self._wants_vectors.set()

    async def _embed_when_wanted(self) -> None:
        await self._wants_vectors.wait()
        try:
            await self.corpus()
            await self.services.router.wait_for_encoder(afresh=True)
        finally:
            self.is_embedding, self._wants_vectors = False, anyio.Event()
            self.embedding_ended_at = self.now()

    async def _check_model(self) -> None:
        try:
            await self.services.claude.client.ready()
        except AskError as error:
            self.model_problem = error.message

    async def _remember_tools(self) -> None:
        if not self.services.github.health.tools:
            return
        catalogue = await self.catalogue(await self.services.library.current())
        if catalogue is self._remembered:
            return
        listed: list[dict[str, Any]] = [
            {"name": tool.name, "description": tool.description, "inputSchema": tool.schema}
            | ({"annotations": {"readOnlyHint": tool.read_only}} if tool.annotated else {})
            for tool in catalogue.tools.values()
        ]

        def store(connection: Connection) -> None:
            insert = upsert(connection, known_tools).values(id=1, tools=listed)
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_={"tools": listed}))

        await self.database.write(store)
        self._remembered = catalogue

    async def _connect_when_wanted(self) -> None:
        """Only while someone is looking: GitHub locks out an address that keeps sending a bad token."""
        while not self.services.github.health.tools:
            await self._wants_tools.wait()
            with suppress(AskError):
                await self.services.github.catalogue(await self.services.library.current())
            await anyio.sleep(_RECONNECT_SECONDS)
            self._wants_tools = anyio.Event()
