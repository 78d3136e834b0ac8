"""Reads the usage table."""

from bisect import bisect_right
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, select

from ask_github.admin.figures.counting import tally_of
from ask_github.admin.figures.periods import Window
from ask_github.admin.figures.tally import Tally
from ask_github.store.usage import COUNTS, usage


def over_time(connection: Connection, window: Window, dimension: str, name: str) -> dict[datetime, Tally]:
    """Every period of the window, the idle ones too."""
    periods = {start: Tally() for start in window.starts}
    for row in connection.execute(select(usage).where(_within(window, dimension), usage.c.name == name)):
        # By position, since rows from before a change of time zone start at other times.
        periods[window.starts[bisect_right(window.starts, row.period) - 1]].merge(tally_of(row))
    return periods


def by_name(connection: Connection, window: Window, dimension: str) -> dict[str, Tally]:
    """Without durations."""
    sums = (func.sum(usage.c[name]).label(name) for name in (*COUNTS, "cost_usd"))
    query = select(usage.c.name, *sums).where(_within(window, dimension)).group_by(usage.c.name)
    return {row.name: tally_of(row) for row in connection.execute(query)}


def dearest(connection: Connection, window: Window, dimension: str, limit: int) -> list[str]:
    order = (func.sum(usage.c.cost_usd).desc(), func.sum(usage.c.requests).desc(), usage.c.name)
    query = select(usage.c.name).where(_within(window, dimension)).group_by(usage.c.name)
    return list(connection.scalars(query.order_by(*order).limit(limit)))


def in_full(
    connection: Connection, window: Window, dimension: str, names: Collection[str]
) -> dict[str, Tally]:
    tallies = {name: Tally() for name in names}
    for row in connection.execute(select(usage).where(_within(window, dimension), usage.c.name.in_(names))):
        tallies[row.name].merge(tally_of(row))
    return tallies


def _within(window: Window, dimension: str) -> ColumnElement[bool]:
    chosen = (usage.c.grain == window.grain) & (usage.c.dimension == dimension)
    return chosen & (usage.c.period >= window.starts[0])
