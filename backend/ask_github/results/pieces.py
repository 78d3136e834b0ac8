"""A piece of what the model sees, with GitHub's text kept apart from the server's."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any, NamedTuple

from ask_github.library.prompts import Prompts
from ask_github.results.cells import fair_share, is_plain_name, is_plumbing

BUDGET_CHARS = 12_000
_MOST_NAMES = 12


@dataclass(frozen=True)
class Viewport:
    """What decides how a result looks, and how many characters it may take."""

    tool: str
    prompts: Prompts
    zone: tzinfo
    budget: int = BUDGET_CHARS


@dataclass
class Piece:
    data: str
    """Untrusted."""
    notes: list[str] = field(default_factory=list)
    """The server's own words. They quote nothing from GitHub but plain field names."""
    clipped: bool = False
    """Part of a shape that no view knows is left out, and nobody can say that it did not matter."""


class Fitted(NamedTuple):
    lines: list[str]
    limit: int
    """The length at which values were cut."""
    cut: int
    """How many of them were."""


def fit_fields(fields: Sequence[tuple[str, str]], budget: int, *, room: int, shortest: int) -> Fitted:
    """A line for each name and text, as far as the budget goes. Long texts share `room` between them."""
    limit = max(shortest, fair_share([len(text) for _, text in fields], room))
    lines: list[str] = []
    size = cut = 0
    for name, text in fields:
        gap = "\n" if "\n" in text else " "
        more = f"…(+{len(text) - limit} characters)" if len(text) > limit else ""
        line = f"{name}:{gap}{text[:limit]}{more}"
        if (size := size + len(line)) > budget * 5 // 4 and lines:
            break
        lines.append(line)
        cut += bool(more)
    return Fitted(lines, limit, cut)


def other_fields(
    rows: Iterable[Any], shown: Iterable[str], first: Iterable[str] = (), of: str = ""
) -> list[str]:
    """A note naming the fields that a query could still ask for, beginning with the paths in `first`."""
    present = {key: None for row in rows for key, value in row.items() if value}
    names = [path for path in first if path in present or path.partition(".")[0] in present]
    used = {re.split(r"[ .\[]", path)[0] for path in (*shown, *names)}
    others = (key for key in present if key not in used and not is_plumbing(key) and is_plain_name(key))
    names += sorted(others, key=lambda name: not name.endswith(("body", "_at", "At")))
    if not names:
        return []
    more = f" +{len(names) - _MOST_NAMES} (see keys)" if len(names) > _MOST_NAMES else ""
    return [f"Omitted{of and ' in '}{of}: {' '.join(names[:_MOST_NAMES])}{more}"]
