"""Asks the client's user about a batch of writes, in whichever way the protocol version has."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import ServerRequestContext
from pydantic import TypeAdapter, ValidationError

from ask_github.core.errors import Status
from ask_github.core.question import Answer, Approval, Question

_FIRST_WITH_INPUT_REQUIRED = "2026-07-28"
_KEY = "confirm"
_NO_FIELDS: dict[str, Any] = {"type": "object", "properties": {}}
# The state only names a batch in the database, so it needs no key that replicas would have to share.
_STATE = TypeAdapter(Answer)


def can_elicit(context: ServerRequestContext[Any]) -> bool:
    capabilities = context.session.client_capabilities
    elicitation = capabilities.elicitation if capabilities else None
    if elicitation is None or (elicitation.form is None and elicitation.url is not None):
        return False
    return _retries_with_input(context) or context.session.can_send_request


async def ask_and_confirm(
    ask: Callable[[Question], Awaitable[Answer]],
    question: Question,
    context: ServerRequestContext[Any],
    params: types.CallToolRequestParams,
    wait_seconds: float,
) -> Answer | types.InputRequiredResult:
    if params.request_state is not None:
        try:
            first = _STATE.validate_json(params.request_state)
        except ValidationError:
            first = None
        if first is None or first.offer is None or first.offer.approval is not Approval.ELICITATION:
            return Answer("The request state is not one that this server sent.", Status.INVALID)
        approved = _approves((params.input_responses or {}).get(_KEY))
        return (await ask(question.deciding(first, approved))).after(first)
    first = await ask(question)
    if first.offer is None or first.offer.approval is not Approval.ELICITATION:
        return first
    if _retries_with_input(context):
        form = types.ElicitRequestFormParams(message=first.text, requested_schema=_NO_FIELDS)
        return types.InputRequiredResult(
            input_requests={_KEY: types.ElicitRequest(params=form)},
            request_state=_STATE.dump_json(replace(first, text="")).decode(),
        )
    response = None
    with anyio.move_on_after(wait_seconds), suppress(MCPError, ValidationError):
        response = await context.session.elicit_form(first.text, _NO_FIELDS, context.request_id)
    answer = (await ask(question.deciding(first, _approves(response)))).after(first)
    return answer if response else replace(answer, text=f"The client gave no answer. {answer.text}")


def _retries_with_input(context: ServerRequestContext[Any]) -> bool:
    return context.protocol_version >= _FIRST_WITH_INPUT_REQUIRED


def _approves(response: object) -> bool:
    if not isinstance(response, types.ElicitResult):
        return False
    # The form has no fields, but a client that adds its own checkbox means it.
    return response.action == "accept" and False not in (response.content or {}).values()
