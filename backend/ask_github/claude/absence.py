"""Whether a model is not served to this account, by the ledger, so that each process need not find out."""

from datetime import timedelta

from sqlalchemy import select

from ask_github.spend.service import Spend
from ask_github.store.model_calls import CallState, model_calls

_TRIED_AGAIN_AFTER = timedelta(minutes=15)
_NOT_SERVED = ("unknown_model", "refused_credentials")
# A gateway may answer 400 for a model that it lacks, but one such answer may be the fault of the call.
_REJECTIONS = 3


async def is_absent(spend: Spend, model: str) -> bool:
    call, now = model_calls.c, spend.clock()
    recent = call.started_at.between(now - _TRIED_AGAIN_AFTER, now)
    query = (
        select(call.stop_reason)
        .where(recent, call.model == model, call.state != CallState.RESERVED)
        .order_by(call.started_at.desc(), call.id.desc())
        .limit(_REJECTIONS)
    )
    latest = await spend.database.read(lambda connection: connection.scalars(query).all())
    return bool(latest) and (latest[0] in _NOT_SERVED or list(latest) == ["rejected"] * _REJECTIONS)
