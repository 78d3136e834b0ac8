"""Takes a request as far as its first model call, which is not sent. Nothing is recorded."""

import secrets
from dataclasses import dataclass, replace

import anyio

from ask_github.answers import stops
from ask_github.ask.admission import check_size, cleaned, open_context
from ask_github.ask.pipeline import settle
from ask_github.ask.services import Services
from ask_github.ask.two_models import FirstCall
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Channel, Question
from ask_github.request.context import Context
from ask_github.spend.bill import Bill


@dataclass(frozen=True)
class Preview:
    context: Context
    call: FirstCall | None
    """None if the request is settled without a model."""


async def preview(services: Services, question: Question, caller: Caller, channel: Channel) -> Preview:
    """Reads GitHub as the request would. Raises AskError where the request would fail."""
    settings, bill = services.settings, Bill(secrets.token_hex(8), caller)
    check_size(question, settings)
    asked = cleaned(question, settings, services.secrets_with(caller))
    deadline = anyio.current_time() + settings.deadline_seconds
    with services.capacity.allowing(caller), anyio.CancelScope(deadline=deadline):
        prompts = await services.library.current()
        context = await open_context(services, asked, channel, bill, prompts, services.clock(), deadline)
        try:
            await settle(services, replace(context, is_preview=True))
        except FirstCall as call:
            return Preview(context, call)
        return Preview(context, None)
    raise AskError(stops.at_deadline(settings.deadline_seconds), Layer.SERVER, Status.DEADLINE)
