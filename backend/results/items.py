"""A single item through its view: its main fields, its lists and its body."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from backend.results.cells import brief, is_empty, is_plumbing, name_of, one_line
from backend.results.shown import Context, Shown, other_fields
from backend.results.tables import show_rows
from backend.results.views import Column, View, column, find_view, generic_body, key_column

_VALUE_CHARS = 300
_MOST_FIELDS = 40
_MOST_TABLES = 4


def show_item(item: dict[str, Any], context: Context, also: Sequence[str] = ()) -> Shown:
    view = find_view([item], context.tool, context.prompts)
    body = column(view.body) if view and view.body else generic_body(item)
    body_path = body.heading([item]) if body else None
    tables = _table_keys(item, view)
    fields = {
        heading: text
        for chosen in (*item_columns(item, view), *map(column, also))
        if (heading := one_line(chosen.heading([item]), 60)) != body_path
        and heading not in tables
        and (text := brief(chosen.read(item), context.zone, _VALUE_CHARS))
    }
    shown = Shown("\n".join(f"{heading}: {text}" for heading, text in fields.items()))
    for key in tables:
        table = show_rows(item[key], replace(context, budget=context.budget // (2 * len(tables))))
        shown.data += f"\n{one_line(key, 60)} ({len(item[key])}):\n{table.data}"
        if key.isidentifier():
            shown.notes += [f"In {key}: {note.replace('select [', f'select {key}[')}" for note in table.notes]
    if body and isinstance(text := body.read(item), str):
        limit = context.budget // 2
        shown.data += f"\n{body_path}:\n{text[:limit]}"
        if len(text) > limit:
            shown.notes.append(f"{len(text) - limit} more characters: select {body_path}[{limit}:]")
    used = (heading.partition(".")[0] for heading in (*fields, *tables, body_path or ""))
    shown.notes += other_fields([item], used)
    shown.data = shown.data.lstrip("\n") or "{}"
    return shown


def item_columns(item: dict[str, Any], view: View | None) -> list[Column]:
    if view and view.fields:
        return [
            column(text) for text in (*view.columns, *view.extra, *view.details, *view.fields, "html_url")
        ]
    keys = [key for key, value in item.items() if not is_empty(value) and _worth_showing(key, value)]
    chosen = [column(text) for text in (*view.columns, *view.extra)] if view else []
    return chosen + [key_column(key) for key in (keys or list(item))[:_MOST_FIELDS]]


def _worth_showing(key: str, value: Any) -> bool:
    return not is_plumbing(key) or (not isinstance(value, dict) and not _is_api_url(str(value)))


def _is_api_url(url: str) -> bool:
    return not url.startswith("http") or any(part in url for part in ("//api.", "/api/v3/", "avatars"))


def _table_keys(item: dict[str, Any], view: View | None) -> list[str]:
    def holds_records(value: Any) -> bool:
        return isinstance(value, list) and bool(value) and isinstance(value[0], dict)

    if view:
        return [key for key in view.tables if holds_records(item.get(key))]
    keys = [key for key, value in item.items() if holds_records(value)]
    return [key for key in keys if len(item[key][0]) > 1 or name_of(item[key][0]) is item[key][0]][
        :_MOST_TABLES
    ]
