"""Sums of the ledger, and the rates and percentiles that follow from them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from itertools import chain
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Label,
    Select,
    String,
    Table,
    case,
    cast,
    func,
    literal_column,
    select,
)

from ask_github.admin.figures.conditions import EVALS, FAILED, LIMITED, WITHOUT_MODEL
from ask_github.core.errors import Status
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import IS_ESTIMATE, WARMER, CallState, model_calls

_request, _turn, _call = requests.c, model_calls.c, tool_calls.c
_ANSWERED = _turn.state == CallState.SETTLED
_INPUT_TOKENS = _turn.fresh_tokens + _turn.cache_write_tokens + _turn.cache_read_tokens
_ESTIMATED = func.sum(_turn.cost_usd).filter(IS_ESTIMATE).label("estimated_usd")
# Of one request. Its cost is that of its calls, because it never learnt its own if its process died.
_TURN_SUMS: list[Label[Any]] = [
    func.sum(_turn.cost_usd).label("cost_usd"),
    _ESTIMATED,
    cast(func.count(_turn.prefix).filter(_ANSWERED) > 0, Integer).label("with_prefix"),
    cast(func.count(_turn.cache_miss).filter(_ANSWERED) > 0, Integer).label("cache_misses"),
    func.max(_request.request_tokens).filter(_ANSWERED).label("request_tokens"),
    func.sum(_INPUT_TOKENS).filter(_ANSWERED).label("input_tokens"),
]
_CALL_SUMS = [
    func.count().label("calls"),
    func.count(_call.error).label("failed_calls"),
    func.sum(_call.raw_chars).label("raw_chars"),
    func.sum(_call.shown_chars).label("shown_chars"),
]

_Conditions = Iterable[ColumnElement[bool]]
_Grouping = Select[*tuple[Any, ...]]
"""Selects what it groups by, and then aggregates that are labelled as the fields of `Sums`."""


class Figures(BaseModel):
    requests: int
    failed: int
    limited: int = Field(description="Stopped by a budget or a rate limit.")
    cost_usd: float
    estimated_usd: float = Field(description="Of the cost: the worst case of calls that got no reply.")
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
class Sums:
    requests: int = 0
    failed: int = 0
    limited: int = 0
    without_model: int = 0
    with_prefix: int = 0
    cache_misses: int = 0
    request_tokens: int = 0
    input_tokens: int = 0
    calls: int = 0
    failed_calls: int = 0
    raw_chars: int = 0
    shown_chars: int = 0
    cost_usd: Decimal = Decimal(0)
    estimated_usd: Decimal = Decimal(0)
    durations: list[int] = field(default_factory=list)

    def figures(self) -> Figures:
        durations = sorted(self.durations)
        return Figures(
            **vars(self),
            error_rate=_share(self.failed, self.requests),
            without_model_share=_share(self.without_model, self.requests),
            cache_hit_rate=_share(self.with_prefix - self.cache_misses, self.with_prefix),
            expansion_ratio=_share(self.input_tokens, self.request_tokens),
            p50_ms=_percentile(durations, 50),
            p95_ms=_percentile(durations, 95),
        )


def added(parts: Iterable[Sums]) -> Sums:
    rows = (vars(part).values() for part in (Sums(), *parts))
    columns = dict(zip(vars(Sums()), zip(*rows, strict=True), strict=True))
    durations = list(chain.from_iterable(columns.pop("durations")))
    numbers: dict[str, Any] = {name: sum(values) for name, values in columns.items()}
    return Sums(**numbers, durations=durations)


def by_caller(
    connection: Connection,
    now: datetime,
    starts: Sequence[datetime],
    caller: str = "",
    *,
    with_tool_calls: bool = True,
) -> list[dict[str, Sums]]:
    """Each period's finished requests. Evals and pings have only a cost, so as not to distort the rates."""
    chosen = [_request.started_at >= starts[0], _request.status != Status.RUNNING]
    if caller:
        chosen.append(_request.caller == caller)
    period = _period(_request.started_at, starts).label("period")
    queries = [_of_requests(period, chosen), _of_calls(model_calls, _TURN_SUMS, period, chosen)]
    if with_tool_calls:
        queries.append(_of_calls(tool_calls, _CALL_SUMS, period, chosen))
    if caller in ("", WARMER):
        queries.append(_of_pings(now, starts))
    periods: list[dict[str, Sums]] = [{} for _ in starts]
    for (index, name), sums in _sums(connection, *queries, keys=2).items():
        periods[index][name] = sums
    for each in periods:
        if EVALS in each:
            each[EVALS] = Sums(cost_usd=each[EVALS].cost_usd, estimated_usd=each[EVALS].estimated_usd)
    return periods


def by_tool(connection: Connection, since: datetime) -> dict[str, Sums]:
    evals = select(_request.id).where(_request.caller == EVALS)
    query = select(_call.tool, *_CALL_SUMS, _listed(_call.duration_ms)).group_by(_call.tool)
    return _by_name(connection, query.where(_call.started_at >= since, _call.request_id.not_in(evals)))


def by_golden_query(connection: Connection, since: datetime) -> dict[str, Sums]:
    chosen = (_request.started_at >= since, _request.golden.is_not(None), _request.caller != EVALS)
    query = select(_request.golden, func.count().label("requests")).group_by(_request.golden)
    return _by_name(connection, query.where(*chosen))


def _period(
    moment: ColumnElement[datetime], starts: Sequence[datetime], first: int = 0
) -> ColumnElement[int]:
    """Its index among `starts`, by halving: SQL knows no time zones, and one query serves all periods."""
    if not (half := len(starts) // 2):
        return cast(literal_column(str(first)), Integer)
    earlier, later = _period(moment, starts[:half], first), _period(moment, starts[half:], first + half)
    return case((moment < starts[half], earlier), else_=later)


def _of_requests(period: Label[int], chosen: _Conditions) -> _Grouping:
    return (
        select(
            period,
            _request.caller,
            func.count().label("requests"),
            func.count().filter(_request.status.in_(FAILED)).label("failed"),
            func.count().filter(_request.status.in_(LIMITED)).label("limited"),
            func.count().filter(WITHOUT_MODEL).label("without_model"),
            _listed(_request.duration_ms),
        )
        .where(*chosen)
        .group_by(period.name, _request.caller)
    )


def _of_calls(calls: Table, sums: Sequence[Label[Any]], period: Label[int], chosen: _Conditions) -> _Grouping:
    """Summed for each request first, and then for each period and caller."""
    query = select(period, _request.caller, *sums).join(calls, calls.c.request_id == _request.id)
    each = query.where(*chosen).group_by(_request.started_at, _request.id, _request.caller).subquery().c
    summed = (func.sum(each[one.name]).label(one.name) for one in sums)
    return select(each.period, each.caller, *summed).group_by(each.period, each.caller)


def _of_pings(now: datetime, starts: Sequence[datetime]) -> _Grouping:
    period = _period(_turn.started_at, starts).label("period")
    # They belong to no request, by which the index finds them.
    pings = (_turn.request_id.is_(None), _turn.caller == WARMER, _turn.started_at >= starts[0])
    ended = _turn.expires_at.is_(None) | (_turn.expires_at < now)
    cost = select(period, _turn.caller, func.sum(_turn.cost_usd).label("cost_usd"), _ESTIMATED)
    return cost.where(*pings, ended).group_by(period.name, _turn.caller)


def _listed(durations: ColumnElement[int]) -> ColumnElement[str]:
    """SQLite has no percentiles, and one text is fetched much faster than a row for each number."""
    return func.aggregate_strings(cast(durations, String), " ").label("durations")


def _by_name(connection: Connection, query: _Grouping) -> dict[str, Sums]:
    return {name: sums for (name,), sums in _sums(connection, query, keys=1).items()}


def _sums(connection: Connection, *queries: _Grouping, keys: int) -> dict[tuple[Any, ...], Sums]:
    """By the first `keys` columns."""
    found: defaultdict[tuple[Any, ...], Sums] = defaultdict(Sums)
    for query in queries:
        result = connection.execute(query)
        readers = [(label, _reader(label)) for label in list(result.keys())[keys:]]
        for row in result.all():
            sums = found[row[:keys]]
            for (label, read), value in zip(readers, row[keys:], strict=True):
                if value:
                    setattr(sums, label, read(value))
    return found


def _reader(label: str) -> Callable[[Any], object]:
    if label == "durations":
        return lambda text: list(map(int, text.split()))
    return Decimal if label.endswith("_usd") else int  # PostgreSQL gives a sum of sums as a decimal


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _percentile(ordered: list[int], percent: int) -> int | None:
    return ordered[math.ceil(len(ordered) * percent / 100) - 1] if ordered else None
