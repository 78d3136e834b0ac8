"""Checks a model's words against what it was shown in a request, and marks what does not trace."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ask_github.answers import stops
from ask_github.answers.checking.seen import Seen
from ask_github.answers.draft import Draft
from ask_github.answers.markdown import without_targets
from ask_github.core.allowance import OverAllowance, compute
from ask_github.core.language import Language, Sentence
from ask_github.request.context import Context
from ask_github.results.embed import escape

_EXCHANGES_READ = 10
_ATTACHMENT_CHARS = 1000
_RAW_CHARS = 500_000
_NOTE = Sentence(
    "These could not be confirmed from what was read, and may be wrong: ",
    "다음 내용은 읽은 자료에서 확인하지 못했으며 틀릴 수 있습니다: ",
)


async def checked(context: Context, draft: Draft, prose: str) -> Draft:
    """`prose` is what the model wrote itself, without what the server inserts."""
    # Compiling its patterns would slow a one-shot command that a template answers.
    from ask_github.answers.checking.untraced import untraced

    try:
        return replace(draft, untraced=await compute(lambda: untraced(prose, _seen(context))))
    except OverAllowance as error:
        return draft.stopped(error.status, stops.UNCHECKED)


def note_on(facts: Sequence[str], language: Language) -> str:
    return f"{_NOTE.said_in(language)}{escape('; '.join(facts))}."


def still_marked(page: str, rest: str) -> tuple[str, ...]:
    """Those of a page's marked facts that stand in the rest of its answer."""
    facts = _marked_in(page)
    lines = _plain_lines(rest) if facts else []
    return tuple(fact for fact in facts if any(_states(line, fact) for line in lines))


def _seen(context: Context) -> Seen:
    evidence, exchanges = context.evidence, context.thread.exchanges[-_EXCHANGES_READ:]
    earlier = [(each.request, _confirmed(each.answer)) for each in exchanges]
    pages = (page for result in evidence.results for leaf in result.leaves for page in leaf.pages)
    return Seen(
        context.question.request,
        context.now,
        [*earlier, *evidence.views],
        list(_told(context)),
        context.caller.github_login or "",
        [page.text[:_RAW_CHARS] for page in pages if not page.uri],
    )


def _told(context: Context) -> Iterator[str]:
    evidence = context.evidence
    yield from evidence.errors
    yield from (each.request for each in context.thread.exchanges[-_EXCHANGES_READ:])
    yield from (f"{name} {text[:_ATTACHMENT_CHARS]}" for name, text in context.question.attachments.items())
    if evidence.repository:
        yield evidence.repository.full_name
    if (subject := evidence.inherited or context.subject) and subject.label:
        yield str(subject.label)


def _confirmed(answer: str) -> str:
    """An earlier answer without the lines that were marked, which repeating must not make true."""
    facts = _marked_in(answer)
    return "\n".join(line for line in _plain_lines(answer) if not any(_states(line, fact) for fact in facts))


def _marked_in(answer: str) -> list[str]:
    lines = without_targets(answer).split("\n")
    notes = (line.partition(note)[2] for line in lines for note in (_NOTE.en, _NOTE.ko))
    return [fact.replace("\\", "") for note in notes if note for fact in note.removesuffix(".").split("; ")]


def _plain_lines(answer: str) -> list[str]:
    return without_targets(answer).replace("\\", "").replace("**", "").split("\n")


def _states(line: str, fact: str) -> bool:
    return fact.partition(" (")[0].strip('"…') in line.replace("`", "")
