"""What /healthz says. It needs no token, so it holds states and fixed advice, never names or errors."""

import anyio
from sqlalchemy import select

from ask_github.ask.services import Services
from ask_github.core.errors import AskError

_DATABASE_SECONDS = 2


async def health(services: Services) -> dict[str, str]:
    """Only the database makes a replica down: the rest would fail on every other replica too."""
    parts = {
        "database": "ok" if await _database_answers(services) else "down",
        "github": "failing" if services.github.health.problem else "ok",
        "encoder": services.router.state.encoder,
    }
    if advice := services.router.state.advice:
        parts["advice"] = advice
    degraded = parts["github"] != "ok" or services.router.state.problem
    return {"status": "down" if parts["database"] != "ok" else "degraded" if degraded else "ok", **parts}


async def _database_answers(services: Services) -> bool:
    with anyio.move_on_after(_DATABASE_SECONDS):
        try:
            return await services.database.read(lambda connection: connection.scalar(select(1))) == 1
        except AskError:
            pass
    return False
