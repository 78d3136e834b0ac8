"""What the stand-in can be told to answer."""

import threading
from dataclasses import dataclass, replace

from .request import ERROR_TYPES, ApiError

PATIENCE = 60  # seconds; a test that forgets a gate fails instead of hanging


class Gate:
    """Holds replies until it is released."""

    def __init__(self):
        self.arrivals = 0
        self._open = False
        self._changed = threading.Condition()

    def release(self):
        with self._changed:
            self._open = True
            self._changed.notify_all()

    def wait_for(self, count=1):
        """Block until this many requests have arrived."""
        with self._changed:
            if not self._changed.wait_for(lambda: self.arrivals >= count, PATIENCE):
                raise TimeoutError(f"{self.arrivals} of {count} requests reached the gate")

    async def reached(self, count=1):
        import asyncio

        await asyncio.to_thread(self.wait_for, count)

    def hold(self):
        with self._changed:
            self.arrivals += 1
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._open)


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: tuple[tuple[str, dict], ...] = ()
    stop_reason: str | None = None
    error: ApiError | None = None
    mid_stream: bool = False
    hangs_up: bool = False
    delay: float = 0
    gate: Gate | None = None
    bills_all: bool = False

    def stopping(self, reason):
        return replace(self, stop_reason=reason)

    def after(self, seconds):
        return replace(self, delay=seconds)

    def held_by(self, gate):
        return replace(self, gate=gate)

    def billing_all(self):
        """Miss the cache and use every token that max_tokens allows."""
        return replace(self, bills_all=True)


def say(text):
    return Reply(text=text)


def call(name, /, **arguments):
    return Reply(calls=((name, arguments),))


def together(*replies):
    """Parallel calls, and any text before them, in one reply."""
    return Reply(
        text="".join(reply.text for reply in replies),
        calls=tuple(each for reply in replies for each in reply.calls),
    )


def fail(status, message=None, *, retry_after=None):
    """An HTTP error, which is not billed."""
    headers = {} if retry_after is None else {"retry-after": str(retry_after)}
    return Reply(
        error=ApiError(message or ERROR_TYPES.get(status, "Internal error"), status, headers=headers)
    )


def spend_limit(*, self_set=False):
    """The tier's cap is a 429 with a code; a limit that the customer set is a 400 known only by its text."""
    if self_set:
        return fail(400, "You have reached your specified API usage limits.")
    details = {"error_code": "enforced_spend_limit_reached"}
    return Reply(error=ApiError("Your organization has reached its spend limit.", 429, details=details))


def break_stream(text="So far", status=529):
    """An error event after a 200 and some billed text. Without streaming it is a plain HTTP error."""
    return replace(fail(status), text=text, mid_stream=True)


def hang_up(text="So far"):
    """The call is billed, but the connection closes before the response is whole."""
    return Reply(text=text, hangs_up=True)
