"""Ways to change a result without touching the handler's own objects, some of which are shared."""

from collections.abc import Callable
from typing import Any

Shape = Callable[[Any], Any]


def only(names: str = "", /, **changed: Shape) -> Shape:
    """Keeps the named fields, and the changed ones, of an object or of each row of a list."""
    kept = {*names.split(), *changed}
    return each(lambda row: changing(**changed)({name: row[name] for name in row if name in kept}))


def without(names: str) -> Shape:
    return each(lambda row: {name: row[name] for name in row if name not in names.split()})


def changing(**changed: Shape) -> Shape:
    return each(lambda row: row | {name: shape(row[name]) for name, shape in changed.items() if name in row})


def field(name: str) -> Shape:
    return each(lambda row: row[name])


def at(path: str, shape: Shape) -> Shape:
    """Changes the field at a dotted path."""
    name, _, rest = path.partition(".")
    return changing(**{name: at(rest, shape) if rest else shape})


def each(shape: Shape) -> Shape:
    def apply(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(shape, value))
        return None if value is None else shape(value)

    return apply


def same(value: Any) -> Any:
    return value
