"""The messages between the server and one model, which only grow, and the call that sends them."""

from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, cast

from ask_github.agent.calls import Call, ToolResult
from ask_github.agent.prefix import Prefix
from ask_github.claude.meter import Meter
from ask_github.claude.prompt import Prompt
from ask_github.claude.quotes import Closing, LastCallOnly, OverRequestBudget
from ask_github.core.allowance import wait_for_newcomers
from ask_github.core.odd_text import encodable
from ask_github.request.context import Context
from ask_github.spend.accounts import OverSharedBudget

if TYPE_CHECKING:
    from anthropic.types import Message, MessageParam, ToolResultBlockParam

# Characters for each result in turn, when they do not fit the budget. A turn is not worth taking with less.
_SMALLER_VIEWS = (6000, 3000, 1500)
_CLOSING_VIEWS = (*_SMALLER_VIEWS, 600, 0)


class Conversation:
    def __init__(self, context: Context, meter: Meter, prefix: Prefix, opening: str) -> None:
        self._context = context
        self._meter = meter
        self._prefix = prefix
        self._messages: list[MessageParam] = []
        self.say(opening)

    async def ask(self, deadline: float, *, last: bool = False, closing: Closing | None = None) -> "Message":
        """The `last` call has no tools. Any other leaves room for `closing`, or for this model's last."""

        async def attempt(*, final: bool) -> "Message":
            context = self._context
            await context.channel.progress("Asking Claude")
            await wait_for_newcomers()
            reply = await self._meter.create(
                self._prompt(last=last),
                context.bill,
                deadline=deadline,
                max_tokens=context.settings.max_output_tokens,
                last=last,
                closing=closing,
                final=final,
            )
            context.bill.turns += 1
            return reply

        for budget in _CLOSING_VIEWS if last else _SMALLER_VIEWS:
            if any(len(block[field]) > budget for block, field in self._unanswered_blocks()):
                try:
                    return await attempt(final=False)
                except (LastCallOnly, OverRequestBudget, OverSharedBudget) as refusal:
                    if isinstance(refusal, OverSharedBudget) and refusal.is_held:
                        raise
                for block, field in self._unanswered_blocks():
                    block[field] = await self._context.evidence.shrink(block[field], budget)
        return await attempt(final=True)

    def hear(self, reply: "Message") -> None:
        blocks = [block.to_dict() for block in reply.content]  # thinking goes back untouched
        self._messages.append(cast("MessageParam", {"role": "assistant", "content": blocks}))

    def say(self, text: str) -> None:
        self._messages.append({"role": "user", "content": [{"type": "text", "text": encodable(text)}]})

    def report(self, calls: dict[str, Call], results: Sequence[ToolResult]) -> None:
        blocks: list[ToolResultBlockParam] = []
        for call_id, result in zip(calls, results, strict=True):
            blocks.append({"type": "tool_result", "tool_use_id": call_id, "content": encodable(result.text)})
            if result.failed:
                blocks[-1]["is_error"] = True
        self._messages.append({"role": "user", "content": blocks})

    def _prompt(self, *, last: bool) -> Prompt:
        tools, system = self._prefix.tools, self._prefix.system
        if tools and not last:
            return Prompt(tools, system, _with_breakpoint(self._messages))
        return Prompt(tools, system, list(self._messages), {"type": "none"} if tools else None)

    def _unanswered_blocks(self) -> list[tuple[dict[str, Any], str]]:
        """Those since the model's last reply, which alone may change, each with the field of its text."""
        unanswered = takewhile(lambda message: message["role"] == "user", reversed(self._messages))
        blocks = (block for message in unanswered for block in cast(list[Any], message["content"]))
        return [(block, "text" if block["type"] == "text" else "content") for block in blocks]


def text_in(reply: "Message") -> str:
    return "".join(block.text for block in reply.content if block.type == "text").strip()


def calls_in(reply: "Message") -> dict[str, Call]:
    return {block.id: Call(block.name, block.input) for block in reply.content if block.type == "tool_use"}


def _with_breakpoint(messages: list["MessageParam"]) -> list["MessageParam"]:
    """Marks a copy of the newest block, so that the next turn reads this one from the cache."""
    *earlier, last = messages
    *blocks, newest = cast(list[Any], last["content"])
    marked = [*blocks, newest | {"cache_control": {"type": "ephemeral"}}]
    return [*earlier, cast("MessageParam", {"role": last["role"], "content": marked})]
