"""The ways to settle a request, cheapest first."""

import logging

from ask_github.answers.checked import still_marked
from ask_github.answers.draft import Draft
from ask_github.answers.notes import finish
from ask_github.answers.pages import asks_for_more, asks_for_the_rest
from ask_github.ask.by_agent import answer_by_agent
from ask_github.ask.by_golden_query import answer_by_golden_query
from ask_github.ask.model_gate import ModelGate
from ask_github.ask.services import Services
from ask_github.ask.unconfirmable import refuse_unconfirmable
from ask_github.core.errors import Status
from ask_github.core.language import Sentence
from ask_github.golden.plan import PlanFailed
from ask_github.request.context import Context
from ask_github.writes.batches import Batches
from ask_github.writes.placeholders import check_attachments

logger = logging.getLogger(__name__)

_NO_MORE = Sentence(
    "The last answer has no further page. If its list goes on, narrow it by date, author or label.",
    "다음 페이지가 없습니다. 목록이 더 있다면 기간, 작성자, 라벨로 좁혀 주세요.",
)


async def settle(services: Services, context: Context) -> Draft:
    draft = await _draft(services, context)
    answer = "" if draft.status is Status.NEEDS_INPUT and not context.evidence.quoted else draft.text
    context.evidence.drop_unused_guesses(context.question.request, answer)
    return finish(context, draft)


async def _draft(services: Services, context: Context) -> Draft:
    question, batches = context.question, Batches(context, services.database, services.clock)
    if question.decision:
        return await batches.decide(question.decision)
    check_attachments(question.attachments, context.secrets)

    if asks_for_more(question.request) and (draft := _next_page(context) or await batches.resume()):
        return draft

    queries = await services.golden_queries(context.prompts, context.session.catalogue)
    gate = ModelGate(services, context)
    try:
        if draft := await answer_by_golden_query(services, context, queries, gate):
            return draft
    except PlanFailed as failure:
        logger.debug("A golden query handed request %s over to the agent.", context.bill.request_id)
        await gate.admit_after(failure)

    if draft := await refuse_unconfirmable(services, context, queries, batches):
        return draft
    await gate.admit()
    return await answer_by_agent(services, context, queries, batches)


def _next_page(context: Context) -> Draft | None:
    last, subject = context.thread.last, context.subject
    if last and last.rest:
        return Draft(last.rest, untraced=still_marked(last.answer, last.rest))
    if last and asks_for_the_rest(context.question.request) and not asks_for_more(last.request):
        return None
    is_a_templates_list = (
        subject and subject.rows not in (None, "release") and subject.query and subject.query.is_free
    )
    return Draft(_NO_MORE.said_in(context.language)) if is_a_templates_list else None
