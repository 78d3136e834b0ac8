"""Work that repeats for as long as the process is up."""

import logging
from collections.abc import Awaitable, Callable

import anyio

from ask_github.core.errors import AskError

logger = logging.getLogger(__name__)


async def every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    """A failure in one round stops neither the next nor the server."""
    while True:
        await anyio.sleep(seconds)
        try:
            await work()
        except AskError as error:
            logger.warning("%s was skipped. %s", work.__qualname__, error.message)
        except Exception:
            logger.exception("%s failed.", work.__qualname__)
