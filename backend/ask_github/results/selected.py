"""What a query selected, shown as it is: cut only by size, and then with the way to read on."""

from typing import Any

from ask_github.results.cells import counted, exact
from ask_github.results.pieces import Piece, Viewport, fit_fields
from ask_github.results.tables import Cells, render

_MOST_ROWS = 2000
_MOST_COLUMNS = 40
_MOST_KEYS = 150
_SHORTEST_VALUE = 300


def show_selected(value: Any, viewport: Viewport) -> Piece:
    if isinstance(value, list) and value:
        return _list(value, viewport)
    if isinstance(value, dict) and value:
        return _object(value, viewport)
    if isinstance(value, str) and (len(value) > viewport.budget or "\n" in value):
        more = len(value) - viewport.budget
        notes = [f"{counted(more, 'more character')}: select @[{viewport.budget}:]"] if more > 0 else []
        return Piece(value[: viewport.budget], notes, clipped=more > 0)
    return Piece(exact(value, viewport.zone))


def selected_keys(rows: list[Any]) -> list[str]:
    """The columns of rows that make a table; empty for any others."""
    if not all(isinstance(row, dict) for row in rows):
        return []
    keys = list({key: None for row in rows for key in row})
    return keys if len(keys) <= _MOST_COLUMNS else []


def _list(rows: list[Any], viewport: Viewport) -> Piece:
    head = rows[:_MOST_ROWS]
    if keys := selected_keys(head):
        table = [
            Cells(exact(key, viewport.zone), [_cell(row.get(key), viewport) for row in head]) for key in keys
        ]
        text, count = render(table, viewport.budget)
    else:
        text, count = render([Cells("", [exact(row, viewport.zone) for row in head])], viewport.budget)
        text = text.removeprefix("\n")
    notes = []
    if count == 0:
        first = show_selected(rows[0], viewport) if not isinstance(rows[0], list) else None
        text, count = first.data if first else exact(rows[0], viewport.zone)[: viewport.budget], 1
        notes.append("The first row is too large to show whole: select [0], then read on")
    if count < len(rows):
        notes.append(f"{counted(len(rows) - count, 'more row')} held: select [{count}:]")
    return Piece(text, notes, clipped=bool(notes))


def _cell(value: Any, viewport: Viewport) -> str:
    return "" if value is None else exact(value, viewport.zone)


def _object(item: dict[str, Any], viewport: Viewport) -> Piece:
    zone, budget = viewport.zone, viewport.budget
    pairs = [(exact(key, zone)[:_SHORTEST_VALUE], exact(item[key], zone)) for key in list(item)[:_MOST_KEYS]]
    lines, _, cut = fit_fields(pairs, budget, room=budget, shortest=_SHORTEST_VALUE)
    notes = ["Values cut at …: select one field alone"] if cut else []
    if len(lines) < len(item):
        notes.append(f"{counted(len(item) - len(lines), 'more field')}: select keys(@)[{len(lines)}:]")
    return Piece("\n".join(lines), notes, clipped=bool(notes))
