"""What clients and models send for an optional argument that they mean to leave out."""

_NULL_WORDS = frozenset({"null", "undefined", "none", "nil"})


def is_null_word(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() in _NULL_WORDS


def is_empty(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else value in (None, [], {})


def is_blank(value: object) -> bool:
    """For an argument of which no such text can be a value."""
    return is_empty(value) or is_null_word(value) or value in ("[]", "{}")
