"""A golden query from a paid request. It is offered only if it keeps the run and replays to its facts."""

from dataclasses import replace
from functools import partial

import anyio

from ask_github.admin.panel import Panel
from ask_github.admin.views.request import RequestDetail
from ask_github.agent.calls import Call
from ask_github.agent.inner_tools import CallTool, FindTools, ForEachIn
from ask_github.agent.toolbox import parse_call
from ask_github.core.errors import Status
from ask_github.evals.trial import run_trial
from ask_github.golden.draft import Computation, draft_from_run
from ask_github.golden.draft_slots import refusal
from ask_github.golden.entry import GOLDEN
from ask_github.golden.facts import difference
from ask_github.library.library import Change
from ask_github.store.traces import Trace

_TELLING_ROWS = 3


async def proved_draft(panel: Panel, request: RequestDetail, name: str) -> tuple[str, str]:
    """The entry's text, and the answer that it gives now."""
    services, web_url = panel.services, panel.services.settings.web_url
    if request.status != Status.OK:
        raise refusal("the request was not answered")
    if not (request.text and request.answer and request.trace):
        raise refusal("no calls of the model are on record for this request")
    prompts = await services.library.latest()
    catalogue, asked_at = await panel.catalogue(prompts), request.started_at.astimezone(panel.zone)
    draft = partial(draft_from_run, request.text, _shown(request.trace), prompts, catalogue)
    text = await anyio.to_thread.run_sync(partial(draft, asked_at=asked_at, web_url=web_url))
    _check_enough_rows(request.trace)

    prompts = await services.library.preview([Change(GOLDEN.path(name), text, "")])
    queries = await services.golden_queries(prompts, await panel.catalogue(prompts))
    (case,) = queries.entries[name].tests
    found = queries.explain(case.request, now=asked_at, zone=panel.zone, repo=case.repo, web_url=web_url)
    if not found.match or found.match.name != name or found.match.uses_model:
        why = queries.disabled.get(name) or found.reason
        raise refusal(f"no template would take this wording. {why.rstrip('.')}")
    replay = (await run_trial(services, case, found.match, spend=False)).answer
    if replay.status is not Status.OK:
        raise refusal(f"its replay failed. {replay.text.rstrip('.')}")
    if differs := difference(request.text, request.answer, replay.text):
        raise refusal(f"{differs}. If GitHub has changed since, ask again in the playground")
    return text, replay.text


def _shown(trace: Trace) -> list[Computation]:
    """The results that the answer quotes, or else the last one, which the model put into words."""
    if trace.is_follow_up:
        raise refusal("the request follows another in its thread, on which its meaning may rest")
    parsed = {c.handle: parse_call(Call(c.name, c.arguments)) for c in trace.calls if not c.failed}
    steps = {handle: step for handle, step in parsed.items() if not isinstance(step, FindTools)}
    unused = set(steps)

    def computation(handle: str) -> Computation:
        unused.discard(handle := handle.strip().lower())
        if (step := steps.get(handle)) is None:
            raise refusal(f"the answer rests on {handle}, which no successful call of the model made")
        if isinstance(step, CallTool):
            each = step.for_each
            if isinstance(each, list):
                raise refusal("the model listed the items of a fan-out itself, and they would stay fixed")
            source = computation(each.handle).selecting(each.select) if isinstance(each, ForEachIn) else None
            return Computation(step.name, step.arguments, step.rows, for_each=source).selecting(step.select)
        if step.search or step.lines or step.file:
            raise refusal("the model picked a part of a text, which a plan cannot do")
        source = computation(step.handle)
        return (replace(source, rows="all") if step.all_pages else source).selecting(step.select)

    shown = [computation(handle) for handle in trace.quoted or list(steps)[-1:]]
    if unused:
        raise refusal(f"the model also read {min(unused)}, and a plan cannot repeat what it made of that")
    return shown


def _check_enough_rows(trace: Trace) -> None:
    """A model that saw two rows and kept both may have meant a filter that it never had to write."""
    calls = [call for call in trace.calls if call.handle and not call.failed]
    fetched = (call.rows for call in calls if call.name != "query_result" and call.rows is not None)
    if not calls[-1].arguments.get("answer") and min(fetched, default=_TELLING_ROWS) < _TELLING_ROWS:
        raise refusal("the model answered from too few rows to tell whether it would leave others out")
