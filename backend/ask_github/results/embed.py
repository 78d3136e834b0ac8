"""What the caller sees in place of a reference: a Markdown table with links, or the exact text."""

import re
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

import orjson

from ask_github.core.language import Language, Sentence
from ask_github.library.prompts import Prompts
from ask_github.results.cells import is_plain_name
from ask_github.results.documents import Document, documents, line_range, pick
from ask_github.results.fan_out import label
from ask_github.results.for_people import heading, plain, with_one_state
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
_MAY_BE_MARKUP = re.compile(r"[\\`*\[\]<>|~$&_:.#+-]")  # far quicker to seek
_BACKTICKS = re.compile(r"`{3,}")
_MOST_COLUMNS = 6
_LINE_CHARS = 2000
_SHARED_CHARS = 40  # a longer value is what a row says, even if all say the same
_TOLD_BY_STATE = ("pr", "merged")
_NONE = Sentence("none", "없음")
_NO_RESULTS = Sentence("No results.", "결과가 없습니다.")
_EVERY_ROW = Sentence("In every row", "모든 행 공통")
_NOT_FETCHED = Sentence("Not fetched:", "가져오지 못한 것:")

Row = tuple[dict[str, Any], Any]
"""A row, after what its link is made from."""


@dataclass(frozen=True)
class _Audience:
    viewport: Viewport
    web_url: str
    language: Language

    def plain(self, value: Any, path: str = "") -> str:
        return plain(value, self.viewport.zone, self.language, path)

    def cell(self, value: Any, path: str, *, whole: bool) -> str:
        is_cut = isinstance(value, str) and not (whole or path.endswith("title"))
        return self.plain(cell_text(path, value, self.viewport.zone) if is_cut else value, path)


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
        return result.report.pages[0]
    focus = result.focus or Focus()
    if lines or file or result.focus:
        document = pick(result, file or focus.file) if lines or file or focus.lines or focus.file else None
        found = [document] if document else documents(result) or [pick(result, None)]
        search = None if lines else focus.search
        return _quoted_all(found, lines or (None if file else focus.lines), search)
    if found := documents(result):
        return _quoted_all(found, None, None)
    viewport = Viewport(result.tool, prompts, zone)
    audience = _Audience(viewport, web_url, language)
    if result.parts:
        return _fan_out(result, audience)
    if result.selection and not result.selection.whole_rows:
        return _selected(result, audience)
    if is_unknown(result, viewport):
        return fenced(orjson.dumps(whole_value(result), option=orjson.OPT_INDENT_2).decode(), "json")
    also = result.selection.columns if result.selection else ()
    if result.rows is not None:
        return _table(result, [(origin_of(row), row) for row in result.rows], audience, also)
    if isinstance(result.value, dict) and result.value:
        return _item(result, audience)
    return _plain(result.value, audience)


def escape(text: str) -> str:
    """Text that Markdown shows as it is: no link, image, HTML or end of cell."""
    text = " ".join(remove_invisible(text).split())
    return _MARKUP.sub(lambda found: "\\" + found[0], text) if _MAY_BE_MARKUP.search(text) else text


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


def _plain(value: Any, audience: _Audience) -> str:
    if isinstance(value, str) and ("\n" in value or len(value) > _LINE_CHARS):
        return fenced(value)
    return escape(audience.plain(value)) or _NONE.said_in(audience.language)


def _markdown(table: dict[str, list[str]], urls: list[str | None], audience: _Audience, known: str) -> str:
    """The first cell of a row links to its page. What all rows share is said once, unless it is `known`."""
    if not urls or not table:
        return _NO_RESULTS.said_in(audience.language)
    shared = {name: texts[0] for name, texts in list(table.items())[1:] if _is_constant(texts)}
    shared = {name: text for name, text in shared.items() if len(text) <= _SHARED_CHARS}
    columns = {name: texts for name, texts in table.items() if name not in shared}
    lines = [list(map(escape, columns)), ["---"] * len(columns)]
    for url, *texts in zip(urls, *columns.values(), strict=True):
        first, *rest = map(escape, map(str, texts))
        lines.append([_link(first, url), *rest])
    asked = {audience.plain(word, "state") for word in re.findall(r"[\w./-]+", known)}
    said = "; ".join(f"{name} {text}" for name, text in shared.items() if text and text not in asked)
    once = said and f"\n\n{_EVERY_ROW.said_in(audience.language)}: {escape(said)}."
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines) + once


def _is_constant(texts: list[str]) -> bool:
    return len(texts) > 1 and len(set(texts)) == 1


def _asked_in(result: Result) -> str:
    return " ".join(map(str, result.arguments.values()))


def _link(text: str, url: str | None) -> str:
    return f"[{text or 'link'}]({quote(url, safe=':/?#&=%@+,;~')})" if url else text


def _table(result: Result, rows: list[Row], audience: _Audience, also: tuple[str, ...]) -> str:
    records = as_records([row for _, row in rows])
    layout = layout_for(records, audience.viewport)
    records = list(map(with_one_state, records))
    urls = [url_of(result, origin, audience.web_url) for origin, _ in rows]
    table: dict[str, list[str]] = {}
    for each in (*layout.columns, *map(column, also), *layout.extra, *filter(None, [layout.body])):
        path = each.heading(records)
        values = [each.read(record) for record in records]
        texts = [audience.cell(value, path, whole=each is layout.body) for value in values]
        is_full = sum(not _is_constant(other) for other in table.values()) >= _MOST_COLUMNS
        is_needless = each in layout.extra and (is_full or _is_constant(texts) or texts in table.values())
        # The state tells of a merge, and the link takes an id's place.
        is_told = path in _TOLD_BY_STATE or (path == "id" and all(urls) and len(layout.columns) > 1)
        if not (is_needless or (is_told and path not in also)) and any(
            v not in (None, False) for v in values
        ):
            name = heading(path, audience.language)
            texts = _numbers(texts, urls) if path == "number" else texts
            table[name if table.get(name, texts) == texts else path] = texts
    return _markdown(table, urls, audience, _asked_in(result))


def _numbers(numbers: list[str], urls: list[str | None]) -> list[str]:
    """Pull requests are marked where they stand among issues."""
    are_pulls = ["/pull/" in (url or "") for url in urls]
    marks = ["PR " if is_pull and not all(are_pulls) else "" for is_pull in are_pulls]
    return [number and f"{mark}#{number}" for mark, number in zip(marks, numbers, strict=True)]


def _selected(result: Result, audience: _Audience) -> str:
    value, origins = result.value, result.selection.origins if result.selection else ()
    rows = value if isinstance(value, list) else [value]
    if not isinstance(value, list | dict):
        return _plain(value, audience)
    urls = [url_of(result, origin, audience.web_url) for origin in origins][: len(rows)]
    urls += [None] * (len(rows) - len(urls))
    if keys := selected_keys(rows):
        # The first cell links to the row's page already.
        keys = [key for key in keys if [row.get(key) for row in rows] != urls] or keys
        names = [heading(key, audience.language) if key.isidentifier() else key for key in keys]
        table = {
            name if names.count(name) == 1 else key: [audience.plain(row.get(key), key) for row in rows]
            for name, key in zip(names, keys, strict=True)
        }
        return _markdown(table, urls, audience, _asked_in(result))
    lines = [f"- {_link(escape(audience.plain(row)), url)}" for row, url in zip(rows, urls, strict=True)]
    return "\n".join(lines) or _NO_RESULTS.said_in(audience.language)


def _item(result: Result, audience: _Audience) -> str:
    parts = outline(result.value, audience.viewport)
    url = url_of(result, origin_of(result.value), audience.web_url)
    fields = with_one_state(parts.fields)
    lines: dict[str, str] = {}
    for path, value in fields.items():
        if (
            path != "html_url"
            and value is not None
            and not (lines and url and path in (*_TOLD_BY_STATE, "id"))
        ):
            name, text = heading(path, audience.language), escape(audience.plain(value, path))
            lines[path if name in lines else name] = text if lines else _link(text, url)
    listed = "\n".join(f"- {escape(name)}: {text}" for name, text in lines.items())
    tables = (_table(result, [({}, row) for row in rows], audience, ()) for rows in parts.tables.values())
    return "\n\n".join(filter(None, [listed, *tables, parts.body and fenced(remove_invisible(parts.body))]))


def _fan_out(result: Result, audience: _Audience) -> str:
    done, viewport = result.branches, audience.viewport
    if any(documents(branch) or branch.report for _, branch in done):
        shown = partial(embed, web_url=audience.web_url, zone=viewport.zone, language=audience.language)
        blocks = [
            f"{escape(label(part, viewport))}\n" * (not branch.report) + shown(branch, viewport.prompts)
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
        blocks = [_table(result, rows, audience, keys)]
    failed = [f"- {escape(f'{label(p, viewport)}: {p.error}')}" for p in result.parts if p.result is None]
    not_fetched = "\n".join([_NOT_FETCHED.said_in(audience.language), *failed])
    return "\n\n".join([*blocks, not_fetched] if failed else blocks)
