"""The only way to the model: bound the cost, reserve it, send, settle, and retry within the deadline."""

import logging
import random
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

import anyio
import anyio.lowlevel

from ask_github.claude.cache import CachedPrefix, PrefixCache
from ask_github.claude.client import ClaudeClient
from ask_github.claude.failures import ModelCallFailed
from ask_github.claude.prompt import Prompt
from ask_github.core.errors import AskError, Layer, Status
from ask_github.spend.bill import Bill
from ask_github.spend.budgets import Quote, Reservation
from ask_github.spend.prices import Prices, Tokens, format_dollars
from ask_github.spend.service import Spend
from ask_github.store.model_calls import CallState, Settlement

if TYPE_CHECKING:
    from anthropic.types import Message

logger = logging.getLogger(__name__)

LEAST_OUTPUT_TOKENS = 2048  # thinking counts against max_tokens, so fewer may leave no room for an answer
_RESULTS_ALLOWANCE = 8000  # bytes of tool results that the closing call is expected to add
_ATTEMPTS = 4
_FIRST_BACKOFF = 0.5
_SHORTEST_USEFUL_CALL = 1.0
_PING_SECONDS = 20


class LastCallOnly(Exception):
    """The request's budget has room for a closing call, but not for another turn as well."""


class Meter:
    def __init__(self, spend: Spend, client: ClaudeClient, cache: PrefixCache) -> None:
        self._spend = spend
        self._client = client
        self._cache = cache

    async def create(
        self, prompt: Prompt, bill: Bill, *, deadline: float, max_tokens: int, last: bool
    ) -> "Message":
        """`deadline` is on anyio's clock. Every attempt adds to the bill's cost and count of calls."""
        await self._client.ready()
        prices, prefix = await self._spend.prices(), self._cache.prefix_of(prompt)
        attempt = 1
        while True:
            try:
                async with self._cache.single_writer(prefix, prompt, deadline):
                    quote = self._quote(prompt, prefix, prices, bill, max_tokens, last)
                    return await self._call(prompt, prefix, quote, bill, deadline)
            except ModelCallFailed as failure:
                pause = failure.retry_after + _FIRST_BACKOFF * 2 ** (attempt - 1) * random.uniform(0.5, 1)
                too_late = anyio.current_time() + pause + _SHORTEST_USEFUL_CALL > deadline
                if not failure.transient or attempt == _ATTEMPTS or too_late:
                    raise
            await anyio.sleep(pause)
            attempt += 1

    async def ping(self, prompt: Prompt, *, prefix_tokens: int, max_tokens: int) -> None:
        """One attempt for the warmer, under the budgets of the whole server."""
        await self._client.ready()
        prices, bound = await self._spend.prices(), prompt.bound(prefix_tokens)
        cost = prices.worst_case(
            hour_long=bound.hour_long, other=bound.total - bound.hour_long, output=max_tokens
        )
        quote = Quote(lambda _: cost, max_tokens, max_tokens)
        await self._call(
            prompt, self._cache.prefix_of(prompt), quote, None, anyio.current_time() + _PING_SECONDS
        )

    def _quote(
        self, prompt: Prompt, prefix: CachedPrefix, prices: Prices, bill: Bill, max_tokens: int, last: bool
    ) -> Quote:
        """The call as the request's own budget allows it."""
        bound = prompt.bound(prefix.tokens, bill.latest_turn)
        other = bound.total - bound.hour_long
        least = min(LEAST_OUTPUT_TOKENS, max_tokens)

        def this_call(output: int) -> Decimal:
            return prices.worst_case(hour_long=bound.hour_long, other=other, output=output)

        def with_closing_call(output: int) -> Decimal:
            # By then an unseen prefix will have been counted, at about a third of its bytes.
            saved = 0 if prefix.tokens else bound.prefix * 2 // 3
            hour_long = max(bound.hour_long - saved, 0)
            total = bound.total - saved + output + _RESULTS_ALLOWANCE
            return this_call(output) + prices.worst_case(
                hour_long=hour_long, other=total - hour_long, output=least
            )

        cap = self._spend.settings.request_budget_usd
        room, alone = cap - bill.cost_usd, Quote(this_call, least, max_tokens)
        if (fitted := alone.fit(room)) is None:
            raise AskError(
                f"The budget for one request ({format_dollars(cap)}) cannot cover another model call: "
                f"{format_dollars(bill.cost_usd)} is spent, and this one could cost "
                f"{format_dollars(this_call(least))}. It resets with each request. "
                "ASK_GITHUB_REQUEST_BUDGET_USD sets it.",
                Layer.SERVER,
                Status.BUDGET,
            )
        if not last and (fitted := Quote(with_closing_call, least, max_tokens).fit(room)) is None:
            raise LastCallOnly
        return replace(alone, most_tokens=fitted)

    async def _call(
        self, prompt: Prompt, prefix: CachedPrefix, quote: Quote, bill: Bill | None, deadline: float
    ) -> "Message":
        if anyio.current_time() >= deadline:
            raise AskError("No time was left to call Claude.", Layer.CLAUDE, Status.DEADLINE)
        prices = await self._spend.prices()
        reservation = await self._spend.accounts.reserve(quote, bill, prefix.digest, deadline)
        started_at, started = self._spend.clock(), anyio.current_time()
        # Whatever interrupts the call, `settlement` says what is known at that moment.
        settlement = _unanswered(reservation, "cancelled", billed=False)
        try:
            await anyio.lowlevel.checkpoint_if_cancelled()
            settlement = _unanswered(reservation, "cancelled", billed=True)
            message, tokens = await self._send(prompt, reservation.max_tokens, deadline)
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
            raise
        finally:
            settlement = replace(settlement, duration_ms=round((anyio.current_time() - started) * 1000))
            if bill:
                bill.model_calls += 1
                bill.cost_usd += settlement.cost_usd
            self._spend.metrics.observe_call(settlement, ping=not bill, has_prefix=prefix.digest is not None)
            await self._spend.accounts.settle(reservation, settlement)
        if (cost := settlement.cost_usd) > reservation.amount:
            logger.error("A call cost %s, more than its worst case of %s.", cost, reservation.amount)
        if bill:
            bill.latest_turn = prompt.billed_as(tokens)
        await self._cache.touch(prefix, prompt, tokens, started_at, None if bill else cost)
        return message

    async def _send(self, prompt: Prompt, max_tokens: int, deadline: float) -> tuple["Message", Tokens]:
        with anyio.CancelScope(deadline=deadline):
            return await self._client.send(prompt, max_tokens)
        raise ModelCallFailed(
            "Claude did not answer before the deadline.", "deadline", status=Status.DEADLINE, billed=True
        )


def _unanswered(reservation: Reservation, reason: str, *, billed: bool) -> Settlement:
    if billed:
        return Settlement(CallState.LOST, reason, reservation.amount)
    return Settlement(CallState.FAILED, reason, Decimal(0))
