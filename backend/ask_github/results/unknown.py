"""A reply that no view fits. Nobody knows which part of it matters, so it is shown whole."""

from collections.abc import Iterator
from typing import Any

from ask_github.results.cells import counted, exact, is_empty, is_plumbing, one_line
from ask_github.results.pieces import Piece, Viewport, fit_fields
from ask_github.results.result import Result
from ask_github.results.searching import leaves
from ask_github.results.views import find_view

_LONGEST_CELL = 120
_SHORTEST_SHARE = 200
_FEW_VALUES = 12
_DEEPEST = 6


def is_unknown(result: Result, viewport: Viewport) -> bool:
    """Also true of a known list with a long text beside it. Rows of short values make a fair table."""
    if result.selection or result.parts or not isinstance(result.data, dict | list):
        return False
    rows = result.records
    if result.envelopes and _has_long_text(result.envelopes[0].facts):
        return True
    if find_view(rows, viewport.tool, viewport.prompts):
        return False
    is_large_item = result.rows is None and sum(1 for _ in leaves(result.data)) > _FEW_VALUES
    return is_large_item or _has_long_text(rows) or _is_deep(rows)


def whole_value(result: Result) -> Any:
    return result.data if len(result.pages) == 1 else result.rows


def show_unknown(result: Result, viewport: Viewport) -> Piece:
    """A line for each value under its path. Long texts share what room there is."""
    pairs = [
        (one_line(path, 200), value if isinstance(value, str) else exact(value, viewport.zone))
        for path, value in _paths(whole_value(result), "", 0)
    ]
    room = viewport.budget - sum(len(path) + 3 for path, _ in pairs)
    lines, limit, cut = fit_fields(pairs, viewport.budget, room=room, shortest=_SHORTEST_SHARE)
    notes = [f"{counted(cut, 'value')} cut at …: select one alone, as FIELD[{limit}:]"] if cut else []
    if len(lines) < len(pairs):
        notes.append(f"{counted(len(pairs) - len(lines), 'more value')} held: select or search them")
    return Piece("\n".join(lines), notes, clipped=bool(notes))


def _has_long_text(value: Any) -> bool:
    texts = (leaf for key, leaf in leaves(value) if isinstance(leaf, str) and not is_plumbing(key))
    return any(len(text) > _LONGEST_CELL for text in texts)


def _is_deep(rows: list[Any]) -> bool:
    """Records inside a record, which a cell would give by their names alone."""
    values = (value for row in rows[:10] if isinstance(row, dict) for value in row.values())
    inner = (each for value in values if isinstance(value, dict) for each in value.values())
    return any(isinstance(each, list) and each and isinstance(each[0], dict) for each in inner)


def _paths(value: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and depth < _DEEPEST:
        for key, inner in value.items():
            if not is_empty(inner) and (not is_plumbing(key) or key == "html_url" or not path):
                yield from _paths(inner, f"{path}.{key}" if path else key, depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST and any(isinstance(one, dict | list) for one in value):
        for index, inner in enumerate(value):
            yield from _paths(inner, f"{path}[{index}]", depth + 1)
    else:
        yield path, value
