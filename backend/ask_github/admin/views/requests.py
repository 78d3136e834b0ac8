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
from pydantic import BaseModel, Field

from ask_github.admin.figures.search import Filters, RequestRow, Tally, find, tally
from ask_github.admin.panel import Panel
from ask_github.admin.routes import Routes, ThePanel

routes = Routes("requests")

_PAGE, _EXPORT_PAGE = 50, 1000
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class RequestPage(BaseModel):
    requests: list[RequestRow]
    total: Tally
    since: datetime | None
    until: datetime | None
    next: str | None = Field(description="The cursor of the next page.")


@routes.api.get("/requests")
async def list_requests(panel: ThePanel, filters: Annotated[Filters, Query()]) -> RequestPage:
    """Newest, dearest or slowest first."""
    rows, cursor = await panel.database.read(_search(panel, filters, _PAGE))
    total = await panel.database.read(partial(tally, filters=filters, since=_since(panel, filters)))
    return RequestPage(requests=rows, total=total, since=filters.since, until=filters.until, next=cursor)


@routes.api.get("/requests.csv", response_class=StreamingResponse)
async def export_requests(panel: ThePanel, filters: Annotated[Filters, Query()]) -> StreamingResponse:
    """Every request that matches, with exact costs and times in UTC."""
    search, columns = _search(panel, filters, _EXPORT_PAGE), list(RequestRow.model_fields)

    async def chunks() -> AsyncIterator[str]:
        yield "\ufeff" + csv_lines([columns])  # without the mark, Excel garbles Korean
        while True:
            rows, filters.cursor = await panel.database.read(search)
            yield csv_lines(vars(row).values() for row in rows)
            if not filters.cursor:
                return

    headers = {"Content-Disposition": 'attachment; filename="requests.csv"'}
    return StreamingResponse(chunks(), media_type="text/csv", headers=headers)


def _search(panel: Panel, filters: Filters, limit: int) -> partial[tuple[list[RequestRow], str | None]]:
    return partial(find, filters=filters, since=_since(panel, filters), limit=limit)


def _since(panel: Panel, filters: Filters) -> datetime | None:
    return panel.start_of(filters.span) if filters.span else filters.since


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
