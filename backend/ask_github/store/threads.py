"""The exchanges of each thread, visible only to the caller who had them."""

import secrets
from dataclasses import dataclass, field, fields
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Executable,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
    select,
)

from ask_github.core.errors import AskError, Layer, Status
from ask_github.store.database import Database, upsert_in
from ask_github.store.schema import AnyText, Moment, RowId, metadata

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
    Column("handles_before", Integer),  # null where it issued none
    Column("rest", AnyText),
    Column("subject", JSON),
    Index(None, "thread", "id"),
    UniqueConstraint("thread", "handles_before"),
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
    subject: dict[str, Any] | None = None
    """What the thread is about after this exchange. The first release stored none."""


@dataclass(frozen=True)
class Thread:
    scope: str
    id: str = field(default_factory=lambda: "t" + secrets.token_hex(5))
    exchanges: tuple[Exchange, ...] = ()
    """Oldest first."""

    @property
    def last(self) -> Exchange | None:
        return self.exchanges[-1] if self.exchanges else None

    @property
    def handles_issued(self) -> int:
        return max((exchange.handles_issued for exchange in self.exchanges), default=0)

    def append(self, connection: Connection, exchange: Exchange) -> bool:
        """Whether its handles count. Requests that ran together issued the same names, and the first wins."""
        if self.last and self.last.rest:
            mine = (exchanges.c.thread == self.id) & (exchanges.c.scope == self.scope)
            connection.execute(
                exchanges.update().where(mine & exchanges.c.rest.is_not(None)).values(rest=None)
            )
        row = vars(exchange) | {"scope": self.scope, "thread": self.id}
        claim = row | {"handles_before": self.handles_issued}
        if exchange.results and connection.execute(_insert_if_first(connection.dialect.name), claim).first():
            return True
        connection.execute(exchanges.insert(), row | {"results": {}, "handles_issued": self.handles_issued})
        return False


@cache
def _insert_if_first(dialect: str) -> Executable:
    return upsert_in(dialect, exchanges).on_conflict_do_nothing().returning(exchanges.c.id)


async def open_thread(database: Database, scope: str, thread_id: str | None, since: datetime) -> Thread:
    if not thread_id:
        return Thread(scope)
    latest = (
        select(*(exchanges.c[column.name] for column in fields(Exchange)))
        .where(exchanges.c.thread == thread_id, exchanges.c.scope == scope, exchanges.c.created_at >= since)
        .order_by(exchanges.c.id.desc())
        .limit(_EXCHANGES_READ)
    )
    rows = await database.read(lambda connection: connection.execute(latest).all())
    if not rows:
        message = "That thread is unknown or has expired. Ask again without `thread`."
        raise AskError(message, Layer.REQUEST, Status.INVALID)
    return Thread(scope, thread_id, tuple(Exchange(*row) for row in reversed(rows)))
