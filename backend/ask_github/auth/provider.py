"""Our clients and grants, in the shape that the MCP SDK's OAuth handlers take."""

import math
import re
import secrets

from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    AuthorizeError,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    TokenError,
)
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken

from ask_github.auth.grants import Grant
from ask_github.auth.pending import ClientRequest
from ask_github.auth.sign_in import SignIn

CONSENT_PATH = "/auth/consent"

_S256 = re.compile(r"[A-Za-z0-9_-]{43}")
_MOST_REQUEST_BYTES = 8192


class GrantedCode(AuthorizationCode):
    grant: Grant


class GrantedRefreshToken(RefreshToken):
    grant: Grant


class GrantedAccessToken(AccessToken):
    grant: Grant


class OAuthProvider(OAuthAuthorizationServerProvider[GrantedCode, GrantedRefreshToken, GrantedAccessToken]):
    """The SDK checks the client, the redirect URI and PKCE. Expiry and audience are checked by `Grants`."""

    def __init__(self, sign_in: SignIn) -> None:
        self._sign_in = sign_in
        self._grants = sign_in.grants

    async def get_client(self, client_id: str) -> OAuthClientInformationFull | None:
        return await self._sign_in.clients.find(client_id)

    async def register_client(self, client_info: OAuthClientInformationFull) -> None:
        await self._sign_in.clients.register(client_info)

    async def authorize(self, client: OAuthClientInformationFull, params: AuthorizationParams) -> str:
        name = "".join(filter(str.isprintable, client.client_name or "")).strip()[:60] or "An unnamed client"
        request = ClientRequest(**dict(params), client_id=client.client_id, client_name=name)
        if not self._sign_in.is_this_server(params.resource):
            raise AuthorizeError("invalid_target", f"The resource must be {self._sign_in.resource}")
        if not _S256.fullmatch(params.code_challenge):
            raise AuthorizeError("invalid_request", "code_challenge must be a SHA-256 hash in base64url")
        if len(request.model_dump_json().encode()) > _MOST_REQUEST_BYTES:
            raise AuthorizeError("invalid_request", f"The request is over {_MOST_REQUEST_BYTES:,} bytes")
        ticket = secrets.token_urlsafe(32)
        await self._sign_in.pending.add("consent", ticket, request)
        return f"{self._sign_in.url}{CONSENT_PATH}?ticket={ticket}"

    async def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> GrantedCode | None:
        if not (grant := await self._grants.of_code(authorization_code)):
            return None
        return GrantedCode(**dict(grant.request), code=authorization_code, expires_at=math.inf, grant=grant)

    async def load_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: str
    ) -> GrantedRefreshToken | None:
        if not (grant := await self._grants.of_refresh_token(refresh_token)):
            return None
        return GrantedRefreshToken(**dict(grant.request), token=refresh_token, grant=grant)

    async def load_access_token(self, token: str) -> GrantedAccessToken | None:
        if not (grant := await self._grants.of_access_token(token)):
            return None
        return GrantedAccessToken(**dict(grant.request), token=token, grant=grant)

    async def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: GrantedCode
    ) -> OAuthToken:
        return _issued(await self._grants.redeem(authorization_code.grant))

    async def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: GrantedRefreshToken, scopes: list[str]
    ) -> OAuthToken:
        if not await self._sign_in.people.current(refresh_token.grant.person_id):
            raise TokenError("invalid_grant", "This person is signed out. Sign in again.")
        return _issued(await self._grants.rotate(refresh_token.grant, refresh_token.token))

    async def revoke_token(self, token: GrantedAccessToken | GrantedRefreshToken) -> None:
        await self._grants.revoke(token.grant)


def _issued(tokens: OAuthToken | None) -> OAuthToken:
    if tokens is None:
        raise TokenError("invalid_grant", "This was used before, so its tokens are revoked. Sign in again.")
    return tokens
