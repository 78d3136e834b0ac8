"""Logs each HTTP request that is refused, since such a request never reaches the ledger."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ask_github.core.logs import log_refusal


class LogRefusals:
    def __init__(self, app: ASGIApp, paths: frozenset[str]) -> None:
        """A path's first part is logged if it is in `paths`. Any other may hold a secret."""
        self._app = app
        self._paths = paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def watch(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] >= 400:
                first = "/".join(scope["path"].split("/")[:2])
                log_refusal(
                    message["status"],
                    method=scope["method"][:10],
                    path=first if first in self._paths else "other",
                    address=(scope.get("client") or ["unknown"])[0],
                )
            await send(message)

        await self._app(scope, receive, watch)
