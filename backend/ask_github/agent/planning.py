"""mode="plan": the model's calls are checked and returned, and none is run."""

import re
from collections.abc import Sequence

from ask_github.agent.briefing import ToolBriefing
from ask_github.agent.calls import Call, ToolResult, with_guides
from ask_github.agent.inner_tools import CallTool, FindTools, ForEachIn
from ask_github.agent.toolbox import parse_call
from ask_github.answers.draft import Draft
from ask_github.core.errors import AskError, Layer
from ask_github.github.planned import PlannedCall, render_plan
from ask_github.request.context import Context
from ask_github.writes.calls import check_for_plan

_EARLIER_STEP = re.compile(r"\{\{[^{}]*?\b(step\d+)")


class PlanningToolbox:
    def __init__(self, context: Context, briefing: ToolBriefing) -> None:
        self._context = context
        self._briefing = briefing

    async def run(self, calls: Sequence[Call]) -> list[ToolResult] | Draft:
        planned: list[PlannedCall] = []
        results, finished = [], True
        for number, call in enumerate(calls, 1):
            try:
                step = parse_call(call)
                if isinstance(step, FindTools):
                    results.append(ToolResult(await self._briefing.find(step.query)))
                    finished = False
                    continue
                if not isinstance(step, CallTool) or isinstance(step.for_each, ForEachIn):
                    raise AskError("A plan has no results to read. Use a placeholder.", Layer.REQUEST)
                planned += self._plan(f"step{number}", step, {call.id for call in planned})
                results.append(ToolResult("Valid. Send it again with the rest of the plan.", ran=False))
            except AskError as error:
                results.append(ToolResult(error.message, failed=True))
                finished = False
        guides = self._briefing.guides.due(call.tool for call in planned)
        return Draft(render_plan(planned)) if finished and not guides else with_guides(results, guides)

    def _plan(self, name: str, step: CallTool, earlier: set[str]) -> list[PlannedCall]:
        each = step.for_each if isinstance(step.for_each, list) else [{}]
        after = tuple(dict.fromkeys(_EARLIER_STEP.findall(str([step.arguments, each]))))
        if unknown := set(after) - earlier:
            raise AskError(f"{min(unknown)} is not a valid earlier step.", Layer.REQUEST)
        notes = (f"rows wanted: {step.rows}",) if step.rows else ()
        checked = (check_for_plan(self._context, step.name, step.arguments | one) for one in each)
        return [PlannedCall(name, step.name, arguments, after, notes) for arguments in checked]
