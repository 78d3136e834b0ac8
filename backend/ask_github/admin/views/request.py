"""One request, step by step."""

from datetime import datetime
from typing import Any, Literal

from fastapi import HTTPException
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import ColumnElement, Connection, select

from ask_github.admin.figures.conditions import NOT_OFFERED, USED
from ask_github.admin.figures.models import TAKEOVERS
from ask_github.admin.figures.search import FIGURES, RequestRow
from ask_github.admin.routes import Routes, ThePanel
from ask_github.core.errors import Status
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import model_calls
from ask_github.store.traces import Trace

routes = Routes("requests")

_ENDINGS: dict[str, str] = {
    Status.OK: "It was answered.",
    Status.UNVERIFIED: "It was answered, with facts that could not be traced to what was read.",
    Status.NEEDS_INPUT: "It asked the caller for something that the request left open.",
    Status.NEEDS_CONFIRMATION: "It stopped before a write, to have it confirmed.",
    Status.DECLINED: "The caller declined the write.",
    Status.TURN_LIMIT: "It reached the limit on model calls.",
    Status.CALL_LIMIT: "It reached a limit on calls to GitHub.",
    Status.OUTPUT_LIMIT: "The model's reply was cut off at its token limit.",
    Status.BUDGET: "A budget could not cover the next model call.",
    Status.DEADLINE: "It ran out of time.",
    Status.LOOP: "It was going round in circles.",
    Status.REFUSED: "The model refused to answer.",
    Status.RATE_LIMITED: "A rate limit stopped it.",
    Status.BUSY: "The server was at its limit of concurrent requests.",
    Status.INVALID: "The request could not be accepted as it was sent.",
    Status.CANCELLED: "The caller cancelled it.",
    Status.ERROR: "It failed.",
    Status.RUNNING: "It is still running, or its server was stopped.",
}


class _Step(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    started_at: datetime
    duration_ms: int | None


class ModelStep(_Step):
    kind: Literal["model"] = "model"
    model: str
    state: str
    fresh_tokens: int
    cache_write_tokens: int
    cache_read_tokens: int
    output_tokens: int
    cost_usd: float
    stop_reason: str | None
    cache_miss: str | None


class ToolStep(_Step):
    kind: Literal["tool"] = "tool"
    tool: str
    arguments: dict[str, Any] | None
    error: str | None
    raw_chars: int = Field(description="As GitHub sent it.")
    shown_chars: int = Field(description="As the model saw it.")


class RequestDetail(RequestRow):
    answer: str | None
    ending: str = Field(description="Why it stopped.")
    takeover_reason: str | None
    offered: list[str]
    used: list[str] = Field(description="The tools whose results the model read.")
    missed: list[str] = Field(description="Those of them that the router had not offered.")
    steps: list[ModelStep | ToolStep]
    trace: Trace | None = Field(description="What the model asked for, while the text is stored.")


@routes.api.get("/requests/{request_id}")
async def get_request(panel: ThePanel, request_id: str) -> RequestDetail:
    def read(connection: Connection) -> RequestDetail:
        columns = (FIGURES.get(column.name, column) for column in requests.columns)
        row = connection.execute(select(*columns).where(requests.c.id == request_id)).first()
        if row is None:
            raise HTTPException(404, "No request has this id.")
        turns, calls = (
            connection.execute(
                select(table).where(table.c.request_id == request_id).order_by(table.c.id)
            ).all()
            for table in (model_calls, tool_calls)
        )
        steps: list[ModelStep | ToolStep] = [ModelStep.model_validate(turn) for turn in turns]
        steps += [ToolStep.model_validate(call) for call in calls]
        derived = {
            "ending": _ENDINGS.get(row.status, row.status),
            "takeover_reason": TAKEOVERS.get(row.takeover),
            "offered": row.offered or [],
            "used": tools_of(connection, request_id, USED),
            "missed": tools_of(connection, request_id, USED & NOT_OFFERED),
            "steps": sorted(steps, key=lambda step: step.started_at),
        }
        return RequestDetail.model_validate(row._asdict() | derived)

    return await panel.database.read(read)


def tools_of(connection: Connection, request_id: str, calls: ColumnElement[bool]) -> list[str]:
    query = select(tool_calls.c.tool).join(requests, requests.c.id == tool_calls.c.request_id)
    names = connection.scalars(query.where(requests.c.id == request_id, calls).order_by(tool_calls.c.id))
    return list(dict.fromkeys(names))


routes.page("/requests/{request_id}", "request.html", get_request)
