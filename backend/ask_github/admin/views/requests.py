"""The list of requests, and its export."""

import csv
import io
from collections.abc import AsyncIterator, Iterable
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Annotated

from fastapi import Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from ask_github.admin.figures.search import Filters, find
from ask_github.admin.routes import Routes, ThePanel

routes = Routes("requests")

_PAGE, _EXPORT_PAGE = 50, 1000
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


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
    cost_usd: float
    duration_ms: int | None
    thread: str | None
    prompts_version: str | None


class RequestPage(BaseModel):
    requests: list[RequestRow]
    since: datetime | None
    until: datetime | None
    next: str | None = Field(description="The cursor of the next page. Follow it even after an empty page.")
    searched_to: datetime | None = Field(description="Set when the search paused before the page was full.")


@routes.api.get("/requests")
async def list_requests(panel: ThePanel, filters: Annotated[Filters, Query()]) -> RequestPage:
    """Newest first."""
    await panel.count()
    since = filters.earliest(panel.now(), panel.zone)
    found = await panel.database.read(partial(find, filters=filters, since=since, limit=_PAGE))
    rows = [RequestRow.model_validate(row) for row in found.rows]
    return RequestPage(
        requests=rows,
        since=filters.since,
        until=filters.until,
        next=found.next,
        searched_to=found.searched_to,
    )


@routes.api.get("/requests.csv", response_class=StreamingResponse)
async def export_requests(panel: ThePanel, filters: Annotated[Filters, Query()]) -> StreamingResponse:
    """Every request that matches, with exact costs and times in UTC."""
    await panel.count()
    since, columns = filters.earliest(panel.now(), panel.zone), list(RequestRow.model_fields)

    async def chunks() -> AsyncIterator[str]:
        yield "\ufeff" + csv_lines([columns])  # without the mark, Excel garbles Korean
        while True:
            found = await panel.database.read(partial(find, filters=filters, since=since, limit=_EXPORT_PAGE))
            yield csv_lines([getattr(row, name) for name in columns] for row in found.rows)
            if not found.next:
                return
            filters.cursor = found.next

    headers = {"Content-Disposition": 'attachment; filename="requests.csv"'}
    return StreamingResponse(chunks(), media_type="text/csv", headers=headers)


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return value.isoformat(timespec="milliseconds") if isinstance(value, datetime) else value


routes.page("/requests", "requests.html", list_requests)
