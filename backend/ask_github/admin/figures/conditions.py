"""The kinds of request that the figures count and the filters find."""

from datetime import UTC, datetime

from sqlalchemy import Text, cast, exists

from ask_github.core.errors import Status
from ask_github.evals.trial import CALLER
from ask_github.store.ledger import requests, tool_calls

END_OF_TIME = datetime(3000, 1, 1, tzinfo=UTC)

EVALS = CALLER.name
"""The caller of the evals' requests, which are not traffic."""

FAILED = (
    Status.ERROR,
    Status.DEADLINE,
    Status.TURN_LIMIT,
    Status.CALL_LIMIT,
    Status.OUTPUT_LIMIT,
    Status.LOOP,
    Status.REFUSED,
)
LIMITED = (Status.BUDGET, Status.RATE_LIMITED)
WITHOUT_MODEL = (requests.c.status == Status.OK) & (requests.c.model_calls == 0)

_call, _offered = tool_calls.c, cast(requests.c.offered, Text)
USED = (_call.shown_chars > 0) & _call.error.is_(None)
"""A call whose result was read, which leaves out the server's own look-ups."""
NOT_OFFERED = _offered.contains('"') & ~_offered.contains('"' + _call.tool + '"')
"""The router offered tools, but not this call's. As text, since JSON functions differ by database."""
ROUTER_MISS = (requests.c.status == Status.OK) & exists().where(
    _call.request_id == requests.c.id, USED, NOT_OFFERED
)
