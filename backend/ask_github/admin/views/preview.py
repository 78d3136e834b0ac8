"""All that a request would be sent, and what that would cost."""

from typing import Any

import orjson
from pydantic import BaseModel, Field

from ask_github.admin.panel import Panel
from ask_github.agent.guides import GUIDES
from ask_github.agent.prefix import team_entries
from ask_github.ask.preview import preview
from ask_github.ask.two_models import FirstCall
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError
from ask_github.core.model_choice import ModelRole
from ask_github.core.question import Approval, Channel, Question
from ask_github.request.context import Context
from ask_github.results.describing import describe
from ask_github.spend.prices import BYTES_PER_TOKEN, Tokens

_RESULT_TOKENS, _OUTPUT_TOKENS = 1500, 400
_CHANNEL = Channel("panel", approval=Approval.ELICITATION)  # as a client that can confirm a write


class Estimate(BaseModel):
    model_calls: int
    usd: float | None = Field(description="With the prefix cached; None if it cannot be told.")
    cold_usd: float | None
    cap_usd: float
    assumes: str


class UnsentCall(BaseModel):
    model: str
    role: ModelRole
    reason: str = Field(description="Why it goes to this model.")
    system: str
    team_entries: list[str] = Field(description="The entries of system/ that the team added to it.")
    tools: list[dict[str, Any]] = Field(description="Empty in the one call of a golden query.")
    guides: list[str]
    first_message: str


class WouldBeSent(BaseModel):
    problem: str | None = Field(default=None, description="With which the request would end.")
    fetched: list[str] = Field(default=[], description="The reads that are made before any model call.")
    call: UnsentCall | None = Field(default=None, description="None if no model is called.")
    estimate: Estimate


async def would_be_sent(panel: Panel, question: Question, caller: Caller) -> WouldBeSent:
    cap = float(panel.services.settings.request_budget_usd)
    try:
        seen = await preview(panel.services, question, caller, _CHANNEL)
    except AskError as error:
        unknown = Estimate(model_calls=0, usd=None, cold_usd=None, cap_usd=cap, assumes=error.message)
        return WouldBeSent(problem=error.message, estimate=unknown)
    fetched = [describe(result) for result in seen.context.evidence.fetched.values()]
    if seen.call is None:
        free = Estimate(model_calls=0, usd=0, cold_usd=0, cap_usd=cap, assumes="no model call")
        return WouldBeSent(fetched=fetched, estimate=free)
    call = _unsent(seen.context, seen.call)
    return WouldBeSent(fetched=fetched, call=call, estimate=await _estimate(panel, seen.call, cap))


def _unsent(context: Context, call: FirstCall) -> UnsentCall:
    """Guides are named by what the message is seen to hold."""
    choice, guides = context.bill.choice, context.prompts.entries(GUIDES)
    assert choice
    return UnsentCall(
        model=call.model.name,
        role=call.model.role,
        reason="the small model is unavailable" if context.bill.takeover else choice.reason,
        system="\n\n".join(block["text"] for block in call.prefix.system),
        team_entries=list(team_entries(context.prompts)),
        tools=[dict(tool) for tool in call.prefix.tools],
        guides=[name for name, one in guides.items() if one.text and f"\n{one.text}\n" in call.opening],
        first_message=call.opening,
    )


async def _estimate(panel: Panel, call: FirstCall, cap: float) -> Estimate:
    prefix, ttl = call.prefix, panel.services.settings.cache_ttl
    calls = 2 if prefix.tools else 1
    try:
        prices = await panel.services.spend.prices(call.model.name)
    except AskError as error:
        return Estimate(model_calls=calls, usd=None, cold_usd=None, cap_usd=cap, assumes=error.message)
    fixed = len(orjson.dumps(prefix)) // BYTES_PER_TOKEN
    cached = fixed if prefix.tools else 0
    each = len(call.opening.encode()) // BYTES_PER_TOKEN + fixed - cached
    fresh = calls * each + (calls - 1) * (_OUTPUT_TOKENS + _RESULT_TOKENS)
    read, write = (prices.prefix_cost(cached, ttl, cached=hit) for hit in (True, False))
    warm = prices.cost(Tokens(fresh=fresh, output=calls * _OUTPUT_TOKENS)) + calls * read
    results = f"{_RESULT_TOKENS:,} tokens of further results, and " if prefix.tools else ""
    assumes = f"{results}{_OUTPUT_TOKENS} tokens of output a call"
    return Estimate(
        model_calls=calls, usd=float(warm), cold_usd=float(warm - read + write), cap_usd=cap, assumes=assumes
    )
