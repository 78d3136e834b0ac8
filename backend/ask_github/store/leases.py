"""Names that are held until a time, for locks, rate limits and alert episodes across processes."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Column, Connection, Double, Executable, String, Table, bindparam, select

from ask_github.core import rate_limit
from ask_github.core.rate_limit import Bucket, RateLimit, Wait
from ask_github.store.database import upsert
from ask_github.store.schema import metadata

leases = Table(
    "leases",
    metadata,
    Column("name", String, primary_key=True),
    Column(
        "held_until", Double, nullable=False
    ),  # Unix time; for a rate limit, when its burst is whole again
    Column("counted_at", Double),  # for a rate limit, when it was last asked
)


def claim(connection: Connection, name: str, now: datetime, until: datetime) -> bool:
    """Take the name if nobody holds it."""
    statement = (
        upsert(connection, leases)
        .values(name=name, held_until=until.timestamp())
        .on_conflict_do_update(
            index_elements=["name"],
            set_={"held_until": until.timestamp()},
            where=leases.c.held_until <= now.timestamp(),
        )
    )
    return connection.execute(statement.returning(leases.c.name)).first() is not None


def extend(connection: Connection, name: str, until: datetime) -> None:
    connection.execute(leases.update().where(leases.c.name == name).values(held_until=until.timestamp()))


def release(connection: Connection, name: str) -> None:
    connection.execute(leases.delete().where(leases.c.name == name))


def take_turns(
    connection: Connection, limits: Sequence[RateLimit], now: datetime, turns: int = 1
) -> Wait | None:
    """The rate limit across processes. List the narrowest limit first, so that no two callers deadlock."""
    moment, buckets = now.timestamp(), {}
    for limit in limits:
        row = connection.execute(_lock(connection), {"name": limit.name, "held_until": moment}).one()
        buckets[limit.name] = Bucket(row.counted_at or moment, row.held_until)
    wait = rate_limit.take_turns(buckets, limits, moment, turns)
    rows = [
        {"lease": name, "held_until": b.full_at, "counted_at": b.counted_at} for name, b in buckets.items()
    ]
    connection.execute(_SAVE, rows)
    return wait


_SAVE = leases.update().where(leases.c.name == bindparam("lease"))


def _lock(connection: Connection) -> Executable:
    """Returns the row, new or old, which stays locked until the transaction ends."""
    unchanged = {"held_until": leases.c.held_until}
    return (
        upsert(connection, leases)
        .on_conflict_do_update(index_elements=["name"], set_=unchanged)
        .returning(leases)
    )


def prune(connection: Connection, before: datetime) -> None:
    # Rows in use are skipped, so that this never waits on a transaction that waits on it.
    expired = select(leases.c.name).where(leases.c.held_until < before.timestamp())
    connection.execute(leases.delete().where(leases.c.name.in_(expired.with_for_update(skip_locked=True))))
