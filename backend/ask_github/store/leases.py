"""Names that are held until a time, for locks, rate limits and alert episodes across processes."""

from datetime import datetime

from sqlalchemy import Column, Connection, Double, Executable, String, Table, bindparam, case, select

from ask_github.store.database import upsert
from ask_github.store.schema import metadata
from ask_github.store.statements import built_once

leases = Table(
    "leases",
    metadata,
    Column("name", String, primary_key=True),
    Column("held_until", Double, nullable=False),  # Unix time, which both databases can add to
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


def take_turn(connection: Connection, name: str, now: datetime, *, interval: float, burst: int) -> float:
    """Allow `burst` turns at once and one more each `interval`. Returns 0, or the seconds to wait."""
    latest = now.timestamp() + interval * (burst - 1) + 0.001  # the millisecond absorbs rounding in the sums
    values = {"name": name, "held_until": now.timestamp() + interval, "interval": interval, "latest": latest}
    if connection.execute(_take_turn(connection), values).first():
        return 0
    return (
        float(connection.execute(select(leases.c.held_until).where(leases.c.name == name)).scalar_one())
        - latest
    )


@built_once
def _take_turn(connection: Connection) -> Executable:
    insert = upsert(connection, leases)
    queued, free = leases.c.held_until + bindparam("interval"), insert.excluded.held_until
    return insert.on_conflict_do_update(
        index_elements=["name"],
        set_={"held_until": case((queued > free, queued), else_=free)},
        where=leases.c.held_until <= bindparam("latest"),
    ).returning(leases.c.name)


def prune(connection: Connection, before: datetime) -> None:
    # Rows in use are skipped, so that this never waits on a transaction that waits on it.
    expired = select(leases.c.name).where(leases.c.held_until < before.timestamp())
    connection.execute(leases.delete().where(leases.c.name.in_(expired.with_for_update(skip_locked=True))))
