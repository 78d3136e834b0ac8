"""Finds requests in the ledger, in a chosen order, a page at a time."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, PlainSerializer, model_validator
from sqlalchemy import ColumnElement, Connection, Label, Table, case, exists, func, or_, select

from ask_github.admin.figures.conditions import (
    END_OF_TIME,
    EVALS,
    FAILED,
    LIMITED,
    ROUTER_MISS,
    WITHOUT_MODEL,
)
from ask_github.admin.figures.periods import Span
from ask_github.core.errors import Status
from ask_github.core.model_choice import ModelRole, Takeover
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import IS_ESTIMATE, CallState, model_calls
from ask_github.store.schema import Money

Dollars = Annotated[Decimal, PlainSerializer(float, float, when_used="json")]
Name = Annotated[str, Field(max_length=300)]
Instant = Annotated[AwareDatetime, Field(ge=datetime(2000, 1, 1, tzinfo=UTC), le=END_OF_TIME)]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_GROUPS = {"failed": FAILED, "limited": LIMITED, "ended": [one for one in Status if one != Status.RUNNING]}


def _so_far(column: ColumnElement[Any], figure: ColumnElement[Any], *only: ColumnElement[bool]) -> Label[Any]:
    """A request that has not ended, perhaps because its process died, has its figures only in its calls."""
    own = select(func.coalesce(figure, 0)).where(model_calls.c.request_id == requests.c.id, *only)
    return case((requests.c.status == Status.RUNNING, own.scalar_subquery()), else_=column).label(column.name)


_COST = _so_far(requests.c.cost_usd, func.sum(model_calls.c.cost_usd))
_ESTIMATED = _so_far(requests.c.estimated_usd, func.sum(model_calls.c.cost_usd), IS_ESTIMATE)
FIGURES = {one.name: one for one in (_COST, _ESTIMATED, _so_far(requests.c.model_calls, func.count()))}
_ORDERS: dict[str, ColumnElement[Any]] = {
    "newest": requests.c.started_at,
    "cost": _COST,
    "time": func.coalesce(requests.c.duration_ms, 0),
}


class RequestRow(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    started_at: datetime
    caller: str
    interface: str
    status: str
    layer: str | None
    text: str | None = Field(description="None when content is not stored, or is past its retention.")
    repository: str | None
    golden: str | None
    model_calls: int
    cost_usd: Dollars
    duration_ms: int | None
    thread: str | None
    prompts_version: str | None
    estimated_usd: Dollars = Field(description="Of the cost: the worst case of calls that got no reply.")
    model_role: ModelRole | None = Field(description="Of the model that had the last word.")
    model_reason: str | None = Field(description="Why the request first went to the model that it did.")
    takeover: Takeover | None = Field(description="Why the main model took over from the small one.")


class Tally(BaseModel):
    requests: int
    cost_usd: Dollars
    estimated_usd: Dollars


class Filters(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    q: Name | None = Field(
        default=None, description="Words of the request or its caller, its id or its thread's."
    )
    sort: Literal["newest", "cost", "time"] = "newest"
    span: Span | None = Field(default=None, description="It replaces `since` and `until`.")
    since: Instant | None = None
    until: Instant | None = None
    caller: Name | None = None
    key: Name | None = Field(default=None, description="A key, with all of its end users.")
    status: Status | Literal["failed", "limited", "ended"] | None = None
    answered_by: Literal["template", "model"] | None = None
    tool: Name | None = None
    model: Name | None = None
    model_role: ModelRole | None = None
    takeover: Takeover | Literal["none"] | None = None
    golden: Name | None = None
    flag: Literal["router_miss", "cache_hit", "cache_miss", "tool_error", "estimated"] | None = None
    shape: Name | None = Field(default=None, description="Requests of the same wording.")
    min_ms: int | None = Field(default=None, ge=0, le=10**9)
    min_usd: Decimal | None = Field(default=None, ge=0, le=10**6)
    cursor: str | None = Field(default=None, pattern=r"^\d{1,16}\.[\w-]*$", description="A page's `next`.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty fields too."""
        replaced = ("since", "until") if given.get("span") else ()
        return {name: value for name, value in given.items() if value != "" and name not in replaced}

    def conditions(self, connection: Connection, since: datetime | None) -> Iterator[ColumnElement[bool]]:
        row, turn, call = requests.c, model_calls.c, tool_calls.c

        def has(calls: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
            return row.id.in_(select(calls.c.request_id).where(calls.c.request_id.is_not(None), *conditions))

        if self.q and connection.scalar(select(exists().where(row.id == self.q))):
            yield row.id == self.q
            return
        yield row.started_at >= (since or _EPOCH)
        yield row.started_at < (self.until or END_OF_TIME)
        yield row.caller == self.caller if self.caller else row.caller != EVALS
        for word in (self.q or "").split():
            yield or_(_holds(row.text, word), _holds(row.caller, word), row.thread == word)
        yield from (
            column == name for column, name in ((row.golden, self.golden), (row.shape, self.shape)) if name
        )
        least = ((row.duration_ms, self.min_ms), (_COST, self.min_usd))
        yield from (column >= value for column, value in least if value)
        if self.key:
            yield func.substr(row.caller + "/", 1, len(self.key) + 1) == f"{self.key}/"
        if self.status:
            yield row.status.in_(_GROUPS.get(self.status, [self.status]))
        if self.answered_by:
            yield WITHOUT_MODEL if self.answered_by == "template" else row.model_calls > 0
        if self.tool:
            yield has(tool_calls, call.tool == self.tool)
        if self.model:
            yield has(model_calls, turn.model == self.model)
        if self.model_role:
            yield row.model_role == self.model_role
        if self.takeover:
            yield row.takeover.is_(None) if self.takeover == "none" else row.takeover == self.takeover
        if self.flag:
            answered = turn.state == CallState.SETTLED
            missed = has(model_calls, turn.cache_miss.is_not(None), answered)
            yield {
                "router_miss": ROUTER_MISS,
                "cache_hit": has(model_calls, turn.prefix.is_not(None), answered) & ~missed,
                "cache_miss": missed,
                "estimated": has(model_calls, IS_ESTIMATE),
                "tool_error": has(tool_calls, call.error.is_not(None)),
            }[self.flag]


def _holds(column: ColumnElement[str], part: str) -> ColumnElement[bool]:
    """In any case. A database may know the cases of ASCII letters alone, so the others are spelled out."""
    part = unicodedata.normalize("NFC", part)
    if all(letter.isascii() or letter.lower() == letter.upper() for letter in part):
        return column.icontains(part, autoescape=True)
    cases = (sorted({letter, letter.lower(), letter.upper()}) for letter in part)
    return column.regexp_match("".join(f"(?:{'|'.join(map(re.escape, each))})" for each in cases))


def find(
    connection: Connection, filters: Filters, since: datetime | None, limit: int, *also: ColumnElement[bool]
) -> tuple[list[RequestRow], str | None]:
    """A page, and the cursor of the next if there is one."""
    order, by = _ORDERS[filters.sort], filters.sort
    listed = select(*(FIGURES.get(name, requests.c[name]) for name in RequestRow.model_fields))
    listed = listed.where(*filters.conditions(connection, since), *also)
    if filters.cursor:
        digits, _, last_id = filters.cursor.partition(".")
        number = int(digits)
        last = {"newest": _EPOCH + number * _TICK, "cost": Decimal(number).scaleb(-Money.DIGITS)}.get(
            by, number
        )
        listed = listed.where(order <= last, (order < last) | (requests.c.id < last_id))
    found = connection.execute(listed.order_by(order.desc(), requests.c.id.desc()).limit(limit + 1)).all()
    page = [RequestRow.model_validate(row) for row in found[:limit]]
    return page, _cursor(page[-1], by) if found[limit:] else None


def tally(connection: Connection, filters: Filters, since: datetime | None) -> Tally:
    """Of all pages."""
    sums = select(func.count(), func.sum(_COST), func.sum(_ESTIMATED)).select_from(requests)
    count, cost, estimated = connection.execute(sums.where(*filters.conditions(connection, since))).one()
    return Tally(requests=count, cost_usd=cost or 0, estimated_usd=estimated or 0)


def _cursor(row: RequestRow, sort: str) -> str:
    numbers = {
        "newest": (row.started_at - _EPOCH) // _TICK,
        "cost": int(row.cost_usd.scaleb(Money.DIGITS)),
        "time": row.duration_ms or 0,
    }
    return f"{numbers[sort]}.{row.id}"
