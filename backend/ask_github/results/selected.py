"""What a query selected, shown as it is: cut only by size, and then with the way to read on."""

from typing import Any

from ask_github.results.cells import counted, exact, fair_share
from ask_github.results.pieces import Piece, Viewport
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
    pairs = [(exact(key, viewport.zone), exact(item[key], viewport.zone)) for key in list(item)[:_MOST_KEYS]]
    limit = max(_SHORTEST_VALUE, fair_share([len(text) for _, text in pairs], viewport.budget))
    lines: list[str] = []
    room, notes = viewport.budget * 5 // 4, []
    for key, text in pairs:
        cut = f"…(+{len(text) - limit} characters)" if len(text) > limit else ""
        line = f"{key[:_SHORTEST_VALUE]}: {text[:limit]}{cut}"
        if (room := room - len(line)) < 0 and lines:
            break
        lines.append(line)
        if cut:
            notes = ["Values cut at …: select one field alone"]
    if len(lines) < len(item):
        notes.append(f"{counted(len(item) - len(lines), 'more field')}: select keys(@)[{len(lines)}:]")
    return Piece("\n".join(lines), notes, clipped=bool(notes))
