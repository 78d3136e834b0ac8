"""People who have signed in, their clients, and what each has allowed. No column holds a usable token."""

from typing import Any

from sqlalchemy import JSON, Column, ColumnElement, Connection, ForeignKey, String, Table, select

from ask_github.store.schema import Moment, metadata

people = Table(
    "people",
    metadata,
    # GitHub's host and its number for the account, since a login can pass to someone else.
    Column("id", String, primary_key=True),
    Column("login", String, nullable=False),
    Column("sealed_tokens", String),  # None once signed out
    Column("signed_in_at", Moment, nullable=False),
    Column("checked_at", Moment, nullable=False),  # when GitHub last said that they are a member
)

oauth_clients = Table(
    "oauth_clients",
    metadata,
    Column("digest", String, primary_key=True),  # of the client's ID, which may be a long URL
    Column("registration", JSON, nullable=False),
    Column("registered_at", Moment, nullable=False),
    Column("used_at", Moment),
)

pending_sign_ins = Table(
    "pending_sign_ins",
    metadata,
    Column("digest", String, primary_key=True),
    Column("purpose", JSON, nullable=False),
    Column("expires_at", Moment, nullable=False, index=True),
)

# One person's approval of one client. It begins as a code, and lives on as a family of refresh tokens.
grants = Table(
    "grants",
    metadata,
    Column("code_hash", String, primary_key=True),
    Column("person_id", ForeignKey(people.c.id), nullable=False, index=True),
    Column("request", JSON, nullable=False),
    Column("audience", String, nullable=False),
    Column("family_hash", String, unique=True),
    Column("refresh_hash", String),
    Column("expires_at", Moment, nullable=False),
)

access_tokens = Table(
    "access_tokens",
    metadata,
    Column("digest", String, primary_key=True),
    Column("code_hash", ForeignKey(grants.c.code_hash, ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", Moment, nullable=False),
)


def make_room(connection: Connection, age: Column[Any], most: int, *among: ColumnElement[bool]) -> None:
    """Deletes the oldest rows, so that one more makes at most `most`."""
    (key,) = age.table.primary_key
    oldest = select(key).where(*among).order_by(age.desc()).offset(most - 1)
    connection.execute(age.table.delete().where(key.in_(oldest)))
