"""Takes the writes out of a model's reply. Nothing here sends one."""

from collections.abc import Sequence

from ask_github.agent.calls import Call, ToolResult, with_guides
from ask_github.agent.inner_tools import CallTool, ForEachIn
from ask_github.agent.toolbox import ReadingToolbox, write_in
from ask_github.answers.draft import Draft
from ask_github.core.caller import WriteMode
from ask_github.core.errors import AskError
from ask_github.request.context import Context
from ask_github.writes.batches import Batches
from ask_github.writes.preparing import StepError, Write
from ask_github.writes.steps import WriteRefused

_MOST_STEPS = 100
_HELD_BACK = ToolResult(
    "Not run. Send all the writes again, in order, in a reply that holds nothing else.", ran=False
)


class WritingToolbox:
    def __init__(self, context: Context, reading: ReadingToolbox, batches: Batches) -> None:
        self._context = context
        self._reading = reading
        self._batches = batches

    async def run(self, calls: Sequence[Call]) -> list[ToolResult] | Draft:
        writes = {
            position: step for position, call in enumerate(calls) if (step := write_in(self._context, call))
        }
        if not writes:
            return await self._reading.run(calls)
        if self._context.caller.writes is WriteMode.OFF:
            await self._batches.refuse(
                [(step.name, step.arguments) for step in writes.values()], "Writes are off."
            )
            return await self._reading.run(calls)  # which refuses each of them
        # Writes may be premature while the model has not seen their guide, or what it is reading.
        guides = self._reading.guides.due(step.name for step in writes.values())
        if len(writes) == len(calls):
            held_back = with_guides([_HELD_BACK] * len(calls), guides)
            return held_back if guides else await self._submit(list(writes.values()))
        reads = [_unanswered(call) for position, call in enumerate(calls) if position not in writes]
        if isinstance(read := await self._reading.run(reads), Draft):
            return read
        results = iter(read)
        return with_guides(
            [_HELD_BACK if at in writes else next(results) for at in range(len(calls))], guides
        )

    async def _submit(self, steps: list[CallTool]) -> list[ToolResult] | Draft:
        writes: list[Write] = []
        positions: list[int] = []
        results = [_HELD_BACK] * len(steps)
        for position, step in enumerate(steps):
            try:
                expanded = await self._expand(step)
                if len(writes) + len(expanded) > _MOST_STEPS:
                    raise WriteRefused(
                        f"One batch holds at most {_MOST_STEPS} writes. Tell the asker to narrow it."
                    )
            except AskError as error:
                await self._batches.refuse([(step.name, step.arguments)], error.message)
                results[position] = ToolResult(error.message, failed=True)
                return results
            writes += expanded
            positions += [position] * len(expanded)
        await self._context.channel.progress("Checking the changes")
        try:
            return await self._batches.submit(writes)
        except StepError as error:
            problem = f"Step {error.index + 1}: {error.cause.message} No write was run."
            results[positions[error.index]] = ToolResult(problem, failed=True)
            return results

    async def _expand(self, step: CallTool) -> list[Write]:
        each = [{}] if step.for_each is None else step.for_each
        if isinstance(each, ForEachIn):
            if shortfall := (await self._context.evidence.result(each.handle)).shortfall:
                raise WriteRefused(
                    f'{each.handle} has {shortfall}. Fetch rows "all", or list the items yourself.'
                )
            each = await self._reading.arguments_from(each)
        if not each:
            raise WriteRefused("for_each is empty.")
        return [(step.name, self._reading.meant_arguments(step) | one) for one in each]


def _unanswered(call: Call) -> Call:
    """An answer sent with a read would end the request, and might claim that the writes were made."""
    return Call(call.name, {name: value for name, value in call.arguments.items() if name != "answer"})
