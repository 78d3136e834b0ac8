"""A single item through its view: its main fields, its lists and its body."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ask_github.results.cells import brief, is_empty, is_plain_name, is_plumbing, one_line
from ask_github.results.pieces import Piece, Viewport, other_fields
from ask_github.results.tables import show_rows
from ask_github.results.views import Column, column, find_view, key_column

_VALUE_CHARS = 300
_MOST_FIELDS = 40
_MOST_TABLES = 4
_DEEPEST = 4
_BODIES = ("body", "description", "message")


@dataclass(frozen=True)
class Outline:
    """What there is to show of an item, each part under its path."""

    fields: dict[str, Any]
    tables: dict[str, list[Any]]
    body_path: str
    body: str


def outline(item: dict[str, Any], viewport: Viewport, also: Sequence[str] = ()) -> Outline:
    view = find_view([item], viewport.tool, viewport.prompts)
    paths = (*view.columns, *view.extra, *view.details, *view.fields) if view else ()
    fields = _read(item, [column(path) for path in (*paths, "html_url", *also)])
    if not view or not view.fields:
        fields |= islice(_own_fields(item, ""), _MOST_FIELDS)
    lists = _read(item, [*map(key_column, view.tables)]) if view else fields
    tables = dict(
        islice(((path, rows) for path, rows in lists.items() if _holds_records(rows)), _MOST_TABLES)
    )
    bodies = _read(item, [column(view.body)] if view and view.body else [*map(key_column, _BODIES)])
    body_path, body = next(((path, text) for path, text in bodies.items() if isinstance(text, str)), ("", ""))
    rest = {
        path: value
        for path, value in fields.items()
        if path not in tables and not (body and path == body_path)
    }
    return Outline(
        rest if rest or tables or body else dict(islice(item.items(), _MOST_FIELDS)), tables, body_path, body
    )


def show_item(item: dict[str, Any], viewport: Viewport, also: Sequence[str] = ()) -> Piece:
    parts = outline(item, viewport, also)
    lines = [
        f"{one_line(path, 80)}: {brief(value, viewport.zone, _VALUE_CHARS) or '-'}"
        for path, value in parts.fields.items()
    ]
    notes = []
    for path, rows in parts.tables.items():
        name = path if all(map(is_plain_name, path.split("."))) else "FIELD"
        share = replace(viewport, budget=viewport.budget // (2 * len(parts.tables)))
        table = show_rows(rows, share, path=name)
        lines += [f"{one_line(path, 80)} ({len(rows)}):", table.data]
        notes += table.notes
    if parts.body:
        limit = viewport.budget // 2
        lines += [f"{parts.body_path}:", parts.body[:limit]]
        if len(parts.body) > limit:
            notes.append(f"{len(parts.body) - limit} more characters: select {parts.body_path}[{limit}:]")
    notes += other_fields([item], (*parts.fields, *parts.tables, parts.body_path))
    return Piece("\n".join(lines) or "{}", notes)


def _read(item: dict[str, Any], columns: list[Column]) -> dict[str, Any]:
    return {each.heading([item]): value for each in columns if (value := each.read(item)) is not None}


def _own_fields(item: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    """An inner object is opened, unless it is another thing, such as a user, which goes by its name."""
    for key, value in item.items():
        if is_empty(value) or (is_plumbing(key) and not _is_web_page(key, value)):
            continue
        inner = isinstance(value, dict) and value.keys().isdisjoint(("login", "full_name", "sha"))
        if inner and prefix.count(".") < _DEEPEST:
            yield from _own_fields(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _is_web_page(key: str, url: Any) -> bool:
    if not isinstance(url, str) or not url.startswith("http") or key == "avatar_url":
        return False
    return "//api." not in url and "/api/v3/" not in url


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and isinstance(value[0], dict) and len(value[0]) > 1
