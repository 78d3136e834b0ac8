"""The only way to the model: bound the cost, reserve it, send, settle, and retry within the deadline."""

import logging
import random
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import anyio
import anyio.lowlevel

from ask_github.claude.cache import Prefix, PrefixCache
from ask_github.claude.client import Claude
from ask_github.claude.failures import CallFailed
from ask_github.claude.prompt import Prompt, TokenBounds
from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.settings import Settings
from ask_github.spend.accounts import Accounts
from ask_github.spend.bill import Bill
from ask_github.spend.budgets import Quote, Reservation
from ask_github.spend.metrics import Metrics
from ask_github.spend.prices import Prices, Tokens, format_dollars
from ask_github.store.model_calls import CallState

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
    def __init__(
        self,
        settings: Settings,
        claude: Claude,
        accounts: Accounts,
        cache: PrefixCache,
        metrics: Metrics,
        clock: Clock,
    ) -> None:
        self._settings = settings
        self._claude = claude
        self._accounts = accounts
        self._cache = cache
        self._metrics = metrics
        self._clock = clock
        self._bounds = TokenBounds()

    async def create(
        self, prompt: Prompt, bill: Bill, *, deadline: float, max_tokens: int, last: bool
    ) -> "Message":
        """`deadline` is on anyio's clock. Every attempt adds to the bill's cost and count of calls."""
        await self._claude.ready()
        prices, prefix = await self._claude.prices(), self._cache.prefix_of(prompt)
        attempt = 1
        while True:
            try:
                async with self._cache.single_writer(prefix, prompt, deadline):
                    quote = self._quote(prompt, prefix, prices, bill, max_tokens, last)
                    return await self._call(prompt, prefix, quote, bill, deadline)
            except CallFailed as failure:
                pause = failure.retry_after + _FIRST_BACKOFF * 2 ** (attempt - 1) * random.uniform(0.5, 1)
                too_late = anyio.current_time() + pause + _SHORTEST_USEFUL_CALL > deadline
                if not failure.transient or attempt == _ATTEMPTS or too_late:
                    raise
            await anyio.sleep(pause)
            attempt += 1

    async def ping(self, prompt: Prompt, *, prefix_tokens: int, max_tokens: int) -> None:
        """One attempt for the warmer, under the budgets of the whole server."""
        await self._claude.ready()
        prices, bound = await self._claude.prices(), self._bounds.of(prompt, None, prefix_tokens)
        cost = prices.worst_case(
            hour_long=bound.hour_long, other=bound.total - bound.hour_long, output=max_tokens
        )
        quote = Quote(lambda _: cost, max_tokens, max_tokens)
        await self._call(
            prompt, self._cache.prefix_of(prompt), quote, None, anyio.current_time() + _PING_SECONDS
        )

    def _quote(
        self,
        prompt: Prompt,
        prefix: Prefix,
        prices: Prices,
        bill: Bill,
        max_tokens: int,
        last: bool,
    ) -> Quote:
        """The call as the request's own budget allows it."""
        bound = self._bounds.of(prompt, bill.request_id, prefix.tokens)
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

        cap = self._settings.request_budget_usd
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
        self, prompt: Prompt, prefix: Prefix, quote: Quote, bill: Bill | None, deadline: float
    ) -> "Message":
        if anyio.current_time() >= deadline:
            raise AskError("No time was left to call Claude.", Layer.CLAUDE, Status.DEADLINE)
        prices = await self._claude.prices()
        reservation = await self._accounts.reserve(quote, bill, prefix.digest, deadline)
        started_at, started = self._clock(), anyio.current_time()
        # Whatever interrupts the call, `row` says what is known at that moment.
        row: dict[str, Any] = _unanswered(reservation, "cancelled", billed=False)
        try:
            await anyio.lowlevel.checkpoint_if_cancelled()
            row = _unanswered(reservation, "cancelled", billed=True)
            message, tokens = await self._send(prompt, reservation.max_tokens, deadline)
            row = _answered(message, tokens, prices.cost(tokens))
            row["cache_miss"] = self._cache.miss(prefix, tokens, started_at)
        except CallFailed as failure:
            row = _unanswered(reservation, failure.kind, billed=failure.billed)
            raise
        finally:
            row["duration_ms"] = round((anyio.current_time() - started) * 1000)
            if bill:
                bill.model_calls += 1
                bill.cost_usd += row["cost_usd"]
            self._metrics.observe_call(row, ping=bill is None, has_prefix=prefix.digest is not None)
            await self._accounts.settle(reservation, row)
        if row["cost_usd"] > reservation.amount:
            logger.error(
                "A call cost %s, more than its worst case of %s.", row["cost_usd"], reservation.amount
            )
        if bill:
            self._bounds.learn(prompt, bill.request_id, tokens)
        await self._cache.touch(prefix, prompt, tokens, started_at, None if bill else row["cost_usd"])
        return message

    async def _send(self, prompt: Prompt, max_tokens: int, deadline: float) -> tuple["Message", Tokens]:
        with anyio.CancelScope(deadline=deadline):
            return await self._claude.send(prompt, max_tokens)
        raise CallFailed(
            "Claude did not answer before the deadline.", "deadline", status=Status.DEADLINE, billed=True
        )


def _unanswered(reservation: Reservation, reason: str, *, billed: bool) -> dict[str, Any]:
    if billed:
        return {"state": CallState.LOST, "stop_reason": reason, "cost_usd": reservation.amount}
    return {"state": CallState.FAILED, "stop_reason": reason, "cost_usd": Decimal(0)}


def _answered(message: "Message", tokens: Tokens, cost: Decimal) -> dict[str, Any]:
    return {
        "state": CallState.SETTLED,
        "stop_reason": message.stop_reason,
        "cost_usd": cost,
        "fresh_tokens": tokens.fresh,
        "cache_write_tokens": tokens.written,
        "cache_read_tokens": tokens.read,
        "output_tokens": tokens.output,
    }
