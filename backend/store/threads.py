"""The exchanges of each thread, visible only to the caller who had them."""

import secrets
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime

from sqlalchemy import JSON, Column, Connection, Index, Integer, String, Table, Text, select

from backend.errors import AskError, Layer, Status
from backend.store.database import Database
from backend.store.schema import AnyText, Moment, RowId, metadata

_EXCHANGES_READ = 50

exchanges = Table(
    "exchanges",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("scope", String, nullable=False),
    Column("thread", String, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
    Column("request", Text, nullable=False),
    Column("answer", AnyText, nullable=False),
    Column("repository", String),
    Column("results", JSON, nullable=False),
    Column("handles_issued", Integer, nullable=False),
    Column("rest", AnyText),
    Index(None, "thread", "id"),
)


@dataclass(frozen=True)
class Exchange:
    created_at: datetime
    request: str
    answer: str
    repository: str | None = None
    results: dict[str, str] = field(default_factory=dict)
    """What each handle holds, in a line."""
    handles_issued: int = 0
    rest: str | None = None
    """The pages of the answer that have not been sent yet."""


@dataclass(frozen=True)
class Thread:
    scope: str
    id: str = field(default_factory=lambda: "t" + secrets.token_hex(5))
    exchanges: tuple[Exchange, ...] = ()
    """Oldest first."""

    @property
    def last(self) -> Exchange | None:
        return self.exchanges[-1] if self.exchanges else None

    def append(self, connection: Connection, exchange: Exchange) -> None:
        mine = (exchanges.c.thread == self.id) & (exchanges.c.scope == self.scope)
        if self.last and self.last.rest:
            connection.execute(
                exchanges.update().where(mine & exchanges.c.rest.is_not(None)).values(rest=None)
            )
        connection.execute(exchanges.insert(), asdict(exchange) | {"scope": self.scope, "thread": self.id})


async def open_thread(database: Database, scope: str, thread_id: str | None) -> Thread:
    if not thread_id:
        return Thread(scope)
    latest = (
        select(*(exchanges.c[column.name] for column in fields(Exchange)))
        .where(exchanges.c.thread == thread_id, exchanges.c.scope == scope)
        .order_by(exchanges.c.id.desc())
        .limit(_EXCHANGES_READ)
    )
    rows = await database.read(lambda connection: connection.execute(latest).all())
    if not rows:
        message = "That thread is unknown or has expired. Ask again without `thread`."
        raise AskError(message, Layer.REQUEST, Status.INVALID)
    return Thread(scope, thread_id, tuple(Exchange(*row) for row in reversed(rows)))
