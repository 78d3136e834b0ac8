"""POST /ask: the tool without MCP, for a chatbot or a script."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import anyio
import orjson
from fastapi import Request, Response
from mcp.server.transport_security import DEFAULT_MAX_REQUEST_BODY_SIZE, RequestBodyLimitMiddleware
from sse_starlette import EventSourceResponse
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Answer, Approval, Channel
from ask_github.core.settings import Settings
from ask_github.core.tracing import continuing_trace
from ask_github.server.arguments import AskArguments, ReadArguments, question_from
from ask_github.server.tool import Ask

_JSON, _EVENTS = "application/json", "text/event-stream"

Asking = Callable[[Channel], Awaitable[Answer]]


def ask_endpoint(ask: Ask, settings: Settings) -> ASGIApp:
    """It expects the Caller in the scope, as /mcp does."""

    async def endpoint(scope: Scope, receive: Receive, send: Send) -> None:
        request, caller = Request(scope, receive), scope["caller"]
        try:
            model = ReadArguments if caller.writes is WriteMode.OFF else AskArguments
            question = question_from(_object_in(await request.body()), model)
        except ClientDisconnect:
            return
        except AskError as error:
            await _reply(Answer(error.message, error.status, layer=error.layer), 400)(scope, receive, send)
            return
        answering = _stream if _EVENTS in request.headers.get("accept", "") else _answer
        with continuing_trace(request.headers):
            await answering(
                lambda channel: ask(question, caller, channel), _channel(caller, settings), request, send
            )

    return RequestBodyLimitMiddleware(endpoint, DEFAULT_MAX_REQUEST_BODY_SIZE)


def _channel(caller: Caller, settings: Settings) -> Channel:
    takes_tokens = caller.confirm_tokens or settings.confirm_tokens
    return Channel("ask", approval=Approval.TOKEN if takes_tokens else None)


def _object_in(body: bytes) -> dict[str, Any]:
    try:
        sent = orjson.loads(body)
    except orjson.JSONDecodeError:
        sent = None
    if not isinstance(sent, dict):
        raise AskError(
            'Send a JSON object, such as {"request": "open PRs in acme/web"}.', Layer.REQUEST, Status.INVALID
        )
    return sent


async def _answer(asking: Asking, channel: Channel, request: Request, send: Send) -> None:
    async def cancel_on_leaving() -> None:
        await request.receive()  # the body has been read, so only a disconnection can come
        tasks.cancel_scope.cancel()

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(cancel_on_leaving)
        await _reply(await asking(channel))(request.scope, request.receive, send)
        tasks.cancel_scope.cancel()


async def _stream(asking: Asking, channel: Channel, request: Request, send: Send) -> None:
    writer, events = anyio.create_memory_object_stream[dict[str, str]](math.inf)

    async def progress(message: str) -> None:
        writer.send_nowait({"event": "progress", "data": _json({"message": message})})

    async def answer() -> None:
        with writer:
            reply = await asking(replace(channel, progress=progress))
            writer.send_nowait({"event": "answer", "data": _json(reply.as_json)})

    with writer, events:
        response = EventSourceResponse(events, sep="\n", data_sender_callable=answer)
        await response(request.scope, request.receive, send)


def _reply(answer: Answer, status_code: int = 200) -> Response:
    return Response(_json(answer.as_json), status_code, media_type=_JSON)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
