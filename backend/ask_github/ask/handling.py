"""The frame round any way of settling a request: admit it, watch its deadline, and record how it ended."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import anyio

from ask_github.answers import stops
from ask_github.answers.draft import Draft
from ask_github.answers.outgoing import checked_last
from ask_github.ask.admission import check_size, cleaned, open_context
from ask_github.ask.recording import ended_record, save, shortened
from ask_github.ask.repository import assumption_behind_error
from ask_github.ask.services import Services
from ask_github.core.allowance import wait_for_newcomers
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.language import say
from ask_github.core.odd_text import encodable
from ask_github.core.question import Answer, Channel, Question
from ask_github.library.prompts import Prompts
from ask_github.request.context import Context
from ask_github.spend.bill import Bill
from ask_github.store.ledger import RequestRecord

logger = logging.getLogger(__name__)

Settle = Callable[[Services, Context], Awaitable[Draft]]

# The agent watches the deadline itself; this much later, whatever still runs is cut off.
_GRACE_SECONDS = 1
_FLOOD_PAUSE_SECONDS = 1
_REDACTED_CHARS = 4000


async def handle(
    services: Services,
    question: Question,
    caller: Caller,
    channel: Channel,
    settle: Settle,
    *,
    prompts: Prompts | None = None,
    rate_limited: bool = True,
) -> Answer:
    """Callers get the pipeline as `settle`; evals give their own, with the `prompts` under test."""
    started = time.perf_counter()
    try:
        if rate_limited:
            await services.spend.guard.admit(caller)
            services.capacity.check(caller)
        check_size(question, services.settings)
    except AskError as refusal:
        return await _turn_away(services, question, caller, channel, refusal)
    secrets = services.secrets_with(caller)
    asked = cleaned(question, services.settings, secrets)
    begun = RequestRecord(caller, asked.request, services.clock(), channel.interface)
    with services.capacity.allowing(caller):
        try:
            await services.ledger.begin(begun)
        except AskError as error:
            services.spend.observe(ended_record(begun, None, _failed(error, None), started))
            said = await checked_last(_failed(error, None), asked, None, services.settings.web_url, secrets)
            return Answer(said.text, error.status, begun.id, layer=error.layer)
        return await _see_through(services, asked, channel, settle, prompts, begun, started)


async def _turn_away(
    services: Services, question: Question, caller: Caller, channel: Channel, refusal: AskError
) -> Answer:
    """A flood of refusals is counted in the metrics, but neither stored nor answered at once."""
    settings, secrets = services.settings, services.secrets_with(caller)
    draft = await checked_last(_failed(refusal, None), Question(""), None, settings.web_url, secrets)
    begun = RequestRecord(caller, "", services.clock(), channel.interface)
    record = ended_record(begun, None, draft, time.perf_counter())
    services.spend.observe(record)
    if not services.spend.guard.keeps_refusal(caller):
        await anyio.sleep(_FLOOD_PAUSE_SECONDS)
        return Answer(draft.text, refusal.status, layer=refusal.layer)
    # Cut after redaction, which would not know half a secret.
    beginning = cleaned(Question(question.request[:_REDACTED_CHARS]), settings, secrets).request
    with suppress(AskError):  # the refusal stands
        await services.ledger.begin(replace(record, text=shortened(beginning)))
    return Answer(draft.text, refusal.status, record.id, layer=refusal.layer)


async def _see_through(
    services: Services,
    asked: Question,
    channel: Channel,
    settle: Settle,
    prompts: Prompts | None,
    begun: RequestRecord,
    started: float,
) -> Answer:
    settings, secrets = services.settings, services.secrets_with(begun.caller)
    context, bill, draft = None, Bill(begun.id, begun.caller), Draft(status=Status.CANCELLED)
    deadline = anyio.current_time() + settings.deadline_seconds
    try:
        with anyio.CancelScope(deadline=deadline + _GRACE_SECONDS) as time_limit:
            await wait_for_newcomers()
            prompts = prompts or await services.library.current()
            context = await open_context(services, asked, channel, bill, prompts, begun.started_at, deadline)
            draft = await settle(services, context)
        if time_limit.cancelled_caught:
            raise _out_of_time(settings.deadline_seconds, context)
    except AskError as error:
        draft = _failed(error, context)
    except Exception:
        logger.exception("Request %s failed.", begun.id)
        draft = _failed(
            AskError(f"ask-github failed. Its log has the cause under {begun.id}.", Layer.SERVER), context
        )
    finally:
        draft = await checked_last(draft, asked, context, settings.web_url, secrets)
        thread = await save(services, ended_record(begun, context, draft, started), context, draft)
    return Answer(
        encodable(draft.text),
        draft.status,
        begun.id,
        thread,
        draft.layer,
        bill.model_calls,
        bill.cost_usd,
        draft.offer,
    )


def _out_of_time(seconds: float, context: Context | None) -> AskError:
    if context is None or any(call.error == "cancelled" for call in context.evidence.calls):
        message = stops.at_deadline(seconds, waiting_for_github=True)
        return AskError(message, Layer.GITHUB, Status.DEADLINE)
    return AskError(stops.at_deadline(seconds), Layer.SERVER, Status.DEADLINE)


def _failed(error: AskError, context: Context | None) -> Draft:
    """A failure does not cost the thread its unread pages."""
    assumed = assumption_behind_error(context) if context and error.layer is Layer.GITHUB else None
    rest = context.thread.last.rest if context and context.thread.last else None
    language = context.language if context else "en"
    text = "\n\n".join(say(each, language) for each in (error.wording, assumed) if each)
    return Draft(text, error.status, error.layer, rest=rest or "")
