"""Tells a field that is empty from one that does not exist, so that a typo never passes for "none"."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from ask_github.results.cells import is_plain_name, is_plumbing, one_line
from ask_github.results.errors import QueryError

_NOT_IN_PULL_LISTS = frozenset(
    {"comments", "additions", "deletions", "changed_files", "commits", "merged_by"}
)
_MOST_NAMES = 30


Path = tuple[str, ...]
Fields = dict[Path, dict[str, None]]


def explain_missing(missed: dict[str, Any], root: Any) -> list[str]:
    """Takes each field that a query never found, with a value it was sought in. Raises, or gives notes."""
    if not missed:
        return []
    fields: Fields = {}
    places = {}
    for path, item in _objects(root):
        fields.setdefault(path, {}).update(dict.fromkeys(item))
        places[id(item)] = path
    notes = (_explain(name, where, fields, places.get(id(where))) for name, where in missed.items())
    return [note for note in notes if note]


def _explain(name: str, where: Any, fields: Fields, place: Path | None) -> str | None:
    """`place` is None when the query itself built `where`."""
    shown = one_line(name, 60)
    if isinstance(where, list):
        raise QueryError(f"{shown} was looked up on a list. Start from the rows: [].{shown} or [?...].")
    if not isinstance(where, dict):
        raise QueryError(f"{shown} was looked up on a plain value, which has no fields.")
    siblings = fields[place] if place is not None else dict.fromkeys(where)
    if name in siblings:
        return None
    if name in _NOT_IN_PULL_LISTS and "head" in where and "changed_files" not in siblings:
        raise QueryError(f"A list of pull requests has no {name}. Read each one, with for_each.")
    below = [
        ".".join((*path[len(place) :], name))
        for path, keys in fields.items()
        if place is not None and path[: len(place)] == place and name in keys
    ]
    if name == "error":
        return "No row has error: no call failed"
    names = [key for key in siblings if is_plain_name(key)]
    near = [path for path in below if all(map(is_plain_name, path.split(".")))][:2]
    near = near or get_close_matches(shown, names[:500], n=1, cutoff=0.5)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    listed = " ".join([key for key in names if not is_plumbing(key)][:_MOST_NAMES])
    raise QueryError(f"No row has the field {shown}.{hint} Fields there: {listed}.")


def _objects(root: Any) -> Iterator[tuple[Path, dict[str, Any]]]:
    stack: list[tuple[Path, Any]] = [((), root)]
    while stack:
        path, value = stack.pop()
        if isinstance(value, list):
            stack.extend((path, element) for element in value if isinstance(element, dict | list))
        elif isinstance(value, dict):
            yield path, value
            stack.extend(((*path, key), item) for key, item in value.items() if isinstance(item, dict | list))
