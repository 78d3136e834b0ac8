"""Why a request would go the way it does, and then the request itself."""

from dataclasses import replace
from typing import Annotated

import orjson
from fastapi import Query, Request, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ask_github import sample
from ask_github.admin.panel import Panel
from ask_github.admin.rendering import render
from ask_github.admin.routes import Routes, ThePanel
from ask_github.admin.views.choices import ChoiceMade, model_made, reader_made
from ask_github.admin.views.request import RequestDetail, get_request
from ask_github.agent.prefix import Prefix, build_prefix, one_call_prefix
from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import AskError
from ask_github.core.question import Channel, Question
from ask_github.github.policy import permitted_tools
from ask_github.spend.prices import BYTES_PER_TOKEN, Tokens
from ask_github.store.keys import checked_login

routes = Routes("playground")

# No key can have this name, so it has budgets of its own.
_CALLER = Caller(key="(playground)", writes=WriteMode.OFF)
_SCORES = 8
_RESULT_TOKENS, _OUTPUT_TOKENS = 1500, 400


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


class Estimate(BaseModel):
    model_calls: int
    usd: float | None = Field(description="With the prefix cached; None if the model has no price.")
    cold_usd: float | None
    cap_usd: float
    assumes: str


class Inspection(BaseModel):
    golden: GoldenVerdict
    model: ChoiceMade
    reader: ChoiceMade
    scores: list[ToolScore] = Field(description="Every tool that callers may run, best first.")
    used_encoder: bool
    estimate: Estimate


class PlaygroundAnswer(BaseModel):
    answer: str
    status: str
    record: RequestDetail | None


@routes.api.get("/playground")
async def inspect(panel: ThePanel, trial: Annotated[TypedRequest, Query()]) -> Inspection:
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
    if match := found.match:
        estimate = await _estimate(panel, int(match.uses_model), one_call_prefix(prompts), text)
    else:
        picks = orjson.dumps([catalogue.tools[name].model_definition for name in routing.picks]).decode()
        prefix = build_prefix(catalogue, prompts, settings.writes, settings.cache_ttl)
        estimate = await _estimate(panel, 2, prefix, text + picks)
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
            ToolScore(
                tool=name, score=routing.scores[name], core=name in routing.core, picked=name in routing.picks
            )
            for name in routing.ranked
        ],
        used_encoder=routing.used_encoder,
        estimate=estimate,
    )


@routes.api.get("/playground/nearest")
async def nearest_examples(panel: ThePanel, trial: Annotated[TypedRequest, Query()]) -> list[Neighbour]:
    from ask_github.routing import survey as routing_survey  # scipy is slow to import

    found = await routing_survey.nearest_examples(await panel.corpus(), trial.request)
    return [Neighbour(text=one.text, tools=list(one.tools), likeness=likeness) for one, likeness in found]


@routes.api.post("/playground/run")
async def run(panel: ThePanel, trial: PlaygroundRun) -> PlaygroundAnswer:
    """As a caller's request runs: recorded and under the budgets. It never writes."""
    login = trial.login or (sample.VIEWER if panel.services.demo else None)
    question = Question(trial.request, trial.repo or None)
    answer = await panel.asker.ask(question, replace(_CALLER, github_login=login), Channel("panel"))
    record = await get_request(panel, answer.request_id) if answer.request_id else None
    return PlaygroundAnswer(answer=answer.text, status=answer.status, record=record)


@routes.pages.get("/playground")
async def playground_page(
    request: Request, panel: ThePanel, trial: Annotated[TypedRequest, Query()]
) -> Response:
    data = await inspect(panel, trial) if trial.request else None
    return render(request, "playground.html", data=data, trial=trial, shown_scores=_SCORES)


async def _estimate(panel: Panel, calls: int, prefix: Prefix, opening: str) -> Estimate:
    settings = panel.services.settings
    assumes = f"{_RESULT_TOKENS:,} tokens of results, and {_OUTPUT_TOKENS} of output a call"
    cap = float(settings.request_budget_usd)
    if not calls:
        return Estimate(model_calls=0, usd=0, cold_usd=0, cap_usd=cap, assumes="no model call")
    try:
        prices = await panel.services.spend.prices()
    except AskError as error:
        return Estimate(model_calls=calls, usd=None, cold_usd=None, cap_usd=cap, assumes=error.message)
    fixed = len(orjson.dumps(prefix)) // BYTES_PER_TOKEN
    cached = fixed if prefix.tools else 0
    each = len(opening.encode()) // BYTES_PER_TOKEN + fixed - cached
    fresh = calls * each + (calls - 1) * _OUTPUT_TOKENS + _RESULT_TOKENS
    read, write = (prices.prefix_cost(cached, settings.cache_ttl, cached=hit) for hit in (True, False))
    warm = prices.cost(Tokens(fresh=fresh, output=calls * _OUTPUT_TOKENS)) + calls * read
    cold = warm - read + write
    return Estimate(model_calls=calls, usd=float(warm), cold_usd=float(cold), cap_usd=cap, assumes=assumes)


routes.page("/playground/nearest", "parts/nearest.html", nearest_examples)
routes.page("/playground/run", "parts/outcome.html", run, "POST")
