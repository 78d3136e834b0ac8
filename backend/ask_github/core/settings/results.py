"""How long results are kept for follow-ups, and how much of them."""

from pydantic import Field

from ask_github.core.settings.base import Section


class ResultSettings(Section):
    handle_hours: float = Field(
        default=6, gt=0, le=24 * 365, description="How long a follow-up can still read a tool's whole result."
    )
    handle_max_mb: float = Field(
        default=16, ge=0, le=500, description="A larger result lasts only for the request that fetched it."
    )
    handles_per_caller_mb: float = Field(
        default=32,
        ge=0,
        le=100_000,
        description="Compressed results kept for one caller; beyond it the oldest go first.",
    )
