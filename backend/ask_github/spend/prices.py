"""What tokens cost, exactly."""

import os
from dataclasses import astuple, dataclass
from decimal import ROUND_CEILING, Decimal

from ask_github.core.errors import AskError, Layer
from ask_github.core.settings import Settings
from ask_github.core.settings.spend import PriceOverride
from ask_github.store.schema import Money

# Tool definitions and English or Korean prompts average about this on current models.
BYTES_PER_TOKEN = 3

_PROVIDER_IDS = {"anthropic": "anthropic", "bedrock": "aws", "vertex": "google"}
_LISTED_AS = {
    "input": "input_mtok",
    "output": "output_mtok",
    "cache_write_5m": "cache_write_mtok",
    "cache_write_1h": "cache_write_1h_mtok",
    "cache_read": "cache_read_mtok",
}
_SMALLEST_AMOUNT = Decimal(1).scaleb(-Money.DIGITS)
# A workspace can pin inference to the US without the request saying so.
_US_ONLY = Decimal("1.1")
# Vertex's listed prices are those of its global endpoint.
_VERTEX_REGIONAL = Decimal("1.1")


@dataclass(frozen=True)
class Tokens:
    """Each token is in one field only."""

    fresh: int = 0
    write_5m: int = 0
    write_1h: int = 0
    read: int = 0
    output: int = 0
    us_only: bool = False

    @property
    def written(self) -> int:
        return self.write_5m + self.write_1h

    @property
    def input(self) -> int:
        return self.fresh + self.written + self.read


@dataclass(frozen=True)
class Rates:
    """Dollars for a million tokens."""

    fresh: Decimal
    output: Decimal
    write_5m: Decimal
    write_1h: Decimal
    read: Decimal

    @classmethod
    def of(cls, price: PriceOverride) -> "Rates":
        """A cache price that is left out is Anthropic's usual multiple of the input's."""
        return cls(
            price.input,
            price.output,
            price.input * Decimal("1.25") if price.cache_write_5m is None else price.cache_write_5m,
            price.input * 2 if price.cache_write_1h is None else price.cache_write_1h,
            price.input / 10 if price.cache_read is None else price.cache_read,
        )


@dataclass(frozen=True)
class Prices:
    tiers: tuple[tuple[int, Rates], ...]
    """In rising order: a prompt longer than the number pays those rates on every token."""

    def cost(self, tokens: Tokens) -> Decimal:
        rates = self._reached(tokens.input)[-1]
        millionths = (
            tokens.fresh * rates.fresh
            + tokens.write_5m * rates.write_5m
            + tokens.write_1h * rates.write_1h
            + tokens.read * rates.read
            + tokens.output * rates.output
        )
        return _dollars(millionths * _US_ONLY if tokens.us_only else millionths)

    def worst_case(self, *, hour_long: int, other: int, output: int) -> Decimal:
        """The most a call can cost, if at most `hour_long` input tokens come before a one-hour breakpoint."""

        def at(rates: Rates) -> Decimal:
            dearest = max(rates.fresh, rates.write_5m, rates.read)
            return hour_long * max(dearest, rates.write_1h) + other * dearest + output * rates.output

        return _dollars(max(map(at, self._reached(hour_long + other))) * _US_ONLY)

    def prefix_cost(self, tokens: int, ttl: str, *, cached: bool) -> Decimal:
        if cached:
            return self.cost(Tokens(read=tokens))
        return self.cost(Tokens(write_1h=tokens) if ttl == "1h" else Tokens(write_5m=tokens))

    def _reached(self, input_tokens: int) -> list[Rates]:
        return [rates for start, rates in self.tiers if start == 0 or input_tokens > start]


def load_prices(settings: Settings, model: str | None = None) -> Prices:
    """Slow the first time, so call it off the event loop."""
    model = model or settings.model
    if own := settings.prices.get(model):
        return Prices(((0, Rates.of(own)),))

    from genai_prices import Usage, calc_price
    from genai_prices.types import TieredPrices

    variable = "ASK_GITHUB_SMALL_MODEL" if model == settings.small_model_name else "ASK_GITHUB_MODEL"
    unpriced = AskError(
        f"No price is known for the model {model}, so its spending cannot be capped: "
        f"check {variable}, or give its price in ASK_GITHUB_PRICES.",
        Layer.CONFIGURATION,
    )
    try:
        found = calc_price(Usage(), model, provider_id=_PROVIDER_IDS[settings.provider]).model_price
    except LookupError:
        raise unpriced from None
    listed = {ours: getattr(found, theirs, None) for ours, theirs in _LISTED_AS.items()}
    if not (listed["input"] and listed["output"]):
        raise unpriced
    tiered = {name: price for name, price in listed.items() if isinstance(price, TieredPrices)}

    is_regional = settings.provider == "vertex" and os.environ.get("CLOUD_ML_REGION", "global") != "global"

    def rates_above(start: int) -> Rates:
        reached = {
            name: [price.base, *(tier.price for tier in price.tiers if tier.start <= start)][-1]
            for name, price in tiered.items()
        }
        rates = Rates.of(PriceOverride.model_validate(listed | reached))
        return Rates(*(rate * _VERTEX_REGIONAL for rate in astuple(rates))) if is_regional else rates

    starts = {tier.start for price in tiered.values() for tier in price.tiers}
    return Prices(tuple((start, rates_above(start)) for start in sorted({0, *starts})))


def format_dollars(amount: Decimal) -> str:
    """Cents, or more digits for an amount that cents would misstate."""
    if amount >= 1 or amount == round(amount, 2):
        return f"${amount:,.2f}"
    return f"${amount:.4f}".rstrip("0").ljust(5, "0")


def _dollars(millionths: Decimal) -> Decimal:
    return millionths.scaleb(-6).quantize(_SMALLEST_AMOUNT, ROUND_CEILING)
