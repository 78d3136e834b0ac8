"""Lists of which people want the newest few, and whose length GitHub does not give."""

from collections.abc import Sequence

from ask_github.readers.source import Source
from ask_github.readers.wording import Wording

_SHOWN = 10
_KEPT_FOR_MORE = 30
_PAGE = 100


def rows_for(source: Source, limit: int | None) -> int:
    """A limit of 0 asks for the count, which takes every row."""
    if limit == 0:
        return source.session.settings.downstream_max_rows
    shown = limit or _SHOWN
    return source.rows or max(shown, min(shown + _KEPT_FOR_MORE, _PAGE))


def newest_first(
    w: Wording, heading: str, lines: Sequence[str], *, total: int | None, limit: int | None
) -> list[str]:
    """As `Wording.listing`, but without a count that only says how much was fetched."""
    if total is not None or limit == 0 or not lines:
        return w.listing(heading, lines, total=total, limit=limit, latest_first=True)
    first, *later = w.listing(heading, lines, total=None, limit=limit or _SHOWN)
    shown = min(limit or _SHOWN, len(lines))
    amount = w.t(f"the newest {shown}", f"최근 {shown}개") if shown > 1 else w.t("the newest", "가장 최근")
    return [f"{heading}: {amount}\n{first.partition(chr(10))[2]}", *later]
