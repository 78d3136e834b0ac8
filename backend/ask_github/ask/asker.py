"""What every interface calls."""

import time

import anyio
from opentelemetry.trace import SpanKind

from ask_github.ask.handling import handle
from ask_github.ask.pipeline import settle
from ask_github.ask.services import Services
from ask_github.core.caller import Caller
from ask_github.core.errors import Layer, Status
from ask_github.core.logs import log_request, request_fields
from ask_github.core.question import Answer, Channel, Question
from ask_github.core.shares import Shares
from ask_github.core.tracing import span, trace_id


class Asker:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._in_flight = 0
        self._slots = Shares(services.settings.max_concurrent_requests)
        self._drained: anyio.Event | None = None

    async def ask(self, question: Question, caller: Caller, channel: Channel) -> Answer:
        """Never raises, but for cancellation: every failure is an Answer with a status."""
        answer, started = Answer("", Status.CANCELLED), time.perf_counter()
        with span("ask", SpanKind.SERVER) as attributes:
            try:
                answer = await self._admit(question, caller, channel)
                return answer
            finally:
                fields = request_fields(answer, caller, channel)
                attributes |= {f"ask_github.{name}": value for name, value in fields.items()}
                attributes["error.type"] = answer.status.value if answer.layer else None
                traced = {"trace_id": found} if (found := trace_id()) else {}
                duration_ms = round((time.perf_counter() - started) * 1000)
                log_request(answer, caller, channel, duration_ms=duration_ms, **traced)

    async def _admit(self, question: Question, caller: Caller, channel: Channel) -> Answer:
        if self._drained or not self._slots.has_room(caller):
            return Answer("The server is busy. Try again in a few seconds.", Status.BUSY, layer=Layer.SERVER)
        self._in_flight += 1
        self._slots.take(caller)
        try:
            return await handle(self._services, question, caller, channel, settle)
        finally:
            self._in_flight -= 1
            self._slots.give_back(caller)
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
