"""Callers' keys, and the budgets."""

from datetime import datetime
from decimal import Decimal
from functools import partial

from fastapi import HTTPException, Request
from pydantic import BaseModel, Field

from ask_github.admin.figures import totals
from ask_github.admin.figures.periods import Span
from ask_github.admin.figures.totals import Figures, added
from ask_github.admin.routes import Routes, ThePanel
from ask_github.auth.credentials import client_snippet
from ask_github.core.caller import Caller
from ask_github.spend.budgets import Scope
from ask_github.spend.caps import Caps
from ask_github.store.keys import KeyOptions, KeyTerms, NoActiveKey

routes = Routes("keys")


class BudgetUse(BaseModel):
    name: str
    scope: Scope
    holder: str = Field(description="A caller or a key; empty for the whole server.")
    cap_usd: float
    spent_usd: float
    in_flight_usd: float
    remaining_usd: float
    resets_at: datetime


class KeyUse(BaseModel):
    name: str
    writes: str | None = Field(description="None follows the server.")
    daily_budget_usd: float | None = Field(description="None follows the server.")
    github_login: str | None
    names_users: bool
    confirm_tokens: bool
    repositories: list[str] | None = Field(description="None is all that the token can see.")
    expires_at: datetime | None
    expired: bool
    rotated_at: datetime | None
    created_at: datetime
    revoked_at: datetime | None
    cap_usd: float = Field(description="What it may spend today.")
    spent_today_usd: float
    last_30_days: Figures


class KeyList(BaseModel):
    keys: list[KeyUse]
    budgets: list[BudgetUse]
    request_budget_usd: float
    writes: str = Field(description="The server's write mode, which a key can only narrow.")


class NewKey(BaseModel):
    name: str
    secret: str = Field(description="It cannot be read again.")
    snippet: str


@routes.api.get("/budgets")
async def budgets(panel: ThePanel) -> list[BudgetUse]:
    """The month's and the day's, then those of everyone who has spent today."""
    return [
        BudgetUse(
            name=status.budget.name,
            scope=status.budget.scope,
            holder=status.budget.holder,
            cap_usd=float(status.budget.cap),
            spent_usd=float(status.spent),
            in_flight_usd=float(status.in_flight),
            remaining_usd=float(status.remaining),
            resets_at=status.budget.resets_at,
        )
        for status in await panel.services.spend.budgets()
    ]


@routes.api.get("/keys")
async def list_keys(panel: ThePanel) -> KeyList:
    settings = panel.services.settings
    (used,) = await panel.database.read(
        partial(totals.by_caller, now=panel.now(), starts=[panel.start_of(Span.MONTH)])
    )
    uses, caps = await budgets(panel), Caps(settings, serving=True)
    spent = {use.holder: use.spent_usd for use in uses if use.scope is Scope.KEY}

    def cap(name: str, own: Decimal | None, names_users: bool) -> Decimal:
        applying = caps.budgets(Caller(name, daily_budget_usd=own), panel.now())
        return min(b.cap for b in applying if b.scope is Scope.KEY or (b.holder and not names_users))

    listed = [
        KeyUse(
            **vars(key),
            expired=key.has_expired(panel.now()),
            cap_usd=float(cap(key.name, key.daily_budget_usd, key.names_users)),
            spent_today_usd=spent.get(key.name, 0),
            last_30_days=added(used[name] for name in used if name.partition("/")[0] == key.name).figures(),
        )
        for key in await panel.services.keys.all()
    ]
    return KeyList(
        keys=sorted(listed, key=lambda key: (key.revoked_at is not None, key.name)),
        budgets=uses,
        request_budget_usd=float(settings.request_budget_usd),
        writes=settings.writes,
    )


@routes.api.post("/keys", status_code=201)
async def create_key(panel: ThePanel, request: Request, options: KeyOptions) -> NewKey:
    return _shown_once(request, options.name, await panel.services.keys.create(options))


@routes.api.patch("/keys/{name}", status_code=204)
async def edit_key(panel: ThePanel, name: str, terms: KeyTerms) -> None:
    """Changes the fields that are given, from the key's next request on. Null lifts a limit."""
    try:
        await panel.services.keys.edit(name, terms)
    except NoActiveKey as error:
        raise HTTPException(404, error.message) from None


@routes.api.post("/keys/{name}/rotate")
async def rotate_key(panel: ThePanel, request: Request, name: str, terms: KeyTerms | None = None) -> NewKey:
    """Replaces the secret at once. The name, threads and spend stay. The body may also edit the key."""
    try:
        return _shown_once(request, name, await panel.services.keys.rotate(name, terms or KeyTerms()))
    except NoActiveKey as error:
        raise HTTPException(404, error.message) from None


def _shown_once(request: Request, name: str, secret: str) -> NewKey:
    origin = request.headers.get("origin") or f"{request.url.scheme}://{request.url.netloc}"
    return NewKey(name=name, secret=secret, snippet=client_snippet(f"{origin}/mcp", secret))


@routes.api.delete("/keys/{name}", status_code=204)
async def revoke_key(panel: ThePanel, name: str) -> None:
    """Its next request is refused on every replica."""
    await panel.services.keys.revoke(name)


routes.page("/keys", "keys.html", list_keys)
routes.page("/keys", "parts/new_key.html", create_key, "POST")
routes.page("/keys/{name}/rotate", "parts/new_key.html", rotate_key, "POST")
