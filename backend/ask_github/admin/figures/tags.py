"""What is noted on a counted request, so that a filter needs no join."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Row

from ask_github.admin.figures.matching import holds
from ask_github.evals.trial import CALLER
from ask_github.golden.queries import MAX_CHARS
from ask_github.golden.tokens import tokenise
from ask_github.store.ledger import requests

_NAME_OR_NUMBER = re.compile(r"[\d/@]|^$")


class Flag(StrEnum):
    ROUTER_MISS = "router_miss"
    CACHE_MISS = "cache_miss"
    TOOL_ERROR = "tool_error"


class Prefix(StrEnum):
    FLAG = ""
    TOOL = "t:"
    MODEL = "m:"
    GOLDEN = "g:"
    SHAPE = "s:"


EVALS = CALLER.name
"""The caller of the evals' requests, which are not traffic."""

REVIEWED = "reviewed"
"""An operator has dealt with the router's miss."""


def joined(tags: Iterable[str]) -> str:
    # The model can ask for a tool by any name.
    return " " + "".join(f"{tag} " for tag in dict.fromkeys(tags) if " " not in tag)


def has_tag(tag: str) -> ColumnElement[bool]:
    return holds(requests.c.tags, f" {tag} ")


def used_tools(calls: Sequence[Row[Any]]) -> list[str]:
    """Those whose results were read, which leaves out the server's own look-ups."""
    return list(dict.fromkeys(call.tool for call in calls if call.shown_chars and not call.error))


def missed_tools(offered: Sequence[str] | None, calls: Sequence[Row[Any]]) -> list[str]:
    return [tool for tool in used_tools(calls) if tool not in offered] if offered else []


def shape_of(text: str, calls: Sequence[Row[Any]]) -> str | None:
    """The same for requests that differ only in what a golden query would take as slots."""
    if len(text) > MAX_CHARS:
        return None
    arguments = (call.arguments or {} for call in calls)
    names = {str(given.get(key, "")).lower() for given in arguments for key in ("owner", "repo", "author")}
    words = ("*" if t.text in names or _NAME_OR_NUMBER.search(t.text) else t.text for t in tokenise(text))
    return sha256(" ".join(words).encode()).hexdigest()[:12]
