"""The model, its prices and the caps on spending."""

from decimal import Decimal
from typing import Literal

from pydantic import Field

from backend.settings.base import Section


class SpendSettings(Section):
    model: str = Field(default="claude-sonnet-5-6", description="The Claude model.")
    provider: Literal["anthropic", "bedrock", "vertex"] = Field(
        default="anthropic", description="Who serves the model."
    )
    effort: Literal["low", "medium", "high", "xhigh", "max"] = Field(
        default="low", description="How much the model thinks."
    )
    cache_ttl: Literal["5m", "1h"] = Field(default="1h", description="How long the prefix stays cached.")
    request_budget_usd: Decimal = Field(default=Decimal("0.50"), ge=0, description="The cap on one request.")
