"""The computation behind a paid answer, read from its trace."""

from dataclasses import replace

from ask_github.agent.calls import Call
from ask_github.agent.inner_tools import CallTool, FindTools, ForEachIn
from ask_github.agent.toolbox import parse_call
from ask_github.golden.draft import Computation
from ask_github.golden.draft_slots import refusal
from ask_github.store.traces import Trace

_TELLING_ROWS = 3
_PART_OF_A_TEXT = "the model picked a part of a text, which a plan cannot do"


def shown_by(trace: Trace) -> list[Computation]:
    """The results that the answer quotes, or else the last one, which the model put into words."""
    if trace.is_follow_up:
        raise refusal("the request follows another in its thread, on which its meaning may rest")
    parsed = {c.handle: parse_call(Call(c.name, c.arguments)) for c in trace.calls if not c.failed}
    steps = {handle: step for handle, step in parsed.items() if not isinstance(step, FindTools)}
    ahead = {read.handle: read for read in trace.ahead}
    unused = set(steps)  # what was fetched ahead is no choice of the model's, so it may go unused

    def computation(handle: str) -> Computation:
        unused.discard(handle := handle.strip().lower())
        if " " in handle:  # lines or a file follow it
            raise refusal(_PART_OF_A_TEXT)
        if read := ahead.get(handle):
            return Computation(read.tool, read.arguments)
        if (step := steps.get(handle)) is None:
            raise refusal(f"the answer rests on {handle}, which is no read that a plan can repeat")
        if isinstance(step, CallTool):
            each = step.for_each
            if isinstance(each, list):
                raise refusal("the model listed the items of a fan-out itself, and they would stay fixed")
            source = computation(each.handle).selecting(each.select) if isinstance(each, ForEachIn) else None
            return Computation(step.name, step.arguments, step.rows, for_each=source).selecting(step.select)
        if step.search or step.lines or step.file:
            raise refusal(_PART_OF_A_TEXT)
        source = computation(step.handle)
        return (replace(source, rows="all") if step.all_pages else source).selecting(step.select)

    shown = [computation(handle) for handle in trace.quoted or [*ahead, *steps][-1:]]
    if unused:
        raise refusal(f"the model also read {min(unused)}, and a plan cannot repeat what it made of that")
    return shown


def check_enough_rows(trace: Trace) -> None:
    """A model that saw two rows and kept both may have meant a filter that it never had to write."""
    calls = [call for call in trace.calls if call.handle and not call.failed]
    if calls and calls[-1].arguments.get("answer"):
        return  # it wrote the answer before it saw any
    fetched = [call.rows for call in calls if call.name != "query_result"]
    fetched += [read.rows for read in trace.ahead if read.handle in trace.quoted or not calls]
    if min((rows for rows in fetched if rows is not None), default=_TELLING_ROWS) < _TELLING_ROWS:
        raise refusal("the model answered from too few rows to tell whether it would leave others out")
