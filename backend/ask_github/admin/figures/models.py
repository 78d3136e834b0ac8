"""How the requests that needed a model divided between the two."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select

from ask_github.admin.figures.conditions import EVALS
from ask_github.core.model_choice import ModelRole, Takeover
from ask_github.store.ledger import requests

TAKEOVERS = {
    Takeover.ASKED: "the small model asked for it",
    Takeover.WRITE: "the small model tried a write",
    Takeover.BAD_CALL: "a call of the small model failed",
    Takeover.FAILED_CHECK: "the small model's answer failed the check",
    Takeover.REFUSED: "the small model refused",
    Takeover.LIMIT: "the small model reached a limit",
    Takeover.UNAVAILABLE: "the small model was unavailable",
}


class ModelShare(BaseModel):
    role: ModelRole = Field(description="Of the model that had the last word.")
    takeover: Takeover | None
    why: str | None = Field(description="The takeover's cause, in words.")
    requests: int
    cost_usd: float = Field(description="Of these requests, on both models.")


def model_shares(connection: Connection, since: datetime, caller: str) -> list[ModelShare]:
    row = requests.c
    whose = row.caller == caller if caller else row.caller != EVALS
    query = (
        select(row.model_role, row.takeover, func.count(), func.sum(row.cost_usd))
        .where(row.model_role.is_not(None), row.started_at >= since, whose)
        .group_by(row.model_role, row.takeover)
    )
    shares = [
        ModelShare(role=role, takeover=cause, why=TAKEOVERS.get(cause), requests=count, cost_usd=cost)
        for role, cause, count, cost in connection.execute(query)
    ]
    return sorted(shares, key=lambda one: (one.role is ModelRole.MAIN, bool(one.takeover), -one.requests))
