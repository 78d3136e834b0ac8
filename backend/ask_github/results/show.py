"""What the model sees of a result: small, marked as data, and frank about what is left out."""

from datetime import tzinfo
from typing import NamedTuple

from ask_github.library.prompts import Prompts
from ask_github.results.cells import counted, fair_share, is_empty, is_plumbing, one_line
from ask_github.results.documents import ALL_FILES, Document, documents, line_range, patches, pick
from ask_github.results.fan_out import show_fan_out
from ask_github.results.items import show_item
from ask_github.results.marker import mark_as_data
from ask_github.results.pieces import BUDGET_CHARS, Piece, Viewport
from ask_github.results.report import ReaderReport
from ask_github.results.result import Focus, Result
from ask_github.results.searching import match_in
from ask_github.results.selected import show_selected
from ask_github.results.tables import MOST_ROWS, Cells, cell_text, show_rows
from ask_github.results.text.diffs import (
    ALL_FILES_CHARS,
    DIFF_BUDGET_CHARS,
    summarise_diff,
    summarise_patches,
)
from ask_github.results.text.files import excerpt, search_lines
from ask_github.results.text.logs import LOG_BUDGET_CHARS, clean_log, summarise_log
from ask_github.results.unknown import is_unknown, show_unknown

_BROKEN_CHARS = 1500
_REMARK_CHARS = 1000
_SMALL_PATCHES = 2500
_SMALLEST_SHARE = 600


class Shown(NamedTuple):
    text: str
    clipped: bool
    """It leaves out part of a shape that no view knows."""


def show(result: Result, handle: str, prompts: Prompts, *, zone: tzinfo, budget: int = BUDGET_CHARS) -> Shown:
    body = _body(result, Viewport(result.tool, prompts, zone, budget))
    beside = [page.note for page in result.pages[:1] if not documents(result)]
    said = [one_line(text, _REMARK_CHARS) for text in dict.fromkeys([*beside, *result.remarks])]
    data = "\n".join([*(text for text in said if text not in body.data), body.data])
    block = [mark_as_data(data)] if data else []
    notes = [*body.notes, *(result.selection.notes if result.selection else ())]
    text = "\n".join([_headline(result, handle), *block, *notes])
    return Shown(text, clipped=body.clipped and not result.selection)


def _headline(result: Result, handle: str) -> str:
    said = []
    if result.parts:
        said.append(counted(len(result.parts), "call") + ", each {arguments…, result}")
    elif (
        result.rows is not None
        and not (result.focus or documents(result))
        and (result.selection or result.complete)
        and not (result.report and result.arguments.get("limit") == 0)  # a count, which has no rows
    ):
        said.append(counted(len(result.rows), "row"))
    if result.shortfall and (result.selection or not (result.report and result.report.meets_limit)):
        said.append(f"PARTIAL, {'computed from ' if result.selection else ''}{result.shortfall}")
    said += map(str, result.caveats)
    return f"{handle}: {'; '.join(said)}" if said else handle


def _body(result: Result, viewport: Viewport) -> Piece:
    if result.focus:
        return _focused(result, result.focus, viewport)
    if result.report and not result.selection:
        return _reported(result, result.report)
    if result.parts:
        return show_fan_out(result, viewport, _body)
    if result.selection and not result.selection.whole_rows:
        return show_selected(result.value, viewport)
    if found := documents(result):
        return _documents(result, found, viewport)
    if is_unknown(result, viewport):
        return show_unknown(result, viewport)
    if result.rows is not None:
        return _list(result, result.rows, viewport)
    if isinstance(result.data, dict):
        return _item(result, viewport)
    return show_selected(result.value, viewport)


def _reported(result: Result, report: ReaderReport) -> Piece:
    fields = {key: None for row in result.records[:MOST_ROWS] if isinstance(row, dict) for key in row}
    return Piece(report.for_model, [f"Fields: {' '.join(fields)}"] if fields else [])


def _list(result: Result, rows: list[object], viewport: Viewport) -> Piece:
    shown = Piece("")
    if rows:
        selection = result.selection
        before = []
        if selection and selection.search:
            before = [Cells("match", [match_in(row, selection.search) for row in rows[:MOST_ROWS]])]
        also = selection.columns if selection else ()
        shown = show_rows(rows, viewport, raw="" if selection else result.text, before=before, also=also)
    facts = result.envelopes[0].facts.items()
    lines = [
        f"{one_line(key, 60)}: {cell_text(key, value, viewport.zone)}"
        for key, value in facts
        if not is_empty(value) and not is_plumbing(key) and key != "optimization_tip"
    ]
    shown.data = "\n".join([*lines[:20], shown.data]).strip("\n")
    if any("patch" in row for row in rows[:MOST_ROWS] if isinstance(row, dict)):
        shown.notes.append(f'Patches: file=PATH or "{ALL_FILES}"')
    return shown


def _item(result: Result, viewport: Viewport) -> Piece:
    shown = show_item(result.data, viewport, result.selection.columns if result.selection else ())
    if size := sum(len(str(file.get("patch") or "")) for file in patches(result)):
        if size <= _SMALL_PATCHES <= viewport.budget // 4:
            shown.data += "".join(
                f"\n{f['filename']}:\n{f['patch']}" for f in patches(result) if f.get("patch")
            )
            shown.notes = [note for note in shown.notes if not note.startswith("Omitted in files")]
        else:
            shown.notes.append(f'Patches: file=PATH or "{ALL_FILES}"')
    return shown


def _documents(result: Result, found: list[Document], viewport: Viewport) -> Piece:
    budget = viewport.budget
    broken = found[0].kind == "file" and not result.pages[0].uri and result.text.startswith(("{", "["))
    if broken and result.data is None:
        size = f"{len(result.text)} characters that are not valid JSON, or nest too deeply"
        more = f": select text()[{_BROKEN_CHARS}:], or search" if len(result.text) > _BROKEN_CHARS else ""
        return Piece(result.text[:_BROKEN_CHARS], [size + more])
    if found[0].kind == "log":
        budget = min(budget, LOG_BUDGET_CHARS * len(found))
    room = found[: max(1, budget // _SMALLEST_SHARE)]
    share = max(_SMALLEST_SHARE, fair_share([len(document.text) + 200 for document in room], budget))
    pieces = [_titled(document, _summary(document, share if len(found) > 1 else budget)) for document in room]
    pieces += [f"{one_line(document.name, 100)}: not shown" for document in found[len(room) : 100]]
    notes = _missing_start(found)
    if len(found) > 1:
        notes.append(f"{len(found)} jobs; for one, set file to its id")
    if result.pages[0].uri and found[0].kind == "file" and not found[0].text:
        notes.append("The file is empty")
    elif not any(pieces):
        notes.append("The reply is empty")
    if result.data is None and "characters cut]" in pieces[0]:
        notes.append("To read by characters: select text()[START:]")
    return Piece("\n".join(pieces), notes)


def _summary(document: Document, budget: int) -> str:
    if not document.text:
        return ""
    if document.kind == "file":
        return excerpt(document.text, budget)
    if document.kind == "log":
        return summarise_log(document.text, min(budget, LOG_BUDGET_CHARS))
    return summarise_diff(document.text, DIFF_BUDGET_CHARS if budget == BUDGET_CHARS else budget)


def _titled(document: Document, text: str) -> str:
    name = f"job {document.name}" if document.kind == "log" and document.name else document.name
    title = one_line(f"{name} {document.about.removeprefix('successfully downloaded ')}", 600)
    return "\n".join(filter(None, (title, text)))


def _missing_start(found: list[Document]) -> list[str]:
    missing = [str(document.missing_lines) for document in found if document.missing_lines]
    return [f"The log's start is missing: GitHub left out {', '.join(missing[:10])} lines"] if missing else []


def _focused(result: Result, focus: Focus, viewport: Viewport) -> Piece:
    found = documents(result)
    if focus.file or focus.lines or len(found) < 2:
        found = [pick(result, focus.file)]
    share = max(_SMALLEST_SHARE, viewport.budget // len(found))
    pieces = [_titled(document, _part_of(document, focus, share, result)) for document in found[:20]]
    notes = [f"{len(found) - 20} jobs not searched: set file"] if len(found) > 20 else []
    return Piece("\n".join(pieces), notes + _missing_start(found))


def _part_of(document: Document, focus: Focus, budget: int, result: Result) -> str:
    if document.kind == "binary" or not document.text:
        return ""
    if not focus.search and not focus.lines:
        if document.kind == "log":
            return summarise_log(document.text, budget)
        room = ALL_FILES_CHARS if budget == BUDGET_CHARS else budget
        if focus.file == ALL_FILES and (files := patches(result)):
            changes = [
                (f["filename"], f.get("patch"), f.get("additions", 0), f.get("deletions", 0)) for f in files
            ]
            return summarise_patches(changes, room)
        if focus.file == ALL_FILES and document.kind == "diff":
            return summarise_diff(document.text, room)
    text = clean_log(document.text) if document.kind == "log" else document.text
    first, last = line_range(focus.lines or "1-", document.text)
    if not focus.search:
        return excerpt(text, budget, first, last)
    if focus.lines:
        # Blank lines stand in for those before the range, so that the numbers stay right.
        text = "\n" * (first - 1) + "\n".join(text.split("\n")[first - 1 : last])
    return search_lines(text, focus.search, budget)
