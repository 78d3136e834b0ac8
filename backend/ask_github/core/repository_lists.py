"""Lists of repositories as operators write them: `owner/name` or `owner/*`."""

import re
from collections.abc import Collection, Iterable


def checked_list(names: Iterable[str]) -> tuple[str, ...]:
    listed = tuple(dict.fromkeys(name.lower() for name in names))
    if not all(re.fullmatch(r"[\w.-]+/(?:[\w.-]+|\*)", name, re.ASCII) for name in listed):
        raise ValueError("each entry must be owner/name or owner/*")
    return listed


def is_listed(repository: str, listed: Collection[str]) -> bool:
    name = repository.lower()
    return name in listed or f"{name.partition('/')[0]}/*" in listed
