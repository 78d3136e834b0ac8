"""The only way to one model: bound the cost, reserve it, send, settle, and retry within the deadline."""

import asyncio
import logging
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING

import anyio
import anyio.lowlevel

from ask_github.claude.breaker import Breaker
from ask_github.claude.cache import CachedPrefix, PrefixCache
from ask_github.claude.client import ClaudeClient
from ask_github.claude.counts import TokenCounts
from ask_github.claude.failures import ModelCallFailed
from ask_github.claude.prompt import InputBound, Prompt
from ask_github.claude.quotes import Closing, LastCallOnly, OverRequestBudget, most_tokens_within, quote_for
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.model_choice import ModelRole
from ask_github.spend.accounts import LINGER_SECONDS
from ask_github.spend.bill import Bill
from ask_github.spend.budgets import Quote, Reservation
from ask_github.spend.prices import Prices, Tokens
from ask_github.spend.service import Spend
from ask_github.store.model_calls import WARMER, CallState, Settlement

if TYPE_CHECKING:
    from anthropic.types import Message

logger = logging.getLogger(__name__)

_ATTEMPTS = {ModelRole.MAIN: 4, ModelRole.SMALL: 1}  # the main model is the small one's second attempt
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
    worst_case: Decimal
    """Less than what is reserved if the prompt was counted."""
    counted: int | None = None
    note_failure: Callable[[ModelCallFailed], None] | None = None
    is_awaited: bool = True


@dataclass(frozen=True)
class _Terms:
    deadline: float
    max_tokens: int
    last: bool
    closing: Closing | None
    final: bool


class Meter:
    def __init__(self, spend: Spend, client: ClaudeClient, cache: PrefixCache) -> None:
        self._spend = spend
        self._client = client
        self._cache = cache
        self._model = cache.model
        self._breaker = Breaker(self._model.name, spend.database, spend.clock)
        self._counts = TokenCounts(client, self._model)
        self._flights: dict[asyncio.Task[tuple[Message, Tokens]], anyio.CancelScope] = {}

    async def create(
        self,
        prompt: Prompt,
        bill: Bill,
        *,
        deadline: float,
        max_tokens: int,
        last: bool,
        closing: Closing | None = None,
        final: bool = True,
    ) -> "Message":
        """`deadline` is on anyio's clock. Every attempt adds to the bill's cost and count of calls.

        Unless it is the `last`, a call leaves room for a closing one: `closing`, or else this model's own.
        A budget's refusal is not `final` if a shorter prompt may follow.
        """
        await self._client.ready()
        terms = _Terms(deadline, max_tokens, last, closing, final)
        failures: list[ModelCallFailed] = []
        while True:
            try:
                return await self._attempt(prompt, bill, terms)
            except (LastCallOnly, OverRequestBudget):
                if failures:  # they took the room, so they are the cause
                    raise failures[-1] from None
                raise
            except ModelCallFailed as failure:
                pause = failure.retry_after + _FIRST_BACKOFF * 2 ** len(failures) * random.uniform(0.5, 1)
                failures.append(failure)
                too_late = anyio.current_time() + pause + _SHORTEST_USEFUL_CALL > deadline
                if not failure.transient or len(failures) == _ATTEMPTS[self._model.role] or too_late:
                    raise
            await anyio.sleep(pause)

    async def closing_call(self, prefix: Prompt) -> Closing:
        """On this model and this prefix, for another model's calls to leave room for."""
        bound = prefix.bound(self._cache.prefix_of(prefix).tokens)
        return Closing(await self._prices(), bound.prefix, bound.hour_long)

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

    async def _prices(self) -> Prices:
        return await self._spend.prices(self._model.name)

    async def _attempt(self, prompt: Prompt, bill: Bill, terms: _Terms) -> "Message":
        prefix, key, deadline = self._cache.prefix_of(prompt), bill.caller.holder, terms.deadline
        await self._prices()  # a model that has none must not queue for the cache
        # The small model's calls do not wait to see how a trial ends, since the main one stands by.
        patience = deadline if self._model.role is ModelRole.MAIN else anyio.current_time()
        # Calls that queue to write a cold prefix must learn of the first one's failure.
        async with (
            self._cache.single_writer(prefix, prompt, deadline),
            self._breaker.passing(key, partial(self._probe, bill, deadline), patience) as note_failure,
        ):
            flight = await self._reserve_within_budgets(prompt, prefix, bill, terms)
            flight.note_failure = note_failure
            message, tokens = await self._call(flight, deadline)
        bill.latest_turn = prompt.billed_as(tokens)
        return message

    async def _reserve_within_budgets(
        self, prompt: Prompt, prefix: CachedPrefix, bill: Bill, terms: _Terms
    ) -> _Flight:
        """Bytes bound the input for the budgets of a day or a month, which no wrong count can then pass.

        For the request's own budget it is counted, where bytes would refuse or cramp the call.
        """
        cap, prices = self._spend.settings.request_budget_usd, await self._prices()

        def quote(bound: InputBound, saved: int) -> Quote:
            own = Closing(prices, bound.prefix - saved, max(bound.hour_long - saved, 0))
            return quote_for(bound, prices, terms.max_tokens, None if terms.last else terms.closing or own)

        bound, counted = prompt.bound(prefix.tokens, bill.latest_turn), None
        # By the closing call an unseen prefix will have been billed, at about a third of its bytes.
        by_bytes = quote(bound, saved=0 if prefix.tokens else bound.prefix * 2 // 3)
        if (
            bound.total >= _WORTH_COUNTING
            and (by_bytes.fit(cap - bill.cost_usd) or 0) < terms.max_tokens // 2
        ):
            counted = await self._counts.of(prompt, bill.latest_turn)
        closest = quote(bound.given(counted), saved=0) if counted else by_bytes
        most_tokens = most_tokens_within(cap, bill.cost_usd, closest)
        shared = replace(by_bytes, most_tokens=most_tokens, may_go_alone=bill.latest_turn is None)
        reservation = await self._reserve(shared, bill, prefix, terms.deadline, final=terms.final)
        return _Flight(prompt, reservation, bill, closest.cost(reservation.max_tokens), counted)

    async def _probe(self, bill: Bill | None, deadline: float) -> None:
        try:
            await self._call_as_it_is(_PROBE, _PROBE_FRAME, 1, bill, deadline)
        except ModelCallFailed as failure:
            if failure.kind != "rejected":  # a rejection, too, shows that the endpoint is up
                raise

    async def _call_as_it_is(
        self, prompt: Prompt, prefix_tokens: int, max_tokens: int, bill: Bill | None, deadline: float
    ) -> None:
        quote = quote_for(prompt.bound(prefix_tokens), await self._prices(), max_tokens)
        if bill:
            most_tokens_within(self._spend.settings.request_budget_usd, bill.cost_usd, quote)
        reservation = await self._reserve(quote, bill, self._cache.prefix_of(prompt), deadline)
        await self._call(_Flight(prompt, reservation, bill, reservation.amount), deadline)

    async def _reserve(
        self, quote: Quote, bill: Bill | None, prefix: CachedPrefix, deadline: float, *, final: bool = True
    ) -> Reservation:
        if anyio.current_time() >= deadline:
            raise AskError("No time was left to call Claude.", Layer.CLAUDE, Status.DEADLINE)
        model = self._model.name
        return await self._spend.accounts.reserve(quote, bill, model, prefix.digest, deadline, final=final)

    async def _call(self, flight: _Flight, deadline: float) -> tuple["Message", Tokens]:
        """The call has a task of its own, so that it outlives a request that ends and its cost is learnt."""
        if bill := flight.bill:
            bill.model_calls += 1
            bill.cost_usd += flight.worst_case
            bill.estimated_usd += flight.worst_case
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
        prices, prefix = await self._prices(), self._cache.prefix_of(prompt)
        started_at, started = self._spend.clock(), anyio.current_time()
        # Whatever interrupts the call, `settlement` says what is known at that moment.
        settlement, reply = _unanswered(flight, "cancelled", billed=False), None
        try:
            with scope:
                await anyio.lowlevel.checkpoint_if_cancelled()
                settlement = _unanswered(flight, "cancelled", billed=True)
                reply = await self._client.send(self._model, prompt, reservation.max_tokens)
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
            settlement = _unanswered(flight, failure.kind, billed=failure.billed)
            if flight.note_failure:
                flight.note_failure(failure)
            raise
        finally:
            duration_ms = round((anyio.current_time() - started) * 1000)
            await self._settle(flight, prefix, replace(settlement, duration_ms=duration_ms))
        if (cost := settlement.cost_usd) > flight.worst_case:
            logger.error("A call cost %s, more than its worst case of %s.", cost, flight.worst_case)
        if flight.counted:
            self._counts.compare(flight.counted, tokens.input)
        await self._cache.touch(prefix, prompt, tokens, started_at, None if flight.bill else cost)
        return reply

    async def _settle(self, flight: _Flight, prefix: CachedPrefix, settlement: Settlement) -> None:
        bill, reserved = flight.bill, flight.worst_case
        if bill and settlement.state is not CallState.LOST:
            bill.cost_usd += settlement.cost_usd - reserved
            bill.estimated_usd -= reserved
        self._spend.metrics.observe_call(
            settlement, self._model.name, ping=not bill, has_prefix=prefix.digest is not None
        )
        restating = bill.request_id if bill and not flight.is_awaited else None
        await self._spend.accounts.settle(flight.reservation, settlement, restating)


def _unanswered(flight: _Flight, reason: str, *, billed: bool) -> Settlement:
    if billed:
        return Settlement(CallState.LOST, reason, flight.worst_case)
    return Settlement(CallState.FAILED, reason, Decimal(0))
