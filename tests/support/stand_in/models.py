"""The published facts about each model, kept apart from the product's prices so that one checks the other."""

import re
from dataclasses import dataclass
from decimal import Decimal

from .request import ApiError


@dataclass(frozen=True)
class Model:
    prices: str  # dollars a million tokens: input, output, 5-minute write, 1-hour write, read
    min_prefix: int = 512
    tool_overhead: int = 286
    thinking_types: tuple[str, ...] = ("adaptive",)
    thinks_unasked: bool = True
    forced_tools: bool = False
    prefill: bool = False
    effort: bool = True
    context: int = 1_000_000
    max_output: int = 128_000
    long_prompt: int | None = None  # past this many tokens the whole request costs five times as much

    def cost(self, *, fresh, output, write_5m, write_1h, read):
        counts = (fresh, output, write_5m, write_1h, read)
        cost = sum(Decimal(price) * count for price, count in zip(self.prices.split(), counts, strict=True))
        is_long = self.long_prompt is not None and sum(counts) - output > self.long_prompt
        return cost * (5 if is_long else 1) / 1_000_000

    def thinks(self, body):
        return body["thinking"]["type"] != "disabled" if body.get("thinking") else self.thinks_unasked


_OPTIONAL = {"thinking_types": ("adaptive", "disabled"), "forced_tools": True}
_GENERATION_4 = {"thinks_unasked": False, "forced_tools": True}
_EITHER = ("adaptive", "enabled", "disabled")

# Where a minimum or an overhead is unpublished (the 5.6 models), it is that of the model before.
MODELS = {
    "claude-sonnet-5-6": Model("2 10 2.50 4 0.10"),
    "claude-opus-5-6": Model("4 20 5 8 0.20"),
    "claude-fable-5-2": Model("8 40 10 16 0.20"),
    "claude-fable-5-1": Model("10 50 12.50 20 0.25"),
    "claude-sonnet-5-5": Model("2 10 2.50 4 0.10", thinking_types=("adaptive", "between_tools")),
    "claude-opus-5-5": Model("4 20 5 8 0.20"),
    "claude-haiku-5-5": Model("0.10 0.50 0.125 0.20 0.01", long_prompt=100_000, **_OPTIONAL),
    "claude-sonnet-5": Model("2 10 2.50 4 0.20", 1024, 354, **_OPTIONAL),
    "claude-opus-5": Model("5 25 6.25 10 0.50", **_OPTIONAL),
    "claude-opus-4-8": Model("5 25 6.25 10 0.50", 1024, 290, ("adaptive", "disabled"), **_GENERATION_4),
    "claude-opus-4-7": Model("5 25 6.25 10 0.50", 2048, 675, ("adaptive", "disabled"), **_GENERATION_4),
    "claude-opus-4-6": Model("5 25 6.25 10 0.50", 4096, 497, _EITHER, **_GENERATION_4),
    "claude-sonnet-4-6": Model("3 15 3.75 6 0.30", 1024, 497, _EITHER, **_GENERATION_4),
    "claude-haiku-4-5": Model(
        "1 5 1.25 2 0.10",
        4096,
        496,
        ("enabled", "disabled"),
        prefill=True,
        effort=False,
        context=200_000,
        max_output=64_000,
        **_GENERATION_4,
    ),
}


def find_model(name):
    model = MODELS.get(re.sub(r"-\d{8}$", "", name))
    if model is None:
        raise ApiError(f"model: {name}", 404)
    return model
