"""What every interface calls."""

import anyio

from ask_github.ask.handling import handle
from ask_github.ask.pipeline import settle
from ask_github.ask.services import Services
from ask_github.core.caller import Caller
from ask_github.core.errors import Layer, Status
from ask_github.core.question import Answer, Channel, Question


class Asker:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._in_flight = 0
        self._drained: anyio.Event | None = None

    async def ask(self, question: Question, caller: Caller, channel: Channel) -> Answer:
        """Never raises, but for cancellation: every failure is an Answer with a status."""
        if self._drained or self._in_flight >= self._services.settings.max_concurrent_requests:
            return Answer("The server is busy. Try again in a few seconds.", Status.BUSY, layer=Layer.SERVER)
        self._in_flight += 1
        try:
            return await handle(self._services, question, caller, channel, settle)
        finally:
            self._in_flight -= 1
            if self._drained and not self._in_flight:
                self._drained.set()

    @property
    def is_draining(self) -> bool:
        return self._drained is not None

    async def drain(self) -> None:
        """Refuses new requests and returns when those in flight have ended."""
        self._drained = anyio.Event()
        if self._in_flight:
            await self._drained.wait()
