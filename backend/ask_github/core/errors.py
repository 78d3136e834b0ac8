"""How a request can end, and the one exception that carries an ending to the caller."""

from enum import StrEnum

from ask_github.core.language import Sentence


class Status(StrEnum):
    OK = "ok"
    UNVERIFIED = "unverified"
    NEEDS_INPUT = "needs_input"
    NEEDS_CONFIRMATION = "needs_confirmation"
    DECLINED = "declined"
    TURN_LIMIT = "turn_limit"
    CALL_LIMIT = "call_limit"
    OUTPUT_LIMIT = "output_limit"
    BUDGET = "budget"
    DEADLINE = "deadline"
    LOOP = "loop"
    REFUSED = "refused"
    RATE_LIMITED = "rate_limited"
    BUSY = "busy"
    INVALID = "invalid"
    CANCELLED = "cancelled"
    ERROR = "error"
    RUNNING = "running"  # only in the ledger, until the request ends


class Layer(StrEnum):
    """Where a failure happened, which tells the reader who must act."""

    REQUEST = "request"
    CONFIGURATION = "configuration"
    CLAUDE = "claude"
    GITHUB = "github"
    DATABASE = "database"
    SERVER = "server"


class AskError(Exception):
    """A failure whose message is plain, names the cause, holds no secret and may be shown to anyone."""

    def __init__(self, message: Sentence | str, layer: Layer, status: Status = Status.ERROR) -> None:
        super().__init__(str(message))
        self.message = str(message)
        self.wording = message
        self.layer = layer
        self.status = status
