"""Finds requests in the ledger, newest first, a page at a time and in bounded time."""

import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator
from sqlalchemy import ColumnElement, Connection, Row, func, select

from ask_github.admin.figures.matching import holds_in_any_case
from ask_github.admin.figures.periods import Span, Window
from ask_github.admin.figures.tags import EVALS, Flag, Prefix, has_tag
from ask_github.admin.figures.tally import FAILED, LIMITED
from ask_github.core.errors import Status
from ask_github.store.ledger import requests

Name = Annotated[str, Field(max_length=300)]
Instant = Annotated[
    AwareDatetime, Field(ge=datetime(2000, 1, 1, tzinfo=UTC), le=datetime(3000, 1, 1, tzinfo=UTC))
]
Conditions = list[ColumnElement[bool]]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_STRETCH = 20_000
_GROUPS = {"failed": FAILED, "limited": LIMITED}
_LISTED = [column for column in requests.c if column.name not in ("answer", "tags")]
_started = requests.c.started_at


class Filters(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    q: Name | None = Field(default=None, description="Words that the request holds, or its id.")
    span: Span | None = Field(default=None, description="By default, all time.")
    since: Instant | None = None
    until: Instant | None = None
    caller: Name | None = None
    key: Name | None = Field(default=None, description="A key, with all of its end users.")
    status: Status | Literal["failed", "limited"] | None = None
    answered_by: Literal["template", "model"] | None = None
    tool: Name | None = None
    model: Name | None = None
    golden: Name | None = None
    flag: Flag | None = None
    shape: Name | None = Field(default=None, description="Requests of the same wording.")
    min_ms: int | None = Field(default=None, ge=0, le=10**9)
    min_usd: Decimal | None = Field(default=None, ge=0, le=10**6)
    cursor: str | None = Field(default=None, pattern=r"^\d{1,16}\.[\w-]*$", description="A page's `next`.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty fields too."""
        return {name: value for name, value in given.items() if value != ""}

    def conditions(self) -> Conditions:
        """Everything but the time."""
        row = requests.c
        words = unicodedata.normalize("NFC", self.q or "").split()
        found: Conditions = [holds_in_any_case(row.text, word) for word in words]
        if words:
            found.append(row.text.is_not(None))  # lets SQLite use the index of texts
        tags = {
            Prefix.TOOL: self.tool,
            Prefix.MODEL: self.model,
            Prefix.GOLDEN: self.golden,
            Prefix.SHAPE: self.shape,
            Prefix.FLAG: self.flag,
        }
        found += [has_tag(prefix + value) for prefix, value in tags.items() if value]
        found.append(row.caller == self.caller if self.caller else row.caller != EVALS)
        if self.key:
            found.append(func.substr(row.caller + "/", 1, len(self.key) + 1) == f"{self.key}/")
        if self.status:
            found.append(row.status.in_(_GROUPS.get(self.status, [self.status])))
        if self.answered_by == "template":
            found += [row.model_calls == 0, row.status == Status.OK]
        if self.answered_by == "model":
            found.append(row.model_calls > 0)
        least = ((row.duration_ms, self.min_ms), (row.cost_usd, self.min_usd))
        return found + [column >= value for column, value in least if value]

    def indexed(self) -> Conditions:
        """The condition, if any, whose rows an index holds in order of time."""
        if self.caller:
            return [requests.c.caller == self.caller]
        return [requests.c.status == self.status] if self.status and self.status not in _GROUPS else []

    def earliest(self, now: datetime, zone: tzinfo) -> datetime:
        return self.since or (Window.of(self.span, now, zone).starts[0] if self.span else _EPOCH)


@dataclass(frozen=True)
class Found:
    rows: list[Row[Any]]
    next: str | None
    searched_to: datetime | None = None
    """Set when time ran out before the page was full."""


def find(
    connection: Connection,
    filters: Filters,
    since: datetime,
    limit: int,
    *,
    also: Sequence[ColumnElement[bool]] = (),
    seconds: float = 0.21,
) -> Found:
    if filters.q and (rows := list(connection.execute(select(*_LISTED).where(requests.c.id == filters.q)))):
        return Found(rows, None)
    conditions = [*filters.conditions(), *also]
    upper = (filters.until or datetime(3000, 1, 1, tzinfo=UTC)) - _TICK
    after_cursor: Conditions = []
    if filters.cursor:
        ticks, _, last_id = filters.cursor.partition(".")
        upper = _EPOCH + int(ticks) * _TICK
        after_cursor = [(_started < upper) | (requests.c.id < last_id)]
    # Only the times are read at first, because an index holds them beside what the filters test.
    # One more shows that there is a next page, and the cursor's own time may have no rows left.
    moments, stopped_at = _moments(
        connection, filters.indexed(), conditions, since, upper, limit + 2, seconds
    )
    query = select(*_LISTED).where(_started.in_(moments), *conditions, *after_cursor)
    rows = list(connection.execute(query.order_by(_started.desc(), requests.c.id.desc()).limit(limit + 1)))
    if len(rows) > limit:
        return Found(rows[:limit], _cursor(rows[limit - 1].started_at, rows[limit - 1].id))
    return Found(rows, _cursor(stopped_at, "") if stopped_at else None, stopped_at)


def _moments(
    connection: Connection,
    indexed: Conditions,
    conditions: Conditions,
    since: datetime,
    upper: datetime,
    count: int,
    seconds: float,
) -> tuple[list[datetime], datetime | None]:
    """When the newest matches started, and how far back the search got if it ran out of time."""
    moments: list[datetime] = []
    began = time.perf_counter()
    while True:
        stretch_began = time.perf_counter()
        remaining = select(_started).where(_started <= upper, *indexed).order_by(_started.desc())
        lower = connection.scalar(remaining.offset(_STRETCH).limit(1))
        if lower and lower <= since:
            lower = None
        matches = select(_started).where(_started.between(lower or since, upper), *conditions).distinct()
        moments += connection.scalars(matches.order_by(_started.desc()).limit(count - len(moments)))
        if lower is None or len(moments) == count:
            return moments, None
        now = time.perf_counter()
        if (now - began) + (now - stretch_began) > seconds:
            return moments, lower
        upper = lower - _TICK


def _cursor(moment: datetime, request_id: str) -> str:
    return f"{(moment - _EPOCH) // _TICK}.{request_id}"
