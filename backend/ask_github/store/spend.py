"""Budget counters, a team's caps, live prefixes and alerts."""

from sqlalchemy import JSON, Boolean, Column, Date, Integer, String, Table, Text

from ask_github.store.schema import Moment, Money, RowId, metadata

budget_counters = Table(
    "budget_counters",
    metadata,
    Column("period", Date, primary_key=True),  # its first day, in the configured time zone
    Column("scope", String, primary_key=True),
    Column("holder", String, primary_key=True),  # a caller or a key; empty for the whole server
    Column("cap_usd", Money, nullable=False),  # as of the latest call
    Column("charged_usd", Money, nullable=False),  # settled calls, plus the worst case of the others
    Column("settled_usd", Money, nullable=False),
)

team_caps = Table(
    "team_caps",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # there is one row
    Column("stated_at", Moment, nullable=False),
    Column("per_caller_usd", Money, nullable=False),
    Column("daily_usd", Money, nullable=False),
    Column("monthly_usd", Money, nullable=False),
)

prefixes = Table(
    "prefixes",
    metadata,
    Column("digest", String, primary_key=True),
    Column("variant", String, nullable=False),  # the model settings that it is cached under
    Column("tools", JSON, nullable=False),
    Column("system", JSON, nullable=False),
    Column("tokens", Integer, nullable=False),
    Column("cacheable", Boolean, nullable=False),
    Column("touched_at", Moment, nullable=False),  # the start of the latest request or ping
    Column("pings_usd", Money, nullable=False),  # spent on pings since the latest request
)

alerts = Table(
    "alerts",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("raised_at", Moment, nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("message", Text, nullable=False),
)
