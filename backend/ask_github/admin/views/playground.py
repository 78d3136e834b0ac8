"""Why a request would go the way it does, and then the request itself."""

from dataclasses import replace
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ask_github import sample
from ask_github.admin.panel import Panel
from ask_github.admin.rendering import render
from ask_github.admin.routes import Routes, ThePanel
from ask_github.admin.views.choices import ChoiceMade, model_made, reader_made
from ask_github.admin.views.preview import Estimate, WouldBeSent, would_be_sent
from ask_github.admin.views.request import RequestDetail, get_request
from ask_github.agent.prefix import prefix_tools
from ask_github.core.caller import Caller, WriteMode
from ask_github.core.question import Channel, Question
from ask_github.github.policy import permitted_tools
from ask_github.routing.suggesting import suggested_tools
from ask_github.store.keys import checked_login

routes = Routes("playground")

# No key can have this name, so it has budgets of its own.
_CALLER = Caller(key="(playground)", writes=WriteMode.OFF)
_SCORES = 8


class TypedRequest(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    request: Annotated[str, Field(max_length=20_000)] = ""
    repo: Annotated[str, Field(max_length=300)] = ""


class PlaygroundRun(TypedRequest):
    login: Annotated[
        str, AfterValidator(lambda typed: typed and checked_login(typed)), Field(description='Who "me" is.')
    ] = ""


class ToolScore(BaseModel):
    tool: str
    score: float
    core: bool
    picked: bool


class Neighbour(BaseModel):
    text: str
    tools: list[str]
    likeness: float


class GoldenVerdict(BaseModel):
    name: str | None = Field(description="The query that matches.")
    reason: str
    nearest: str | None
    slots: dict[str, str]
    uses_model: bool


class Inspection(BaseModel):
    golden: GoldenVerdict
    model: ChoiceMade
    reader: ChoiceMade
    scores: list[ToolScore] = Field(description="Every tool that callers may run, best first.")
    used_encoder: bool


class PricedInspection(Inspection):
    estimate: Estimate


class PlaygroundAnswer(BaseModel):
    answer: str
    status: str
    record: RequestDetail | None


@routes.api.get("/playground")
async def inspect(panel: ThePanel, trial: Annotated[PlaygroundRun, Query()]) -> PricedInspection:
    """Calls no model. For the estimate it reads from GitHub what the request would fetch ahead."""
    return PricedInspection(
        **vars(await _explain(panel, trial)), estimate=(await sent(panel, trial)).estimate
    )


@routes.api.get("/playground/sent")
async def sent(panel: ThePanel, trial: Annotated[PlaygroundRun, Query()]) -> WouldBeSent:
    """For a caller with the server's write mode. It reads GitHub, calls no model and is not recorded."""
    caller = replace(_caller(panel, trial), writes=panel.services.settings.writes)
    return await would_be_sent(panel, Question(trial.request, trial.repo or None), caller)


async def _explain(panel: Panel, trial: TypedRequest) -> Inspection:
    """Calls neither Claude nor GitHub."""
    services, settings, text = panel.services, panel.services.settings, trial.request
    await panel.corpus()  # so that the scores reflect the latest edit
    prompts = await services.library.current()
    catalogue = await panel.catalogue(prompts)
    golden = await services.golden_queries(prompts, catalogue)
    now = panel.now().astimezone(panel.zone)
    found = golden.explain(
        text,
        now=now,
        zone=panel.zone,
        repo=trial.repo or None,
        web_url=settings.web_url,
        owner=settings.default_owner,
    )
    permitted = permitted_tools(catalogue, Caller(writes=settings.writes))
    routing = await services.router.route(
        catalogue, prompts, text, permitted=permitted, extra_examples=golden.routing_examples
    )
    choices = await services.router.choose(catalogue, prompts, text, extra_examples=golden.routing_examples)
    match = found.match
    core = prefix_tools(catalogue, prompts)
    picked = set(suggested_tools(routing, choices, catalogue, prompts)).difference(core)
    return Inspection(
        golden=GoldenVerdict(
            name=match.name if match else None,
            reason=found.reason,
            nearest=found.nearest,
            slots=match.slot_texts if match else {},
            uses_model=match.uses_model if match else True,
        ),
        model=model_made(choices, found.match, settings),
        reader=reader_made(choices, found.match),
        scores=[
            ToolScore(tool=name, score=routing.scores[name], core=name in core, picked=name in picked)
            for name in routing.ranked
        ],
        used_encoder=routing.used_encoder,
    )


@routes.api.get("/playground/nearest")
async def nearest_examples(panel: ThePanel, trial: Annotated[TypedRequest, Query()]) -> list[Neighbour]:
    from ask_github.routing import survey as routing_survey  # scipy is slow to import

    found = await routing_survey.nearest_examples(await panel.corpus(), trial.request)
    return [Neighbour(text=one.text, tools=list(one.tools), likeness=likeness) for one, likeness in found]


@routes.api.post("/playground/run")
async def run(panel: ThePanel, trial: PlaygroundRun) -> PlaygroundAnswer:
    """As a caller's request runs: recorded and under the budgets. It never writes."""
    question = Question(trial.request, trial.repo or None)
    answer = await panel.asker.ask(question, _caller(panel, trial), Channel("panel"))
    record = await get_request(panel, answer.request_id) if answer.request_id else None
    return PlaygroundAnswer(answer=answer.text, status=answer.status, record=record)


@routes.pages.get("/playground")
async def playground_page(
    request: Request, panel: ThePanel, trial: Annotated[TypedRequest, Query()]
) -> Response:
    data = await _explain(panel, trial) if trial.request else None
    return render(request, "playground.html", data=data, trial=trial, shown_scores=_SCORES)


def _caller(panel: Panel, trial: PlaygroundRun) -> Caller:
    return replace(_CALLER, github_login=trial.login or (sample.VIEWER if panel.services.demo else None))


routes.page("/playground/sent", "parts/sent.html", sent)
routes.page("/playground/nearest", "parts/nearest.html", nearest_examples)
routes.page("/playground/run", "parts/outcome.html", run, "POST")
