"""A numbered range of a long text, and the lines that hold a phrase."""

from collections.abc import Iterator
from itertools import islice

from ask_github.results.text.lines import Lines, blocks, counted, shown

_LINE_CHARS = 1000
_MATCH_CHARS = 240
_NOTE_CHARS = 120
_CUT_MARK_CHARS = 70
_MOST_MATCHES = 1000
_CONTEXT_LINES = 2


def excerpt(text: str, budget_chars: int = 8000, first_line: int = 1, last_line: int | None = None) -> str:
    """As many lines of the range as fit, each after its number, and how to read on."""
    lines = Lines(text)
    if not lines:
        return "[empty]"
    first = max(first_line, 1)
    last = len(lines) if last_line is None else min(last_line, len(lines))
    if first > last:
        return f"[no lines in that range: the text has {counted(len(lines), 'line')}]"
    room = budget_chars - _NOTE_CHARS
    # A short range gets wide lines, so asking for one line is the way to read a long one.
    width = max(min(_LINE_CHARS, room - _CUT_MARK_CHARS), room // (last - first + 1) - _CUT_MARK_CHARS, 1)
    rows: list[str] = []
    for number in range(first, last + 1):
        row = f"{number}:{shown(lines[number - 1], width)}"
        room -= len(row) + 1
        if room < 0 and rows:
            break
        rows.append(row)
    end = first + len(rows) - 1
    if end < last:
        rows.append(
            f'[lines {first}-{end} of {len(lines)}; read on with lines="{end + 1}-{last}", or search]'
        )
    elif len(rows) < len(lines):
        rows.append(f"[lines {first}-{end} of {len(lines)}]")
    return "\n".join(rows)


def search_lines(text: str, needle: str, budget_chars: int = 4000) -> str:
    """Lines that hold `needle` literally, in any letter case, with their neighbours if all fit."""
    if not needle:
        return "[nothing to search for]"
    lines = Lines(text)
    matches = dict(islice(_matches(text, needle.lower()), _MOST_MATCHES + 1))
    if not matches:
        return f"[no match in {counted(len(lines), 'line')}; the search is literal and ignores case]"
    room = budget_chars - _NOTE_CHARS
    width = max(_MATCH_CHARS, room // len(matches) // 4)
    total = counted(min(len(matches), _MOST_MATCHES), "matching line")
    total = f"more than {total}" if len(matches) > _MOST_MATCHES else total

    def rows_that_fit(indexes: list[int]) -> list[str]:
        rows, left = [], room
        for index in indexes:
            mark = ":" if index in matches else "-"
            row = f"{index + 1}{mark}{shown(lines[index], width, matches.get(index, 0))}"
            left -= len(row) + 1
            if left < 0:
                break
            rows.append(row)
        return rows

    reach = range(-_CONTEXT_LINES, _CONTEXT_LINES + 1)
    nearby = sorted({index + step for index in matches for step in reach if 0 <= index + step < len(lines)})
    rows = rows_that_fit(nearby)
    if len(rows) < len(nearby):
        rows = rows_that_fit(list(matches))
    rest = f"; the first {len(rows)} shown, so narrow the search" if len(rows) < len(matches) else ""
    return "\n".join([f"[{total} of {len(lines):,}{rest}]", *rows])


def _matches(text: str, needle: str) -> Iterator[tuple[int, int]]:
    """The index of each line with a match, and the match's column."""
    index = 0
    for block in map(str.lower, blocks(text)):
        start = 0
        while (found := block.find(needle, start)) >= 0:
            index += block.count("\n", start, found)
            yield index, found - block.rfind("\n", 0, found) - 1
            start = block.find("\n", found) + 1 or len(block)
            index += 1
        index += block.count("\n", start)
