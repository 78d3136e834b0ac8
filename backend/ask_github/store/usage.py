"""Sums of the ledger, so that the panel reads a few rows however long the ledger is."""

from sqlalchemy import JSON, BigInteger, Column, Index, String, Table

from ask_github.store.schema import Moment, Money, metadata

COUNTS = (
    "requests",
    "failed",
    "limited",
    "without_model",
    "with_prefix",
    "cache_misses",
    "request_tokens",
    "input_tokens",
    "output_tokens",
    "calls",
    "failed_calls",
    "raw_chars",
    "shown_chars",
)

usage = Table(
    "usage",
    metadata,
    Column("grain", String, primary_key=True),  # hour, day or month, in the configured time zone
    Column("dimension", String, primary_key=True),  # all, caller, key, golden or tool
    Column("period", Moment, primary_key=True),  # its start
    Column("name", String, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in COUNTS),
    Column("cost_usd", Money, nullable=False),
    Column("durations", JSON, nullable=False),  # a histogram
    Index(None, "grain", "dimension", "name", "period"),
    sqlite_with_rowid=False,
)

request_shapes = Table(
    "request_shapes",
    metadata,
    Column("shape", String, primary_key=True),  # a digest of the wording, without its names and numbers
    Column("requests", BigInteger, nullable=False),
    Column("cost_usd", Money, nullable=False),
    Column("first_at", Moment, nullable=False),
    Column("last_at", Moment, nullable=False, index=True),
    Column("last_request_id", String, nullable=False),
)

REPEATED = request_shapes.c.first_at != request_shapes.c.last_at
Index("ix_request_shapes_cost", request_shapes.c.cost_usd, sqlite_where=REPEATED, postgresql_where=REPEATED)
