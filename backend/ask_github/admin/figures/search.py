"""Finds requests in the ledger, newest first, a page at a time."""

import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, PlainSerializer, model_validator
from sqlalchemy import ColumnElement, Connection, Table, func, select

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
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import CallState, model_calls

Name = Annotated[str, Field(max_length=300)]
Instant = Annotated[AwareDatetime, Field(ge=datetime(2000, 1, 1, tzinfo=UTC), le=END_OF_TIME)]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_GROUPS = {"failed": FAILED, "limited": LIMITED}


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
    cost_usd: Annotated[Decimal, PlainSerializer(float, float, when_used="json")]
    duration_ms: int | None
    thread: str | None
    prompts_version: str | None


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
    flag: Literal["router_miss", "cache_miss", "tool_error"] | None = None
    shape: Name | None = Field(default=None, description="Requests of the same wording.")
    min_ms: int | None = Field(default=None, ge=0, le=10**9)
    min_usd: Decimal | None = Field(default=None, ge=0, le=10**6)
    cursor: str | None = Field(default=None, pattern=r"^\d{1,16}\.[\w-]*$", description="A page's `next`.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty fields too."""
        return {name: value for name, value in given.items() if value != ""}

    def conditions(self, since: datetime) -> Iterator[ColumnElement[bool]]:
        row, turn, call = requests.c, model_calls.c, tool_calls.c

        def has(calls: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
            return row.id.in_(select(calls.c.request_id).where(*conditions))

        yield row.started_at >= since
        yield row.started_at < (self.until or END_OF_TIME)
        yield row.caller == self.caller if self.caller else row.caller != EVALS
        for word in unicodedata.normalize("NFC", self.q or "").split():
            yield row.text.is_not(None) & row.text.icontains(word, autoescape=True)
        yield from (
            column == name for column, name in ((row.golden, self.golden), (row.shape, self.shape)) if name
        )
        least = ((row.duration_ms, self.min_ms), (row.cost_usd, self.min_usd))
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
        if self.flag:
            yield {
                "router_miss": ROUTER_MISS,
                "cache_miss": has(model_calls, turn.cache_miss.is_not(None), turn.state == CallState.SETTLED),
                "tool_error": has(tool_calls, call.error.is_not(None)),
            }[self.flag]
        if self.cursor:
            ticks, _, last_id = self.cursor.partition(".")
            last = _EPOCH + int(ticks) * _TICK
            yield (row.started_at <= last) & ((row.started_at < last) | (row.id < last_id))


def find(
    connection: Connection, filters: Filters, since: datetime | None, limit: int, *also: ColumnElement[bool]
) -> tuple[list[RequestRow], str | None]:
    """A page, and the cursor of the next if there is one."""
    listed = select(*(requests.c[name] for name in RequestRow.model_fields))
    newest = listed.order_by(requests.c.started_at.desc(), requests.c.id.desc()).limit(limit + 1)
    found = connection.execute(listed.where(requests.c.id == filters.q)).all()
    found = found or connection.execute(newest.where(*filters.conditions(since or _EPOCH), *also)).all()
    page = [RequestRow.model_validate(row) for row in found[:limit]]
    return page, f"{(page[-1].started_at - _EPOCH) // _TICK}.{page[-1].id}" if found[limit:] else None
