"""The tokens of an average request. `python -m benchmarks --write` stores those of the benchmark's tasks."""

from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from pydantic import TypeAdapter

from ask_github.core.model_choice import ModelRole
from ask_github.spend.prices import Prices, Tokens

STORED_SIZES = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Usage:
    """What one model is billed for, on average over the requests that need any model."""

    prefix: int
    calls: float
    fresh: float
    written: float
    reread: float
    """From the cache, apart from the prefix."""
    output: float
    lost_usd: Decimal = Decimal(0)
    prefixed_share: float = 1
    """Of the calls; the one call of a golden query has no prefix."""
    share: float = 1
    """Of the requests, those that call this model."""

    def cost(self, prices: Prices) -> Decimal:
        """With the prefix read from the cache."""
        average_call = Tokens(
            fresh=round(self.fresh / self.calls),
            write_5m=round(self.written / self.calls),
            read=round(self.prefix * self.prefixed_share + self.reread / self.calls),
            output=round(self.output / self.calls),
        )
        return prices.cost(average_call) * Decimal(self.calls) + self.lost_usd

    def with_recap(self, tokens: float) -> "Usage":
        """A request's first call writes the recap of its thread to the cache, and the others read it."""
        return replace(
            self,
            written=self.written + tokens * self.share,
            reread=self.reread + tokens * (self.calls - self.share),
        )


@dataclass(frozen=True)
class CallerSizes:
    """One request in the conversation of the caller's assistant."""

    usage: Usage
    results: int
    left: int
    """In the context, where each later call of the thread reads it again."""

    def cost(self, prices: Prices, thread_length: float) -> Decimal:
        earlier = self.left * (thread_length - 1) / 2
        return replace(self.usage, reread=self.usage.reread + earlier * self.usage.calls).cost(prices)


@dataclass(frozen=True)
class Sizes:
    template_share: float
    two_models: dict[ModelRole, Usage]
    one_model: dict[ModelRole, Usage]
    caller: CallerSizes
    attached: CallerSizes
    """With GitHub's server in ask-github's place."""

    def usages(self, thread_length: float, *, has_small_model: bool) -> dict[ModelRole, Usage]:
        recap = self.caller.results * (thread_length - 1) / 2
        usages = self.two_models if has_small_model else self.one_model
        return {role: usage.with_recap(recap) for role, usage in usages.items()}


def benchmark_sizes() -> Sizes:
    return TypeAdapter(Sizes).validate_json(STORED_SIZES.read_bytes())
