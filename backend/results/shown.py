"""A piece of what the model sees, with GitHub's text kept apart from the server's."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any

from backend.library.prompts import Prompts
from backend.results.cells import is_empty, is_plumbing

BUDGET_CHARS = 12_000
_MOST_NAMES = 14
_PLAIN_NAME = re.compile(r"\w{1,40}", re.ASCII)


@dataclass(frozen=True)
class Context:
    tool: str
    prompts: Prompts
    zone: tzinfo
    budget: int = BUDGET_CHARS


@dataclass
class Shown:
    data: str
    """Untrusted."""
    notes: list[str] = field(default_factory=list)
    """The server's own words. They quote nothing from GitHub but plain field names."""


def other_fields(rows: Iterable[Any], used: Iterable[str]) -> list[str]:
    """A note naming the fields that a query could still ask for."""
    present = {key: None for row in rows for key, value in row.items() if not is_empty(value)}
    hidden = present.keys() - set(used)
    names = [key for key in present if key in hidden and not is_plumbing(key) and _PLAIN_NAME.fullmatch(key)]
    if not names:
        return []
    names.sort(key=lambda name: not name.endswith(("body", "_at", "At")))
    more = f" +{len(names) - _MOST_NAMES} (keys)" if len(names) > _MOST_NAMES else ""
    return [f"Omitted: {' '.join(names[:_MOST_NAMES])}{more}"]
