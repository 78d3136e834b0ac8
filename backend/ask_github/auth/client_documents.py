"""Fetches the document that a client names itself by. Anyone can give the URL, so it must be a public one."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import anyio
import httpx2

from ask_github.core.errors import AskError, Layer, Status

MOST_BYTES = 16_384

_SECONDS = 5
# The rest of IPv6 is local, or wraps an IPv4 address that may be private.
_GLOBAL_UNICAST = ip_network("2000::/3")


async def _resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in await anyio.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class ClientDocuments:
    def __init__(
        self,
        resolve: Callable[[str], Awaitable[list[str]]] = _resolve,
        transport: httpx2.AsyncBaseTransport | None = None,
    ) -> None:
        self._resolve = resolve
        self._transport = transport

    async def fetch(self, client_id: str) -> bytes:
        url = _document_url(client_id)
        with suppress(OSError, UnicodeError, httpx2.HTTPError), anyio.move_on_after(_SECONDS):
            addresses = await self._resolve(url.raw_host.decode())
            if all(map(_is_public, addresses)):
                for address in addresses:
                    with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                        return await self._get(url, address)
        # One message for all of these, so that it does not tell which private names exist.
        raise unusable_document("it cannot be reached at a public address")

    async def _get(self, url: httpx2.URL, address: str) -> bytes:
        """From the address that was checked: a second look-up, or a proxy's, might give another."""
        headers = {"Host": url.netloc.decode(), "Accept": "application/json", "Accept-Encoding": "identity"}
        certified = {"sni_hostname": url.raw_host.decode()}
        async with (
            httpx2.AsyncClient(transport=self._transport, trust_env=False, timeout=_SECONDS / 2) as http,
            http.stream("GET", url.copy_with(host=address), headers=headers, extensions=certified) as reply,
        ):
            if reply.status_code != 200:
                raise unusable_document(f"its server answers HTTP {reply.status_code}")
            body = b""
            async for chunk in reply.aiter_raw():
                if len(body := body + chunk) > MOST_BYTES:
                    raise unusable_document(f"it is over {MOST_BYTES:,} bytes")
            return body


def unusable_document(cause: str) -> AskError:
    return AskError(f"The client's metadata document cannot be used: {cause}.", Layer.REQUEST, Status.INVALID)


def _document_url(client_id: str) -> httpx2.URL:
    with suppress(httpx2.InvalidURL, ValueError):
        url, steps = httpx2.URL(client_id), set(urlsplit(client_id).path.split("/"))
        is_plain = not (url.userinfo or "#" in client_id or steps & {".", ".."})
        if url.scheme == "https" and url.host and url.path != "/" and is_plain and (url.port or 0) < 2**16:
            return url
    raise unusable_document("its URL must be HTTPS with a plain path, and have no fragment or password")


def _is_public(address: str) -> bool:
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address) and (parsed not in _GLOBAL_UNICAST or parsed.sixtofour):
        return False
    return parsed.is_global and not parsed.is_multicast
