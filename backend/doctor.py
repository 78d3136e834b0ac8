"""Checks each thing that the server depends on, and says how to mend what fails."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

import anyio

from backend.agent.routing import RouterState, ToolRouter
from backend.caller import Caller
from backend.errors import AskError
from backend.github.catalogue import Catalogue
from backend.github.notes import Role
from backend.github.policy import require_tools
from backend.library.prompts import Prompts, shipped_prompts
from backend.services import Services
from backend.store.ledger import RequestRecord

State = Literal["ok", "degraded", "failed"]


@dataclass(frozen=True)
class Finding:
    part: str
    state: State
    detail: str


class Doctor:
    """Each check stands alone, so that one fault does not hide the next."""

    def __init__(
        self, services: Services, load_encoder: Callable[[ToolRouter], Awaitable[RouterState]]
    ) -> None:
        self._load_encoder = load_encoder
        self._services = services
        self._prompts: Prompts = shipped_prompts()
        self._catalogue: Catalogue | None = None

    async def examine(self) -> AsyncIterator[Finding]:
        checks: dict[str, Callable[[], Awaitable[tuple[State, str]]]] = {
            "database": self._database,
            "claude": self._claude,
            "github": self._github,
            "prompts": self._edited_prompts,
            "encoder": self._encoder,
        }
        for part, check in checks.items():
            try:
                yield Finding(part, *await check())
            except AskError as error:
                yield Finding(part, "failed", error.message)

    async def _database(self) -> tuple[State, str]:
        database = self._services.database
        await anyio.to_thread.run_sync(database.migrate)
        self._prompts = await self._services.library.current()
        return "ok", f"{database.engine.url.set(query={})} is up to date."

    async def _claude(self) -> tuple[State, str]:
        return "ok", await self._services.spend.claude.check()

    async def _github(self) -> tuple[State, str]:
        services = self._services
        record = RequestRecord(Caller(), "", services.clock())
        session = await services.github.session(record.caller, record, self._prompts)
        self._catalogue = session.catalogue
        require_tools(session.catalogue, record.caller)
        tools = f"{len(session.permitted)} of its {len(session.catalogue.tools)} tools only read"
        if not session.catalogue.with_role(Role.VIEWER):
            return (
                "ok",
                f"{services.github.health.downstream} answers; {tools}. It has no tool to prove the token.",
            )
        return (
            "ok",
            f"{services.github.health.downstream} accepts the token of {await session.login()}; {tools}.",
        )

    async def _edited_prompts(self) -> tuple[State, str]:
        problems = list(self._services.library.problems.values())
        if self._catalogue:
            golden = await self._services.golden_queries(self._prompts, self._catalogue)
            problems += [f"The golden query {name} is off: {why}." for name, why in golden.disabled.items()]
        if problems:
            return "degraded", "\n".join(
                [*problems, "`ask-github prompts pull DIR` gives the files to edit."]
            )
        return (
            "ok",
            f"Version {self._prompts.version}, with {len(self._services.library.edits)} edited entries.",
        )

    async def _encoder(self) -> tuple[State, str]:
        if self._catalogue:
            await self._services.prepare(self._prompts, self._catalogue)
        state = await self._load_encoder(self._services.router)
        if state.problem:
            return "degraded", state.problem
        if state.encoder == "off":
            return "ok", "Switched off; the lexical model routes alone."
        return "ok", f"{state.encoder_name} loads."
