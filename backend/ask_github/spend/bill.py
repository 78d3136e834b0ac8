"""What one request has spent on the model so far."""

from dataclasses import dataclass
from decimal import Decimal

from ask_github.core.caller import Caller


@dataclass(frozen=True)
class BilledTurn:
    """A conversation's first messages, whose tokens the API has reported."""

    messages: int
    digest: bytes
    tokens: int
    """Input and output: thinking comes back as input, whatever the size of its block."""


@dataclass
class Bill:
    request_id: str
    caller: Caller
    model_calls: int = 0
    cost_usd: Decimal = Decimal(0)
    estimated_usd: Decimal = Decimal(0)
    """The part of the cost that is the worst case of calls without a reply."""
    latest_turn: BilledTurn | None = None
