"""A call's worst case, as the budget of its request allows it."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from ask_github.claude.prompt import InputBound
from ask_github.core.errors import AskError, Layer, Status
from ask_github.spend.budgets import Quote
from ask_github.spend.prices import Prices, format_dollars

LEAST_OUTPUT_TOKENS = 2048  # thinking counts against max_tokens, so fewer may leave no room for an answer
_CLOSING_ALLOWANCE = 8000  # bytes that the closing call may add; the agent shrinks its results to fit


class LastCallOnly(Exception):
    """The request's budget has room for a closing call, but not for another turn as well."""


class OverRequestBudget(AskError):
    def __init__(self, cap: Decimal, spent: Decimal, needed: Decimal) -> None:
        message = (
            f"The budget for one request ({format_dollars(cap)}) cannot cover another model call: "
            f"{format_dollars(spent)} is spent, and this one could cost {format_dollars(needed)}. "
            "It resets with each request. ASK_GITHUB_REQUEST_BUDGET_USD sets it."
        )
        super().__init__(message, Layer.SERVER, Status.BUDGET)


@dataclass(frozen=True)
class Closing:
    """What a closing call pays: its model's prices, and the tokens of its prefix at most."""

    prices: Prices
    prefix: int
    hour_long: int

    def cost_after(self, bound: InputBound, least_tokens: int, output: int) -> Decimal:
        total = self.prefix + bound.total - bound.prefix + output + _CLOSING_ALLOWANCE
        return self.prices.worst_case(
            hour_long=self.hour_long, other=total - self.hour_long, output=least_tokens
        )


def quote_for(bound: InputBound, prices: Prices, max_tokens: int, closing: Closing | None = None) -> Quote:
    def cost(output: int) -> Decimal:
        return prices.worst_case(
            hour_long=bound.hour_long, other=bound.total - bound.hour_long, output=output
        )

    least = min(LEAST_OUTPUT_TOKENS, max_tokens)
    return Quote(cost, least, max_tokens, partial(closing.cost_after, bound, least) if closing else None)


def most_tokens_within(cap: Decimal, spent: Decimal, quote: Quote) -> int:
    """The `max_tokens` that the budget of a request allows."""
    if (fitted := quote.fit(cap - spent)) is not None:
        return fitted
    if quote.alone.fit(cap - spent) is None:
        raise OverRequestBudget(cap, spent, quote.cost(quote.least_tokens))
    raise LastCallOnly
