"""What one request has spent on the model so far."""

from dataclasses import dataclass
from decimal import Decimal

from ask_github.core.caller import Caller


@dataclass
class Bill:
    request_id: str
    caller: Caller
    model_calls: int = 0
    cost_usd: Decimal = Decimal(0)
