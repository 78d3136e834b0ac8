"""The failure of a query or a reference."""

from ask_github.core.errors import AskError, Layer, Status


class QueryError(AskError):
    """The message says what to send instead."""

    def __init__(self, message: str) -> None:
        super().__init__(message, Layer.REQUEST, Status.INVALID)
