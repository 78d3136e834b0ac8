"""Many calls of one tool, shown together."""

from collections.abc import Callable
from dataclasses import replace

from ask_github.results.cells import brief, counted, fair_share, one_line
from ask_github.results.documents import documents
from ask_github.results.pieces import Piece, Viewport
from ask_github.results.result import Part, Result
from ask_github.results.tables import Cells, show_rows
from ask_github.results.unknown import is_unknown
from ask_github.results.views import find_view

_SMALLEST_SHARE = 600
_MOST_MERGED_ROWS = 150
_MOST_REMARKS = 60
_FEW_ITEMS = 3

Done = list[tuple[Part, Result]]
ShowOne = Callable[[Result, Viewport], Piece]


def show_fan_out(fan_out: Result, viewport: Viewport, show_one: ShowOne) -> Piece:
    done = fan_out.branches
    viewport = replace(viewport, budget=viewport.budget * 3 // 2) if len(done) > 1 else viewport
    if not done:
        shown = Piece("")
    elif (
        any(documents(result) for _, result in done)
        or _differ_in_kind(done)
        or is_unknown(done[0][1], viewport)
    ):
        shown = _each_in_turn(done, viewport, show_one)
    elif all(result.rows is not None for _, result in done):
        shown = _merged_lists(done, viewport)
    elif all(isinstance(result.value, dict) for _, result in done) and len(done) > _FEW_ITEMS:
        shown = _merged_items(done, viewport)
    else:
        shown = _each_in_turn(done, viewport, show_one)
    failures: dict[str, list[str]] = {}
    for part in fan_out.parts:
        if part.result is None:
            failures.setdefault(one_line(part.error or "", 300), []).append(label(part, viewport))
    lines = [f"failed for {one_line('; '.join(who), 400)}: {why}" for why, who in failures.items()]
    shown.data = "\n".join([shown.data, *lines[:10]]).strip("\n")
    return shown


def _differ_in_kind(done: Done) -> bool:
    """Reviews and review threads, say, would lose their own columns in one table."""
    return len({str(result.arguments.get("method")) for _, result in done}) > 1


def label(part: Part, viewport: Viewport) -> str:
    return " ".join(f"{key}={brief(value, viewport.zone, 200)}" for key, value in part.arguments.items())


def _argument_cells(parts: list[Part], viewport: Viewport) -> list[Cells]:
    keys = {key: None for part in parts for key in part.arguments}
    return [
        Cells(key, [brief(part.arguments.get(key), viewport.zone, 200) for part in parts]) for key in keys
    ]


def _merged_lists(done: Done, viewport: Viewport) -> Piece:
    """One table, in which every call has its share of the rows."""
    sizes = [len(result.rows or ()) for _, result in done]
    each = max(1, fair_share(sizes, _MOST_MERGED_ROWS))
    pairs = [(part, row) for part, result in done for row in (result.rows or ())[:each]]
    shown = Piece("")
    if pairs:
        before = _argument_cells([part for part, _ in pairs], viewport)
        shown = show_rows(
            [row for _, row in pairs], viewport, before=before, path="[].result[] | ", held=sum(sizes)
        )
    remarks = []
    for (part, result), size in zip(done, sizes, strict=True):
        facts = brief(result.envelopes[0].facts, viewport.zone, 100) if result.envelopes else ""
        if not size or size > each or facts or result.shortfall:
            remarks.append(
                f"{label(part, viewport)}: {result.shortfall or counted(size, 'row')} {facts}".rstrip()
            )
    if len(remarks) > _MOST_REMARKS:
        shown.notes.append(f"{len(remarks) - _MOST_REMARKS} more calls have no rows or more than are shown")
    shown.data = "\n".join([shown.data, *remarks[:_MOST_REMARKS]])
    return shown


def _merged_items(done: Done, viewport: Viewport) -> Piece:
    """Each item was read for what a list lacks, so the table has the view's details."""
    items = [result.value for _, result in done]
    view = find_view(items, viewport.tool, viewport.prompts)
    numbers = [str(item.get("number") or item.get("id")) for item in items]
    before = [
        cells for cells in _argument_cells([part for part, _ in done], viewport) if cells.texts != numbers
    ]
    return show_rows(items, viewport, before=before, also=view.details if view else ())


def _each_in_turn(done: Done, viewport: Viewport, show_one: ShowOne) -> Piece:
    room = done[: viewport.budget // _SMALLEST_SHARE]
    share = replace(viewport, budget=viewport.budget // len(room))
    pieces = [(part, show_one(result, share)) for part, result in room]
    notes = list(dict.fromkeys(note for _, piece in pieces for note in piece.notes))[:6]
    if len(done) > 1:
        notes.append("For more of one call: select [N].result, or set file to its path or id")
    if len(room) < len(done):
        notes.append(f"{counted(len(done) - len(room), 'more call')} not shown")
    texts = (f"== {label(part, viewport)}\n{piece.data or '(empty)'}" for part, piece in pieces)
    return Piece("\n".join(texts), notes, clipped=any(piece.clipped for _, piece in pieces))
