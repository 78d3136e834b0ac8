"""Clients that name themselves by a URL. Beyond loopback, the resolver and the transport are fakes."""

import json
import socket
from functools import partial

import httpx2
import pytest

from ask_github.auth import clients
from ask_github.auth.client_documents import ClientDocuments
from ask_github.core.errors import AskError
from tests.auth.site import REDIRECT, site

CLIENT_ID = "https://editor.example/client.json"
DOCUMENT = {"client_id": CLIENT_ID, "client_name": "Editor", "redirect_uris": [REDIRECT]}
PUBLIC = "93.184.215.14"


class Web(httpx2.AsyncBaseTransport):
    def __init__(self, *addresses):
        self.addresses, self.requests = list(addresses), []
        self.status, self.headers, self.document = 200, {}, DOCUMENT

    async def resolve(self, host):
        return self.addresses

    async def handle_async_request(self, request):
        self.requests.append(request)
        body = httpx2.ByteStream(json.dumps(self.document).encode())
        return httpx2.Response(self.status, headers=self.headers, stream=body)

    async def fetch(self, url=CLIENT_ID):
        return await ClientDocuments(self.resolve, self).fetch(url)


@pytest.fixture
def web(monkeypatch):
    fake = Web(PUBLIC)
    monkeypatch.setattr(clients, "ClientDocuments", partial(ClientDocuments, fake.resolve, fake))
    return fake


async def test_no_address_but_a_public_one_is_asked():
    for address in (
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1"),
        *("224.0.0.1", "::1", "::", "fd00::1", "fe80::1%1", "fec0::1", "ff0e::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001:0:a00:1::1"),
    ):
        for fake in (Web(address), Web(PUBLIC, address)):
            with pytest.raises(AskError, match="public address"):
                await fake.fetch()
            assert not fake.requests, address


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f::1"])
async def test_the_address_that_was_checked_is_the_one_asked_and_no_redirect_is_followed(address):
    fake = Web(address)
    fake.status, fake.headers = 302, {"Location": "https://inside.example/"}
    with pytest.raises(AskError, match="HTTP 302"):
        await fake.fetch()
    (sent,) = fake.requests
    assert (sent.url.host, sent.url.path) == (address, "/client.json")
    assert sent.headers["host"] == sent.extensions["sni_hostname"] == "editor.example"


async def test_a_listener_on_loopback_gets_no_connection():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for host in ("127.0.0.1", "localhost"):
            with pytest.raises(AskError, match="public address"):
                await ClientDocuments().fetch(f"https://{host}:{listener.getsockname()[1]}/client.json")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


async def test_only_a_plain_https_url_is_asked():
    fake = Web(PUBLIC)
    for url in (
        *("http://a.example/c", "https://a.example", "https://u:p@a.example/c", "https://a.example/c#"),
        *("https://a.example/b/../c", "https:///c", "https://[/c", "https://a.example:99999/c", "file:///c"),
    ):
        with pytest.raises(AskError, match="its URL"):
            await fake.fetch(url)
    assert not fake.requests


async def test_a_client_signs_in_by_its_document_and_refreshes_without_it(github, web):
    async with site(github) as ours:
        assert "<strong>editor.example</strong>" in (await ours.consent_page(ours.browser(), CLIENT_ID)).text
        approved = await ours.approve(CLIENT_ID)
        web.requests.clear()
        tokens = (await ours.redeem(CLIENT_ID, approved)).json() | {"client_id": CLIENT_ID}
        assert await ours.admits(await ours.refreshed(tokens)) and not web.requests

        for wrong, cause in (
            ({"client_id": "https://other.example/client.json"}, "not its own URL"),
            ({"client_secret": "s"}, "no secret"),
            ({"token_endpoint_auth_method": "client_secret_post"}, "no secret"),
            ({"redirect_uris": ["https://editor.example/back"]}, "not registered"),
            ({"redirect_uris": ["javascript:alert(1)"]}, "each redirect URI"),
            ({"redirect_uris": 1}, "redirect_uris: "),
            ({"client_name": "n" * 20_000}, "16,384 bytes"),
        ):
            web.document = DOCUMENT | wrong
            page = await ours.consent_page(ours.browser(), CLIENT_ID)
            assert page.status_code == 400 and cause in page.text, wrong


async def test_documents_can_be_switched_off(github, web):
    async with site(github, oauth_client_documents=False) as ours:
        server = (await ours.http.get("/.well-known/oauth-authorization-server")).json()
        assert server["client_id_metadata_document_supported"] is False
        assert (await ours.consent_page(ours.browser(), CLIENT_ID)).status_code == 400 and not web.requests
