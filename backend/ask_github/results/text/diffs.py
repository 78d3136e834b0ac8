"""A diff within a budget: every file's name and size, then the hunks that a reviewer reads first.

Source comes first, then tests and documentation, then lock files and generated code. A small diff is shown
whole, since another model turn would cost about as much.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from ask_github.results.text.changes import (
    FILE_HEADER,
    FileChange,
    FileKind,
    ends_early,
    miscount,
    read_change,
    sections,
)
from ask_github.results.text.files import excerpt
from ask_github.results.text.invisible import remove_invisible
from ask_github.results.text.lines import counted, shown
from ask_github.results.text.lookalikes import fold_lookalikes

DIFF_BUDGET_CHARS = 16_000
ALL_FILES_CHARS = 48_000
_WHOLE_DIFF_BYTES = 12_000
_LARGE_DIFF_BYTES = 100_000
_LARGE_DIFF_SHARE = 0.038
_MOST_FILES = 3000  # GitHub lists no more than this for one pull request
_LEAST_SHARE_CHARS = 500
_SMALL_GENERATED_CHARS = 1500
_ONLY_GENERATED_CHARS = 4000
_LINE_CHARS = 1000
_PATH_CHARS = 300
_NOTE_CHARS = 130
_CLOSING_CHARS = 60
_TITLE_CHARS = 30
_LOOK_AHEAD = 20
_COMPARED_CHARS = 1_000_000
_MESSAGES_CHARS = 1500
_START = re.compile(r"\ufeff?(?:diff --git |(?:From|commit) [0-9a-f]{40}\b)")
_DIFFSTAT = re.compile(r"\n---\r?\n")
_CONTEXT_LINE = re.compile(r"\n .*")


def is_diff(text: str) -> bool:
    return bool(_START.match(text)) and FILE_HEADER in text


def diff_of_file(text: str, path: str) -> str | None:
    """One file's exact part of the diff, by its path, its former path or an ending that only it has."""
    name = path.rpartition("/")[2]
    near = []
    for section in sections(text.removeprefix("\ufeff")):
        if name not in section and '"' not in section.partition("\n")[0]:
            continue
        change = read_change(section)
        if change.path == path:
            return section
        if path and (change.old_path == path or change.path.endswith("/" + path)):
            near.append(section)
    return near[0] if len(near) == 1 else None


def summarise_diff(text: str, budget_chars: int = DIFF_BUDGET_CHARS) -> str:
    text = text.removeprefix("\ufeff")
    changes = [read_change(section) for section in islice(sections(text), _MOST_FILES)]
    if not changes:
        return excerpt(text, budget_chars)
    files = text.count("\n" + FILE_HEADER) + text.startswith(FILE_HEADER)
    above = []
    is_cut = files == len(changes) and ends_early(changes[-1].hunks)
    if is_cut:
        above.append("The diff is cut off in its last file: sizes are too low and files may be missing.")
    for change in changes[: len(changes) - is_cut]:
        _add_remark(change, miscount(change.hunks))
    commits = [text[: text.find(FILE_HEADER)], *(change.next_commit for change in changes)]
    room = min(_MESSAGES_CHARS, budget_chars // 8)
    if messages := [_DIFFSTAT.split(commit)[0].strip() for commit in commits if commit.strip()]:
        share = max(room // len(messages), 250)
        above.append(shown("\n".join(shown(message, share) for message in messages), room))
    return "\n".join([*above, _summarise(changes, files, _weight(text), budget_chars - _length(above))])


def summarise_patches(
    files: Sequence[tuple[str, str | None, int, int]], budget_chars: int = DIFF_BUDGET_CHARS
) -> str:
    """The same summary from (path, patch, additions, deletions), as GitHub lists changed files."""
    changes = [
        FileChange(path, patch or "", additions, deletions, "" if patch else "no patch from GitHub")
        for path, patch, additions, deletions in files[:_MOST_FILES]
    ]
    return _summarise(changes, len(files), sum(_weight(change.hunks) for change in changes), budget_chars)


def _weight(text: str) -> int:
    """Bytes, counted only as far as the thresholds need."""
    return len(text) if len(text) > _LARGE_DIFF_BYTES else len(text.encode(errors="replace"))


def _summarise(changes: list[FileChange], files: int, size: int, budget: int) -> str:
    allowance = _COMPARED_CHARS
    for change in changes:
        if len(change.hunks) <= allowance and _has_unseen(change.hunks):
            allowance -= len(change.hunks)
            _state_unseen_changes(change)
    by_kind: dict[FileKind, list[FileChange]] = {kind: [] for kind in FileKind}
    for change in changes:
        by_kind[change.kind()].append(change)
    if size > _LARGE_DIFF_BYTES and budget <= DIFF_BUDGET_CHARS and not _fit_by_hand(by_kind, budget):
        budget = min(budget, int(size * _LARGE_DIFF_SHARE))
    title = f"{counted(files, 'file')} changed, {_size(changes)}"
    if files > len(changes):
        title += f" in the first {len(changes):,}; the rest are not listed"
    room = budget - len(title) - _NOTE_CHARS
    # Names come first, but never take the last of the space from the source.
    source_chars = sum(len(change.hunks) + len(change.path) + 8 for change in by_kind[FileKind.SOURCE])
    listing = _listing(by_kind, room - min(source_chars, room // 4))
    room -= len(listing)
    parts: list[str] = []
    for kind, group in by_kind.items():
        if kind is FileKind.GENERATED and size > _WHOLE_DIFF_BYTES:
            if parts:
                room = min(room, _SMALL_GENERATED_CHARS)
                group = [change for change in group if len(change.hunks) < room]
            room = min(room, _ONLY_GENERATED_CHARS)
        pieces = _share(group, room)
        room -= sum(len(piece) + 1 for piece in pieces)
        parts += pieces
    left_out = sum(bool(change.hunks) for change in changes) - len(parts)
    if left_out:
        parts.append(
            f"[Hunks left out for {counted(left_out, 'file')}: those with no === section. "
            'Read one with file="path", or search.]'
        )
    if len(changes) == 1 and not left_out:
        return "\n".join([f"1 file changed: {listing}", *parts])
    return "\n".join(filter(None, [title, listing, *parts]))


def _fit_by_hand(by_kind: dict[FileKind, list[FileChange]], budget: int) -> bool:
    """Whether all the changed lines that people wrote can be shown, which spares a review its next turn."""
    written = [
        change for kind, group in by_kind.items() if kind is not FileKind.GENERATED for change in group
    ]
    return bool(written) and sum(map(_least_chars, written)) <= budget


def _least_chars(change: FileChange) -> int:
    """For its changed lines alone."""
    return len(_CONTEXT_LINE.sub("", change.hunks)) + len(change.path) + _TITLE_CHARS + _CLOSING_CHARS


def _add_remark(change: FileChange, remark: str) -> None:
    change.remark = ", ".join(filter(None, (change.remark, remark)))


def _has_unseen(hunks: str) -> bool:
    return "\r" in hunks or (not hunks.isascii() and len(remove_invisible(hunks)) < len(hunks))


def _state_unseen_changes(change: FileChange) -> None:
    """Such lines would be shown twice, the same both times."""
    hunks, pairs = fold_lookalikes(change.hunks, lambda line: line.removesuffix("\r"), "line ends")
    to_lf = sum(old.endswith("\r") and not new.endswith("\r") for old, new in pairs)
    to_crlf = sum(new.endswith("\r") and not old.endswith("\r") for old, new in pairs)
    for count, direction in ((to_lf, "CRLF to LF"), (to_crlf, "LF to CRLF")):
        if count:
            _add_remark(change, f"{direction} on {counted(count, 'line')}")
            change.hunks, change.folded = hunks, 2 * len(pairs)
    lines = change.hunks.replace("\r\n", "\n").split("\n")
    for sign, verb in (("+", "added"), ("-", "removed")):
        signed = (line.removesuffix("\r") for line in lines if line.startswith(sign))
        if count := sum(not line.isascii() and remove_invisible(line) != line for line in signed):
            _add_remark(change, f"invisible characters in {counted(count, f'{verb} line')}")


def _size(changes: Sequence[FileChange]) -> str:
    return f"+{sum(change.additions for change in changes)} -{sum(change.deletions for change in changes)}"


def _name(path: str) -> str:
    return shown(path, _PATH_CHARS).replace("\n", "\\n")


def _listing(by_kind: dict[FileKind, list[FileChange]], room: int) -> str:
    """Whole paths if they take little room, else names by folder, else totals for the least important."""
    whole_paths = (_entry(change, change.path) for group in by_kind.values() for change in group)
    if (short := _within(whole_paths, room // 3)) is not None:
        return "\n".join(short)
    named = {kind: _within(_by_folder(group), room) for kind, group in by_kind.items() if group}
    rows: list[str] = []
    for position, (kind, names) in enumerate(named.items(), 1):
        kept_back = min(150 * (len(named) - position), room // 2)
        if names is None or _length(names) > room - kept_back:
            names = _folder_totals(by_kind[kind], min(room - kept_back, max(room // 2, 400)))
        room -= _length(names)
        rows += names
    return "\n".join(rows)


def _by_folder(changes: list[FileChange]) -> Iterable[str]:
    folders = defaultdict(list)
    for change in changes:
        folders[change.path[: change.path.rfind("/") + 1]].append(change)
    for folder, group in folders.items():
        if len(group) == 1 or not folder:
            yield from (_entry(change, change.path) for change in group)
        else:
            yield _name(folder)
            yield from (" " + _entry(change, change.path[len(folder) :]) for change in group)


def _entry(change: FileChange, name: str) -> str:
    remark = f" ({_name(change.remark)})" if change.remark else ""
    return f"{_name(name)} +{change.additions} -{change.deletions}{remark}"


def _folder_totals(changes: list[FileChange], room: int) -> list[str]:
    rows = [f"[{counted(len(changes), 'file')} not named, {_size(changes)}]"]
    for depth in (1, 2, 3, 4):
        folders = defaultdict(list)
        for change in changes:
            folders["/".join(change.path.split("/", depth)[:-1]) or "."].append(change)
        totals = (
            f"{_name(folder)}/ [{counted(len(group), 'file')} not named, {_size(group)}]"
            if len(group) > 1
            else _entry(group[0], group[0].path)
            for folder, group in folders.items()
        )
        if (fitting := _within(totals, room)) is None:
            break
        rows = fitting
    return rows


def _length(rows: list[str]) -> int:
    return sum(map(len, rows)) + len(rows)


def _within(rows: Iterable[str], room: int) -> list[str] | None:
    kept = []
    for row in rows:
        room -= len(row) + 1
        if room < 0:
            return None
        kept.append(row)
    return kept


def _share(changes: list[FileChange], room: int) -> list[str]:
    """Equal shares, with what small files leave going to the larger. Too many files: the most changed."""

    def need(change: FileChange) -> int:
        return len(change.hunks) + len(change.path) + 6

    chosen, left = [], room
    candidates = [(position, change) for position, change in enumerate(changes) if change.hunks]
    for position, change in sorted(
        candidates,
        key=lambda item: (item[1].remark.startswith("deleted"), -item[1].additions - item[1].deletions),
    ):
        least = min(need(change), _least_chars(change), _LEAST_SHARE_CHARS + len(change.path))
        if least <= left:
            chosen.append((need(change), position, change))
            left -= least
    pieces = {}
    for done, (_, position, change) in enumerate(sorted(chosen)):
        pieces[position] = _piece(change, room // (len(chosen) - done))
        room -= len(pieces[position]) + 1
    return [pieces[position] for position in sorted(pieces)]


def _piece(change: FileChange, room: int) -> str:
    title, hunks = f"=== {_name(change.path)}", change.hunks.removesuffix("\n")
    if len(title) + len(hunks) + 2 <= room:
        return f"{title}\n{shown(hunks, room)}"
    # Changes of spacing and context are the first things to give up, then long runs of removed lines.
    left = change.additions + change.deletions - change.folded
    if change.additions and change.deletions and len(hunks) <= max(room, 0) * _LOOK_AHEAD * 5:
        without, pairs = fold_lookalikes(hunks, lambda line: " ".join(line.split()), "spacing")
        if len(pairs) * 4 > left:
            hunks, left = without, left - 2 * len(pairs)
    changed = _CONTEXT_LINE.sub("", hunks[: max(room, 0) * _LOOK_AHEAD])
    rows = [f"{title} (changed lines only)" if "\n " in hunks else title]
    room -= len(rows[0]) + _CLOSING_CHARS
    width = max(min(_LINE_CHARS, room // 2), 40)
    lines = changed.split("\n")
    if len(hunks) > room * _LOOK_AHEAD and len(lines) > 2:
        lines.pop()  # it may be only the start of a line
    for line, count in _folded(lines, fold=len(changed) > room and change.additions > 0):
        row = shown(line, width)
        room -= len(row) + 1
        if room < 0:
            break
        rows.append(row)
        left -= count
    if left > 0:
        rows.append(f'[{counted(left, "more changed line")}; read with file="path"]')
    return "\n".join(rows)


def _folded(lines: list[str], *, fold: bool) -> Iterator[tuple[str, int]]:
    """Each row to show, and the number of changed lines that it stands for."""
    for mark, group in groupby(lines, key=lambda line: line[:1]):
        run = list(group)
        kept = run[:2] if fold and mark == "-" and len(run) > 3 else run
        yield from ((line, int(mark in ("+", "-"))) for line in kept)
        if rest := len(run) - len(kept):
            yield f"[{rest} more removed]", rest
