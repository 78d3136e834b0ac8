"""The programs that people sign in from. Anyone may add one, so those that nobody uses are limited."""

from urllib.parse import urlsplit

from mcp.server.auth.provider import RegistrationError
from mcp.shared.auth import OAuthClientInformationFull
from pydantic import AnyUrl, ValidationError
from sqlalchemy import Connection, select

from ask_github.auth.client_documents import ClientDocuments, unusable_document
from ask_github.auth.sealing import Sealer
from ask_github.core.clock import Clock
from ask_github.core.validation import describe_problems
from ask_github.store.database import Database, upsert
from ask_github.store.keys import digest
from ask_github.store.sign_in import make_room, oauth_clients

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
MOST_UNUSED = 2000

_KEPT = {"client_id", "client_name", "redirect_uris", "grant_types", "token_endpoint_auth_method"}
# Any other scheme opens an installed program, as Cursor's and VS Code's do.
_BROWSERS_OWN = ("about", "blob", "data", "file", "filesystem", "ftp", "javascript", "vbscript", "ws", "wss")


class OAuthClient(OAuthClientInformationFull):
    def validate_scope(self, requested_scope: str | None) -> list[str] | None:
        """Scopes mean nothing here, and some clients send their own whatever the metadata says."""
        return (requested_scope or "").split()

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        """A program on the person's computer listens on whichever port is free (RFC 8252, 7.3)."""
        if redirect_uri and _without_port(redirect_uri) in map(_without_port, self.redirect_uris or ()):
            return redirect_uri
        return super().validate_redirect_uri(redirect_uri)


class Clients:
    def __init__(self, database: Database, sealer: Sealer, clock: Clock) -> None:
        self._database = database
        self._sealer = sealer
        self._clock = clock
        self.documents = ClientDocuments()

    async def find(self, client_id: str) -> OAuthClient | None:
        query = select(oauth_clients.c.registration).where(oauth_clients.c.digest == digest(client_id))
        registration = await self._database.read(lambda connection: connection.scalar(query))
        if registration is None:
            return None
        client = OAuthClient.model_validate(registration)
        client.client_secret = self._secret(client)
        return client

    async def register(self, client: OAuthClientInformationFull) -> None:
        if not client.redirect_uris or not all(map(_is_safe, client.redirect_uris)):
            raise RegistrationError(
                "invalid_redirect_uri",
                "each redirect URI must be HTTPS, loopback or a program's own scheme, "
                "with no fragment or password",
            )
        client.client_secret = self._secret(client)  # the SDK replies with this object
        row = {"registration": client.model_dump(mode="json", include=_KEPT), "registered_at": self._clock()}

        def store(connection: Connection) -> None:
            make_room(
                connection, oauth_clients.c.registered_at, MOST_UNUSED, oauth_clients.c.used_at.is_(None)
            )
            insert = upsert(connection, oauth_clients).values(digest=digest(client.client_id), **row)
            connection.execute(insert.on_conflict_do_update(index_elements=["digest"], set_=row))

        await self._database.write(store)

    async def register_from_document(self, url: str) -> None:
        """At each sign-in. Refreshing uses this copy, so it does not depend on the document's server."""
        try:
            client = OAuthClient.model_validate_json(await self.documents.fetch(url))
            if client.client_id != url:
                raise unusable_document("its client_id is not its own URL")
            if client.client_secret or client.token_endpoint_auth_method not in (None, "none"):
                raise unusable_document("its token_endpoint_auth_method must be none, with no secret")
            await self.register(client.model_copy(update={"token_endpoint_auth_method": "none"}))
        except ValidationError as error:
            problems = describe_problems(error.errors(), lambda problem: (*problem["loc"], "")[0])
            raise unusable_document(problems) from None
        except RegistrationError as error:
            raise unusable_document(str(error.error_description)) from None

    def _secret(self, client: OAuthClientInformationFull) -> str | None:
        is_public = client.token_endpoint_auth_method == "none"
        return None if is_public else self._sealer.client_secret(client.client_id)


def _is_safe(uri: AnyUrl) -> bool:
    if uri.fragment is not None or uri.username or uri.password or uri.scheme in _BROWSERS_OWN:
        return False
    return uri.scheme != "http" or uri.host in LOOPBACK


def _without_port(uri: AnyUrl) -> str:
    parts = urlsplit(str(uri))
    if uri.scheme == "http" and uri.host in LOOPBACK and "@" not in parts.netloc:
        return parts._replace(netloc=uri.host).geturl()
    return str(uri)
