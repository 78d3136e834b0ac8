"""Large replies are received a few at a time; the rest wait in the network, where they take no memory."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

import httpx2

from ask_github.core.allowance import large_download, wait_for_newcomers

_LARGE_BYTES = 500_000
_USUAL_COMPRESSION = 5


async def take_turns_if_large(response: httpx2.Response) -> None:
    """A hook for responses."""
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    is_compressed = "content-encoding" in response.headers
    response.stream = _TakingTurns(
        response.stream, _LARGE_BYTES // (_USUAL_COMPRESSION if is_compressed else 1)
    )


class _TakingTurns(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, large_bytes: int) -> None:
        self._stream = stream
        self._large_bytes = large_bytes
        self._turn = AsyncExitStack()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        received = 0
        async for chunk in self._stream:
            if received <= self._large_bytes < received + len(chunk):
                await self._turn.enter_async_context(large_download())
            received += len(chunk)
            if received > self._large_bytes:  # once it is whole, it is parsed in one step
                await wait_for_newcomers()
            yield chunk

    async def aclose(self) -> None:
        async with self._turn:
            await self._stream.aclose()
