"""Settles which repository a request is about, and notes it in the evidence."""

from dataclasses import replace
from pathlib import Path

from ask_github.answers.notes import from_the_thread
from ask_github.ask.services import Services
from ask_github.core.language import Sentence
from ask_github.github.names import Repository
from ask_github.request.context import Context
from ask_github.request.subject import SubjectKind, ThreadSubject


async def resolve_repository(services: Services, context: Context, name: str | None) -> Repository:
    """For a plan that needs one. `name` is what the request calls it, if it does."""
    found = await services.repositories.resolve(
        context.session,
        name,
        argument=context.given_repository,
        working_directory=_checkout(services, context),
    )
    return _noted(context, found)


async def find_repository(services: Services, context: Context) -> None:
    """For a free-form request, which may be about none."""
    context.evidence.note_repository(None)
    request, checkout = context.question.request, _checkout(services, context)
    if found := await services.repositories.context(
        context.session, request, context.given_repository, checkout
    ):
        _noted(context, found)


async def checkout_subject(services: Services, context: Context) -> ThreadSubject | None:
    """The branch that is checked out, unless the request's repository is another."""
    directory = _checkout(services, context)
    if not (found := directory and await services.repositories.checkout(directory)):
        return None
    subject = ThreadSubject(
        kind=SubjectKind.BRANCH, repository=found[0].full_name, name=found[1], is_checkout=True
    )
    return subject if subject.is_in(context.given_repository, context.settings.web_url) else None


def assumption_behind_error(context: Context) -> Sentence | None:
    """An answer need not repeat the thread's repository, but an error does, since that may be its cause."""
    if (repository := context.evidence.repository) is None:
        return None
    if repository.assumed or _is_named(context, repository):
        return repository.assumed
    return from_the_thread(repository.full_name)


def _noted(context: Context, repository: Repository) -> Repository:
    """Nothing is assumed where the thread was there already, or where request and argument agree."""
    agreed = not context.question.repo or _is_named(context, repository)
    if agreed and repository.full_name == context.given_repository:
        repository = replace(repository, assumed=None)
    context.evidence.note_repository(repository)
    return repository


def _is_named(context: Context, repository: Repository) -> bool:
    return repository.name.lower() in context.question.request.lower()


def _checkout(services: Services, context: Context) -> Path | None:
    """A clone's remotes are on GitHub, of which the demo knows nothing."""
    return None if services.demo else context.channel.working_directory
