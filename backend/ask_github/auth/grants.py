"""Our own codes and tokens, of which only hashes are kept."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from mcp.shared.auth import OAuthToken
from sqlalchemy import ColumnElement, Connection, Executable, bindparam, select

from ask_github.auth.pending import ClientRequest
from ask_github.core.clock import Clock
from ask_github.store.database import Database
from ask_github.store.keys import digest
from ask_github.store.sign_in import access_tokens, grants, make_room, oauth_clients

ACCESS_PREFIX = "agaccess_"

_CODE_LIFETIME = timedelta(minutes=5)
_ACCESS_LIFETIME = timedelta(hours=1)
_REFRESH_LIFETIME = timedelta(days=30)
_GRANTS_A_PERSON = 50
_ACCESS_TOKENS_A_GRANT = 3  # requests that set out before a refresh still carry the earlier ones

_LIVE = select(grants.c.code_hash, grants.c.person_id, grants.c.request).where(
    grants.c.audience == bindparam("audience"), grants.c.expires_at > bindparam("now")
)
_BY_CODE = _LIVE.where(grants.c.code_hash == bindparam("hash"))
_BY_FAMILY = _LIVE.where(grants.c.family_hash == bindparam("hash"))
_BY_ACCESS = _LIVE.join_from(grants, access_tokens).where(
    access_tokens.c.digest == bindparam("hash"), access_tokens.c.expires_at > bindparam("now")
)


@dataclass(frozen=True)
class Grant:
    code_hash: str
    person_id: str
    request: ClientRequest


class Grants:
    """A refresh token is `FAMILY.SECRET`. The family stays, so every earlier token is known as a reuse."""

    def __init__(self, database: Database, audience: str, clock: Clock) -> None:
        self._database = database
        self._audience = audience
        self._clock = clock

    async def begin(self, person_id: str, request: ClientRequest) -> str:
        """Returns the code."""
        code = secrets.token_urlsafe(32)
        row = {
            "code_hash": digest(code),
            "person_id": person_id,
            "request": request.model_dump(mode="json") | {"state": None},
            "audience": self._audience,
            "expires_at": self._clock() + _CODE_LIFETIME,
        }

        def store(connection: Connection) -> None:
            make_room(connection, grants.c.expires_at, _GRANTS_A_PERSON, grants.c.person_id == person_id)
            connection.execute(grants.insert(), row)

        await self._database.write(store)
        return code

    async def of_code(self, code: str) -> Grant | None:
        return await self._find(_BY_CODE, code)

    async def of_refresh_token(self, token: str) -> Grant | None:
        return await self._find(_BY_FAMILY, _family(token))

    async def of_access_token(self, token: str) -> Grant | None:
        return await self._find(_BY_ACCESS, token)

    async def redeem(self, grant: Grant) -> OAuthToken | None:
        family = "agrefresh_" + secrets.token_urlsafe(16)
        return await self._issue(grant, family, unspent=grants.c.family_hash.is_(None))

    async def rotate(self, grant: Grant, token: str) -> OAuthToken | None:
        return await self._issue(grant, _family(token), unspent=grants.c.refresh_hash == digest(token))

    async def revoke(self, grant: Grant) -> None:
        revoked = grants.delete().where(grants.c.code_hash == grant.code_hash)
        await self._database.write(lambda connection: connection.execute(revoked))

    async def _issue(self, grant: Grant, family: str, unspent: ColumnElement[bool]) -> OAuthToken | None:
        """None for a second use, which ends the grant: nobody can tell which of the two was a thief's."""
        access, refresh = ACCESS_PREFIX + secrets.token_urlsafe(32), f"{family}.{secrets.token_urlsafe(32)}"
        now, own = self._clock(), grants.c.code_hash == grant.code_hash
        renewed = grants.update().values(
            family_hash=digest(family), refresh_hash=digest(refresh), expires_at=now + _REFRESH_LIFETIME
        )
        row = {"digest": digest(access), "code_hash": grant.code_hash, "expires_at": now + _ACCESS_LIFETIME}
        client = oauth_clients.update().where(oauth_clients.c.digest == digest(grant.request.client_id))

        def issue(connection: Connection) -> bool:
            if not connection.execute(renewed.where(own, unspent)).rowcount:
                connection.execute(grants.delete().where(own))
                return False
            of_grant = access_tokens.c.code_hash == grant.code_hash
            make_room(connection, access_tokens.c.expires_at, _ACCESS_TOKENS_A_GRANT, of_grant)
            connection.execute(access_tokens.insert(), row)
            connection.execute(client.values(used_at=now))
            return True

        if not await self._database.write(issue):
            return None
        seconds = int(_ACCESS_LIFETIME.total_seconds())
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=seconds)

    async def _find(self, query: Executable, secret: str) -> Grant | None:
        wanted = {"hash": digest(secret), "audience": self._audience, "now": self._clock()}
        row = await self._database.read(lambda connection: connection.execute(query, wanted).first())
        return Grant(row.code_hash, row.person_id, ClientRequest.model_validate(row.request)) if row else None


def _family(refresh_token: str) -> str:
    return refresh_token.partition(".")[0]
