"""Stores how a request ended: its ledger rows, its exchange in the thread, and its results."""

import logging
import time
from dataclasses import replace
from functools import partial

import anyio
from sqlalchemy import Connection

from ask_github.answers.draft import Draft
from ask_github.ask.next_subject import next_subject
from ask_github.ask.services import Services
from ask_github.core.errors import AskError, Layer, Status
from ask_github.request.context import Context
from ask_github.results.describing import describe
from ask_github.results.result import Result
from ask_github.store.ledger import RequestRecord
from ask_github.store.threads import Exchange
from ask_github.store.traces import AheadRead
from ask_github.writes.unattended import note_reads

logger = logging.getLogger(__name__)

_SHORT_CHARS = 300
_REFUSALS = (Status.INVALID, Status.RATE_LIMITED, Status.BUSY, Status.BUDGET)


def ended_record(
    begun: RequestRecord, context: Context | None, draft: Draft, started: float
) -> RequestRecord:
    """`started` is on the performance counter."""
    record = replace(
        begun,
        status=draft.status,
        layer=draft.layer,
        answer=draft.text or None,
        golden=draft.golden,
        duration_ms=round((time.perf_counter() - started) * 1000),
    )
    if context is None:
        return record
    if (bill := context.bill).choice and bill.model_calls:
        record = replace(
            record, model_role=bill.model_role, model_reason=bill.choice.reason, takeover=bill.takeover
        )
    return replace(
        record,
        thread=None if draft.status is Status.CANCELLED else context.thread.id,
        repository=_repository_read(context),
        offered=context.evidence.offered_tools,
        prompts_version=context.prompts.version,
        model_calls=context.bill.model_calls,
        cost_usd=context.bill.cost_usd,
        estimated_usd=context.bill.estimated_usd,
        tool_calls=tuple(context.session.calls),
        trace=_trace(context, draft),
    )


def _trace(context: Context, draft: Draft) -> dict[str, object] | None:
    evidence, is_by_agent = context.evidence, context.bill.model_calls and not draft.golden
    ahead = [
        AheadRead(handle=handle, tool=one.tool, arguments=one.arguments, rows=_rows_behind(one))
        for handle, one in evidence.fetched_ahead.items()
        if is_by_agent and not (one.selection or one.parts)
    ]
    trace = evidence.trace.model_copy(
        update={"ahead": ahead, "is_follow_up": context.thread.last is not None}
    )
    own_token = context.caller.github_token is not None
    return trace.stored(context.secrets, own_token=own_token) if trace.calls or ahead else None


def _rows_behind(result: Result) -> int | None:
    return None if result.rows is None else result.total or len(result.rows)


async def save(
    services: Services, record: RequestRecord, context: Context | None, draft: Draft
) -> str | None:
    """In one transaction. Returns the thread's id, if a follow-up can use it."""

    earlier_thread = None
    if _was_refused(record) and len(record.text) > _SHORT_CHARS:
        earlier_thread = record.thread if context and context.thread.last else None
        record = replace(record, text=shortened(record.text), thread=None)
    packed: dict[int, bytes] = {}

    def write(connection: Connection) -> None:
        services.ledger.finish(connection, record)
        if context and record.thread:
            _extend_thread(connection, context, record, draft, packed)

    try:
        if context and record.thread:
            with anyio.CancelScope(shield=True):
                packed = await context.evidence.handles.packed()
        await services.database.write(write)
    except Exception as error:
        # The answer is paid for and its spend is recorded, so it is still worth sending.
        is_defect = not isinstance(error, AskError)
        cause = "" if is_defect else error  # a defect's message may quote the request
        logger.error("The end of request %s was not recorded. %s", record.id, cause, exc_info=is_defect)
        record = replace(record, thread=None)
        services.database.postpone(partial(services.ledger.finish, record=record))
    services.spend.observe(record)
    return record.thread or earlier_thread


def shortened(text: str) -> str:
    """What is stored of a request that was refused."""
    return text if len(text) <= _SHORT_CHARS else text[:_SHORT_CHARS] + "…"


def _was_refused(record: RequestRecord) -> bool:
    has_no_model = record.status is Status.ERROR and record.layer in (Layer.CLAUDE, Layer.CONFIGURATION)
    return not record.model_calls and (record.status in _REFUSALS or has_no_model)


def _extend_thread(
    connection: Connection, context: Context, record: RequestRecord, draft: Draft, packed: dict[int, bytes]
) -> None:
    note_reads(context, connection)
    evidence, last = context.evidence, context.thread.last
    exchange = Exchange(
        record.started_at,
        record.text,
        draft.text,
        record.repository or (last.repository if last else None),
        {handle: describe(result) for handle, result in evidence.fetched.items()},
        evidence.handles.issued,
        draft.rest or None,
        next_subject(context, draft, record.repository).model_dump(mode="json", exclude_defaults=True),
    )
    if context.thread.append(connection, exchange):
        evidence.handles.save(connection, packed)


def _repository_read(context: Context) -> str | None:
    """The model may have gone to another repository than the one assumed, and the thread follows it."""
    called = (call.arguments for call in context.evidence.calls if not call.error)
    read = {f"{given['owner']}/{given['repo']}" for given in called if {"owner", "repo"} <= given.keys()}
    assumed = context.evidence.repository
    return read.pop() if len(read) == 1 else assumed.full_name if assumed else None
