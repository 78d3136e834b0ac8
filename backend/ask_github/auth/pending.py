"""Sign-ins that are under way. Each step has a secret that works once, on any replica."""

from datetime import timedelta
from typing import Literal

from mcp.server.auth.provider import AuthorizationParams
from pydantic import BaseModel, TypeAdapter
from sqlalchemy import ColumnElement, Connection, select

from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer, Status
from ask_github.store.database import Database
from ask_github.store.keys import digest
from ask_github.store.sign_in import make_room, pending_sign_ins

LIFETIME = timedelta(minutes=10)
MOST_PENDING = 2000

Step = Literal["consent", "github"]


class ClientRequest(AuthorizationParams):
    client_id: str
    client_name: str


class PanelRequest(BaseModel):
    next: str


Purpose = ClientRequest | PanelRequest
_PURPOSE = TypeAdapter[Purpose](Purpose)


class PendingSignIns:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def add(self, step: Step, secret: str, purpose: Purpose) -> None:
        row = {
            "digest": digest(f"{step} {secret}"),
            "purpose": purpose.model_dump(mode="json"),
            "expires_at": self._clock() + LIFETIME,
        }

        def store(connection: Connection) -> None:
            make_room(connection, pending_sign_ins.c.expires_at, MOST_PENDING)
            connection.execute(pending_sign_ins.insert(), row)

        await self._database.write(store)

    async def read(self, step: Step, secret: str) -> Purpose:
        query = select(pending_sign_ins.c.purpose).where(self._is_live(step, secret))
        return _found(await self._database.read(lambda connection: connection.scalar(query)))

    async def take(self, step: Step, secret: str) -> Purpose:
        taking = pending_sign_ins.delete().where(self._is_live(step, secret))
        query = taking.returning(pending_sign_ins.c.purpose)
        return _found(await self._database.write(lambda connection: connection.scalar(query)))

    def _is_live(self, step: Step, secret: str) -> ColumnElement[bool]:
        row = pending_sign_ins.c
        return (row.digest == digest(f"{step} {secret}")) & (row.expires_at > self._clock())


def _found(purpose: object) -> Purpose:
    if purpose is None:
        message = "This sign-in has ended, took over ten minutes, or began in another browser. Start again."
        raise AskError(message, Layer.REQUEST, Status.INVALID)
    return _PURPOSE.validate_python(purpose)
