"""Turns away a change that nobody here could confirm, before a model is paid to prepare it."""

from ask_github.answers.draft import Draft
from ask_github.ask.choosing import choose
from ask_github.ask.services import Services
from ask_github.core.caller import WriteMode
from ask_github.core.errors import Status
from ask_github.core.language import Sentence
from ask_github.core.question import Mode
from ask_github.golden.queries import GoldenQueries
from ask_github.request.context import Context
from ask_github.writes.batches import NO_WAY_TO_CONFIRM, Batches
from ask_github.writes.intent import plainly_asks_to_write

_IF_MISREAD = Sentence(
    "If you only meant to ask, put it as a question.", "조회만 하려던 것이라면 질문으로 써 주세요."
)


async def refuse_unconfirmable(
    services: Services, context: Context, queries: GoldenQueries, batches: Batches
) -> Draft | None:
    question = context.question
    if batches.can_run or context.caller.writes is WriteMode.OFF or question.mode is Mode.PLAN:
        return None
    choices = await choose(services, context, queries)
    if plainly_asks_to_write(question.request, choices.chance_of_write):
        text = " ".join(one.said_in(context.language) for one in (NO_WAY_TO_CONFIRM, _IF_MISREAD))
        return Draft(text, Status.NEEDS_CONFIRMATION)
    return None
