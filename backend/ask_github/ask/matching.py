"""Finds the golden query for a request, as a follow-up in its thread and in the caller's checkout."""

from ask_github.ask.repository import checkout_subject
from ask_github.ask.services import Services
from ask_github.core.language import Sentence
from ask_github.github.names import Repository
from ask_github.golden.follow_ups import to_json
from ask_github.golden.match import Match
from ask_github.golden.queries import GoldenQueries
from ask_github.request.context import Context
from ask_github.request.subject import LastQuery, SubjectKind, ThreadSubject


async def find_match(services: Services, context: Context, queries: GoldenQueries) -> Match | None:
    subject = context.subject
    match = match_request(context, queries, context.given_repository, subject)
    if match is None:
        may_take_checkout = not (subject and subject.kind)  # "this branch"
    else:
        may_take_checkout = match.subject is None and SubjectKind.BRANCH in match.query.subjects
    if may_take_checkout:
        match = await _on_checkout(services, context, queries) or match
    if match:
        last = subject.query if subject and match.refines else None
        query = LastQuery(
            name=match.name,
            slots=to_json({**match.slots, **match.fields}),
            request=last.request if last else context.question.request,
            language=match.language,
        )
        context.evidence.note_match(query, None if match.refines else match.subject)
    return match


def match_request(
    context: Context, queries: GoldenQueries, repo: str | None, subject: ThreadSubject | None
) -> Match | None:
    zone, web_url = context.settings.timezone, context.settings.web_url
    request = context.question.request
    owner = context.settings.default_owner
    return queries.match(
        request, now=context.now, zone=zone, repo=repo, web_url=web_url, subject=subject, owner=owner
    )


async def _on_checkout(services: Services, context: Context, queries: GoldenQueries) -> Match | None:
    checkout = await checkout_subject(services, context)
    match = checkout and match_request(context, queries, context.given_repository, checkout)
    if not (checkout and checkout.repository and checkout.name and match and match.subject):
        return None
    place, branch = checkout.repository, checkout.name
    owner, _, name = place.partition("/")
    if await services.repositories.lacks_branch(context.session, Repository(owner, name), branch):
        context.evidence.note_assumption(
            Sentence(
                f"Your checkout's branch {branch} is not in {place} on GitHub, so this is not about it.",
                f"체크아웃한 {branch} 브랜치는 GitHub의 {place}에 없으므로, 그 브랜치에 대한 답이 아닙니다.",
            )
        )
        return None
    return match
