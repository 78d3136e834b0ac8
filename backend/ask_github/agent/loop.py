"""The agent: ask the model, run its calls, repeat, and end with a named status."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Protocol, cast

from ask_github.agent.prefix import Prefix
from ask_github.agent.system import SYSTEM
from ask_github.answers import stops
from ask_github.answers.draft import Draft
from ask_github.answers.references import draft_from_model
from ask_github.claude.meter import Meter
from ask_github.claude.prompt import Prompt
from ask_github.claude.quotes import LastCallOnly, OverRequestBudget
from ask_github.core.caller import WriteMode
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.language import Sentence
from ask_github.core.odd_text import encodable
from ask_github.request.context import Context
from ask_github.results.embed import escape
from ask_github.results.query import QueryError

if TYPE_CHECKING:
    from anthropic.types import Message, MessageParam, ToolResultBlockParam

# Characters for each result in turn, when they do not fit the budget. A turn is not worth taking with less.
_SMALLER_VIEWS = (6000, 3000, 1500)
_CLOSING_VIEWS = (*_SMALLER_VIEWS, 600, 0)


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class ToolResult:
    text: str
    failed: bool = False
    ran: bool = True
    """False if the model is asked to send the call again, which is then no repetition."""
    untraced: tuple[str, ...] = ()
    """What kept back the answer that came with the call."""


class Toolbox(Protocol):
    async def run(self, calls: Sequence[Call]) -> list[ToolResult] | Draft:
        """A result for each call, or the request's answer if the calls settle it."""


class _Stop(Exception):
    """A limit was reached, and the model gets one more call to say what it found."""

    def __init__(self, status: Status, reason: Sentence) -> None:
        self.status = status
        self.reason = reason


class Agent:
    def __init__(self, context: Context, meter: Meter, prefix: Prefix, opening: str) -> None:
        self._context = context
        self._meter = meter
        self._prefix = prefix
        self._messages: list[MessageParam] = []
        self._calls_run: Counter[str] = Counter()
        self._failures_seen: Counter[tuple[str, str]] = Counter()
        self._paused_text = ""
        self._may_mend = True
        self._unmended: Draft | None = None
        self._say(opening)

    async def run(self, toolbox: Toolbox) -> Draft:
        limit = self._context.settings.max_turns
        try:
            for _ in range(limit - 1):
                if draft := await self._turn(toolbox):
                    return draft
            raise _Stop(Status.TURN_LIMIT, stops.at_turn_limit(limit))
        except _Stop as stop:
            return self._unmended or await self._close(stop)
        except AskError:
            if self._unmended:
                return self._unmended
            raise

    async def answer_once(self) -> Draft:
        """One call with no tools, and a second if its answer has to be mended."""
        reply = await self._ask(last=True)
        draft = await self._last_word(reply)
        if draft.untraced and not draft.stop_reason:
            self._hear(reply)
            self._ask_to_mend(draft.untraced)
            with suppress(AskError):  # the first answer is paid for, and is sent with its marks
                mended = await self._last_word(await self._ask(last=True))
                if mended.text and not mended.stop_reason:
                    return mended
        return draft

    async def _last_word(self, reply: "Message") -> Draft:
        draft = await draft_from_model(self._context, _text(reply), lenient=True)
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
        calls = {
            block.id: Call(block.name, block.input) for block in reply.content if block.type == "tool_use"
        }
        if not (calls or _text(reply)):
            self._say("Your reply was empty. Answer the request.")
            return None
        self._hear(reply)
        if calls:
            return await self._use_tools(toolbox, calls)
        if reply.stop_reason == "pause_turn":
            self._paused_text += _text(reply) + " "
            self._say("Go on.")
            return None
        text, self._paused_text = self._paused_text + _text(reply), ""
        try:
            draft = await draft_from_model(self._context, text)
        except QueryError as error:
            self._say(f"A reference in your answer failed: {error.message} Send the whole answer again.")
            return None
        if draft.untraced and self._may_mend:
            self._unmended = draft
            self._ask_to_mend(draft.untraced)
            return None
        return draft

    def _ask_to_mend(self, untraced: Sequence[str]) -> None:
        self._may_mend = False
        self._say(
            f"Your answer was not sent. No result and nothing in the request holds: {'; '.join(untraced)}. "
            "Correct each from the results or leave it out, and send the whole answer again."
        )

    async def _use_tools(self, toolbox: Toolbox, by_id: dict[str, Call]) -> Draft | None:
        calls, limit = list(by_id.values()), self._context.settings.max_calls_per_turn
        stop, allowed = None, calls
        if max((self._calls_run + Counter(map(_canonical, calls))).values()) >= 3:
            stop, allowed = _Stop(Status.LOOP, stops.SAME_CALL), []
        elif len(calls) > limit:
            stop = _Stop(Status.CALL_LIMIT, stops.at_call_limit(limit))
            # Part of a batch of writes is not what was asked for.
            allowed = calls[:limit] if self._context.caller.writes is WriteMode.OFF else []
        results = await toolbox.run(allowed) if allowed else []
        if isinstance(results, Draft):
            return results.stopped(stop.status, stop.reason) if stop else results
        self._report(by_id, results + [ToolResult("Not run.", failed=True)] * (len(calls) - len(allowed)))
        if stop:
            raise stop
        self._calls_run.update(_canonical(call) for call, o in zip(calls, results, strict=True) if o.ran)
        self._check_failures([(call, o.text) for call, o in zip(calls, results, strict=True) if o.failed])
        if results[-1].untraced:
            self._ask_to_mend(results[-1].untraced)
        return None

    def _check_failures(self, failures: list[tuple[Call, str]]) -> None:
        """Stops when one call fails twice alike, or any in three turns: a second 404 is still a search."""
        self._failures_seen.update({(key, text) for call, text in failures for key in (_canonical(call), "")})
        for call, text in failures:
            if self._failures_seen[_canonical(call), text] >= 2 or self._failures_seen["", text] >= 3:
                raise _Stop(Status.LOOP, stops.same_failure(escape(text[:300])))

    async def _close(self, stop: _Stop) -> Draft:
        draft = Draft()
        if self._context.evidence.results or stop.status is Status.TURN_LIMIT:
            self._say(f"{stop.reason} {self._context.prompts.entries(SYSTEM)['closing']}")
            with suppress(AskError):  # the reason still stands, and the thread keeps what was fetched
                draft = await self._last_word(await self._ask(last=True))
        return draft.stopped(stop.status, stop.reason)

    async def _ask_for_turn(self) -> "Message":
        settings = self._context.settings
        try:
            return await self._ask(last=False)
        except (LastCallOnly, OverRequestBudget) as refusal:
            if isinstance(refusal, OverRequestBudget) and not self._context.bill.model_calls:
                raise
            reason = stops.at_budget(settings.request_budget_usd)
            raise _Stop(Status.BUDGET, reason) from None
        except AskError as error:
            if error.status is Status.DEADLINE:
                reason = stops.at_deadline(settings.deadline_seconds)
                raise _Stop(Status.DEADLINE, reason) from None
            raise

    async def _ask(self, *, last: bool) -> "Message":
        for budget in _CLOSING_VIEWS if last else _SMALLER_VIEWS:
            if any(len(block[field]) > budget for block, field in self._unanswered_blocks()):
                with suppress(LastCallOnly, OverRequestBudget):
                    return await self._ask_as_it_is(last=last)
                for block, field in self._unanswered_blocks():
                    block[field] = await self._context.evidence.shrink(block[field], budget)
        return await self._ask_as_it_is(last=last)

    def _unanswered_blocks(self) -> list[tuple[dict[str, Any], str]]:
        """Those since the model's last reply, which alone may change, each with the field of its text."""
        unanswered = takewhile(lambda message: message["role"] == "user", reversed(self._messages))
        blocks = (block for message in unanswered for block in cast(list[Any], message["content"]))
        return [(block, "text" if block["type"] == "text" else "content") for block in blocks]

    async def _ask_as_it_is(self, *, last: bool) -> "Message":
        context, prefix = self._context, self._prefix
        await context.channel.progress("Asking Claude")
        prompt = Prompt(
            prefix.tools,
            prefix.system,
            list(self._messages) if last else _with_breakpoint(self._messages),
            {"type": "none"} if last and prefix.tools else None,
        )
        deadline = context.deadline if last else context.work_deadline
        return await self._meter.create(
            prompt, context.bill, deadline=deadline, max_tokens=context.settings.max_output_tokens, last=last
        )

    def _hear(self, reply: "Message") -> None:
        blocks = [block.to_dict() for block in reply.content]  # thinking goes back untouched
        self._messages.append(cast("MessageParam", {"role": "assistant", "content": blocks}))

    def _say(self, text: str) -> None:
        self._messages.append({"role": "user", "content": [{"type": "text", "text": encodable(text)}]})

    def _report(self, calls: dict[str, Call], results: list[ToolResult]) -> None:
        blocks: list[ToolResultBlockParam] = []
        for call_id, result in zip(calls, results, strict=True):
            blocks.append({"type": "tool_result", "tool_use_id": call_id, "content": encodable(result.text)})
            if result.failed:
                blocks[-1]["is_error"] = True
        self._messages.append({"role": "user", "content": blocks})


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


def _text(reply: "Message") -> str:
    return "".join(block.text for block in reply.content if block.type == "text").strip()


def _canonical(call: Call) -> str:
    return json.dumps([call.name, call.arguments], sort_keys=True)


def _with_breakpoint(messages: list["MessageParam"]) -> list["MessageParam"]:
    """Marks a copy of the newest block, so that the next turn reads this one from the cache."""
    *earlier, last = messages
    *blocks, newest = cast(list[Any], last["content"])
    marked = [*blocks, newest | {"cache_control": {"type": "ephemeral"}}]
    return [*earlier, cast("MessageParam", {"role": last["role"], "content": marked})]
