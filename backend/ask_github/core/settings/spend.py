"""The models, their prices and the caps on spending."""

import json
import re
from datetime import time
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr
from pydantic_settings import NoDecode

from ask_github.core.settings.base import Section

MOST_DOLLARS = Decimal(10_000_000)  # well inside what a Money column holds
Dollars = Annotated[Decimal, Field(ge=0, le=MOST_DOLLARS)]

_SMALL_MODEL = "claude-haiku-5-5"
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DASH = re.compile(r"\s*[-–~]\s*")


class PriceOverride(BaseModel):
    """US dollars for a million tokens. A cache price left out is Anthropic's usual multiple of `input`."""

    model_config = ConfigDict(extra="forbid")

    input: Annotated[Dollars, Field(gt=0)]
    output: Annotated[Dollars, Field(gt=0)]
    cache_write_5m: Dollars | None = None
    cache_write_1h: Dollars | None = None
    cache_read: Dollars | None = None


def parse_hours(text: str) -> tuple[time, time]:
    """The start and the end. Equal times mean all day, and an earlier end falls on the next day."""
    match = re.fullmatch(r"(\d\d?)(?::(\d\d))?-(\d\d?)(?::(\d\d))?", _DASH.sub("-", text))
    numbers = [int(number or 0) for number in match.groups()] if match else []
    if not numbers or max(numbers[::2]) > 24 or max(numbers[1::2]) > 59:
        raise ValueError("write the hours like 07:00-20:00")
    return time(numbers[0] % 24, numbers[1]), time(numbers[2] % 24, numbers[3])


def parse_weekdays(text: str) -> frozenset[int]:
    """Days as `datetime.weekday` numbers them."""
    days: set[int] = set()
    for span in _DASH.sub("-", text.lower()).replace(",", " ").split():
        names = [name[:3] for name in span.split("-")]
        if len(names) > 2 or not set(names) <= set(_WEEKDAYS):
            raise ValueError("write the days like mon-fri or mon,wed,sat")
        first, last = _WEEKDAYS.index(names[0]), _WEEKDAYS.index(names[-1])
        days.update((first + offset) % 7 for offset in range((last - first) % 7 + 1))
    return frozenset(days)


def _check_hours(text: str) -> str:
    parse_hours(text)
    return text


def _check_weekdays(text: str) -> str:
    parse_weekdays(text)
    return text


def _check_webhook(url: SecretStr) -> SecretStr:
    if not re.fullmatch(r"https?://\S+", url.get_secret_value()):
        raise ValueError("the webhook must be an http or https address")
    return url


def _from_json(value: object) -> object:
    return json.loads(value) if isinstance(value, str) else value


class SpendSettings(Section):
    model: str = Field(default="claude-sonnet-5-6", description="The main model, as the provider names it.")
    small_model: str | None = Field(
        default=None,
        description=f"The model for look-ups, lists and summaries: `{_SMALL_MODEL}` on Anthropic's API, "
        "elsewhere none. `none` sends everything to the main model.",
    )
    provider: Literal["anthropic", "bedrock", "vertex"] = Field(
        default="anthropic", description="Who serves the models."
    )
    effort: Literal["low", "medium", "high", "xhigh", "max"] = Field(
        default="low", description="How much the main model thinks."
    )
    prices: Annotated[dict[str, PriceOverride], NoDecode, BeforeValidator(_from_json)] = Field(
        default={},
        description="Prices that replace the bundled ones, in dollars a million tokens: "
        '`{"MODEL": {"input": 2, "output": 10, "cache_read": 0.1}}`.',
    )

    request_budget_usd: Dollars = Field(default=Decimal("0.50"), description="The cap on one request.")
    caller_daily_budget_usd: Dollars | None = Field(
        default=None, description="The cap on one key or end user for a day: 5 under `serve`, otherwise none."
    )
    shared_key_daily_budget_usd: Dollars = Field(
        default=Decimal(50),
        description="The cap for a day on all end users of one key, unless the key has its own budget.",
    )
    daily_budget_usd: Dollars | None = Field(
        default=None, description="The cap on all callers together for a day: 100 under `serve`, otherwise 5."
    )
    monthly_budget_usd: Dollars = Field(
        default=Decimal(1500), description="The cap on all callers together for a calendar month."
    )
    budget_wait_seconds: float = Field(
        default=15, ge=0, description="How long a call waits for calls in flight to free a budget."
    )

    requests_per_minute: int = Field(
        default=60, ge=1, description="Requests from one caller in a minute, and in one burst."
    )
    shared_key_requests_per_minute: int = Field(
        default=600, ge=1, description="The same, for all end users of one key together."
    )
    repeat_limit: int = Field(
        default=30, ge=1, description="Quick repeats of one request that reach the model before it is slowed."
    )
    repeat_interval_seconds: float = Field(
        default=15, gt=0, description="A request may be repeated this often without end."
    )

    cache_ttl: Literal["5m", "1h"] = Field(default="1h", description="How long the prefix stays cached.")
    warmer: bool = Field(default=True, description="Whether to keep the prefix cached between requests.")
    warm_hours: Annotated[str, AfterValidator(_check_hours)] = Field(
        default="07:00-20:00", description="The hours in which the warmer works."
    )
    warm_days: Annotated[str, AfterValidator(_check_weekdays)] = Field(
        default="mon-fri", description="The days on which the warmer works."
    )

    alert_webhook_url: Annotated[SecretStr, AfterValidator(_check_webhook)] | None = Field(
        default=None, description="A Slack-compatible webhook for alerts, which are logged in any case."
    )

    @property
    def small_model_name(self) -> str | None:
        """None if one model does everything. A gateway with names of its own is not Anthropic's API."""
        is_anthropics = self.provider == "anthropic" and self.model.startswith("claude-")
        name = self.small_model or (_SMALL_MODEL if is_anthropics else "none")
        return None if name.lower() == "none" or name == self.model else name
