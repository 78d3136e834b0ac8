"""The main model's loop: ask the model, run its calls, repeat, and end with a named status."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ask_github.agent.calls import Call, Toolbox, ToolResult
from ask_github.agent.conversation import Conversation, calls_in, text_in
from ask_github.agent.system import SYSTEM
from ask_github.answers import stops
from ask_github.answers.draft import Draft
from ask_github.answers.references import draft_from_model
from ask_github.answers.signals import needs_more
from ask_github.claude.quotes import LastCallOnly, OverRequestBudget
from ask_github.core.caller import WriteMode
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.language import Sentence
from ask_github.request.context import Context
from ask_github.results.embed import escape
from ask_github.results.query import QueryError
from ask_github.spend.accounts import OverSharedBudget

if TYPE_CHECKING:
    from anthropic.types import Message


class _Stop(Exception):
    """A limit was reached, and the model gets one more call to say what it found."""

    def __init__(self, status: Status, reason: Sentence | str) -> None:
        self.status = status
        self.reason = reason


class Agent:
    def __init__(self, context: Context, conversation: Conversation) -> None:
        self._context = context
        self._conversation = conversation
        self._calls_run: Counter[str] = Counter()
        self._failures_seen: Counter[tuple[str, str]] = Counter()
        self._paused_text = ""
        self._may_mend = True
        self._unmended: Draft | None = None

    async def run(self, toolbox: Toolbox) -> Draft:
        try:
            while self._turns_left > 1:
                if draft := await self._turn(toolbox):
                    return draft
            raise _Stop(Status.TURN_LIMIT, stops.at_turn_limit(self._context.settings.max_turns))
        except _Stop as stop:
            return self._unmended or await self._close(stop)
        except AskError:
            if self._unmended:
                return self._unmended
            raise

    async def answer_once(self) -> Draft:
        """One call with no tools, and a second if its answer has to be mended. Empty if it needs more."""
        reply = await self._ask_last()
        draft = await self._last_word(reply)
        if draft.untraced and not draft.stop_reason and self._turns_left > 0:
            self._conversation.hear(reply)
            self._ask_to_mend(draft.untraced)
            with suppress(AskError):  # the first answer is paid for, and is sent with its marks
                mended = await self._last_word(reply := await self._ask_last())
                if needs_more(text_in(reply)) or (mended.text and not mended.stop_reason):
                    return mended
        return draft

    @property
    def _turns_left(self) -> int:
        """The small model's turns count, and so does a golden query's one call."""
        return self._context.settings.max_turns - self._context.bill.turns

    async def _last_word(self, reply: "Message") -> Draft:
        if needs_more(text_in(reply)):
            return Draft()
        draft = await draft_from_model(self._context, text_in(reply), lenient=True)
        try:
            _check_stop_reason(reply)
        except _Stop as stop:
            return draft.stopped(stop.status, stop.reason)
        return draft

    async def _turn(self, toolbox: Toolbox) -> Draft | None:
        reply = await self._ask_for_turn()
        _check_stop_reason(reply)
        if reply.stop_reason == "schema_enforcement_failed":
            return None  # the API says to discard such a reply and run none of its calls
        calls = calls_in(reply)
        if not (calls or text_in(reply)):
            self._conversation.say("Your reply was empty. Answer the request.")
            return None
        self._conversation.hear(reply)
        if calls:
            self._unmended = None  # the new results may show it to be wrong
            return await self._use_tools(toolbox, calls)
        if reply.stop_reason == "pause_turn":
            self._paused_text += text_in(reply) + " "
            self._conversation.say("Go on.")
            return None
        text, self._paused_text = self._paused_text + text_in(reply), ""
        try:
            draft = await draft_from_model(self._context, text)
        except QueryError as error:
            self._conversation.say(
                f"A reference in your answer failed: {error.message} Send the whole answer again."
            )
            return None
        if draft.untraced and self._may_mend:
            self._unmended = draft
            self._ask_to_mend(draft.untraced)
            return None
        return draft

    def _ask_to_mend(self, untraced: Sequence[str]) -> None:
        self._may_mend = False
        self._conversation.say(
            f"Your answer was not sent. No result and nothing in the request holds: {'; '.join(untraced)}. "
            "Correct each from the results or leave it out, and send the whole answer again."
        )

    async def _use_tools(self, toolbox: Toolbox, by_id: dict[str, Call]) -> Draft | None:
        calls, limit = list(by_id.values()), self._context.settings.max_calls_per_turn
        stop, allowed = None, calls
        if max((self._calls_run + Counter(call.canonical for call in calls)).values()) >= 3:
            stop, allowed = _Stop(Status.LOOP, stops.SAME_CALL), []
        elif len(calls) > limit:
            stop = _Stop(Status.CALL_LIMIT, stops.at_call_limit(limit))
            # Part of a batch of writes is not what was asked for.
            allowed = calls[:limit] if self._context.caller.writes is WriteMode.OFF else []
        results = await toolbox.run(allowed) if allowed else []
        if isinstance(results, Draft):
            return results.stopped(stop.status, stop.reason) if stop else results
        self._conversation.report(
            by_id, results + [ToolResult("Not run.", failed=True)] * (len(calls) - len(allowed))
        )
        if stop:
            raise stop
        self._calls_run.update(call.canonical for call, o in zip(calls, results, strict=True) if o.ran)
        self._check_failures([(call, o.text) for call, o in zip(calls, results, strict=True) if o.failed])
        if results[-1].untraced:
            self._ask_to_mend(results[-1].untraced)
        return None

    def _check_failures(self, failures: list[tuple[Call, str]]) -> None:
        """Stops when one call fails twice alike, or any in three turns: a second 404 is still a search."""
        self._failures_seen.update({(key, text) for call, text in failures for key in (call.canonical, "")})
        for call, text in failures:
            if self._failures_seen[call.canonical, text] >= 2 or self._failures_seen["", text] >= 3:
                raise _Stop(Status.LOOP, stops.same_failure(escape(text[:300])))

    async def _close(self, stop: _Stop) -> Draft:
        draft = Draft()
        if self._turns_left > 0 and (self._context.evidence.results or stop.status is Status.TURN_LIMIT):
            self._conversation.say(f"{stop.reason} {self._context.prompts.entries(SYSTEM)['closing']}")
            with suppress(AskError):  # the reason still stands, and the thread keeps what was fetched
                draft = await self._last_word(await self._ask_last())
        return draft.stopped(stop.status, stop.reason)

    async def _ask_for_turn(self) -> "Message":
        settings = self._context.settings
        try:
            return await self._conversation.ask(self._context.work_deadline)
        except (LastCallOnly, OverRequestBudget) as refusal:
            if isinstance(refusal, OverRequestBudget) and not self._context.bill.model_calls:
                raise
            reason = stops.at_budget(settings.request_budget_usd)
            raise _Stop(Status.BUDGET, reason) from None
        except OverSharedBudget as refusal:
            if not self._context.bill.latest_turn:
                raise
            raise _Stop(Status.BUDGET, refusal.wording) from None
        except AskError as error:
            if error.status is Status.DEADLINE:
                reason = stops.at_deadline(settings.deadline_seconds)
                raise _Stop(Status.DEADLINE, reason) from None
            raise

    async def _ask_last(self) -> "Message":
        return await self._conversation.ask(self._context.deadline, last=True)


def _check_stop_reason(reply: "Message") -> None:
    """A reply that was cut off is dropped whole, since its last call or sentence is incomplete."""
    match reply.stop_reason:
        case "end_turn" | "stop_sequence" | "tool_use" | "pause_turn" | "schema_enforcement_failed":
            return
        case "max_tokens" | "model_context_window_exceeded":
            raise _Stop(Status.OUTPUT_LIMIT, stops.NO_ROOM)
        case "refusal":
            raise AskError(
                Sentence(
                    "Claude declined to answer this request.", "Claude가 이 요청에 답하기를 거절했습니다."
                ),
                Layer.CLAUDE,
                Status.REFUSED,
            )
        case other:
            raise AskError(f"Claude stopped for an unknown reason ({other}).", Layer.CLAUDE)
