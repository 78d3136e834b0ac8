"""Checks who is an admin, and keeps logins in the database, where every replica finds them."""

import math
import secrets
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from cachetools import LRUCache
from fastapi import HTTPException
from sqlalchemy import select

from ask_github.ask.services import Services
from ask_github.auth.credentials import admin_token_hash, is_secret
from ask_github.auth.people import Person
from ask_github.auth.sign_in import SignIn
from ask_github.core.rate_limit import RateLimit
from ask_github.store import leases
from ask_github.store.keys import digest
from ask_github.store.panel import admin_sessions

COOKIE = "ask_github_admin"
LIFETIME = timedelta(hours=12)

_GUESSES, _SECONDS_A_GUESS = 10, 10


@dataclass(frozen=True)
class Operator:
    name: str
    """The author of their edits."""
    csrf_token: str = ""


class Sessions:
    def __init__(self, services: Services, sign_in: SignIn | None) -> None:
        self._sign_in = sign_in
        self._services = services
        self._database = services.database
        self._wrong_bearers: LRUCache[tuple[str, str | None], bool] = LRUCache(256)

    async def begin(self, token: str, name: str, address: str) -> str:
        """Returns the cookie's value."""
        token_hash = await self._token_hash()
        await self._check(token, token_hash, f"login {address}")
        return await self._begin(token_hash, name)

    async def begin_for(self, admin: Person) -> str:
        return await self._begin(await self._token_hash(), f"@{admin.login}", admin.id)

    async def _begin(self, token_hash: str | None, name: str, person_id: str | None = None) -> str:
        cookie = secrets.token_urlsafe(32)
        row = {
            "digest": _digest(cookie, token_hash),
            "name": name,
            "person_id": person_id,
            "expires_at": self._services.clock() + LIFETIME,
        }
        await self._database.write(lambda connection: connection.execute(admin_sessions.insert(), row))
        return cookie

    async def end(self, cookie: str) -> None:
        ended = admin_sessions.delete().where(
            admin_sessions.c.digest == _digest(cookie, await self._token_hash())
        )
        await self._database.write(lambda connection: connection.execute(ended))

    async def of_cookie(self, cookie: str) -> Operator | None:
        query = select(admin_sessions).where(
            admin_sessions.c.digest == _digest(cookie, await self._token_hash()),
            admin_sessions.c.expires_at > self._services.clock(),
        )
        session = await self._database.read(lambda connection: connection.execute(query).first())
        if session is None or (session.person_id and not await self._is_still_admin(session.person_id)):
            return None
        return Operator(session.name, digest(f"csrf {cookie}"))

    async def _is_still_admin(self, person_id: str) -> bool:
        if self._sign_in is None:
            return False
        person = await self._sign_in.people.current(person_id)
        return person is not None and self._sign_in.is_admin(person)

    async def of_bearer(self, token: str, address: str) -> Operator:
        token_hash = await self._token_hash()
        # A script that repeats a stale token is not guessing, and must not lock out its neighbours.
        if (attempt := (digest(token), token_hash)) in self._wrong_bearers:
            raise _wrong_token()
        try:
            await self._check(token, token_hash, f"bearer {address}")
        except HTTPException as refusal:
            if refusal.status_code == 401:
                self._wrong_bearers[attempt] = True
            raise
        return Operator("api")

    async def _check(self, token: str, token_hash: str | None, guesser: str) -> None:
        """Past the limit the right token is refused too, or the limit would stop no guess."""
        is_right, limit = is_secret(token, token_hash), RateLimit(guesser, _SECONDS_A_GUESS, _GUESSES)
        guesses = 0 if is_right else 1
        count = partial(leases.take_turns, limits=[limit], now=self._services.clock(), turns=guesses)
        if wait := await self._database.write(count):
            seconds = math.ceil(wait.seconds)
            message = f"Too many wrong tokens. Try again in {seconds} s."
            raise HTTPException(429, message, {"Retry-After": str(seconds)})
        if not is_right:
            raise _wrong_token()

    async def _token_hash(self) -> str | None:
        return await admin_token_hash(self._services.settings, self._services.keys)


def _digest(cookie: str, token_hash: str | None) -> str:
    return digest(f"{token_hash} {cookie}")


def _wrong_token() -> HTTPException:
    return HTTPException(401, "That is not the admin token.", {"WWW-Authenticate": "Bearer"})
