"""What one request has spent on the models so far."""

from dataclasses import dataclass
from decimal import Decimal

from ask_github.core.caller import Caller
from ask_github.core.model_choice import ModelChoice, ModelRole, Takeover


@dataclass(frozen=True)
class BilledTurn:
    """A conversation's first messages, whose tokens the API has reported."""

    messages: int
    digest: bytes
    input_tokens: int
    output_tokens: int
    """Thinking comes back as input, whatever the size of its block."""


@dataclass
class Bill:
    request_id: str
    caller: Caller
    model_calls: int = 0
    turns: int = 0
    """The calls that gave a reply, in all of the request's conversations."""
    cost_usd: Decimal = Decimal(0)
    estimated_usd: Decimal = Decimal(0)
    """The part of the cost that is the worst case of calls without a reply."""
    latest_turn: BilledTurn | None = None
    choice: ModelChoice | None = None
    takeover: Takeover | None = None

    @property
    def model_role(self) -> ModelRole | None:
        """Of the model that has the request now."""
        return ModelRole.MAIN if self.takeover else self.choice.role if self.choice else None
