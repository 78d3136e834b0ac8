"""The keys of HTTP callers and the admin token. Only their hashes are kept."""

import re
import secrets
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from decimal import Decimal
from hashlib import sha256
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator
from sqlalchemy import JSON, Boolean, Column, Connection, Integer, String, Table, bindparam, false, select

from ask_github.core.caller import GITHUB_LOGIN, WriteMode
from ask_github.core.clock import Clock, utc_now
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.repository_lists import checked_list
from ask_github.store.admin_changes import COMMAND_LINE, note_change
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
    Column("rotated_at", Moment),
    Column("expires_at", Moment),
    Column("repositories", JSON(none_as_null=True)),
    Column("confirm_tokens", Boolean, nullable=False, server_default=false()),
)

admin_token = Table(
    "admin_token",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("secret_hash", String, nullable=False),
)


def checked_login(typed: str) -> str:
    if not re.fullmatch(GITHUB_LOGIN, login := typed.removeprefix("@")):
        raise ValueError("a GitHub login has up to 39 letters, digits, - and _")
    return login


def _checked_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.@-]{0,63}", name):
        raise ValueError("use up to 64 letters, digits, dots and dashes, with no spaces, as in mina-kim")
    return name


class KeyTerms(BaseModel):
    """What can be edited. An edit changes only the fields that it gives."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    writes: WriteMode | None = None
    """None follows the server, whose mode a key can only narrow."""
    daily_budget_usd: Annotated[Decimal, Field(ge=0, le=1_000_000)] | None = None
    github_login: Annotated[str, AfterValidator(checked_login)] | None = None
    names_users: bool = False
    confirm_tokens: bool = Field(default=False, description="It confirms writes with a `confirm` token.")
    expires_at: datetime | None = Field(default=None, description="In UTC, unless it names an offset.")
    repositories: Annotated[tuple[str, ...], Field(min_length=1, max_length=100)] | None = Field(
        default=None, description="All that it may reach, each as `owner/name` or `owner/*`."
    )

    @field_validator("expires_at")
    @classmethod
    def _in_utc(cls, moment: datetime | None) -> datetime | None:
        if moment and not 2000 <= moment.year < 9999:
            raise ValueError("give a year from 2000 to 9998")
        return moment and moment.replace(tzinfo=moment.tzinfo or UTC)

    @field_validator("repositories")
    @classmethod
    def _check_repositories(cls, names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return names and tuple(sorted(checked_list(names)))


class KeyOptions(KeyTerms):
    name: Annotated[str, AfterValidator(_checked_name)]


class NoActiveKey(AskError):
    def __init__(self, name: str) -> None:
        super().__init__(f"No active key is named {name}.", Layer.REQUEST, Status.INVALID)


@dataclass(frozen=True)
class Key:
    name: str
    writes: str | None
    daily_budget_usd: Decimal | None
    github_login: str | None
    names_users: bool
    created_at: datetime
    revoked_at: datetime | None = None
    rotated_at: datetime | None = None
    expires_at: datetime | None = None
    repositories: list[str] | None = None
    confirm_tokens: bool = False

    def has_expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


_FIRST_START = "the server's first start"
_KEYS = select(*(keys.c[column.name] for column in fields(Key)))
_LIVE_KEY = _KEYS.where(keys.c.secret_hash == bindparam("hash"), keys.c.revoked_at.is_(None))


def digest(secret: str) -> str:
    """A fast hash is enough: generated secrets have 256 random bits."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self._database = database
        self._clock = clock

    async def create(self, options: KeyOptions, author: str = COMMAND_LINE) -> str:
        """Returns the secret, which cannot be read again."""
        if options.expires_at and options.expires_at <= self._clock():
            raise AskError("The expiry is in the past.", Layer.REQUEST, Status.INVALID)
        # A name is never reused: its threads and spend would pass to the new holder.
        secret = None if options.name in ("local", "warmer") else await self._insert(options, author)
        if secret is None:
            raise AskError(f"The name {options.name} is taken.", Layer.REQUEST, Status.INVALID)
        return secret

    async def create_first(self, options: KeyOptions) -> str | None:
        """A secret only if the server has never had a key."""
        return None if await self.all() else await self._insert(options, _FIRST_START)

    async def all(self) -> list[Key]:
        query = _KEYS.order_by(keys.c.created_at)
        return await self._database.read(lambda connection: [Key(*row) for row in connection.execute(query)])

    async def find(self, secret: str) -> Key | None:
        wanted = {"hash": digest(secret)}
        row = await self._database.read(lambda connection: connection.execute(_LIVE_KEY, wanted).first())
        key = row and Key(*row)
        return key if key and not key.has_expired(self._clock()) else None

    async def edit(self, name: str, terms: KeyTerms, author: str = COMMAND_LINE) -> None:
        if not terms.model_fields_set:
            raise AskError("Nothing was given to change.", Layer.REQUEST, Status.INVALID)
        values = terms.model_dump(exclude_unset=True)
        await self._database.write(lambda c: self._update(c, name, values, "edit", author))

    async def rotate(self, name: str, terms: KeyTerms, author: str = COMMAND_LINE) -> str:
        """A new secret in place of the old. The name stays, and with it the threads and the spend."""
        secret, now = _new_secret("agkey_"), self._clock()
        values = terms.model_dump(exclude_unset=True) | {"secret_hash": digest(secret), "rotated_at": now}

        def replace_secret(connection: Connection) -> None:
            if self._update(connection, name, values, "rotate", author).has_expired(now):
                message = f"{name} has expired, so a new secret would not work. Give it a later expiry."
                raise AskError(message, Layer.REQUEST, Status.INVALID)

        await self._database.write(replace_secret)
        return secret

    async def revoke(self, name: str, author: str = COMMAND_LINE) -> None:
        await self._database.write(
            lambda c: self._update(c, name, {"revoked_at": self._clock()}, "revoke", author)
        )

    async def create_admin_token(self, *, replace: bool) -> str | None:
        """None if there is one already and it is not to be replaced."""
        secret = _new_secret("agadmin_")

        def store(connection: Connection) -> bool:
            if replace:
                connection.execute(admin_token.delete())
                note_change(connection, self._clock(), COMMAND_LINE, "replace", "admin token")
            return _insert_new(connection, admin_token, {"id": 1, "secret_hash": digest(secret)})

        return secret if await self._database.write(store) else None

    async def admin_token_hash(self) -> str | None:
        stored = select(admin_token.c.secret_hash)
        row = await self._database.read(lambda connection: connection.execute(stored).first())
        return str(row.secret_hash) if row else None

    async def _insert(self, options: KeyOptions, author: str) -> str | None:
        secret = _new_secret("agkey_")
        row = options.model_dump() | {"created_at": self._clock(), "secret_hash": digest(secret)}
        terms = options.model_dump(exclude={"name"}, exclude_defaults=True)

        def store(connection: Connection) -> bool:
            if is_new := _insert_new(connection, keys, row):
                given = {term: (None, value) for term, value in terms.items()}
                note_change(connection, self._clock(), author, "create", "key", options.name, given)
            return is_new

        return secret if await self._database.write(store) else None

    def _update(
        self, connection: Connection, name: str, values: dict[str, Any], action: str, author: str
    ) -> Key:
        active = (keys.c.name == name) & keys.c.revoked_at.is_(None)
        if (old := connection.execute(_KEYS.where(active).with_for_update()).first()) is None:
            raise NoActiveKey(name)
        update = keys.update().where(active).values(values).returning(*_KEYS.selected_columns)
        new = connection.execute(update).one()
        pairs = {term: (getattr(old, term), getattr(new, term)) for term in KeyTerms.model_fields}
        changed = {term: pair for term, pair in pairs.items() if pair[0] != pair[1]}
        if changed or action != "edit":
            note_change(connection, self._clock(), author, action, "key", name, changed)
        return Key(*new)


def _new_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def _insert_new(connection: Connection, table: Table, row: dict[str, object]) -> bool:
    insert = upsert(connection, table).values(row).on_conflict_do_nothing().returning(table.c.secret_hash)
    return connection.execute(insert).first() is not None
