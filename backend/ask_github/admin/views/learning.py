"""What the traffic teaches: the router's misses, and the requests that a golden query would make free."""

import re
from datetime import datetime, timedelta
from functools import partial

import anyio
from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select

from ask_github.admin.drafting import Drafting, Proof
from ask_github.admin.figures.conditions import NOT_OFFERED, USED
from ask_github.admin.figures.search import Filters, find
from ask_github.admin.figures.shapes import note_shapes
from ask_github.admin.panel import Panel
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.admin.views.request import RequestDetail, get_request, tools_of
from ask_github.admin.views.tools import NewExample, add_example
from ask_github.core.errors import AskError, Layer, Status
from ask_github.golden.entry import GOLDEN
from ask_github.routing.entries import MAX_EXAMPLE_CHARS
from ask_github.store.ledger import requests

routes = Routes("learning")

_MISSES, _SAVINGS, _SHAPES_READ = 15, 10, 40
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
    text: str | None
    refusal: str | None = None
    proofs: list[Proof] = Field(description="The request itself, then others of its wording.")


@routes.api.get("/learning")
async def lessons(panel: ThePanel) -> Lessons:
    settings = panel.services.settings
    await note_shapes(panel.database)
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
    await _mark_reviewed(panel, request_id)


@routes.api.post("/learning/misses/{request_id}/dismiss", status_code=204)
async def dismiss_miss(panel: ThePanel, author: Author, request_id: str) -> None:
    await _mark_reviewed(panel, (await get_request(panel, request_id)).id)
    await panel.note(author, "dismiss", "router miss", request_id)


async def _mark_reviewed(panel: Panel, request_id: str) -> None:
    review = requests.update().where(requests.c.id == request_id).values(reviewed=True)
    await panel.database.write(lambda connection: connection.execute(review))


@routes.api.get("/learning/drafts/{request_id}")
async def draft_golden_query(panel: ThePanel, request_id: str) -> GoldenDraft:
    """A golden query whose replay gave the paid answer's facts, or 400 with the reason. Nothing is saved."""
    draft = await _attempt_draft(panel, request_id)
    if draft.refusal:
        raise AskError(draft.refusal, Layer.REQUEST, Status.INVALID)
    return draft


async def _attempt_draft(panel: ThePanel, request_id: str) -> GoldenDraft:
    request, prompts = await get_request(panel, request_id), await panel.services.library.latest()
    words = re.findall(r"[\w/#@.-]+", _text_of(request).lower())
    name = "_".join([word for word in words if word.isalpha()][:5])[:60]
    if not name or GOLDEN.path(name) in prompts.files:
        name = f"{name or 'request'}_{request.id[:6]}"
    drafting, text, refusal = Drafting(panel, request, name), None, None
    try:
        text = await drafting.proved()
    except AskError as error:
        if error.status is not Status.INVALID:
            raise
        refusal = error.message
    return GoldenDraft(
        request_id=request.id, path=GOLDEN.path(name), text=text, refusal=refusal, proofs=drafting.proofs
    )


def _text_of(request: RequestDetail) -> str:
    if request.text is None:
        raise AskError("The text of this request is not stored.", Layer.REQUEST, Status.INVALID)
    return request.text


def _misses(since: datetime, connection: Connection) -> tuple[list[Miss], bool]:
    open_to_review = (requests.c.reviewed.is_(None), requests.c.text.is_not(None))
    rows, cursor = find(connection, Filters(flag="router_miss"), since, _MISSES, *open_to_review)
    misses = [
        Miss(**vars(row), request_id=row.id, missed=tools_of(connection, row.id, USED & NOT_OFFERED))
        for row in rows
    ]
    return misses, cursor is not None


async def _savings(panel: Panel, since: datetime) -> list[Saving]:
    request, now = requests.c, panel.now()
    first_at, last_at = func.min(request.started_at), func.max(request.started_at)
    cost = func.sum(request.cost_usd).label("cost_usd")
    sums = (func.count().label("requests"), cost, first_at.label("first_at"), last_at.label("last_at"))
    shapes = select(request.shape, *sums).where(request.shape.is_not(None)).group_by(request.shape)
    dearest = (
        shapes.having(first_at < last_at, last_at >= since)
        .order_by(cost.desc())
        .limit(_SHAPES_READ)
        .subquery()
    )
    latest = (request.shape == dearest.c.shape) & (request.started_at == dearest.c.last_at)
    query = select(dearest, request.id.label("request_id"), request.text, request.repository)
    query = query.join(requests, latest).where(request.text.is_not(None))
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
            monthly_usd=float(row.cost_usd) * 30 / max((now - row.first_at) / _DAY, 7),
        )
        for row in rows
    ]
    return sorted(savings, key=lambda saving: -saving.monthly_usd)[:_SAVINGS]


routes.page("/learning", "learning.html", lessons)
routes.page("/learning/drafts/{request_id}", "draft.html", _attempt_draft)
