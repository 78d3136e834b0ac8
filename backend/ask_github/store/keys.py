"""The keys of HTTP callers and the admin token. Only their hashes are kept."""

import secrets
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from decimal import Decimal
from hashlib import sha256
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Boolean, Column, Connection, Integer, String, Table, bindparam, select

from ask_github.core.caller import WriteMode
from ask_github.core.clock import Clock, utc_now
from ask_github.core.errors import AskError, Layer, Status
from ask_github.store.database import Database, upsert
from ask_github.store.schema import Moment, Money, metadata

keys = Table(
    "keys",
    metadata,
    Column("name", String, primary_key=True),
    Column("secret_hash", String, nullable=False, unique=True),
    Column("writes", String),
    Column("daily_budget_usd", Money),
    Column("github_login", String),
    Column("names_users", Boolean, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("revoked_at", Moment),
)

admin_token = Table(
    "admin_token",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("secret_hash", String, nullable=False),
)


class KeyOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    name: Annotated[str, Field(pattern=r"^[\w][\w.@-]{0,63}$")]
    writes: WriteMode | None = None
    """None follows the server, whose mode a key can only narrow."""
    daily_budget_usd: Annotated[Decimal, Field(ge=0, le=1_000_000)] | None = None
    github_login: Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,38}$")] | None = None
    names_users: bool = False


@dataclass(frozen=True)
class Key:
    name: str
    writes: str | None
    daily_budget_usd: Decimal | None
    github_login: str | None
    names_users: bool
    created_at: datetime
    revoked_at: datetime | None = None


_KEYS = select(*(keys.c[column.name] for column in fields(Key)))
_LIVE_KEY = _KEYS.where(keys.c.secret_hash == bindparam("hash"), keys.c.revoked_at.is_(None))


def digest(secret: str) -> str:
    """A fast hash is enough: generated secrets have 256 random bits."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self._database = database
        self._clock = clock

    async def create(self, options: KeyOptions) -> str:
        """Returns the secret, which cannot be read again."""
        # A name is never reused: its threads and spend would pass to the new holder.
        secret = None if options.name in ("local", "warmer") else await self._insert(options)
        if secret is None:
            raise AskError(f"The name {options.name} is taken.", Layer.REQUEST, Status.INVALID)
        return secret

    async def create_first(self, options: KeyOptions) -> str | None:
        """A secret only if the server has never had a key."""
        return None if await self.all() else await self._insert(options)

    async def all(self) -> list[Key]:
        query = _KEYS.order_by(keys.c.created_at)
        return await self._database.read(lambda connection: [Key(*row) for row in connection.execute(query)])

    async def find(self, secret: str) -> Key | None:
        wanted = {"hash": digest(secret)}
        row = await self._database.read(lambda connection: connection.execute(_LIVE_KEY, wanted).first())
        return Key(*row) if row else None

    async def revoke(self, name: str) -> None:
        live = keys.update().where(keys.c.name == name, keys.c.revoked_at.is_(None))
        revoke = live.values(revoked_at=self._clock())
        if not await self._database.write(lambda connection: connection.execute(revoke).rowcount):
            raise AskError(f"No active key is named {name}.", Layer.REQUEST, Status.INVALID)

    async def create_admin_token(self, *, replace: bool) -> str | None:
        """None if there is one already and it is not to be replaced."""
        secret = _new_secret("agadmin_")

        def store(connection: Connection) -> bool:
            if replace:
                connection.execute(admin_token.delete())
            return _insert_new(connection, admin_token, {"id": 1, "secret_hash": digest(secret)})

        return secret if await self._database.write(store) else None

    async def admin_token_hash(self) -> str | None:
        stored = select(admin_token.c.secret_hash)
        row = await self._database.read(lambda connection: connection.execute(stored).first())
        return str(row.secret_hash) if row else None

    async def _insert(self, options: KeyOptions) -> str | None:
        secret = _new_secret("agkey_")
        row = asdict(Key(**options.model_dump(), created_at=self._clock())) | {"secret_hash": digest(secret)}
        return (
            secret
            if await self._database.write(lambda connection: _insert_new(connection, keys, row))
            else None
        )


def _new_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def _insert_new(connection: Connection, table: Table, row: dict[str, object]) -> bool:
    insert = upsert(connection, table).values(row).on_conflict_do_nothing().returning(table.c.secret_hash)
    return connection.execute(insert).first() is not None
