"""The failure of a query or a reference."""

from collections.abc import Iterator
from contextlib import contextmanager

from ask_github.core.allowance import OverAllowance
from ask_github.core.errors import AskError, Layer, Status


class QueryError(AskError):
    """The message says what to send instead."""

    def __init__(self, message: str) -> None:
        super().__init__(message, Layer.REQUEST, Status.INVALID)


@contextmanager
def as_query_error() -> Iterator[None]:
    """A query that asks too much is one that the model can put right."""
    try:
        yield
    except OverAllowance as refusal:
        raise QueryError(refusal.message) from None
