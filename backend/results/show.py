"""What the model sees of a result: small, marked as data, and frank about what is left out."""

import re
from dataclasses import replace
from datetime import tzinfo

from backend.library.prompts import Prompts
from backend.results.cells import brief, counted, fair_share, is_empty, is_plumbing, one_line
from backend.results.documents import ALL_FILES, Document, documents, line_range, patches, pick
from backend.results.items import show_item
from backend.results.result import Focus, Part, Result
from backend.results.searching import match_in
from backend.results.selected import show_selected
from backend.results.shown import Context, Shown
from backend.results.tables import MOST_ROWS, Cells, show_rows
from backend.results.text.diffs import summarise_diff, summarise_patches
from backend.results.text.files import excerpt, search_lines
from backend.results.text.invisible import remove_invisible
from backend.results.text.logs import clean_log, summarise_log
from backend.results.views import find_view

_MARKER = re.compile(r"<(?=\s{0,8}/?\s{0,8}github-data)", re.IGNORECASE)
_LOG_CHARS = 4000
_DIFF_CHARS = 8000
_SMALL_PATCHES = 2500
_SMALLEST_SHARE = 600
# A long log or diff is cut to this share of its size, when that is less than its budget.
_LONG_TEXT_SHARE = 0.035


def show(result: Result, handle: str, prompts: Prompts, *, zone: tzinfo) -> str:
    shown = _body(result, Context(result.tool, prompts, zone))
    data = _MARKER.sub("&lt;", remove_invisible(shown.data))
    notes = [*shown.notes, *(result.selection.notes if result.selection else ())]
    block = [f"<github-data>\n{data}\n</github-data>"] if data else []
    return "\n".join([_headline(result, handle), *block, *notes])


def _headline(result: Result, handle: str) -> str:
    said = []
    if result.parts:
        said.append(counted(len(result.parts), "call") + ", each {arguments…, result}")
    elif (
        result.rows is not None
        and not (result.focus or documents(result))
        and (result.selection or result.complete)
    ):
        said.append(counted(len(result.rows), "row"))
    if result.shortfall:
        said.append(f"PARTIAL, {'computed from ' if result.selection else ''}{result.shortfall}")
    caveats = (*result.caveats, *(c for part in result.parts if part.result for c in part.result.caveats))
    said += dict.fromkeys(caveats)
    return f"{handle}: {'; '.join(said)}" if said else handle


def _body(result: Result, context: Context) -> Shown:
    if result.focus:
        return _focused(result, result.focus, context)
    if result.parts:
        return _fan_out(result.parts, context)
    if result.selection and not result.selection.whole_rows:
        return show_selected(result.value, context)
    if found := documents(result):
        return _documents(result, found, context)
    if result.rows is not None:
        return _list(result, result.rows, context)
    if isinstance(result.data, dict):
        return _item(result, context)
    return show_selected(result.value, context)


def _list(result: Result, rows: list[object], context: Context) -> Shown:
    shown = Shown("")
    if rows:
        selection = result.selection
        before = []
        if selection and selection.search:
            before = [Cells("match", [match_in(row, selection.search) for row in rows[:MOST_ROWS]])]
        raw_chars = sum(len(page.text) for page in result.pages)
        also = selection.columns if selection else ()
        shown = show_rows(rows, context, raw_chars=raw_chars, before=before, also=also)
    facts = result.envelopes[0].facts.items()
    lines = [
        f"{one_line(key, 60)}: {brief(value, context.zone, 200)}"
        for key, value in facts
        if not is_empty(value) and not is_plumbing(key)
    ]
    shown.data = "\n".join([*lines[:20], shown.data]).strip("\n")
    if any("patch" in row for row in rows[:MOST_ROWS] if isinstance(row, dict)):
        shown.notes.append(f'Patches: file=PATH or "{ALL_FILES}"')
    return shown


def _item(result: Result, context: Context) -> Shown:
    shown = show_item(result.data, context, result.selection.columns if result.selection else ())
    if size := sum(len(str(file.get("patch") or "")) for file in patches(result)):
        if size <= _SMALL_PATCHES <= context.budget // 4:
            shown.data += "".join(
                f"\n{f['filename']}:\n{f['patch']}" for f in patches(result) if f.get("patch")
            )
            shown.notes = [note for note in shown.notes if not note.startswith("In files: Omitted")]
        else:
            shown.notes.append(f'Patches: file=PATH or "{ALL_FILES}"')
    return shown


def _documents(result: Result, found: list[Document], context: Context) -> Shown:
    budget = context.budget
    if found[0].kind == "log":
        budget = min(budget, _LOG_CHARS * len(found))
    room = found[: max(1, budget // _SMALLEST_SHARE)]
    share = max(_SMALLEST_SHARE, fair_share([len(document.text) + 200 for document in room], budget))
    pieces = [_titled(document, _summary(document, share if len(found) > 1 else budget)) for document in room]
    pieces += [f"{one_line(document.name, 100)}: not shown" for document in found[len(room) : 100]]
    notes = _missing_start(found)
    if len(found) > 1:
        notes.append(f"{len(found)} jobs; for one, set file to its id")
    if not any(pieces):
        notes.append("The reply is empty")
    return Shown("\n".join(pieces), notes)


def _summary(document: Document, budget: int) -> str:
    if not document.text:
        return ""
    if document.kind == "file":
        return excerpt(document.text, budget)
    if len(document.text) > 100_000:
        budget = min(budget, int(len(document.text) * _LONG_TEXT_SHARE))
    if document.kind == "log":
        return summarise_log(document.text, budget)
    return summarise_diff(document.text, min(budget, _DIFF_CHARS))


def _titled(document: Document, text: str) -> str:
    name = f"job {document.name}" if document.kind == "log" and document.name else document.name
    title = one_line(f"{name} {document.about.removeprefix('successfully downloaded ')}", 600)
    return "\n".join(filter(None, (title, text)))


def _missing_start(found: list[Document]) -> list[str]:
    missing = [str(document.missing_lines) for document in found if document.missing_lines]
    return [f"The log's start is missing: GitHub left out {', '.join(missing[:10])} lines"] if missing else []


def _focused(result: Result, focus: Focus, context: Context) -> Shown:
    found = documents(result)
    if focus.file or focus.lines or len(found) < 2:
        found = [pick(result, focus.file)]
    share = max(_SMALLEST_SHARE, context.budget // len(found))
    pieces = [_titled(document, _part_of(document, focus, share, result)) for document in found[:20]]
    notes = [f"{len(found) - 20} jobs not searched: set file"] if len(found) > 20 else []
    return Shown("\n".join(pieces), notes + _missing_start(found))


def _part_of(document: Document, focus: Focus, budget: int, result: Result) -> str:
    if document.kind == "binary" or not document.text:
        return ""
    if not focus.search and not focus.lines:
        if document.kind == "log":
            return summarise_log(document.text, budget)
        if focus.file == ALL_FILES and (files := patches(result)):
            changes = [
                (f["filename"], f.get("patch"), f.get("additions", 0), f.get("deletions", 0)) for f in files
            ]
            return summarise_patches(changes, budget)
    text = clean_log(document.text) if document.kind == "log" else document.text
    first, last = line_range(focus.lines or "1-", document.text)
    if not focus.search:
        return excerpt(text, budget, first, last)
    if focus.lines:
        # Blank lines stand in for those before the range, so that the numbers stay right.
        text = "\n" * (first - 1) + "\n".join(text.split("\n")[first - 1 : last])
    return search_lines(text, focus.search, budget)


def _fan_out(parts: tuple[Part, ...], context: Context) -> Shown:
    done = [(part, part.result) for part in parts if part.result]
    if not done:
        shown = Shown("")
    elif any(documents(result) for _, result in done):
        shown = _each_in_turn(done, context)
    elif all(result.rows is not None for _, result in done):
        shown = _merged_lists(done, context)
    elif all(isinstance(result.value, dict) for _, result in done) and len(done) > 3:
        shown = _merged_items(done, context)
    else:
        shown = _each_in_turn(done, context)
    failures: dict[str, list[str]] = {}
    for part in parts:
        if part.result is None:
            failures.setdefault(one_line(part.error or "", 300), []).append(_label(part, context))
    lines = [f"failed for {one_line('; '.join(who), 400)}: {why}" for why, who in failures.items()]
    shown.data = "\n".join([shown.data, *lines[:10]]).strip("\n")
    return shown


def _label(part: Part, context: Context) -> str:
    return " ".join(f"{key}={brief(value, context.zone, 200)}" for key, value in part.arguments.items())


def _argument_cells(parts: list[Part], context: Context) -> list[Cells]:
    keys = {key: None for part in parts for key in part.arguments}
    return [Cells(key, [brief(part.arguments.get(key), context.zone, 200) for part in parts]) for key in keys]


def _merged_lists(done: list[tuple[Part, Result]], context: Context) -> Shown:
    """One table, in which every call has its share of the rows."""
    sizes = [len(result.rows or ()) for _, result in done]
    each = max(1, fair_share(sizes, MOST_ROWS // 3))
    pairs = [(part, row) for part, result in done for row in (result.rows or ())[:each]]
    shown = Shown("")
    if pairs:
        before = _argument_cells([part for part, _ in pairs], context)
        roomy = replace(context, budget=context.budget * 3 // 2)
        shown = show_rows([row for _, row in pairs], roomy, before=before)
    cut = [note for note in shown.notes if " held: " in note]
    shown.notes = [note for note in shown.notes if note not in cut]
    if cut or len(pairs) < sum(sizes):
        shown.notes.append(f"Not all {sum(sizes)} rows are shown: select over [].result[] for all")
    for (part, result), size in zip(done, sizes, strict=True):
        facts = brief(result.envelopes[0].facts, context.zone, 100) if result.envelopes else ""
        if not size or size > each or facts or result.shortfall:
            shown.data += (
                f"\n{_label(part, context)}: {result.shortfall or counted(size, 'row')} {facts}".rstrip()
            )
    return shown


def _merged_items(done: list[tuple[Part, Result]], context: Context) -> Shown:
    """The model read each item for what a list lacks, so the table has the view's further fields."""
    items = [result.value for _, result in done]
    view = find_view(items, context.tool, context.prompts)
    before = _argument_cells([part for part, _ in done], context)
    return show_rows(items, context, before=before, also=view.details if view else ())


def _each_in_turn(done: list[tuple[Part, Result]], context: Context) -> Shown:
    budget = context.budget * 3 // 2
    room = done[: budget // _SMALLEST_SHARE]
    share = replace(context, budget=min(context.budget, budget // len(room)))
    pieces = [(part, _body(result, share)) for part, result in room]
    notes = list(dict.fromkeys(note for _, piece in pieces for note in piece.notes))[:6]
    notes.append("To read on in one call, set file to its argument, or select [N].result")
    if len(room) < len(done):
        notes.append(f"{counted(len(done) - len(room), 'more call')} not shown")
    return Shown("\n".join(f"== {_label(part, context)}\n{piece.data}" for part, piece in pieces), notes)
