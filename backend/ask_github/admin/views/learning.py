"""What the traffic teaches: the router's misses, and the requests that a golden query would make free."""

import re
from datetime import datetime, timedelta
from functools import partial

import anyio
from fastapi import HTTPException
from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from ask_github.admin.figures.counting import by_request
from ask_github.admin.figures.search import Filters, find
from ask_github.admin.figures.tags import REVIEWED, Flag, has_tag, missed_tools
from ask_github.admin.panel import Panel
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.admin.views.request import RequestDetail, ToolStep, get_request
from ask_github.admin.views.tools import NewExample, add_example
from ask_github.core.errors import AskError, Layer, Status
from ask_github.golden.draft import draft_from_run
from ask_github.golden.entry import GOLDEN
from ask_github.routing.entries import MAX_EXAMPLE_CHARS
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.usage import REPEATED, request_shapes

routes = Routes("learning")

_MISSES, _SAVINGS, _SHAPES_READ = 15, 10, 40
_SEARCH_SECONDS = 0.12
_DAY = timedelta(days=1)


class Miss(BaseModel):
    request_id: str
    started_at: datetime
    text: str
    missed: list[str] = Field(description="The tools that the agent had to find for itself.")


class Saving(BaseModel):
    request_id: str = Field(description="The latest good run.")
    text: str
    shape: str
    requests: int
    first_at: datetime
    cost_usd: float
    monthly_usd: float = Field(description="At the rate since `first_at`, or over a week if that is longer.")


class Lessons(BaseModel):
    savings: list[Saving]
    misses: list[Miss]
    more_misses: bool
    stores_content: bool


class GoldenDraft(BaseModel):
    request_id: str
    path: str
    text: str


@routes.api.get("/learning")
async def lessons(panel: ThePanel) -> Lessons:
    settings = panel.services.settings
    await panel.count()
    since = panel.now() - timedelta(days=settings.retention_days)
    misses, more = await panel.database.read(partial(_misses, since))
    savings = await _savings(panel, since)
    return Lessons(savings=savings, misses=misses, more_misses=more, stores_content=settings.store_content)


@routes.api.post("/learning/misses/{request_id}/learn", status_code=204)
async def learn_miss(panel: ThePanel, author: Author, request_id: str) -> None:
    """Makes the request an example of the tools that it used."""
    request = await get_request(panel, request_id)
    if not (text := _text_of(request)[:MAX_EXAMPLE_CHARS]) or not request.used:
        raise AskError("This request used no tool.", Layer.REQUEST, Status.INVALID)
    await add_example(panel, author, NewExample(text=text, tools=request.used[:20]))
    await dismiss_miss(panel, request_id)


@routes.api.post("/learning/misses/{request_id}/dismiss", status_code=204)
async def dismiss_miss(panel: ThePanel, request_id: str) -> None:
    await panel.count()
    unreviewed = requests.update().where(requests.c.id == request_id, ~has_tag(REVIEWED))
    review = unreviewed.values(tags=requests.c.tags + f"{REVIEWED} ")
    await panel.database.write(lambda connection: connection.execute(review))


@routes.api.get("/learning/drafts/{request_id}")
async def draft_golden_query(panel: ThePanel, request_id: str) -> GoldenDraft:
    """A golden query that repeats the run's calls, with slots for its names and numbers. Nothing is saved."""
    request, prompts = await get_request(panel, request_id), await panel.services.library.latest()
    if request.status != Status.OK:
        raise HTTPException(400, "Only a request that was answered can become a golden query.")
    text, catalogue = _text_of(request), await panel.catalogue(prompts)
    steps = (step for step in request.steps if isinstance(step, ToolStep))
    calls = [(step.tool, step.arguments or {}) for step in steps if step.shown_chars and not step.error]
    web_url = panel.services.settings.web_url
    draft = await anyio.to_thread.run_sync(
        partial(draft_from_run, text, calls, prompts, catalogue, web_url=web_url)
    )
    name = "_".join([word for word in re.findall(r"[\w/#@.-]+", text.lower()) if word.isalpha()][:5])[:60]
    if not name or GOLDEN.path(name) in prompts.files:
        name = f"{name or 'request'}_{request.id[:6]}"
    return GoldenDraft(request_id=request.id, path=GOLDEN.path(name), text=draft)


def _text_of(request: RequestDetail) -> str:
    if request.text is None:
        raise AskError("The text of this request is not stored.", Layer.REQUEST, Status.INVALID)
    return request.text


def _misses(since: datetime, connection: Connection) -> tuple[list[Miss], bool]:
    filters, also = Filters(flag=Flag.ROUTER_MISS), [~has_tag(REVIEWED)]
    found = find(connection, filters, since, _MISSES, also=also, seconds=_SEARCH_SECONDS)
    calls = by_request(connection, tool_calls, found.rows)
    misses = [
        Miss(
            request_id=r.id, started_at=r.started_at, text=r.text, missed=missed_tools(r.offered, calls[r.id])
        )
        for r in found.rows
        if r.text
    ]
    return misses, found.next is not None


async def _savings(panel: Panel, since: datetime) -> list[Saving]:
    shapes, now = request_shapes.c, panel.now()
    query = (
        select(request_shapes, requests.c.text, requests.c.repository)
        .join(requests, requests.c.id == shapes.last_request_id)
        .where(REPEATED, requests.c.text.is_not(None), requests.c.started_at >= since)
        .order_by(shapes.cost_usd.desc())
        .limit(_SHAPES_READ)
    )
    rows = await panel.database.read(lambda connection: connection.execute(query).all())
    prompts = await panel.services.library.latest()
    if rows and (catalogue := await panel.known_catalogue(prompts)):
        golden = await panel.services.golden_queries(prompts, catalogue)
        web_url, local = panel.services.settings.web_url, now.astimezone(panel.zone)
        match = partial(golden.match, now=local, zone=panel.zone, web_url=web_url)
        rows = await anyio.to_thread.run_sync(
            lambda: [r for r in rows if not match(r.text, repo=r.repository)]
        )
    savings = [
        Saving(
            **row._asdict(),
            request_id=row.last_request_id,
            monthly_usd=float(row.cost_usd) * 30 / max((now - row.first_at) / _DAY, 7),
        )
        for row in rows
    ]
    return sorted(savings, key=lambda saving: -saving.monthly_usd)[:_SAVINGS]


routes.page("/learning", "learning.html", lessons)
routes.page("/learning/drafts/{request_id}", "draft.html", draft_golden_query)
