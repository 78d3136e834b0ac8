"""Lines as every part counts them: ended by \\n alone, and cut when very long."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate

from ask_github.core.allowance import give_way
from ask_github.results.text.invisible import remove_invisible

_BLOCK_CHARS = 1 << 16
_INDEX_BLOCK_CHARS = 1 << 11


def blocks(text: str, size: int = _BLOCK_CHARS) -> Iterator[str]:
    """Runs of whole lines, short enough that no call on one keeps other threads waiting."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        yield text[start:end]
        start = end


class Lines:
    """Lines by index. Only the blocks that are read get split, as a summary reads very few."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._block_offsets, self._block_lines = [0], [0]
        for block in blocks(text, _INDEX_BLOCK_CHARS):
            self._block_offsets.append(self._block_offsets[-1] + len(block))
            self._block_lines.append(self._block_lines[-1] + block.count("\n") + (block[-1] != "\n"))
        self._starts: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return self._block_lines[-1]

    def __getitem__(self, index: int) -> str:
        return self._text[self._offset(index) : self._offset(index + 1)].removesuffix("\n")

    def holding(
        self, needle: str, within: range, most: int, passed_over: Callable[[str], bool] | None = None
    ) -> list[int]:
        """Lines that hold the needle: all of them, or `most` from each end of the range."""
        give_way()
        text, start, stop = self._text, self._offset(within.start), self._offset(within.stop)
        found: list[int] = []
        forwards = True
        # The ends take turns, so that both get their due if `passed_over` runs out of patience.
        while len(found) < 2 * most:
            at = text.find(needle, start, stop) if forwards else text.rfind(needle, start, stop)
            if at < 0:
                break
            line_start, line_stop = text.rfind("\n", 0, at) + 1, text.find("\n", at) + 1 or stop
            start, stop = (line_stop, stop) if forwards else (start, line_start)
            forwards = not forwards
            if not (passed_over and passed_over(text[line_start:line_stop])):
                found.append(self._index_at(at))
        return sorted(found)

    def _index_at(self, offset: int) -> int:
        block = bisect_right(self._block_offsets, offset) - 1
        return self._block_lines[block] + self._text.count("\n", self._block_offsets[block], offset)

    def _offset(self, index: int) -> int:
        if index >= len(self):
            return len(self._text)
        block = bisect_right(self._block_lines, index) - 1
        start, stop = self._block_offsets[block : block + 2]
        if block not in self._starts:
            self._starts[block] = list(
                accumulate(map(len, self._text[start:stop].split("\n")), initial=start)
            )
        position = index - self._block_lines[block]
        return self._starts[block][position] + position


def shown(line: str, limit: int, around: int = 0) -> str:
    """The line as a model may see it: at most `limit` of its characters, near the offset `around`."""
    if len(line) <= limit:
        return remove_invisible(line)
    start = max(0, min(around - limit // 3, len(line) - limit))
    rest = len(line) - start - limit
    before = f"[{start:,} characters cut]…" if start else ""
    after = f"…[{rest:,} characters cut]" if rest else ""
    return before + remove_invisible(line[start : start + limit]) + after


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
