"""The small model's loop: it reads and answers, and at the first doubt it hands the request over."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import anyio

from ask_github.agent.calls import Call, Toolbox
from ask_github.agent.conversation import Conversation, calls_in, text_in
from ask_github.agent.toolbox import write_in
from ask_github.answers.draft import Draft
from ask_github.answers.references import draft_from_model
from ask_github.answers.signals import hands_over, needs_more
from ask_github.claude.failures import ModelCallFailed
from ask_github.claude.quotes import Closing, LastCallOnly
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.model_choice import Takeover
from ask_github.request.context import Context
from ask_github.results.query import QueryError

if TYPE_CHECKING:
    from anthropic.types import Message

_MOST_TURNS = 3
_SHARE_OF_TIME = 0.5  # of what is left, for each call: a model that hangs must leave the main one time
_ODD_STOPS = {
    "refusal": Takeover.REFUSED,
    "max_tokens": Takeover.LIMIT,
    "model_context_window_exceeded": Takeover.LIMIT,
}


class HandOver(Exception):
    def __init__(self, cause: Takeover, fault: AskError | None = None) -> None:
        self.cause = cause
        self.fault = fault
        """Why the model is unavailable."""


class SmallAgent:
    """Returns only an answer that passed the check. Every other end is a HandOver."""

    def __init__(self, context: Context, conversation: Conversation, closing: Closing) -> None:
        """`closing` is the main model's last call, for which each of these leaves room."""
        self._context = context
        self._conversation = conversation
        self._closing = closing
        self._calls_run: set[str] = set()

    async def run(self, toolbox: Toolbox) -> Draft:
        bill = self._context.bill
        limit = min(bill.turns + _MOST_TURNS, self._context.settings.max_turns // 2)
        while bill.turns < limit:
            reply = await self._ask()
            if not (calls := calls_in(reply)):
                return await self._answer(reply)
            results = await toolbox.run(self._vetted(list(calls.values())))
            if isinstance(results, Draft):
                return _checked(results)
            if any(result.failed and not result.is_finding for result in results):
                raise HandOver(Takeover.BAD_CALL)
            if results[-1].untraced:
                raise HandOver(Takeover.FAILED_CHECK)
            self._conversation.hear(reply)
            self._conversation.report(calls, results)
        raise HandOver(Takeover.LIMIT)

    async def answer_once(self) -> Draft:
        """Empty if it needs more."""
        reply = await self._ask()
        return Draft() if needs_more(text_in(reply)) else await self._answer(reply)

    async def _ask(self) -> "Message":
        now = anyio.current_time()
        deadline = now + (self._context.work_deadline - now) * _SHARE_OF_TIME
        try:
            reply = await self._conversation.ask(deadline, closing=self._closing)
        except LastCallOnly:
            raise HandOver(Takeover.LIMIT) from None
        except AskError as error:
            if isinstance(error, ModelCallFailed) or error.layer is Layer.CONFIGURATION:
                raise HandOver(Takeover.UNAVAILABLE, error) from None
            if error.status in (Status.BUDGET, Status.DEADLINE):
                raise HandOver(Takeover.LIMIT) from None
            raise
        if reply.stop_reason not in ("end_turn", "stop_sequence", "tool_use"):
            raise HandOver(_ODD_STOPS.get(reply.stop_reason or "", Takeover.BAD_CALL))
        if hands_over(text_in(reply)) or any(_asks(call) for call in calls_in(reply).values()):
            raise HandOver(Takeover.ASKED)
        return reply

    def _vetted(self, calls: Sequence[Call]) -> Sequence[Call]:
        if any(write_in(self._context, call) for call in calls):
            raise HandOver(Takeover.WRITE)
        if len(calls) > self._context.settings.max_calls_per_turn:
            raise HandOver(Takeover.LIMIT)
        for call in calls:
            if call.canonical in self._calls_run:
                raise HandOver(Takeover.BAD_CALL)
            self._calls_run.add(call.canonical)
        return calls

    async def _answer(self, reply: "Message") -> Draft:
        try:
            draft = await draft_from_model(self._context, text_in(reply))
        except QueryError:  # a reference to what no result holds
            raise HandOver(Takeover.FAILED_CHECK) from None
        evidence = self._context.evidence
        # "No, there is none" holds no fact that the check could miss.
        if draft.status is Status.OK and not (
            evidence.results or evidence.errors or self._context.thread.last
        ):
            raise HandOver(Takeover.FAILED_CHECK)
        return _checked(draft)


def _asks(call: Call) -> bool:
    """The word may come as the name of a tool, or as the answer that goes with a call."""
    return any(hands_over(str(said)) for said in (call.name, *map(call.arguments.get, ("name", "answer"))))


def _checked(draft: Draft) -> Draft:
    if draft.stop_reason:  # the check could not run
        raise HandOver(Takeover.LIMIT)
    if draft.untraced or not draft.text:
        raise HandOver(Takeover.FAILED_CHECK)
    return draft
