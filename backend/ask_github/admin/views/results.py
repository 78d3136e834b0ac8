"""A request's results before and after shaping, for as long as its thread keeps them."""

from datetime import datetime
from functools import partial

import anyio
from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from ask_github.admin.routes import Routes, ThePanel
from ask_github.admin.views.request import RequestDetail, get_request
from ask_github.core.caller import Caller
from ask_github.results.describing import describe
from ask_github.results.handles import handle_number, unpack
from ask_github.results.show import show
from ask_github.store import handles
from ask_github.store.threads import exchanges

routes = Routes("requests")

_MOST_RESULTS, _MOST_CHARS = 20, 20_000


class KeptResult(BaseModel):
    handle: str
    description: str
    chars: int
    before: str = Field(description="Its beginning, if it is long.")
    after: str = Field(description="The model's view, by the views in force now.")


@routes.api.get("/requests/{request_id}/results")
async def kept_results(panel: ThePanel, request_id: str) -> list[KeptResult]:
    """Empty unless content is stored and the request read with the server's GitHub token."""
    request, prompts = await get_request(panel, request_id), await panel.services.library.current()
    if not (panel.services.settings.store_content and request.text and request.thread):
        return []

    def shaped(handle: str, packed: bytes) -> KeptResult:
        result = unpack(packed)
        before = "\n".join(leaf.text for leaf in result.leaves)
        after = show(result, handle, prompts, zone=panel.zone).text
        return KeptResult(
            handle=handle,
            description=describe(result),
            chars=len(before),
            before=before[:_MOST_CHARS],
            after=after,
        )

    kept = await panel.database.read(partial(_packed, request, panel.now()))
    return await anyio.to_thread.run_sync(lambda: [shaped(*one) for one in kept.items()])


def _packed(request: RequestDetail, now: datetime, connection: Connection) -> dict[str, bytes]:
    under_servers_token = exchanges.c.scope.regexp_match(f"^{Caller().github_identity}[:+]")
    own = select(exchanges).filter_by(
        thread=request.thread, created_at=request.started_at, request=request.text
    )
    if (row := connection.execute(own.where(under_servers_token)).first()) is None:
        return {}
    names = list(row.results)[:_MOST_RESULTS]
    loaded = {
        name: handles.load(connection, row.scope, row.thread, handle_number(name), now) for name in names
    }
    return {name: packed for name, packed in loaded.items() if packed}


routes.page("/requests/{request_id}/results", "parts/results.html", kept_results)
