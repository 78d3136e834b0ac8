"""Callers' keys, and the budgets."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import partial

import orjson
from fastapi import HTTPException, Request
from pydantic import BaseModel, Field, computed_field

from ask_github.admin.figures import totals
from ask_github.admin.figures.periods import Span
from ask_github.admin.figures.totals import Figures, added
from ask_github.admin.panel import Panel
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.agent.prefix import build_prefix
from ask_github.auth.credentials import client_snippet
from ask_github.claude.quotes import LEAST_OUTPUT_TOKENS
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError
from ask_github.spend.balances import Balance
from ask_github.spend.budgets import Scope
from ask_github.spend.caps import Caps
from ask_github.spend.prices import BYTES_PER_TOKEN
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
    least_call_usd: float = Field(description="About what one call of the agent reserves, at the least.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def remaining_usd(self) -> float:
        return max(self.cap_usd - self.spent_today_usd, 0)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def blocked(self) -> bool:
        """What is left today cannot cover a call of the agent."""
        return not self.remaining_usd or self.remaining_usd < self.least_call_usd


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
    spend, keys = panel.services.spend, {key.name: key for key in await panel.services.keys.all()}

    def under_present_cap(balance: Balance) -> Balance | None:
        """A counter holds the cap of its latest call, and the key may have been edited since."""
        name, _, end_user = balance.budget.holder.partition("/")
        if name not in keys:
            return balance
        caller = Caller(name, end_user or None, daily_budget_usd=keys[name].daily_budget_usd)
        applying = Caps(panel.services.settings, serving=True).budgets(caller, panel.now())
        return next((replace(balance, budget=b) for b in applying if b.scope is balance.budget.scope), None)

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
        for status in filter(None, map(under_present_cap, await spend.budgets()))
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

    least_call = await _least_call(panel)
    listed = [
        KeyUse(
            **vars(key),
            expired=key.has_expired(panel.now()),
            cap_usd=float(cap(key.name, key.daily_budget_usd, key.names_users)),
            least_call_usd=float(least_call),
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


async def _least_call(panel: Panel) -> Decimal:
    settings, prompts = panel.services.settings, await panel.services.library.current()
    try:
        prices, catalogue = await panel.services.spend.prices(), await panel.catalogue(prompts)
    except AskError:
        return Decimal(0)  # no call can be priced, so only a spent budget is known to block
    prefix = build_prefix(catalogue, prompts, settings.writes, settings.cache_ttl)
    tokens = len(orjson.dumps(prefix)) // BYTES_PER_TOKEN
    hour_long = tokens if settings.cache_ttl == "1h" else 0
    output = min(LEAST_OUTPUT_TOKENS, settings.max_output_tokens)
    return prices.worst_case(hour_long=hour_long, other=tokens - hour_long, output=output)


@routes.api.post("/keys", status_code=201)
async def create_key(panel: ThePanel, author: Author, request: Request, options: KeyOptions) -> NewKey:
    return _shown_once(request, options.name, await panel.services.keys.create(options, author))


@routes.api.patch("/keys/{name}", status_code=204)
async def edit_key(panel: ThePanel, author: Author, name: str, terms: KeyTerms) -> None:
    """Changes the fields that are given, from the key's next request on. Null lifts a limit."""
    try:
        await panel.services.keys.edit(name, terms, author)
    except NoActiveKey as error:
        raise HTTPException(404, error.message) from None


@routes.api.post("/keys/{name}/rotate")
async def rotate_key(
    panel: ThePanel, author: Author, request: Request, name: str, terms: KeyTerms | None = None
) -> NewKey:
    """Replaces the secret at once. The name, threads and spend stay. The body may also edit the key."""
    try:
        secret = await panel.services.keys.rotate(name, terms or KeyTerms(), author)
        return _shown_once(request, name, secret)
    except NoActiveKey as error:
        raise HTTPException(404, error.message) from None


def _shown_once(request: Request, name: str, secret: str) -> NewKey:
    origin = request.headers.get("origin") or f"{request.url.scheme}://{request.url.netloc}"
    return NewKey(name=name, secret=secret, snippet=client_snippet(f"{origin}/mcp", secret))


@routes.api.delete("/keys/{name}", status_code=204)
async def revoke_key(panel: ThePanel, author: Author, name: str) -> None:
    """Its next request is refused on every replica."""
    await panel.services.keys.revoke(name, author)


routes.page("/keys", "keys.html", list_keys)
routes.page("/keys", "parts/new_key.html", create_key, "POST")
routes.page("/keys/{name}/rotate", "parts/new_key.html", rotate_key, "POST")
