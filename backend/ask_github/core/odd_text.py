"""Characters that Python's text can hold, and UTF-8 or a database cannot."""

import re
from typing import Any

_SURROGATE = re.compile("[\ud800-\udfff]")
_UNKNOWN = "\N{REPLACEMENT CHARACTER}"


def encodable(value: Any) -> Any:
    """Text, or JSON at any depth, without lone surrogates."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub(_UNKNOWN, value)
    if isinstance(value, dict):
        return {encodable(name): encodable(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [encodable(inner) for inner in value]
    return value


def storable(text: str) -> str:
    """Without NUL as well, which PostgreSQL refuses."""
    return str.replace(encodable(text), "\0", _UNKNOWN)
