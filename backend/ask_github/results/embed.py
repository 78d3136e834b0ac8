"""What the caller sees in place of a reference: a Markdown table with links, or the exact text."""

import re
from datetime import tzinfo
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

import orjson

from ask_github.core.language import Language
from ask_github.library.prompts import Prompts
from ask_github.results.cells import brief, is_plain_name
from ask_github.results.documents import Document, documents, line_range, pick
from ask_github.results.fan_out import label
from ask_github.results.items import outline
from ask_github.results.links import origin_of, url_of
from ask_github.results.pieces import Viewport
from ask_github.results.result import Focus, Result
from ask_github.results.selected import selected_keys
from ask_github.results.tables import as_records, cell_text, layout_for
from ask_github.results.text.invisible import remove_invisible
from ask_github.results.text.logs import clean_log
from ask_github.results.unknown import is_unknown, whole_value
from ask_github.results.views import column, find_view

# An underscore inside a word is no emphasis, and a colon or dot can start a bare link.
_MARKUP = re.compile(
    r"[\\`*\[\]<>|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[#+-](?![0-9])", re.IGNORECASE
)
_BACKTICKS = re.compile(r"`{3,}")
_MOST_COLUMNS = 6
_LINE_CHARS = 2000
_TEXT_CHARS = 100_000  # more than GitHub lets a comment hold

Row = tuple[dict[str, Any], Any]
"""A row, after what its link is made from."""


def embed(
    result: Result,
    prompts: Prompts,
    *,
    web_url: str,
    zone: tzinfo,
    lines: str | None = None,
    file: str | None = None,
    language: Language = "en",
) -> str:
    """Raises QueryError for a file or a range that the result lacks."""
    if result.report and not (result.selection or result.focus or lines or file):
        return result.report.pages[language][0]
    focus = result.focus or Focus()
    if lines or file or result.focus:
        document = pick(result, file or focus.file) if lines or file or focus.lines or focus.file else None
        found = [document] if document else documents(result) or [pick(result, None)]
        search = None if lines else focus.search
        return _quoted_all(found, lines or (None if file else focus.lines), search)
    if found := documents(result):
        return _quoted_all(found, None, None)
    viewport = Viewport(result.tool, prompts, zone)
    if result.parts:
        return _fan_out(result, viewport, web_url)
    if result.selection and not result.selection.whole_rows:
        return _selected(result, viewport, web_url)
    if is_unknown(result, viewport):
        return fenced(orjson.dumps(whole_value(result), option=orjson.OPT_INDENT_2).decode(), "json")
    also = result.selection.columns if result.selection else ()
    if result.rows is not None:
        return _table(result, [(origin_of(row), row) for row in result.rows], viewport, web_url, also)
    if isinstance(result.value, dict) and result.value:
        return _item(result, viewport, web_url)
    return _plain(result.value, zone)


def escape(text: str) -> str:
    """Text that Markdown shows as it is: no link, image, HTML or end of cell."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(remove_invisible(text).split()))


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
    return f"{fence}{language}\n{text}{'' if text.endswith(chr(10)) or not text else chr(10)}{fence}"


def _quoted_all(found: list[Document], lines: str | None, search: str | None) -> str:
    blocks = [_quoted(document, lines, search) for document in found]
    if len(found) == 1:
        return blocks[0]
    return "\n\n".join(f"{escape(doc.name)}\n{block}" for doc, block in zip(found, blocks, strict=True))


def _quoted(document: Document, lines: str | None, search: str | None) -> str:
    if document.kind == "file" and not document.text:
        return "The file is empty."
    if document.kind == "binary" or (not document.text and document.about):
        return escape(f"{document.name} ({document.about})")
    text, first = clean_log(document.text) if document.kind == "log" else document.text, 1
    if lines:
        first, last = line_range(lines, text)
        pieces = text.split("\n")
        text = "\n".join(pieces[first - 1 : last]) + ("\n" if last < len(pieces) else "")
    if search:
        numbered = enumerate(text.split("\n"), first)
        return fenced(
            "\n".join(f"{n}: {line}" for n, line in numbered if search.casefold() in line.casefold())
        )
    suffix = PurePosixPath(document.name).suffix[1:] if document.kind == "file" else ""
    return fenced(text, "diff" if document.kind == "diff" else suffix if suffix.isalnum() else "")


def _plain(value: Any, zone: tzinfo) -> str:
    if isinstance(value, str) and ("\n" in value or len(value) > _LINE_CHARS):
        return fenced(value)
    return escape(_whole(value, zone)) or "none"


def _whole(value: Any, zone: tzinfo) -> str:
    if isinstance(value, list):
        return ", ".join(brief(element, zone, _TEXT_CHARS) for element in value)
    return brief(value, zone, _TEXT_CHARS)


def _markdown(headings: list[str], rows: list[list[str]], urls: list[str | None]) -> str:
    """The first cell of a row links to its page."""
    if not rows or not headings:
        return "No results."
    lines = [[escape(heading) for heading in headings], ["---"] * len(headings)]
    for texts, url in zip(rows, urls, strict=True):
        first, *rest = map(escape, texts)
        lines.append([_link(first, url), *rest])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _link(text: str, url: str | None) -> str:
    return f"[{text or 'link'}]({quote(url, safe=':/?#&=%@+,;~')})" if url else text


def _heading(path: str) -> str:
    """`commit.author.date` reads as Date, and `head.ref` as Head."""
    steps = re.sub(r"(_at|At|_url|_count|\.(?:login|name|full_name|ref))$", "", path).split(".")
    return steps[-1].replace("_", " ").capitalize()


def _table(result: Result, rows: list[Row], viewport: Viewport, web_url: str, also: tuple[str, ...]) -> str:
    records = as_records([row for _, row in rows])
    layout = layout_for(records, viewport)
    table: dict[str, list[str]] = {}
    for each in (*layout.columns, *map(column, also), *layout.extra, *filter(None, [layout.body])):
        path = each.heading(records)
        values = [each.read(record) for record in records]
        full = each in layout.extra and len(table) >= _MOST_COLUMNS
        # A further column that says the same in every row would be paid for in every row.
        same = each in layout.extra and len(values) > 1 and all(value == values[0] for value in values)
        if not (full or same) and any(value not in (None, False) for value in values):
            long = each is layout.body or path.endswith("title")
            texts = [_whole(v, viewport.zone) if long else cell_text(path, v, viewport.zone) for v in values]
            heading = (
                path if table.get(_heading(path), texts) != texts and path != "number" else _heading(path)
            )
            table[heading] = [text and f"#{text}" for text in texts] if path == "number" else texts
    urls = [url_of(result, origin, web_url) for origin, _ in rows]
    cells = [[texts[position] for texts in table.values()] for position in range(len(rows))]
    return _markdown(list(table), cells, urls)


def _selected(result: Result, viewport: Viewport, web_url: str) -> str:
    value, origins = result.value, result.selection.origins if result.selection else ()
    rows = value if isinstance(value, list) else [value]
    if not isinstance(value, list | dict):
        return _plain(value, viewport.zone)
    urls = [url_of(result, origin, web_url) for origin in origins]
    urls += [None] * (len(rows) - len(urls))
    if keys := selected_keys(rows):
        # The first cell links to the row's page already.
        keys = [key for key in keys if [row.get(key) for row in rows] != urls] or keys
        return _markdown(keys, [[_whole(row.get(key), viewport.zone) for key in keys] for row in rows], urls)
    lines = [
        f"- {_link(escape(_whole(row, viewport.zone)), url)}" for row, url in zip(rows, urls, strict=True)
    ]
    return "\n".join(lines) or "No results."


def _item(result: Result, viewport: Viewport, web_url: str) -> str:
    parts = outline(result.value, viewport)
    url = url_of(result, origin_of(result.value), web_url)
    lines: list[str] = []
    for path, value in parts.fields.items():
        if path != "html_url":
            text = escape(_whole(value, viewport.zone))
            lines.append(f"- {escape(path)}: {text if lines else _link(text, url)}")
    tables = (
        _table(result, [({}, row) for row in rows], viewport, web_url, ()) for rows in parts.tables.values()
    )
    return "\n\n".join(
        filter(None, ["\n".join(lines), *tables, parts.body and fenced(remove_invisible(parts.body))])
    )


def _fan_out(result: Result, viewport: Viewport, web_url: str) -> str:
    done = result.branches
    if any(documents(branch) for _, branch in done):
        blocks = [
            f"{escape(label(part, viewport))}\n"
            + embed(branch, viewport.prompts, web_url=web_url, zone=viewport.zone)
            for part, branch in done
        ]
    else:
        rows = [
            (origin_of(part.arguments) | origin_of(record), {**part.arguments, **record})
            for part, branch in done
            for record in as_records(branch.records)
        ]
        keys = tuple({key: None for part, _ in done for key in part.arguments if is_plain_name(key)})
        if all(branch.rows is None for _, branch in done):
            view = find_view([row for _, row in rows], viewport.tool, viewport.prompts)
            keys = view.details if view and view.details else keys
        blocks = [_table(result, rows, viewport, web_url, keys)]
    failed = [f"- {escape(f'{label(p, viewport)}: {p.error}')}" for p in result.parts if p.result is None]
    return "\n\n".join([*blocks, "\n".join(["Not fetched:", *failed])] if failed else blocks)
