"""Rows through their view: a few deciding columns, as a table with tabs between cells.

TOON took 3% to 16% more tokens for the same cells.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from functools import cached_property
from typing import Any

from ask_github.results.cells import brief, counted, fair_share, is_plain_name, moment, one_line
from ask_github.results.pieces import BUDGET_CHARS, Piece, Viewport, other_fields
from ask_github.results.views import Column, column, find_view, generic_columns

MOST_ROWS = 500
_SHORT_LIST = 10
_LONG_LIST = 50
_MOST_COLUMNS = 8
_CELL_CHARS = 120
_BODIES_CHARS = 6000
_SHORTEST_BODY = 120
# A long list gains extra columns while it stays under this share of the raw result's tokens.
_RAW_SHARE = 0.09
_FRAME_TOKENS = 70
_ROOMY_TOKENS = 1000
# About one match to a token, in JSON and in tables alike.
_TOKEN = re.compile(r"""[a-z]{1,4}|[0-9]{1,3}|["{}:,\[\]]{1,3}|[^ ]""")
_SHA = re.compile(r"[0-9a-f]{40}")
# The next call needs these whole.
_IDENTIFIERS = frozenset({"path", "filename", "previous_filename", "name", "full_name", "id", "head.ref"})


@dataclass
class Cells:
    heading: str
    texts: list[str]

    @property
    def constant(self) -> bool:
        return len(self.texts) > 1 and len(set(self.texts)) == 1

    @cached_property
    def tokens(self) -> float:
        return _estimate_tokens("\t".join([self.heading, *(self.texts[:1] if self.constant else self.texts)]))


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    extra: list[Column]
    body: Column | None = None


def as_records(rows: Sequence[Any]) -> list[dict[str, Any]]:
    return [row if isinstance(row, dict) else {"value": row} for row in rows]


def layout_for(records: list[dict[str, Any]], viewport: Viewport) -> Layout:
    view = find_view(records, viewport.tool, viewport.prompts)
    if view is None:
        return Layout(*generic_columns(records))
    body = column(view.body) if view.body and view.body_in_lists else None
    return Layout([*map(column, view.columns)], [*map(column, view.extra)], body)


def show_rows(
    rows: Sequence[Any],
    viewport: Viewport,
    *,
    raw: str = "",
    before: Sequence[Cells] = (),
    also: Sequence[str] = (),
    path: str = "",
    held: int = 0,
) -> Piece:
    """`before` are columns made elsewhere, and `also` fields to show whatever the view says.

    The rows came from the text `raw`, and are some of the `held` rows that a query finds at `path`.
    """
    records = as_records(rows[:MOST_ROWS])
    layout = layout_for(records, viewport)
    table = [Cells(cells.heading, cells.texts[:MOST_ROWS]) for cells in before]
    for chosen in (*layout.columns, *map(column, also)):
        _add(table, _cells(chosen, records, viewport.zone))
    room = _ROOMY_TOKENS * min(viewport.budget / BUDGET_CHARS, 1)
    if raw and len(records) > _SHORT_LIST:
        room = min(_estimate_tokens(raw) * _RAW_SHARE - _FRAME_TOKENS, viewport.budget / 6)
    dropped = _add_extras(table, layout.extra, records, viewport.zone, room)
    notes: list[str] = []
    if layout.body:
        bodies, notes = _bodies(layout.body, records, viewport)
        table = [cells for cells in table if cells.heading != bodies.heading]
        _add(table, bodies)
    if not table:
        table = [Cells("value", [brief(row, viewport.zone, _CELL_CHARS) for row in rows[:MOST_ROWS]])]
    text, count = render(table, viewport.budget)
    if held > len(rows):
        notes.append(f"{count} of {held} rows shown: select {path}...")
    elif count < len(rows):
        notes.append(f"{counted(len(rows) - count, 'more row')} held: select {path}[{count}:]")
    headings = [cells.heading for cells in table]
    dropped = [name for name in dropped if name not in headings and all(map(is_plain_name, name.split(".")))]
    return Piece(text, notes + other_fields(records[:_LONG_LIST], headings, dropped, path.rstrip(" |")))


def _add_extras(
    table: list[Cells], extra: list[Column], records: list[dict[str, Any]], zone: tzinfo, room: float
) -> list[str]:
    """Adds columns in order until one finds no room, then only those said once. Returns those left out."""
    dropped: list[str] = []
    for chosen in extra:
        cells = _cells(chosen, records, zone)
        wide = len(records) > _SHORT_LIST and sum(not each.constant for each in table) >= _MOST_COLUMNS
        if (cells.constant or not (dropped or wide)) and sum(each.tokens for each in (*table, cells)) <= room:
            _add(table, cells)
        elif any(cells.texts):
            dropped.append(cells.heading.partition(" ")[0])
    return dropped


def _estimate_tokens(text: str) -> float:
    step = max(len(text) // 12, 1000)
    sample = "".join(text[start : start + 1000] for start in range(0, len(text), step))
    return len(_TOKEN.findall(sample)) * len(text) / len(sample) if sample else 0


def render(table: Sequence[Cells], budget: int) -> tuple[str, int]:
    """The table's text and the number of rows that fit. A value that all rows share is said once."""
    varying = [cells for cells in table if not cells.constant] or table[:1]
    shared = [f"{cells.heading}={cells.texts[0] or '-'}" for cells in table if cells not in varying]
    lines = ["every row below:\t" + "\t".join(shared)] if shared else []
    lines.append("\t".join(cells.heading for cells in varying))
    budget -= sum(map(len, lines))
    count = 0
    for row in zip(*(cells.texts for cells in varying), strict=True):
        line = "\t".join(text or "-" for text in row)
        if (budget := budget - len(line) - 1) < 0:
            break
        lines.append(line)
        count += 1
    return "\n".join(lines), count


def _add(table: list[Cells], cells: Cells) -> None:
    repeated = any(cells.heading == other.heading for other in table)
    if any(cells.texts) and not repeated:
        table.append(cells)


def _cells(chosen: Column, records: list[dict[str, Any]], zone: tzinfo) -> Cells:
    heading = one_line(chosen.heading(records), 60)
    values = [chosen.read(record) for record in records]
    moments = [moment(value, zone) for value in values]
    if any(moments) and all(when or value is None for when, value in zip(moments, values, strict=True)):
        return _times(heading, moments)
    return Cells(heading, [cell_text(heading, value, zone, len(values)) for value in values])


def cell_text(heading: str, value: Any, zone: tzinfo, rows: int = 1) -> str:
    if isinstance(value, str):
        if heading.endswith(("sha", "commit_id")) and _SHA.fullmatch(value):
            return value[:7]
        if heading.endswith("message"):
            value = value.lstrip().partition("\n")[0]
    limit = _CELL_CHARS if rows > _SHORT_LIST else 3 * _CELL_CHARS
    return brief(value, zone, 1000 if heading in _IDENTIFIERS else limit)


def _times(heading: str, moments: list[datetime | None]) -> Cells:
    """Times of day only where they tell rows apart; a year that all share goes in the heading."""
    known = [when for when in moments if when]
    close = len(moments) <= _SHORT_LIST or max(known) - min(known) < timedelta(days=2)
    pattern = "%m-%d %H:%M" if close else "%m-%d"
    if len({when.year for when in known}) == 1 and len(known) > 2:
        heading += f" ({known[0].year})"
    else:
        pattern = "%Y-" + pattern
    return Cells(heading, [when.strftime(pattern) if when else "" for when in moments])


def _bodies(body: Column, records: list[dict[str, Any]], viewport: Viewport) -> tuple[Cells, list[str]]:
    texts = [_body_text(body.read(record), viewport) for record in records]
    limit = max(_SHORTEST_BODY, fair_share([*map(len, texts)], min(_BODIES_CHARS, viewport.budget // 2)))
    cut = sum(len(text) > limit for text in texts)
    cells = Cells(body.heading(records), [one_line(text, limit) for text in texts])
    return cells, [f"{cut} of {len(texts)} bodies cut at …; select has them whole"] if cut else []


def _body_text(value: Any, viewport: Viewport) -> str:
    """A thread's body is a list of [author, text] pairs."""
    if isinstance(value, list):
        pairs = (pair if isinstance(pair, list) else [pair] for pair in value)
        return " ‖ ".join(
            ": ".join(brief(part, viewport.zone, _BODIES_CHARS) for part in pair if part) for pair in pairs
        )
    return brief(value, viewport.zone, _BODIES_CHARS + 1)
