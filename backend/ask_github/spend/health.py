"""What the model calls of a period cost, and how well the cache served them."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from sqlalchemy import Connection, func, select

from ask_github.store.ledger import requests
from ask_github.store.model_calls import WARMER, CallState, model_calls


@dataclass(frozen=True)
class CacheHealth:
    requests: int
    """Those that the model answered."""
    misses: dict[str, int]
    """Requests that did not find the prefix cached, by reason, the most frequent first."""
    hit_rate: float | None
    expansion_ratio: float | None
    """The model's input tokens for each token of the requests."""
    spent_usd: Decimal


def cache_health(connection: Connection, since: datetime, until: datetime) -> CacheHealth:
    call = model_calls.c
    ended = call.started_at.between(since, until) & (call.state != CallState.RESERVED)
    answered = ended & (call.state == CallState.SETTLED) & (call.caller != WARMER)
    askers, missed = func.count(call.request_id.distinct()), call.cache_miss.is_not(None)
    read = func.sum(call.fresh_tokens + call.cache_write_tokens + call.cache_read_tokens)
    totals = select(askers, askers.filter(call.prefix.is_not(None)), askers.filter(missed), read)
    count, with_prefix, with_miss, read_tokens = connection.execute(totals.where(answered)).one()
    reasons = select(call.cache_miss, askers).where(answered, missed).group_by(call.cache_miss)
    asked = requests.c.id.in_(select(call.request_id).where(answered))
    asked_tokens = connection.scalar(select(func.sum(requests.c.request_tokens)).where(asked))
    return CacheHealth(
        requests=count,
        misses=dict(connection.execute(reasons.order_by(askers.desc())).all()),
        hit_rate=1 - with_miss / with_prefix if with_prefix else None,
        expansion_ratio=float(read_tokens / asked_tokens) if asked_tokens else None,
        spent_usd=connection.scalar(select(func.sum(call.cost_usd)).where(ended)) or Decimal(0),
    )
