"""Which model a request goes to, and which reader runs ahead of it. Neither choice costs a model call."""

from ask_github.ask.services import Services
from ask_github.core.model_choice import ModelChoice, ModelRole
from ask_github.golden.queries import GoldenQueries
from ask_github.request.context import Context
from ask_github.routing.choices import Choices


async def choose(services: Services, context: Context, queries: GoldenQueries) -> Choices:
    return await services.router.choose(
        context.session.catalogue,
        context.prompts,
        context.question.request,
        earlier=[exchange.request for exchange in context.thread.exchanges],
        extra_examples=queries.routing_examples,
    )


async def choose_model(services: Services, context: Context, queries: GoldenQueries) -> ModelChoice:
    if context.question.attachments:
        return ModelChoice(ModelRole.MAIN, "attachments, which are for a write")
    return (await choose(services, context, queries)).model
