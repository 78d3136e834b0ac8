"""Small wrong edits of a golden query's plan: flipped states, filters, sorts and limits."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

import yaml

_OPPOSITES = [
    ("open", "closed"),
    ("merged", "unmerged"),
    ("all", "open"),
    ("true", "false"),
    ("updated", "created"),
    ("size", "comments"),
    ("failed", "running"),
    ("DESC", "ASC"),
    ("UPDATED_AT", "CREATED_AT"),
    ("dependabot", "code_scanning"),
    ("secret_scanning", "dependabot"),
    ("reviews", "checks"),
    ("files", "commits"),
    ("blockers", "reviews"),
    ("cause", "flakiness"),
]
_FLIPPED = {other: one for one, other in reversed(_OPPOSITES)} | dict(_OPPOSITES)
_SIBLINGS = {
    "author": "assignee",
    "assignee": "author",
    "author_or_assignee": "author",
    "review_requested": "reviewed_by",
    "reviewed_by": "review_requested",
    "labels": "without_labels",
    "without_labels": "labels",
    "created": "updated",
    "updated": "created",
    "closed": "created",
    "merged": "created",
    "base": "head",
}
_OPERATORS = {
    " is not ": " is ",
    " == ": " != ",
    " != ": " == ",
    " if not ": " if ",
    "<": ">",
    "same(": "not same(",
}
_LISTS = ("issues", "pull_requests")
_ADDED = {"oldest_first": "true", "sort": "comments", "limit": "2", "labels": ["bug"]}
_GONE = object()


@dataclass(frozen=True)
class Mutant:
    query: str
    kind: str
    edit: str
    text: str


def mutants_of(name: str, text: str) -> Iterator[Mutant]:
    entry = yaml.load(text, yaml.CBaseLoader)
    for kind, path, changes in _edits(entry):
        edited = deepcopy(entry)
        holder = reduce(getitem, path, edited)
        said = []
        for key, value in changes.items():
            was = holder[key] if isinstance(holder, list) else holder.get(key)
            said.append(f"{key}: {was} -> {None if value is _GONE else value}")
            if value is _GONE:
                del holder[key]
            else:
                holder[key] = value
        yield Mutant(name, kind, "; ".join(said), yaml.dump(edited, Dumper=yaml.CSafeDumper))


def _edits(entry: dict[str, Any]) -> Iterator[tuple[str, tuple[Any, ...], dict[Any, Any]]]:
    for key, value in entry.get("defaults", {}).items():
        for other in (*_variants(value), _GONE):
            yield "default", ("defaults",), {key: other}
    for index, step in enumerate(entry["plan"]):
        at, arguments = ("plan", index), step.get("arguments", {})
        for key in ("rows", "select", "where", "until", "when"):
            for other in (*_variants(step[key]), _GONE) if key in step else ():
                yield "limit" if key == "rows" else "select", at, {key: other}
        for key, value in arguments.items():
            if key in ("repo", "method", "kind"):
                continue  # they say what is read, and not which of it
            kind = {"state": "state", "sort": "sort", "oldest_first": "sort", "limit": "limit"}.get(
                key, "filter"
            )
            for other in (*_variants(value), _GONE):
                yield kind, (*at, "arguments"), {key: other}
            if step["tool"] in _LISTS and key in _SIBLINGS and _SIBLINGS[key] not in arguments:
                yield kind, (*at, "arguments"), {key: _GONE, _SIBLINGS[key]: value}
        for key, value in _ADDED.items():
            if step["tool"] in _LISTS and key not in arguments:
                yield "added", (*at, "arguments"), {key: value}


def _variants(value: Any) -> Iterator[Any]:
    """Each differs from a value, a template or an expression in one place."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], other, *value[index + 1 :]] for other in _variants(item))
            yield from [[*value[:index], *value[index + 1 :]]] * (len(value) > 1)
        return
    if not isinstance(value, str):
        return
    literals = r"(?<=')\w+(?=')|(?<=sort:)\w+" if "{{" in value else r"\w+"
    edits = [(found, _FLIPPED.get(found[0])) for found in re.finditer(literals, value)]
    edits += [(found, str(int(found[0]) // 2 or 3)) for found in re.finditer(r"(?<![\w\[])\d+", value)]
    edits += [(found, " if not ") for found in re.finditer(r" if (?!not )", value)]
    for old, new in _OPERATORS.items():
        edits += [(found, new) for found in re.finditer(re.escape(old), value)]
    yield from (value[: found.start()] + new + value[found.end() :] for found, new in edits if new)
