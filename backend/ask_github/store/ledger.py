"""The record of every request and of each model and tool call in it."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    String,
    Table,
    Text,
    bindparam,
    exists,
    func,
    select,
)

from ask_github.core.caller import Caller
from ask_github.core.errors import Layer, Status
from ask_github.core.model_choice import ModelRole, Takeover
from ask_github.store.database import Database
from ask_github.store.model_calls import IS_ESTIMATE, model_calls
from ask_github.store.schema import Moment, Money, RowId, metadata

requests = Table(
    "requests",
    metadata,
    Column("id", String, primary_key=True),
    Column("started_at", Moment, nullable=False, index=True),
    Column("caller", String, nullable=False),
    Column("interface", String, nullable=False),
    Column("thread", String),
    Column("status", String, nullable=False),
    Column("layer", String),
    Column("text", Text),
    Column("answer", Text),
    Column("repository", String),
    Column("golden", String),
    Column("offered", JSON),
    Column("prompts_version", String),
    Column("model_calls", Integer, nullable=False, default=0),
    Column("request_tokens", Integer, nullable=False, default=0),
    Column("cost_usd", Money, nullable=False, default=Decimal(0)),
    Column("estimated_usd", Money, nullable=False, server_default="0"),  # of the cost: unanswered calls
    Column("duration_ms", Integer),
    Column("shape", String),  # a digest of the wording, which the panel notes
    Column("reviewed", Boolean),  # an operator has dealt with the router's miss
    Column("trace", JSON(none_as_null=True)),
    Column("model_role", String),  # of the model that had the last word
    Column("model_reason", String),  # why the request first went where it did
    Column("takeover", String),  # why the main model took over from the small one
    Index(None, "caller", "started_at"),
    Index(None, "status", "started_at"),
)

tool_calls = Table(
    "tool_calls",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("request_id", String, nullable=False, index=True),
    Column("started_at", Moment, nullable=False, index=True),
    Column("tool", String, nullable=False),
    Column("arguments", JSON),
    Column("error", String),
    Column("raw_chars", Integer, nullable=False),
    Column("shown_chars", Integer, nullable=False),
    Column("duration_ms", Integer, nullable=False),
)

_RECORDED = [column for column in requests.columns if column.name not in ("shape", "reviewed")]
# Setting a column again, even to the same value, would rewrite its indexes.
_SET_AT_THE_START = ("id", "started_at", "caller", "interface")
_BEGIN, _ADD_TOOL_CALLS = requests.insert(), tool_calls.insert()
_FINISH = requests.update().where(requests.c.id == bindparam("request"), requests.c.status == Status.RUNNING)


@dataclass
class ToolCallRecord:
    started_at: datetime
    tool: str
    arguments: dict[str, object]
    error: str | None = None
    """The kind of failure, never its text."""
    raw_chars: int = 0
    shown_chars: int = 0
    duration_ms: int = 0


@dataclass(frozen=True)
class RequestRecord:
    """Made when a request begins, and made again from what happened when it ends."""

    caller: Caller
    text: str
    started_at: datetime
    interface: str = "cli"
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    thread: str | None = None
    status: Status = Status.RUNNING
    layer: Layer | None = None
    answer: str | None = None
    repository: str | None = None
    golden: str | None = None
    offered: tuple[str, ...] = ()
    prompts_version: str | None = None
    model_calls: int = 0
    cost_usd: Decimal = Decimal(0)
    estimated_usd: Decimal = Decimal(0)
    """The part of the cost that is the worst case of calls whose bill is unknown."""
    duration_ms: int | None = None
    tool_calls: tuple[ToolCallRecord, ...] = ()
    trace: dict[str, object] | None = None
    model_role: ModelRole | None = None
    model_reason: str | None = None
    takeover: Takeover | None = None

    @property
    def request_tokens(self) -> int:
        """An estimate, for the prompt expansion ratio."""
        return len(self.text.encode()) // 3 + 1


def restate_costs(connection: Connection, which: ColumnElement[bool]) -> None:
    """Takes the figures of these requests from their model calls, where the request could not know them."""
    own, cost = model_calls.c.request_id == requests.c.id, func.sum(model_calls.c.cost_usd)
    figures = {
        "model_calls": select(func.count()).where(own),
        "cost_usd": select(cost).where(own),
        "estimated_usd": select(func.coalesce(cost, 0)).where(own, IS_ESTIMATE),
    }
    values = {name: query.scalar_subquery() for name, query in figures.items()}
    connection.execute(requests.update().where(which, exists().where(own)).values(values))


class Ledger:
    def __init__(self, database: Database, *, store_content: bool = True) -> None:
        self._database = database
        self._store_content = store_content

    async def begin(self, record: RequestRecord) -> None:
        """Written before any work, so that a request outlives the process that accepted it."""
        row = self._row(record)
        await self._database.write(lambda connection: connection.execute(_BEGIN, row))

    def finish(self, connection: Connection, record: RequestRecord) -> None:
        """Takes a connection so that the request's other rows can share its transaction."""
        changes = {name: value for name, value in self._row(record).items() if name not in _SET_AT_THE_START}
        if not connection.execute(_FINISH, changes | {"request": record.id}).rowcount:
            return  # an earlier attempt was committed after all
        if record.estimated_usd:  # a call that the request left behind may have ended since
            restate_costs(connection, requests.c.id == record.id)
        hidden = {} if self._store_content else {"arguments": None}
        if record.tool_calls:
            rows = [vars(call) | hidden | {"request_id": record.id} for call in record.tool_calls]
            connection.execute(_ADD_TOOL_CALLS, rows)

    def _row(self, record: RequestRecord) -> dict[str, object]:
        row = {column.name: getattr(record, column.name) for column in _RECORDED}
        content = {} if self._store_content else {"text": None, "answer": None, "trace": None}
        return row | content | {"caller": record.caller.name}
