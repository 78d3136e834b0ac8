"""The panel in this process, and rows for its ledger."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from itertools import count

import httpx2
from fastapi import FastAPI

from ask_github.admin.app import mount_panel
from ask_github.admin.panel import Panel
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import model_calls
from tests.support.product import NOW, Product, product

TOKEN = "the-admin-token"
_numbers = count()


@dataclass
class Opened:
    product: Product
    panel: Panel
    app: FastAPI

    def client(self, token=TOKEN):
        """Without a token it is a browser that has not logged in."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        transport = httpx2.ASGITransport(self.app)
        return httpx2.AsyncClient(transport=transport, base_url="http://localhost/admin/", headers=headers)

    async def send(self, method, path, /, **body):
        return await self.client().request(method, path, json=body)

    async def get(self, path, /, **query):
        response = await self.client().get(path, params=query or None)
        assert response.status_code == 200, response.text
        return response.json() if response.headers["content-type"] == "application/json" else response.text

    async def record(self, text="open PRs", *, ago=timedelta(minutes=1), turns=(), calls=(), **columns):
        """A finished request. `turns` and `calls` hold the columns that matter to the test."""
        request_id, at = f"{next(_numbers):016x}", self.panel.now() - ago
        own = {"request_id": request_id, "started_at": at, "duration_ms": 100}
        turn = own | {
            "caller": columns.get("caller", "mina"),
            "model": "m",
            "prefix": "p",
            "state": "settled",
            "cost_usd": Decimal("0.01"),
        }
        turns = [turn | given for given in turns]
        row = {"id": request_id, "started_at": at, "caller": "mina", "interface": "http", "status": "ok"}
        row |= {"text": text, "model_calls": len(turns), "duration_ms": 100, "request_tokens": 10}
        row |= {"cost_usd": sum(one["cost_usd"] for one in turns)}
        await self.insert(requests, row | columns)
        for one in turns:
            await self.insert(model_calls, one)
        for one in calls:
            await self.insert(tool_calls, own | {"raw_chars": 1000, "shown_chars": 100} | one)
        return request_id

    async def insert(self, table, row):
        await self.panel.database.write(lambda connection: connection.execute(table.insert(), row))


@asynccontextmanager
async def panel(*, admin_token=TOKEN, clock=lambda: NOW, **options):
    async with product(admin_token=admin_token, clock=clock, **options) as running:
        if running.services.demo:  # as a server does when it starts
            await running.services.github.catalogue(await running.services.library.current())
        app = FastAPI()
        yield Opened(running, mount_panel(app, running.services, running.asker), app)
