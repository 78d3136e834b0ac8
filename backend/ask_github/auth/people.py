"""Keeps each person's GitHub token fresh and their membership checked, on whichever replica they reach."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import anyio
from pydantic import SecretStr
from sqlalchemy import ColumnElement, Connection, bindparam, select

from ask_github.auth.github_app import GitHubApp, GitHubTokens, NotAdmitted
from ask_github.auth.sealing import Sealer
from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer
from ask_github.store import leases
from ask_github.store.database import Database, upsert
from ask_github.store.panel import admin_sessions
from ask_github.store.sign_in import grants, people

logger = logging.getLogger(__name__)

_CHECK_AFTER = timedelta(minutes=5)
_TRUSTED_FOR = timedelta(minutes=55)  # while GitHub gives no answer; a request may then run for a while
_REFRESH_AHEAD = timedelta(minutes=5)
_LEASE = timedelta(seconds=60)
_RETRY_AFTER = timedelta(seconds=10)
_WAIT_SECONDS = 5

_PERSON = select(people).where(people.c.id == bindparam("id"))


@dataclass(frozen=True)
class Person:
    id: str
    login: str
    github_token: SecretStr


@dataclass(frozen=True)
class _Standing:
    person: Person
    sealed: str
    tokens: GitHubTokens
    checked_at: datetime

    def must_refresh(self, now: datetime) -> bool:
        return self.tokens.expires_at is not None and self.tokens.expires_at <= now + _REFRESH_AHEAD

    def is_checked(self, now: datetime, within: timedelta) -> bool:
        return not self.must_refresh(now) and now < self.checked_at + within


class People:
    def __init__(self, database: Database, github: GitHubApp, sealer: Sealer, clock: Clock) -> None:
        self._database = database
        self._github = github
        self._sealer = sealer
        self._clock = clock

    async def admit(self, tokens: GitHubTokens) -> Person:
        """Nothing is kept of someone who is no member."""
        member, now = await self._github.member(tokens), self._clock()
        sealed = self._sealer.seal(tokens.model_dump_json())
        row = {"login": member.login, "sealed_tokens": sealed, "signed_in_at": now, "checked_at": now}

        def store(connection: Connection) -> None:
            insert = upsert(connection, people).values(id=member.id, **row)
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=row))

        await self._database.write(store)
        return Person(member.id, member.login, SecretStr(tokens.access))

    async def current(self, person_id: str) -> Person | None:
        """None for someone who must sign in again. Raises if GitHub cannot say, and has not for too long."""
        lease, give_up = f"person {person_id}", anyio.current_time() + _WAIT_SECONDS
        renewed = False
        while standing := await self._standing(person_id):
            now = self._clock()
            if renewed or standing.is_checked(now, _CHECK_AFTER):
                return standing.person
            if await self._database.write(partial(leases.claim, name=lease, now=now, until=now + _LEASE)):
                # A refresh that is cut short would lose the only tokens that GitHub still takes.
                with anyio.CancelScope(shield=True):
                    renewed = await self._renew_under(lease, person_id)
            elif standing.is_checked(now, _TRUSTED_FOR):
                return standing.person
            elif anyio.current_time() < give_up:
                await anyio.sleep(0.1)
            else:
                message = f"{self._github.host} cannot confirm your sign-in just now. Try again in a minute."
                raise AskError(message, Layer.GITHUB)
        return None

    async def _renew_under(self, lease: str, person_id: str) -> bool:
        """Whether GitHub answered."""
        try:
            # Read again: the lease's last holder may have just spent the refresh token.
            if standing := await self._standing(person_id):
                await self._renew(standing)
        except AskError as error:
            logger.warning("%s", error.message)
            await self._database.write(partial(leases.extend, name=lease, until=self._clock() + _RETRY_AFTER))
            return False
        await self._database.write(partial(leases.release, name=lease))
        return True

    async def _renew(self, standing: _Standing) -> None:
        """Each write names the tokens that it read, so it cannot undo a sign-out or a newer sign-in."""
        tokens, sealed = standing.tokens, standing.sealed

        def unchanged() -> ColumnElement[bool]:
            return (people.c.id == standing.person.id) & (people.c.sealed_tokens == sealed)

        async def save(**values: Any) -> None:
            update = people.update().where(unchanged()).values(values)
            await self._database.write(lambda connection: connection.execute(update))

        try:
            if standing.must_refresh(self._clock()):
                tokens = await self._github.refresh(tokens)
                resealed = self._sealer.seal(tokens.model_dump_json())
                await save(sealed_tokens=resealed)
                sealed = resealed
            member = await self._github.member(tokens)
        except NotAdmitted as refusal:
            logger.info("@%s is signed out. %s", standing.person.login, refusal.message)
            await self._database.write(partial(sign_out, whom=unchanged()))
        else:
            await save(login=member.login, checked_at=self._clock())

    async def _standing(self, person_id: str) -> _Standing | None:
        row = await self._database.read(lambda c: c.execute(_PERSON, {"id": person_id}).first())
        if not (row and row.sealed_tokens and (text := self._sealer.unseal(row.sealed_tokens))):
            return None
        tokens = GitHubTokens.model_validate_json(text)
        person = Person(row.id, row.login, SecretStr(tokens.access))
        return _Standing(person, row.sealed_tokens, tokens, row.checked_at)


def sign_out(connection: Connection, whom: ColumnElement[bool]) -> bool:
    """Forgets their GitHub token, and ends every client's access and their panel sessions."""
    forget = people.update().where(whom, people.c.sealed_tokens.is_not(None)).values(sealed_tokens=None)
    ids = list(connection.scalars(forget.returning(people.c.id)))
    for table in (grants, admin_sessions):
        connection.execute(table.delete().where(table.c.person_id.in_(ids)))
    return bool(ids)
