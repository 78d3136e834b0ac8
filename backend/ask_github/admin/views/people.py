"""Those who have signed in with GitHub."""

from collections import defaultdict
from datetime import datetime
from functools import partial
from typing import Any

from fastapi import HTTPException
from pydantic import BaseModel, Field
from sqlalchemy import Connection, Row, func, select

from ask_github.admin.figures import totals
from ask_github.admin.figures.periods import Span
from ask_github.admin.figures.totals import Figures, added
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.auth.people import sign_out
from ask_github.core.caller import Caller
from ask_github.store.sign_in import grants, people

routes = Routes("people")


class PersonUse(BaseModel):
    login: str
    caller: str = Field(description="Their name in the ledger, the budgets and the audit log.")
    is_admin: bool
    is_signed_in: bool
    signed_in_at: datetime
    checked_at: datetime = Field(description="When GitHub last confirmed their membership.")
    clients: list[str] = Field(description="By the names that the clients give themselves.")
    spent_today_usd: float
    last_30_days: Figures


class PeopleList(BaseModel):
    url: str | None = Field(description="What people add to their client; None while sign-in is off.")
    allowed_orgs: list[str]
    people: list[PersonUse]


@routes.api.get("/people")
async def list_people(panel: ThePanel) -> PeopleList:
    settings, now = panel.services.settings, panel.now()
    rows, clients = await panel.database.read(partial(_people_and_clients, now=now))
    (used,) = await panel.database.read(
        partial(totals.by_caller, now=now, starts=[panel.start_of(Span.MONTH)])
    )
    spent = {balance.budget.holder: balance.spent for balance in await panel.services.spend.budgets()}

    def use(row: Row[Any]) -> PersonUse:
        name = Caller(person_id=row.id, github_login=row.login).name
        return PersonUse(
            login=row.login,
            caller=name,
            is_admin=row.login.lower() in settings.admins,
            is_signed_in=row.sealed_tokens is not None,
            signed_in_at=row.signed_in_at,
            checked_at=row.checked_at,
            clients=sorted(clients[row.id]),
            spent_today_usd=float(spent.get(name, 0)),
            last_30_days=added([used[name]] if name in used else []).figures(),
        )

    return PeopleList(
        url=panel.sign_in and panel.sign_in.resource,
        allowed_orgs=list(settings.allowed_orgs),
        people=sorted(map(use, rows), key=lambda person: (not person.is_signed_in, person.login.lower())),
    )


@routes.api.post("/people/{login}/sign-out", status_code=204)
async def sign_person_out(panel: ThePanel, author: Author, login: str) -> None:
    """Their next request is refused on every replica. A member can sign in again."""
    if not await panel.database.write(partial(sign_out, whom=func.lower(people.c.login) == login.lower())):
        raise HTTPException(404, f"Nobody is signed in as {login}.")
    await panel.note(author, "sign out", "person", login)


def _people_and_clients(connection: Connection, now: datetime) -> tuple[list[Row[Any]], dict[str, set[str]]]:
    clients = defaultdict(set)
    in_use = select(grants).where(grants.c.family_hash.is_not(None), grants.c.expires_at > now)
    for grant in connection.execute(in_use):
        clients[grant.person_id].add(grant.request["client_name"])
    return list(connection.execute(select(people))), clients


routes.page("/people", "people.html", list_people)
