"""What a query selected, shown as it is: cut only by size, and then with the way to read on."""

from typing import Any

from ask_github.results.cells import counted, exact, fair_share
from ask_github.results.shown import Context, Shown
from ask_github.results.tables import Cells, render

_MOST_ROWS = 2000
_MOST_COLUMNS = 40
_MOST_KEYS = 150
_SHORTEST_VALUE = 300


def show_selected(value: Any, context: Context) -> Shown:
    if isinstance(value, list) and value:
        return _list(value, context)
    if isinstance(value, dict) and value:
        return _object(value, context)
    if isinstance(value, str) and (len(value) > context.budget or "\n" in value):
        more = len(value) - context.budget
        notes = [f"{counted(more, 'more character')}: select @[{context.budget}:]"] if more > 0 else []
        return Shown(value[: context.budget], notes, clipped=more > 0)
    return Shown(exact(value, context.zone))


def selected_keys(rows: list[Any]) -> list[str]:
    """The columns of rows that make a table; empty for any others."""
    if not all(isinstance(row, dict) for row in rows):
        return []
    keys = list({key: None for row in rows for key in row})
    return keys if len(keys) <= _MOST_COLUMNS else []


def _list(rows: list[Any], context: Context) -> Shown:
    head = rows[:_MOST_ROWS]
    if keys := selected_keys(head):
        table = [
            Cells(exact(key, context.zone), [_cell(row.get(key), context) for row in head]) for key in keys
        ]
        text, count = render(table, context.budget)
    else:
        text, count = render([Cells("", [exact(row, context.zone) for row in head])], context.budget)
        text = text.removeprefix("\n")
    notes = []
    if count == 0:
        first = show_selected(rows[0], context) if not isinstance(rows[0], list) else None
        text, count = first.data if first else exact(rows[0], context.zone)[: context.budget], 1
        notes.append("The first row is too large to show whole: select [0], then read on")
    if count < len(rows):
        notes.append(f"{counted(len(rows) - count, 'more row')} held: select [{count}:]")
    return Shown(text, notes, clipped=bool(notes))


def _cell(value: Any, context: Context) -> str:
    return "" if value is None else exact(value, context.zone)


def _object(item: dict[str, Any], context: Context) -> Shown:
    pairs = [(exact(key, context.zone), exact(item[key], context.zone)) for key in list(item)[:_MOST_KEYS]]
    limit = max(_SHORTEST_VALUE, fair_share([len(text) for _, text in pairs], context.budget))
    lines: list[str] = []
    room, notes = context.budget * 5 // 4, []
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
    return Shown("\n".join(lines), notes, clipped=bool(notes))
