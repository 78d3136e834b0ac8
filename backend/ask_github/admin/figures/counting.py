"""Adds each finished request to the usage table, once, off the request path."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, Table, bindparam, case, select

from ask_github.admin.figures.periods import Grain
from ask_github.admin.figures.tags import EVALS, Flag, Prefix, joined, missed_tools, shape_of
from ask_github.admin.figures.tally import FAILED, LIMITED, Tally, bucket_of
from ask_github.core.errors import Status
from ask_github.core.settings import Settings
from ask_github.store import leases
from ask_github.store.database import Database, upsert
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import UNCOUNTED_PING, WARMER, CallState, model_calls
from ask_github.store.usage import COUNTS, request_shapes, usage

_HOURS_KEPT = timedelta(days=2)
_TAG = requests.update().where(requests.c.id == bindparam("request")).values(tags=bindparam("new_tags"))
# Written as NOT IN, since SQLite would otherwise prefer the index of statuses.
_FINISHED = (
    select(*(column for column in requests.c if column.name != "answer"))
    .where(requests.c.tags.is_(None), requests.c.status.not_in([Status.RUNNING]))
    .order_by(requests.c.started_at.desc())
)

Rows = Sequence[Row[Any]]


@dataclass(frozen=True)
class Counting:
    database: Database
    settings: Settings

    async def count_some(self, now: datetime, limit: int) -> bool:
        """Counts the newest `limit` requests that are waiting. Returns whether there may be more."""

        def waiting(connection: Connection) -> bool:
            return any(connection.execute(query.limit(1)).first() for query in (_FINISHED, _pings(now)))

        if not await self.database.read(waiting):
            return False
        return await self.database.write(partial(_Batch(self.settings, now).count, limit))

    async def prune(self, now: datetime) -> None:
        hours = usage.delete().where(usage.c.grain == Grain.HOUR, usage.c.period < now - _HOURS_KEPT)
        forgotten = now - timedelta(days=self.settings.retention_days)
        shapes = request_shapes.delete().where(request_shapes.c.last_at < forgotten)
        for statement in (hours, shapes):
            await self.database.write(partial(Connection.execute, statement=statement))


def _pings(now: datetime) -> Any:
    ended = model_calls.c.expires_at.is_(None) | (model_calls.c.expires_at < now)
    return select(*model_calls.c["id", "started_at", "cost_usd"]).where(UNCOUNTED_PING, ended)


class _Batch:
    def __init__(self, settings: Settings, now: datetime) -> None:
        self._zone = settings.timezone
        self._now = now
        self._tallies: defaultdict[tuple[datetime, str, str], Tally] = defaultdict(Tally)
        self._shapes: defaultdict[str, list[Row[Any]]] = defaultdict(list)

    def count(self, limit: int, connection: Connection) -> bool:
        # The lease's row stays locked until the transaction ends, so replicas take turns.
        leases.claim(connection, "count usage", self._now, self._now)
        rows = connection.execute(_FINISHED.limit(limit)).all()
        pings = connection.execute(_pings(self._now).limit(limit)).all()
        if rows:
            turns, calls = (by_request(connection, table, rows) for table in (model_calls, tool_calls))
            tags = [{"request": r.id, "new_tags": self._add(r, turns[r.id], calls[r.id])} for r in rows]
            connection.execute(_TAG, tags)
        if pings:
            for ping in pings:
                self._add_overhead(self._period(ping.started_at), WARMER, ping.cost_usd)
            counted = model_calls.update().where(model_calls.c.id.in_([ping.id for ping in pings]))
            connection.execute(counted.values(counted=True))
        self._save_usage(connection)
        self._save_shapes(connection)
        return limit in (len(rows), len(pings))

    def _add(self, request: Row[Any], turns: Rows, calls: Rows) -> str:
        """Returns the request's tags."""
        start = self._period(request.started_at)
        sums = _sums(request, turns, calls)
        # From the calls, because a request whose process died never learnt what it cost.
        cost = sum((turn.cost_usd for turn in turns), Decimal(0)) if turns else request.cost_usd
        durations = {} if request.duration_ms is None else {bucket_of(request.duration_ms): 1}
        tags = list(_tags(request, turns, calls, sums))
        if request.caller == EVALS:
            self._add_overhead(start, EVALS, cost)
            return joined(tags)
        subjects = [("all", ""), ("caller", request.caller), ("key", request.caller.partition("/")[0])]
        for subject in subjects + ([("golden", request.golden)] if request.golden else []):
            self._tallies[start, *subject].add(sums, cost, durations)
        for call in calls:
            timed = {bucket_of(call.duration_ms): 1}
            self._tallies[start, "tool", call.tool[:64]].add(_call_sums([call]), Decimal(0), timed)
        by_agent = request.status == Status.OK and request.model_calls and not request.golden
        if by_agent and calls and request.text and (shape := shape_of(request.text, calls)):
            self._shapes[shape].append(request)
            tags.append(Prefix.SHAPE + shape)
        return joined(tags)

    def _add_overhead(self, start: datetime, caller: str, cost: Decimal) -> None:
        """Spend that is nobody's request, and would distort the rates."""
        if cost:
            for subject in (("all", ""), ("caller", caller)):
                self._tallies[start, *subject].add({}, cost, {})

    def _period(self, moment: datetime) -> datetime:
        return (Grain.HOUR if moment >= self._now - _HOURS_KEPT else Grain.DAY).start(moment, self._zone)

    def _save_usage(self, connection: Connection) -> None:
        periods: defaultdict[tuple[Grain, datetime], defaultdict[tuple[str, str], Tally]]
        periods = defaultdict(lambda: defaultdict(Tally))
        for (start, dimension, name), tally in self._tallies.items():
            for grain in Grain:
                if grain is not Grain.HOUR or start >= self._now - _HOURS_KEPT:
                    periods[grain, grain.start(start, self._zone)][dimension, name].merge(tally)
        rows = []
        for (grain, period), tallies in periods.items():
            dimensions, names = map(set, zip(*tallies, strict=True))
            stored = select(usage).where(usage.c.grain == grain, usage.c.period == period)
            for row in connection.execute(
                stored.where(usage.c.dimension.in_(dimensions), usage.c.name.in_(names))
            ):
                if (row.dimension, row.name) in tallies:
                    tallies[row.dimension, row.name].merge(tally_of(row))
            rows += [
                {"grain": grain, "period": period, "dimension": dimension, "name": name}
                | {count: tally.sums[count] for count in COUNTS}
                | {"cost_usd": tally.cost_usd, "durations": tally.durations}
                for (dimension, name), tally in tallies.items()
            ]
        if rows:
            insert = upsert(connection, usage)
            new = {name: insert.excluded[name] for name in (*COUNTS, "cost_usd", "durations")}
            connection.execute(insert.on_conflict_do_update(index_elements=usage.primary_key, set_=new), rows)

    def _save_shapes(self, connection: Connection) -> None:
        rows = [
            {
                "shape": shape,
                "requests": len(newest_first),
                "cost_usd": sum(request.cost_usd for request in newest_first),
                "first_at": newest_first[-1].started_at,
                "last_at": newest_first[0].started_at,
                "last_request_id": newest_first[0].id,
            }
            for shape, newest_first in self._shapes.items()
        ]
        if not rows:
            return
        insert = upsert(connection, request_shapes)
        old, new = request_shapes.c, insert.excluded
        merged: dict[str, Any] = {name: old[name] + new[name] for name in ("requests", "cost_usd")}
        merged["first_at"] = case((new.first_at < old.first_at, new.first_at), else_=old.first_at)
        for name in ("last_at", "last_request_id"):
            merged[name] = case((new.last_at > old.last_at, new[name]), else_=old[name])
        connection.execute(insert.on_conflict_do_update(index_elements=["shape"], set_=merged), rows)


def tally_of(row: Row[Any]) -> Tally:
    values = row._mapping
    sums = Counter({name: int(values[name]) for name in COUNTS})
    return Tally(sums, row.cost_usd, Counter(values.get("durations")))


def by_request(connection: Connection, table: Table, rows: Rows) -> defaultdict[str, list[Row[Any]]]:
    found = defaultdict(list)
    for row in connection.execute(select(table).where(table.c.request_id.in_([row.id for row in rows]))):
        found[row.request_id].append(row)
    return found


def _sums(request: Row[Any], turns: Rows, calls: Rows) -> dict[str, int]:
    answered = [turn for turn in turns if turn.state == CallState.SETTLED]
    sums = _call_sums(calls) | {
        "requests": 1,
        "failed": int(request.status in FAILED),
        "limited": int(request.status in LIMITED),
        "without_model": int(request.status == Status.OK and not request.model_calls),
    }
    if answered:
        sums |= {
            "with_prefix": int(any(turn.prefix for turn in answered)),
            "cache_misses": int(any(turn.cache_miss for turn in answered)),
            "request_tokens": request.request_tokens,
            "input_tokens": sum(
                t.fresh_tokens + t.cache_write_tokens + t.cache_read_tokens for t in answered
            ),
            "output_tokens": sum(turn.output_tokens for turn in answered),
        }
    return sums


def _call_sums(calls: Rows) -> dict[str, int]:
    return {
        "calls": len(calls),
        "failed_calls": sum(call.error is not None for call in calls),
        "raw_chars": sum(call.raw_chars for call in calls),
        "shown_chars": sum(call.shown_chars for call in calls),
    }


def _tags(request: Row[Any], turns: Rows, calls: Rows, sums: dict[str, int]) -> Iterator[str]:
    yield from (Prefix.TOOL + call.tool[:64] for call in calls)
    yield from (Prefix.MODEL + turn.model for turn in turns)
    if request.golden:
        yield Prefix.GOLDEN + request.golden
    if request.status == Status.OK and missed_tools(request.offered, calls):
        yield Flag.ROUTER_MISS
    if sums.get("cache_misses"):
        yield Flag.CACHE_MISS
    if sums["failed_calls"]:
        yield Flag.TOOL_ERROR
