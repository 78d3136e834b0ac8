"""The panel's logins, and the tools that it shows while GitHub is away."""

from sqlalchemy import JSON, Column, Integer, String, Table

from ask_github.store.schema import Moment, metadata

admin_sessions = Table(
    "admin_sessions",
    metadata,
    # Of the cookie and the admin token together, so that a new token ends every session.
    Column("digest", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("expires_at", Moment, nullable=False),
    Column("person_id", String),  # of an admin who signed in with GitHub
)

known_tools = Table(
    "known_tools",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("tools", JSON, nullable=False),  # as `tools/list` sends them
)
