"""The first message: everything that varies with the request, after the cached prefix."""

from collections.abc import Iterator

from ask_github.agent.fetching_ahead import fetch_ahead
from ask_github.request.context import Context
from ask_github.request.subject import SubjectKind
from ask_github.results.describing import describe, describe_call


def opening(context: Context, *sections: str | None) -> str:
    facts = [f"Now: {context.now:%a %Y-%m-%d %H:%M %z}."]
    if context.settings.github_host:
        facts.append(f"GitHub is at {context.settings.web_url}.")
    if context.evidence.repository:
        facts.append(
            f"Repository, unless the request names another: {context.evidence.repository.full_name}."
        )
    if owner := context.settings.default_owner:
        facts.append(f"Default owner: {owner.strip('@/')}.")
    if login := context.caller.github_login:
        facts.append(f"The asker is {login}.")
    facts += _subject(context)
    facts.append(f"Next handle: r{context.evidence.handles.issued + 1}.")
    parts = (" ".join(facts), *sections, f"<request>\n{context.question.request}\n</request>")
    return "\n\n".join(filter(None, parts))


def _subject(context: Context) -> Iterator[str]:
    evidence, subject = context.evidence, context.evidence.inherited or context.subject
    if subject and subject.is_checkout:
        yield f"The asker has {subject.label} checked out, and may not have pushed it."
    elif subject and subject.label:
        yield f"Subject, unless the request names another: {subject.label}."
    elif subject and subject.kind is SubjectKind.LIST:
        yield "Subject, unless the request names another: the last answer's list, with its filters."
    if evidence.matched and evidence.matched.request != context.question.request:
        yield f"The request changes this earlier one: {evidence.matched.request}"


async def fetch_what_is_named(context: Context) -> list[str]:
    """Returns what failed."""
    evidence, subject = context.evidence, context.subject
    fetched = await fetch_ahead(
        context.session,
        context.prompts,
        context.question.request,
        repository=evidence.repository,
        subject_url=subject.url(context.settings.web_url) if subject else None,
        web_url=context.settings.web_url,
        zone=context.settings.timezone,
        now=context.now,
        deadline=context.work_deadline,
        fetched=list(evidence.fetched.values()),
        language=context.language,
    )
    for result in fetched.results:
        evidence.handles.add(result)
    for call, fault in fetched.faults:
        evidence.note_failure(call.tool, call.arguments, fault)
    return fetched.failures


async def show_fetched(context: Context) -> list[str]:
    evidence = context.evidence
    return [f"{describe(r)} gave {await evidence.show(handle, r)}" for handle, r in evidence.fetched.items()]


def failed_calls(context: Context) -> list[str]:
    """The small model's, so that the main one does not make them again."""
    failed = (call for call in context.evidence.trace.calls if call.error)
    return [f"{describe_call(call.name, call.arguments)} failed: {call.error}" for call in failed]
