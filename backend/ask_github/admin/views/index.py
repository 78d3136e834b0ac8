"""The router's index: its state, a map of the tools, and the pairs that it confuses."""

from datetime import datetime
from typing import Literal

from fastapi import HTTPException
from pydantic import BaseModel, Field

from ask_github.admin.panel import Panel
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.agent.prefix import prefix_tools
from ask_github.core.errors import AskError, Layer, Status
from ask_github.routing.lessons import LABELS
from ask_github_embeddings.worker import Stage

routes = Routes("embeddings")

Chosen = Literal["tool", "model", "reader"]
_MOST_PAIRS = 10


class IndexState(BaseModel):
    encoder: Stage
    encoder_name: str
    problem: str | None
    advice: str | None
    ended_at: datetime | None = Field(description="When the last re-embedding ended, well or not.")
    embedded: int
    to_embed: int
    tools: int
    examples: int
    busy: bool
    labels: dict[str, tuple[str, ...]] = Field(description="What it chooses among, beside the tools.")


class Point(BaseModel):
    tool: str
    x: float
    y: float
    core: bool
    read_only: bool


class ToolMap(BaseModel):
    points: list[Point] = Field(description="From 0 to 1. Similar tools lie close.")


class ConfusedPair(BaseModel):
    choice: Chosen
    tool: str = Field(description="Or the model or the reader.")
    mistaken_for: str
    requests: list[str]


@routes.api.get("/embeddings")
async def index_state(panel: ThePanel) -> IndexState:
    """Of this replica, since each has its own index."""
    state = panel.services.router.state
    busy = panel.is_embedding or state.fitting or state.encoder in (Stage.LOADING, Stage.INDEXING)
    return IndexState(**vars(state), busy=busy, ended_at=panel.embedding_ended_at, labels=LABELS)


@routes.api.post("/embeddings/rebuild", status_code=202)
async def embed_afresh(panel: ThePanel, author: Author) -> IndexState:
    """Discards the stored vectors and starts again. Routing goes on meanwhile."""
    if panel.services.router.state.encoder is Stage.OFF:
        message = "There is nothing to embed with: ASK_GITHUB_ENCODER is none."
        raise AskError(message, Layer.CONFIGURATION, Status.INVALID)
    await panel.catalogue(await panel.services.library.latest())
    await panel.note(author, "rebuild", "index of embeddings")
    panel.embed_afresh()
    return await index_state(panel)


@routes.api.get("/embeddings/map")
async def tool_map(panel: ThePanel) -> ToolMap:
    from ask_github.routing import survey as routing_survey  # scipy is slow to import

    corpus, prompts = await panel.corpus(), await panel.services.library.current()
    catalogue = await panel.catalogue(prompts)
    core, tools = prefix_tools(catalogue, prompts), catalogue.tools
    return ToolMap(
        points=[
            Point(**vars(point), core=point.tool in core, read_only=tools[point.tool].read_only)
            for point in await routing_survey.tool_map(panel.services.router, corpus)
            if point.tool in tools
        ]
    )


@routes.api.get("/embeddings/confusions")
async def confused_pairs(panel: ThePanel, choice: Chosen = "tool") -> list[ConfusedPair]:
    """Each example is judged by all the others, so the first call after an edit takes a few seconds."""
    return (await _pairs(panel, choice))[:_MOST_PAIRS]


@routes.api.get("/embeddings/pair")
async def confused_pair(
    panel: ThePanel, tool: str, mistaken_for: str, choice: Chosen = "tool"
) -> ConfusedPair:
    """It has no requests once it is mended."""
    known = LABELS.get(choice) or (await panel.corpus()).names
    if unknown := [name for name in (tool, mistaken_for) if name not in known]:
        raise HTTPException(404, f"There is no {choice} {unknown[0][:80]!r}.")
    same = (
        one for one in await _pairs(panel, choice) if (one.tool, one.mistaken_for) == (tool, mistaken_for)
    )
    return next(same, ConfusedPair(choice=choice, tool=tool, mistaken_for=mistaken_for, requests=[]))


async def _pairs(panel: Panel, choice: Chosen) -> list[ConfusedPair]:
    from ask_github.routing import survey as routing_survey

    prompts = await panel.services.library.latest()
    found = await routing_survey.confused_pairs(await panel.corpus(), prompts, choice)
    return [ConfusedPair(choice=choice, **vars(pair)) for pair in found]


routes.page("/embeddings", "embeddings.html", index_state)
routes.page("/embeddings/pair", "pair.html", confused_pair)
routes.page("/embeddings/state", "parts/index_state.html", index_state)
routes.page("/embeddings/map", "parts/map.html", tool_map)
routes.page("/embeddings/confusions", "parts/confusions.html", confused_pairs)
