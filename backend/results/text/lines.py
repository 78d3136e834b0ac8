"""Lines as every part counts them: ended by \\n alone, and cut when very long."""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from backend.results.text.invisible import remove_invisible

_BLOCK_CHARS = 1 << 17


def blocks(text: str) -> Iterator[str]:
    """Runs of whole lines, short enough that no call on one keeps other threads waiting."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK_CHARS) + 1 or len(text)
        yield text[start:end]
        start = end


def split_lines(text: str) -> list[str]:
    lines: list[str] = []
    for block in blocks(text):
        lines += block.removesuffix("\n").split("\n")
    return lines


def line_starts(text: str) -> Sequence[int]:
    """The offset of each line, and lastly where a further line would start."""
    starts = array("q", [0])
    for offset in range(0, len(text), _BLOCK_CHARS):
        encoded = text[offset : offset + _BLOCK_CHARS].encode("utf-32-le", "surrogatepass")
        ends = np.flatnonzero(np.frombuffer(encoded, "<u4") == ord("\n"))
        starts.frombytes((ends.astype(np.int64) + offset + 1).tobytes())
    if starts[-1] < len(text):
        starts.append(len(text) + 1)
    return starts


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
