"""A call's worst case, as the budget of its request allows it."""

from dataclasses import replace
from decimal import Decimal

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


def quote_for(bound: InputBound, prices: Prices, least_tokens: int, most_tokens: int) -> Quote:
    def cost(output: int) -> Decimal:
        return prices.worst_case(
            hour_long=bound.hour_long, other=bound.total - bound.hour_long, output=output
        )

    return Quote(cost, least_tokens, most_tokens)


def quote_within(
    cap: Decimal,
    spent: Decimal,
    bound: InputBound,
    prices: Prices,
    max_tokens: int,
    *,
    last: bool,
    saved: int,
) -> Quote:
    """Unless the call is the `last`, it leaves room for a closing one, whose prefix is `saved` less."""
    least = min(LEAST_OUTPUT_TOKENS, max_tokens)
    alone = quote_for(bound, prices, least, max_tokens)

    def with_closing_call(output: int) -> Decimal:
        hour_long = max(bound.hour_long - saved, 0)
        total = bound.total - saved + output + _CLOSING_ALLOWANCE
        return alone.cost(output) + prices.worst_case(
            hour_long=hour_long, other=total - hour_long, output=least
        )

    if (fitted := alone.fit(cap - spent)) is None:
        raise OverRequestBudget(cap, spent, alone.cost(least))
    if not last and (fitted := Quote(with_closing_call, least, max_tokens).fit(cap - spent)) is None:
        raise LastCallOnly
    return replace(alone, most_tokens=fitted)
