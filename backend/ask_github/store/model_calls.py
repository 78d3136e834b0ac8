"""Every call to the model. Its row is written first, and holds the worst case until it is settled."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import Column, Integer, String, Table

from ask_github.store.schema import Moment, Money, RowId, metadata

WARMER = "(warmer)"
"""The caller of the warmer's pings."""


class CallState(StrEnum):
    RESERVED = "reserved"
    """In flight, or its process died; charged its worst case."""
    SETTLED = "settled"
    """Answered, and charged what the reply reported."""
    FAILED = "failed"
    """Refused or never sent; free."""
    LOST = "lost"
    """Sent, and no reply told what it cost; charged its worst case."""


@dataclass(frozen=True)
class ModelCall:
    """The columns that are known before a call is sent."""

    request_id: str | None
    caller: str
    model: str
    prefix: str | None
    started_at: datetime
    expires_at: datetime


@dataclass(frozen=True)
class Settlement:
    """The columns that are known when it has ended."""

    state: CallState
    stop_reason: str | None
    cost_usd: Decimal
    fresh_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0
    output_tokens: int = 0
    cache_miss: str | None = None
    duration_ms: int = 0


model_calls = Table(
    "model_calls",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("request_id", String, index=True),  # none for the warmer's pings
    Column("started_at", Moment, nullable=False, index=True),
    Column("expires_at", Moment, index=True),  # until then a reserved call may still be settled
    Column("caller", String, nullable=False),
    Column("model", String, nullable=False),
    Column("prefix", String),  # its digest; none for a prompt with no breakpoint
    Column("state", String, nullable=False),
    Column("max_tokens", Integer, nullable=False, default=0),
    Column("fresh_tokens", Integer, nullable=False, default=0),
    Column("cache_write_tokens", Integer, nullable=False, default=0),
    Column("cache_read_tokens", Integer, nullable=False, default=0),
    Column("output_tokens", Integer, nullable=False, default=0),
    Column("cost_usd", Money, nullable=False),
    Column("stop_reason", String),  # the model's, or the kind of failure
    Column("cache_miss", String),  # why the prefix was not read from the cache; none on a hit
    Column("duration_ms", Integer),
)

IS_ESTIMATE = model_calls.c.state.in_([CallState.RESERVED, CallState.LOST])
"""The call's cost is its worst case, and the provider may have billed less or nothing."""
