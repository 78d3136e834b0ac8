"""Figures that can be added up, and the rates and percentiles that follow from them."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, Field

from ask_github.core.errors import Status

FAILED = (
    Status.ERROR,
    Status.DEADLINE,
    Status.TURN_LIMIT,
    Status.CALL_LIMIT,
    Status.OUTPUT_LIMIT,
    Status.LOOP,
    Status.REFUSED,
)
LIMITED = (Status.BUDGET, Status.RATE_LIMITED)

_STEP = 1.04  # between buckets of the histogram, so a percentile is within 2%


def bucket_of(milliseconds: int) -> str:
    return str(round(math.log(max(milliseconds, 1), _STEP)))


class Figures(BaseModel):
    requests: int
    failed: int
    limited: int = Field(description="Stopped by a budget or a rate limit.")
    cost_usd: float
    error_rate: float | None
    without_model: int = Field(description="Answered with no model call.")
    without_model_share: float | None
    cache_hit_rate: float | None = Field(description="Of the requests that sent the cached prefix.")
    expansion_ratio: float | None = Field(description="The model's input tokens for each request token.")
    p50_ms: int | None
    p95_ms: int | None
    calls: int = Field(description="Calls to GitHub's tools.")
    failed_calls: int
    raw_chars: int
    shown_chars: int


@dataclass
class Tally:
    sums: Counter[str] = field(default_factory=Counter)
    """By the names of the usage table's counts."""
    cost_usd: Decimal = Decimal(0)
    durations: Counter[str] = field(default_factory=Counter)

    def add(self, sums: Mapping[str, int], cost_usd: Decimal, durations: Mapping[str, int]) -> None:
        self.sums.update(sums)
        self.cost_usd += cost_usd
        self.durations.update(durations)

    def merge(self, other: "Tally") -> None:
        self.add(other.sums, other.cost_usd, other.durations)

    def figures(self) -> Figures:
        sums = self.sums
        counts: dict[str, Any] = {name: sums[name] for name in Figures.model_fields}
        return Figures(
            **counts
            | {
                "cost_usd": float(self.cost_usd),
                "error_rate": _share(sums["failed"], sums["requests"]),
                "without_model_share": _share(sums["without_model"], sums["requests"]),
                "cache_hit_rate": _share(sums["with_prefix"] - sums["cache_misses"], sums["with_prefix"]),
                "expansion_ratio": _share(sums["input_tokens"], sums["request_tokens"]),
                "p50_ms": self._percentile(50),
                "p95_ms": self._percentile(95),
            }
        )

    def _percentile(self, percent: int) -> int | None:
        left = self.durations.total() * percent
        for bucket in sorted(self.durations, key=int):
            left -= self.durations[bucket] * 100
            if left <= 0:
                return round(_STEP ** int(bucket))
        return None


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
