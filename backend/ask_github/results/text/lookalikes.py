"""Folds removed and added lines that look alike, so that the few real changes among them show."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from ask_github.results.text.lines import counted

_NO_LINE_END = "\\ No newline"

Pair = tuple[str, str]


def fold_lookalikes(hunks: str, look: Callable[[str], str], what: str) -> tuple[str, list[Pair]]:
    """The hunks with a note for each run of lines whose `look` is unchanged, and those lines."""
    rows: list[str] = []
    pairs: list[Pair] = []
    lines = hunks.split("\n")
    for changed, group in groupby(lines, key=lambda line: line.startswith(("-", "+", _NO_LINE_END))):
        run = list(group)
        if not changed:
            rows += run
            continue
        old, new = ([line[1:] for line in run if line[0] == sign] for sign in "-+")
        steps = list(_aligned(old, new, look))
        if not any(isinstance(step, tuple) for step in steps):
            rows += run
            continue
        for alike, part in groupby(steps, key=lambda step: isinstance(step, tuple)):
            found = list(part)
            pairs += (step for step in found if isinstance(step, tuple))
            note = f"[{counted(len(found), 'line')} changed only in {what}]"
            rows += [note] if alike else sorted(map(str, found), key=lambda row: row[0] == "+")
        rows += (line for line in run if line[0] == "\\")
    return "\n".join(rows), pairs


def _aligned(old: list[str], new: list[str], look: Callable[[str], str]) -> Iterator[Pair | str]:
    """In linear time: where the sides part, the one whose line returns sooner on the other waits for it."""
    looks = [list(map(look, old)), list(map(look, new))]
    places: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
    for side, seen in zip(places, looks, strict=True):
        for place, line in enumerate(seen):
            side[line].append(place)

    def distance(side: int, line: str, start: int) -> float:
        found = places[side].get(line, [])
        at = bisect_left(found, start)
        return found[at] - start if at < len(found) else float("inf")

    left = right = 0
    while left < len(old) and right < len(new):
        if looks[0][left] == looks[1][right]:
            yield old[left], new[right]
            left, right = left + 1, right + 1
            continue
        new_returns, old_returns = distance(0, looks[1][right], left), distance(1, looks[0][left], right)
        # Where neither returns soon, a line was rewritten, and a distant twin is only chance.
        if (
            min(new_returns, old_returns) > 1
            and looks[0][left + 1 : left + 3] == looks[1][right + 1 : right + 3]
        ):
            yield from ("-" + old[left], "+" + new[right])
            left, right = left + 1, right + 1
        elif new_returns <= old_returns:
            yield "-" + old[left]
            left += 1
        else:
            yield "+" + new[right]
            right += 1
    yield from ("-" + line for line in old[left:])
    yield from ("+" + line for line in new[right:])
