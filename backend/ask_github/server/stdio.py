"""MCP over stdio. The client is answered first, and everything slow loads afterwards."""

import os
from contextlib import suppress
from importlib import import_module
from signal import SIGINT, SIGTERM
from typing import TYPE_CHECKING

import anyio
from anyio.abc import TaskGroup, TaskStatus
from mcp.server.stdio import stdio_server

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError
from ask_github.core.logs import log_request
from ask_github.core.question import Answer, Channel, Question
from ask_github.core.settings import Settings
from ask_github.core.tracing import flush_spans
from ask_github.server.tool import create_server

if TYPE_CHECKING:
    from ask_github.ask.asker import Asker


async def serve_stdio(settings: Settings, *, demo: bool) -> None:
    async with stdio_server() as (reader, writer):
        async with anyio.create_task_group() as tasks:
            late = _LateAsker(settings, demo, tasks)
            server = create_server(late.ask, settings, on_listed=lambda: tasks.start_soon(late.load_ahead))
            with anyio.CancelScope() as serving:
                tasks.start_soon(_cancel_on_signal, serving)
                await server.run(reader, writer, server.create_initialization_options())
            tasks.cancel_scope.cancel()
        if serving.cancel_called:
            flush_spans()
            os._exit(0)  # all is recorded and closed, but the thread that reads stdin cannot be stopped


async def _cancel_on_signal(scope: anyio.CancelScope) -> None:
    with (
        suppress(NotImplementedError),
        anyio.open_signal_receiver(SIGINT, SIGTERM) as signals,
    ):  # not on Windows
        await anext(signals)
        scope.cancel()
        await anyio.sleep_forever()  # a second signal must not cut the ledger short


class _LateAsker:
    """Opens the services when first needed. If that fails, the next request tries again."""

    def __init__(self, settings: Settings, demo: bool, tasks: TaskGroup) -> None:
        self._settings = settings
        self._demo = demo
        self._tasks = tasks
        self._opening = anyio.Lock()
        self._asker: Asker | None = None

    async def ask(self, question: Question, caller: Caller, channel: Channel) -> Answer:
        try:
            asker = await self._open()
        except AskError as error:
            refusal = Answer(error.message, error.status, layer=error.layer)
            log_request(refusal, caller, channel)
            return refusal
        return await asker.ask(question, caller, channel)

    async def load_ahead(self) -> None:
        with suppress(AskError):  # the first request reports it
            await self._open()

    async def _open(self) -> "Asker":
        async with self._opening:
            if self._asker is None:
                await anyio.to_thread.run_sync(import_module, "ask_github.ask.asker")
                self._asker = await self._tasks.start(self._hold)
            return self._asker

    async def _hold(self, task_status: TaskStatus["Asker"]) -> None:
        from ask_github.ask.asker import Asker
        from ask_github.ask.services import Services

        services = Services(self._settings, demo=self._demo)
        async with services.running():
            task_status.started(Asker(services))
            await services.work_in_background()
