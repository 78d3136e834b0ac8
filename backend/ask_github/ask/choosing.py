"""Which model a request goes to. The choice costs no model call."""

import re

from ask_github.ask.services import Services
from ask_github.core.model_choice import ModelChoice, ModelRole
from ask_github.golden.queries import GoldenQueries
from ask_github.request.context import Context

_MAY_WRITE = 0.1
_JUDGEMENT = re.compile(r"\b(?:review|should|risk\w*|safe|suggest|design)\b|리뷰해|검토|위험|괜찮", re.I)


async def choose_model(services: Services, context: Context, queries: GoldenQueries) -> ModelChoice:
    session, request = context.session, context.question.request
    earlier = context.thread.last.request if context.thread.last else ""
    routing = await services.router.route(
        session.catalogue,
        context.prompts,
        request,
        permitted=session.catalogue.tools,
        context=earlier,
        extra_examples=queries.routing_examples,
    )
    tools = session.catalogue.tools
    if not any(routing.scores.values()):
        return ModelChoice(ModelRole.MAIN, "the router is unavailable")
    if any(score >= _MAY_WRITE and not tools[name].read_only for name, score in routing.scores.items()):
        return ModelChoice(ModelRole.MAIN, "a write")
    if _JUDGEMENT.search(f"{earlier} {request}"):
        return ModelChoice(ModelRole.MAIN, "a review or an open question")
    return ModelChoice(ModelRole.SMALL, "a look-up")
