"""The first message: everything that varies with the request, after the cached prefix."""

import json
from collections.abc import Iterator

from ask_github.agent.fetching_ahead import fetch_ahead
from ask_github.golden.said import said_in
from ask_github.golden.vocabulary import Vocabulary
from ask_github.plans.named import LikelyReader
from ask_github.request.context import Context
from ask_github.request.subject import SubjectKind
from ask_github.results.describing import describe
from ask_github.routing.choices import Choices
from ask_github.routing.entries import choice_rules
from ask_github.routing.lessons import DIFF

_GUESSED = (
    "This call is a guess. If its arguments miss or misread anything asked, call again with the right ones.\n"
)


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


def _reader(context: Context, choices: Choices) -> str | None:
    """An opinion of a pull request needs its diff, however it is asked for."""
    return choices.reader or (DIFF if choices.wants_opinion and _may_guess(context) else None)


def is_review(context: Context, choices: Choices) -> bool:
    return _reader(context, choices) == DIFF and not choices.is_look_up


def _may_guess(context: Context) -> bool:
    return choice_rules(context.prompts).reader_from <= 1


def likely_reader(context: Context, choices: Choices, vocabulary: Vocabulary) -> LikelyReader:
    evidence, subject, request = context.evidence, context.subject, context.question.request
    repository, checkout = evidence.repository, evidence.inherited
    is_placed = repository and repository.full_name.lower() in request.lower()
    takes_the_subject = subject and subject.kind and (choices.follows_up or not is_placed)
    is_narrowed = context.caller.repositories is not None and not repository
    reader = _reader(context, choices)
    if not (reader or choices.is_look_up) or evidence.fetched or takes_the_subject or is_narrowed:
        return LikelyReader(reader)
    said = said_in(request, vocabulary, context.now, context.settings.web_url)
    if not reader and said and said.keys() & {"path", "folder"} and _may_guess(context):
        reader = "file"
    branch = {"branch": checkout.name} if checkout and choices.reader == "ci" else {}
    return LikelyReader(reader, None if said is None else {**branch, **said})


async def fetch_what_is_named(context: Context, choices: Choices, vocabulary: Vocabulary) -> list[str]:
    """And what the likely reader gives. Returns what failed."""
    evidence, subject, calls_before = context.evidence, context.subject, len(context.session.calls)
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
        likely=likely_reader(context, choices, vocabulary),
    )
    handles = {id(result): evidence.handles.add(result) for result in fetched.results}
    # A review rests on its diff, whether or not it quotes it.
    guesses = [] if is_review(context, choices) else fetched.guesses
    is_all_guessed = len(guesses) == len(fetched.results) and not fetched.faults
    calls = range(calls_before, len(context.session.calls) if is_all_guessed else calls_before)
    evidence.note_guesses([handles[id(result)] for result in guesses], calls)
    for call, fault in fetched.faults:
        evidence.note_failure(call.tool, call.arguments, fault)
    return fetched.failures


async def show_fetched(context: Context) -> list[str]:
    evidence = context.evidence
    return [
        _GUESSED * (handle in evidence.guesses) + f"{describe(one)} gave {await evidence.show(handle, one)}"
        for handle, one in evidence.fetched.items()
    ]


def earlier_calls(context: Context) -> Iterator[str]:
    """What the small model's results do not show: which calls failed, and how each selection was made."""
    for call in context.evidence.trace.calls:
        given = call.without_answer
        said = f"{call.name} {json.dumps(given, ensure_ascii=False)}"
        if call.error:
            yield f"{said} failed: {call.error}"
        elif call.handle and (call.name == "query_result" or given.get("select")):
            yield f"{call.handle} came from {said}. Check that it fits the request."
