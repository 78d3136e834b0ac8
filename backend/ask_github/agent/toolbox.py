"""Runs the calls of one model reply, together."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import anyio
from pydantic import ValidationError

from ask_github.agent.briefing import ToolBriefing
from ask_github.agent.calls import Call, ToolResult, with_guides
from ask_github.agent.inner_tools import CallTool, FindTools, ForEachIn, QueryResult
from ask_github.answers.draft import Draft
from ask_github.answers.references import draft_from_model, handles_in
from ask_github.core.blanks import is_null_word
from ask_github.core.errors import AskError
from ask_github.core.validation import describe_problems
from ask_github.github.arguments import without_blanks
from ask_github.github.errors import ToolError
from ask_github.readers.item_filters import NOBODY
from ask_github.request.context import Context
from ask_github.results.query import Query, QueryError
from ask_github.results.result import Result
from ask_github.store.traces import AgentCall

InnerCall = CallTool | QueryResult | FindTools

_NOUNS = (
    "branch|base|label(?:l?ed)?|tag|ref|path|file|folder|named|called|on|into|against|word|브랜치|라벨|태그"
)
_USED_AS_A_NAME = rf"""(?:\b(?:{_NOUNS})\W+|["'`]){{0}}\b|\b{{0}}\W*(?:{_NOUNS})\b|\b{{0}}[가-힣]"""
_INNER_TOOLS: dict[str, type[InnerCall]] = {
    "call_tool": CallTool,
    "query_result": QueryResult,
    "find_tools": FindTools,
}


def parse_call(call: Call) -> InnerCall:
    """A direct call to a GitHub tool is a call_tool with no options."""
    if call.name not in _INNER_TOOLS:
        return CallTool(name=call.name, arguments=call.arguments)
    try:
        return _INNER_TOOLS[call.name].model_validate(call.arguments)
    except ValidationError as error:
        raise QueryError(f"{call.name}: {describe_problems(error.errors())}.") from None


def write_in(context: Context, call: Call) -> CallTool | None:
    try:
        step = parse_call(call)
    except AskError:
        return None  # the reading toolbox says what is wrong with it
    if not isinstance(step, CallTool):
        return None
    tool = context.session.catalogue.tools.get(step.name)
    return step if tool and not tool.read_only else None


def _without_mere_inputs(calls: Sequence[Call], results: list[ToolResult]) -> list[ToolResult]:
    """A result that was fetched for a later call of the same reply to read is shown by its headline alone."""
    inputs = set()
    for step in map(parse_call, calls):
        if isinstance(step, QueryResult):
            inputs.add(step.handle)
        elif (
            isinstance(step, CallTool)
            and isinstance(step.for_each, ForEachIn)
            and step.for_each.select == "@"
        ):
            inputs.add(step.for_each.handle)
    headlines = (result.text.partition("\n")[0] for result in results)
    return [
        ToolResult(headline) if headline.partition(":")[0] in inputs else result
        for headline, result in zip(headlines, results, strict=True)
    ]


class ReadingToolbox:
    def __init__(self, context: Context, briefing: ToolBriefing) -> None:
        self._context = context
        self._briefing = briefing
        self.guides = briefing.guides
        self._enough_rows: set[str] = set()

    async def run(self, calls: Sequence[Call]) -> list[ToolResult] | Draft:
        results = [ToolResult("Not finished: the request ran out of time.", failed=True)] * len(calls)
        await self._context.channel.progress("Reading GitHub")
        known_guides, called = len(self.guides.given), []

        async def run_one(position: int, handle: str, earlier: dict[str, anyio.Event]) -> None:
            call, started = calls[position], time.perf_counter()
            now = self._context.session.clock()
            traced = AgentCall(started_at=now, name=call.name, arguments=call.arguments, handle=handle)
            self._context.evidence.trace.calls.append(traced)
            try:
                if isinstance(step := parse_call(call), CallTool):
                    called.append(step.name)
                results[position] = ToolResult(await self._run(step, handle, earlier))
                made = self._context.evidence.handles.added.get(handle)
                traced.failed, traced.rows = False, len(made.rows) if made and made.rows is not None else None
            except AskError as error:
                is_off = isinstance(error, ToolError) and error.feature_is_off
                results[position] = ToolResult(error.message, failed=True, is_finding=is_off)
                traced.error = error.message
            traced.duration_ms = round((time.perf_counter() - started) * 1000)
            if handle:
                done[handle].set()

        done: dict[str, anyio.Event] = {}
        with anyio.CancelScope(deadline=self._context.work_deadline):
            async with anyio.create_task_group() as tasks:
                for position, call in enumerate(calls):
                    handle = "" if call.name == "find_tools" else self._context.evidence.handles.reserve()
                    tasks.start_soon(run_one, position, handle, dict(done))
                    done[handle] = anyio.Event()
        guides = self.guides.due(called)
        if any(result.failed for result in results):
            return with_guides(results, guides)
        # An answer that was worded without a guide is not sent.
        draft = None if self.guides.given[known_guides:] else await self._early_answer(calls[-1], [*done])
        if draft and not draft.untraced:
            return draft
        *earlier, last = with_guides(_without_mere_inputs(calls, results), guides)
        return [*earlier, replace(last, untraced=draft.untraced if draft else ())]

    async def _run(self, step: InnerCall, handle: str, earlier: dict[str, anyio.Event]) -> str:
        if isinstance(step, FindTools):
            return await self._briefing.find(step.query)
        source = step if isinstance(step, QueryResult) else step.for_each
        if isinstance(source, QueryResult | ForEachIn) and source.handle in earlier:
            await earlier[source.handle].wait()
        if isinstance(step, QueryResult):
            return await self._query(step, handle)
        if isinstance(step.rows, int):
            self._enough_rows.add(handle)
        try:
            fetched = await self._fetch(step)
        except AskError as error:
            self._context.evidence.note_failure(step.name, step.arguments, error)
            raise
        if not step.select:
            return await self._context.evidence.show(handle, fetched)
        try:
            return await self._context.evidence.show(
                handle, await self._context.evidence.query(fetched, Query(step.select)), source=fetched
            )
        except QueryError as error:
            # Keeping the rows saves fetching every page again.
            self._context.evidence.keep(handle, fetched)
            raise QueryError(f"{error.message} {handle} holds the whole result for query_result.") from None

    async def _fetch(self, step: CallTool) -> Result:
        reads = self._context.reads
        arguments = self.meant_arguments(step)
        if not step.for_each:
            return await reads.read(step.name, arguments, rows=step.rows)
        each = (
            await self.arguments_from(step.for_each)
            if isinstance(step.for_each, ForEachIn)
            else step.for_each
        )
        return await reads.read_each(step.name, arguments, each, rows=step.rows)

    def meant_arguments(self, step: CallTool) -> dict[str, Any]:
        tool = self._context.reads.catalogue.tools.get(step.name)
        return without_blanks(tool, step.arguments, self._is_filler) if tool else step.arguments

    def _is_filler(self, text: str | None) -> bool:
        """The model's "null" is a name only if the asker, an earlier answer or GitHub has used it as one."""
        if text is None or not is_null_word(text) or text.strip().lower() == NOBODY:
            return False  # an assignee, label or milestone of "none" is a filter, on GitHub too
        context, word = self._context, text.strip()
        earlier = (f"{exchange.request} {exchange.answer}" for exchange in context.thread.exchanges)
        if re.search(
            _USED_AS_A_NAME.format(word),
            " ".join((context.question.request, *earlier)),
            re.ASCII | re.IGNORECASE,
        ):
            return False
        return not any(
            f'"{word}"' in leaf.text for result in context.evidence.results for leaf in result.leaves
        )

    async def arguments_from(self, source: ForEachIn) -> list[dict[str, Any]]:
        each = (
            await self._context.evidence.query(
                await self._context.evidence.source(source.handle), Query(source.select)
            )
        ).value
        each = [each] if isinstance(each, dict) else each
        if not each:
            raise QueryError(f"for_each selected nothing from {source.handle}, so no call was made.")
        if not isinstance(each, list) or not all(isinstance(item, dict) for item in each):
            raise QueryError('for_each must select objects of arguments, as "[].{pullNumber:number}" does.')
        return each

    async def _query(self, step: QueryResult, handle: str) -> str:
        context = self._context
        result = await context.evidence.source(step.handle)
        if step.all_pages and result.selection and not result.complete:
            raise QueryError(f'{step.handle} is a selection. Call the tool again with rows "all".')
        if step.all_pages and not result.complete:
            result = await context.reads.read_more(result)
            context.evidence.keep(step.handle.strip().lower(), result)
        # A search that stands alone is meant, whatever it looks for.
        search = None if (step.select or step.lines) and self._is_filler(step.search) else step.search
        file = None if self._is_filler(step.file) else step.file
        return await context.evidence.show(
            handle, await context.evidence.query(result, Query(step.select, search, step.lines, file))
        )

    async def _early_answer(self, call: Call, made: list[str]) -> Draft | None:
        """The answer that came with the call, if the results hold no surprise that the model should see.

        `made` are the handles of the reply's calls, this one's last.
        """
        step = parse_call(call)
        if isinstance(step, FindTools) or not step.answer or not (handles := handles_in(step.answer)):
            return None
        if made[-1] not in handles and not set(handles) <= set(made):
            return None  # it may have taken r1 for its own call's handle, though a result before it has that
        try:
            results = [await self._context.evidence.result(handle) for handle in handles]
            # A reader's own answer says how far it goes, and a count has no rows.
            reports = {
                name for name, one in zip(handles, results, strict=True) if one.report and not one.selection
            }
            evidence = self._context.evidence
            unused_guesses = evidence.guesses - set(handles)
            partial = evidence.unfinished() - self._enough_rows - reports - unused_guesses
            if partial or not all(result.value or (result.report and result.total) for result in results):
                return None
            return await draft_from_model(self._context, step.answer)
        except QueryError:
            return None
