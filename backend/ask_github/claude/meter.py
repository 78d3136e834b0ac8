"""The only way to one model: bound the cost, reserve it, send, settle, and retry within the deadline."""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING

import anyio
import anyio.lowlevel

from ask_github.claude.breaker import Breaker
from ask_github.claude.cache import CachedPrefix, PrefixCache
from ask_github.claude.client import ClaudeClient
from ask_github.claude.failures import ModelCallFailed
from ask_github.claude.prompt import Prompt
from ask_github.claude.quotes import LastCallOnly, OverRequestBudget, quote_for, quote_within
from ask_github.core.errors import AskError, Layer, Status
from ask_github.spend.accounts import LINGER_SECONDS
from ask_github.spend.bill import Bill
from ask_github.spend.budgets import Quote, Reservation
from ask_github.spend.prices import Tokens
from ask_github.spend.service import Spend
from ask_github.store.model_calls import WARMER, CallState, Settlement

if TYPE_CHECKING:
    from anthropic.types import Message

logger = logging.getLogger(__name__)

_ATTEMPTS = 4
_FIRST_BACKOFF = 0.5
_SHORTEST_USEFUL_CALL = 1.0
_PING_SECONDS = 20
_HUNG_SECONDS = 15  # a call that had less before its deadline says nothing of the endpoint
_PROBE = Prompt([], [], [{"role": "user", "content": "ping"}])
_PROBE_FRAME = 128  # tokens that the API may add to a call without tools
_WORTH_COUNTING = 16_000  # in a shorter bound, bytes overstate the input by only a cent or two


@dataclass
class _Flight:
    """A call whose money is reserved."""

    prompt: Prompt
    reservation: Reservation
    bill: Bill | None
    note_failure: Callable[[ModelCallFailed], None] | None = None
    is_awaited: bool = True


class Meter:
    def __init__(self, spend: Spend, client: ClaudeClient, cache: PrefixCache) -> None:
        self._spend = spend
        self._client = client
        self._cache = cache
        self._breaker = Breaker(client.model, spend.database, spend.clock)
        self._believes_counts = True
        self._flights: dict[asyncio.Task[tuple[Message, Tokens]], anyio.CancelScope] = {}

    async def create(
        self, prompt: Prompt, bill: Bill, *, deadline: float, max_tokens: int, last: bool
    ) -> "Message":
        """`deadline` is on anyio's clock. Every attempt adds to the bill's cost and count of calls."""
        await self._client.ready()
        failures: list[ModelCallFailed] = []
        while True:
            try:
                return await self._attempt(prompt, bill, deadline, max_tokens, last)
            except (LastCallOnly, OverRequestBudget):
                if failures:  # they took the room, so they are the cause
                    raise failures[-1] from None
                raise
            except ModelCallFailed as failure:
                pause = failure.retry_after + _FIRST_BACKOFF * 2 ** len(failures) * random.uniform(0.5, 1)
                failures.append(failure)
                too_late = anyio.current_time() + pause + _SHORTEST_USEFUL_CALL > deadline
                if not failure.transient or len(failures) == _ATTEMPTS or too_late:
                    raise
            await anyio.sleep(pause)

    async def ping(self, prompt: Prompt, *, prefix_tokens: int, max_tokens: int) -> None:
        """One attempt for the warmer, under the budgets of the whole server."""
        await self._client.ready()
        deadline = anyio.current_time() + _PING_SECONDS
        async with self._breaker.passing(WARMER, partial(self._probe, None, deadline), deadline):
            await self._call_as_it_is(prompt, prefix_tokens, max_tokens, None, deadline)

    async def aclose(self) -> None:
        """Calls that nobody waits for stay charged at their worst case."""
        for scope in self._flights.values():
            scope.cancel()
        if self._flights:
            with anyio.CancelScope(shield=True):
                await asyncio.wait(self._flights)

    async def _attempt(
        self, prompt: Prompt, bill: Bill, deadline: float, max_tokens: int, last: bool
    ) -> "Message":
        prefix, key = self._cache.prefix_of(prompt), bill.caller.holder
        # Calls that queue to write a cold prefix must learn of the first one's failure.
        async with (
            self._cache.single_writer(prefix, prompt, deadline),
            self._breaker.passing(key, partial(self._probe, bill, deadline), deadline) as note_failure,
        ):
            reservation = await self._reserve_within_budgets(prompt, prefix, bill, deadline, max_tokens, last)
            message, tokens = await self._call(_Flight(prompt, reservation, bill, note_failure), deadline)
        bill.latest_turn = prompt.billed_as(tokens)
        return message

    async def _reserve_within_budgets(
        self, prompt: Prompt, prefix: CachedPrefix, bill: Bill, deadline: float, max_tokens: int, last: bool
    ) -> Reservation:
        """Bytes bound the input for nothing. Where they would refuse or cramp the call, it is counted."""
        cap, prices = self._spend.settings.request_budget_usd, await self._spend.prices()
        quote = partial(quote_within, cap, bill.cost_usd, prices=prices, max_tokens=max_tokens, last=last)
        bound = prompt.bound(prefix.tokens, bill.latest_turn)
        # By the closing call an unseen prefix will have been billed, at about a third of its bytes.
        saved = 0 if prefix.tokens else bound.prefix * 2 // 3
        if bound.total >= _WORTH_COUNTING:
            try:
                with suppress(LastCallOnly):
                    if (by_bytes := quote(bound, saved=saved)).most_tokens >= max_tokens // 2:
                        return await self._reserve(by_bytes, bill, prefix, deadline, final=False)
            except AskError as refusal:
                if refusal.status is not Status.BUDGET:
                    raise
            if self._believes_counts and (counted := await self._client.count(prompt)):
                bound, saved = bound.given(counted), 0
        return await self._reserve(quote(bound, saved=saved), bill, prefix, deadline)

    async def _probe(self, bill: Bill | None, deadline: float) -> None:
        try:
            await self._call_as_it_is(_PROBE, _PROBE_FRAME, 1, bill, deadline)
        except ModelCallFailed as failure:
            if failure.kind != "rejected":  # a rejection, too, shows that the endpoint is up
                raise

    async def _call_as_it_is(
        self, prompt: Prompt, prefix_tokens: int, max_tokens: int, bill: Bill | None, deadline: float
    ) -> None:
        bound, prices = prompt.bound(prefix_tokens), await self._spend.prices()
        quote = quote_for(bound, prices, max_tokens, max_tokens)
        if bill:
            cap = self._spend.settings.request_budget_usd
            quote = quote_within(cap, bill.cost_usd, bound, prices, max_tokens, last=True, saved=0)
        reservation = await self._reserve(quote, bill, self._cache.prefix_of(prompt), deadline)
        await self._call(_Flight(prompt, reservation, bill), deadline)

    async def _reserve(
        self, quote: Quote, bill: Bill | None, prefix: CachedPrefix, deadline: float, *, final: bool = True
    ) -> Reservation:
        if anyio.current_time() >= deadline:
            raise AskError("No time was left to call Claude.", Layer.CLAUDE, Status.DEADLINE)
        model = self._client.model
        return await self._spend.accounts.reserve(quote, bill, model, prefix.digest, deadline, final=final)

    async def _call(self, flight: _Flight, deadline: float) -> tuple["Message", Tokens]:
        """The call has a task of its own, so that it outlives a request that ends and its cost is learnt."""
        if bill := flight.bill:
            bill.model_calls += 1
            bill.cost_usd += flight.reservation.amount
            bill.estimated_usd += flight.reservation.amount
        scope, allowed = (
            anyio.CancelScope(deadline=deadline + LINGER_SECONDS),
            deadline - anyio.current_time(),
        )
        if anyio.current_effective_deadline() <= anyio.current_time():  # cancelled while it was reserved
            scope.cancel()
        task = asyncio.create_task(self._send_and_settle(flight, scope))
        self._flights[task] = scope
        task.add_done_callback(self._land)
        try:
            await asyncio.wait([task], timeout=allowed)
        finally:
            flight.is_awaited = False
        if task.done():
            return task.result()
        message, kind = (
            "Claude did not answer before the deadline.",
            "no_reply" if allowed >= _HUNG_SECONDS else "deadline",
        )
        raise ModelCallFailed(message, kind, status=Status.DEADLINE, billed=True)

    def _land(self, task: asyncio.Task[tuple["Message", Tokens]]) -> None:
        del self._flights[task]
        if not task.cancelled() and not isinstance(error := task.exception(), AskError | None):
            logger.error("A model call could not be settled.", exc_info=error)

    async def _send_and_settle(self, flight: _Flight, scope: anyio.CancelScope) -> tuple["Message", Tokens]:
        prompt, reservation = flight.prompt, flight.reservation
        prices, prefix = await self._spend.prices(), self._cache.prefix_of(prompt)
        started_at, started = self._spend.clock(), anyio.current_time()
        # Whatever interrupts the call, `settlement` says what is known at that moment.
        settlement, reply = _unanswered(reservation, "cancelled", billed=False), None
        try:
            with scope:
                await anyio.lowlevel.checkpoint_if_cancelled()
                settlement = _unanswered(reservation, "cancelled", billed=True)
                reply = await self._client.send(prompt, reservation.max_tokens)
            if reply is None:
                kind = "no_reply" if anyio.current_time() >= scope.deadline else "cancelled"
                raise ModelCallFailed(
                    "Claude did not answer.", kind, billed=settlement.state is CallState.LOST
                )
            message, tokens = reply
            settlement = Settlement(
                CallState.SETTLED,
                message.stop_reason,
                prices.cost(tokens),
                fresh_tokens=tokens.fresh,
                cache_write_tokens=tokens.written,
                cache_read_tokens=tokens.read,
                output_tokens=tokens.output,
                cache_miss=self._cache.miss(prefix, tokens, started_at),
            )
        except ModelCallFailed as failure:
            settlement = _unanswered(reservation, failure.kind, billed=failure.billed)
            if flight.note_failure:
                flight.note_failure(failure)
            raise
        finally:
            duration_ms = round((anyio.current_time() - started) * 1000)
            await self._settle(flight, prefix, replace(settlement, duration_ms=duration_ms))
        if (cost := settlement.cost_usd) > reservation.amount:
            logger.error("A call cost %s, more than its worst case of %s.", cost, reservation.amount)
            self._believes_counts = False  # a gateway may count with another model's tokenizer
        await self._cache.touch(prefix, prompt, tokens, started_at, None if flight.bill else cost)
        return reply

    async def _settle(self, flight: _Flight, prefix: CachedPrefix, settlement: Settlement) -> None:
        bill, reserved = flight.bill, flight.reservation.amount
        if bill and settlement.state is not CallState.LOST:
            bill.cost_usd += settlement.cost_usd - reserved
            bill.estimated_usd -= reserved
        self._spend.metrics.observe_call(settlement, ping=not bill, has_prefix=prefix.digest is not None)
        restating = bill.request_id if bill and not flight.is_awaited else None
        await self._spend.accounts.settle(flight.reservation, settlement, restating)


def _unanswered(reservation: Reservation, reason: str, *, billed: bool) -> Settlement:
    if billed:
        return Settlement(CallState.LOST, reason, reservation.amount)
    return Settlement(CallState.FAILED, reason, Decimal(0))
