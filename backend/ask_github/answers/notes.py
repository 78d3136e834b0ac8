"""What the server adds to an answer, whatever its author said."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ask_github.answers.checked import note_on
from ask_github.answers.draft import Draft
from ask_github.answers.gaps import gaps
from ask_github.answers.pages import PAGE_BREAK, first_page
from ask_github.answers.things import things_read_by
from ask_github.core.errors import Status
from ask_github.core.language import Sentence, say
from ask_github.core.question import Mode
from ask_github.github.names import parse_repository
from ask_github.request.context import Context
from ask_github.results.embed import escape

_MOST_GAPS = 4
_NUMBER = re.compile(r"#(\d+)")
_GO_ON = Sentence(
    'Send "continue" with this thread to go on.', '이 thread로 "계속"을 보내면 이어서 진행합니다.'
)
_MORE_ROWS = Sentence(
    'Send "more" with this thread for the next ones.',
    '이 thread로 "계속"을 보내면 다음 항목을 보여 드립니다.',
)
_READ_AS = Sentence("Read as", "조회 기준")
_PICKED_FROM = Sentence("Picked from", "고른 범위")


def finish(context: Context, draft: Draft) -> Draft:
    """Cuts the first page and adds the notes to it."""
    if draft.offer:  # all that would run must be seen, so it is never paged
        return draft
    language = context.language
    page, rest = first_page(draft.text)
    rest = PAGE_BREAK.join(filter(None, (rest, *_later_pages(context, draft.text))))
    said = [*_assumptions(context, page), *gaps(context, draft.text)[:_MOST_GAPS]]
    notes = [note for each in said if (note := escape(each.said_in(language))) not in page]
    notes += [note_on(draft.untraced, language)] if draft.untraced else []
    if narrowed := context.session.confinement.note:
        notes.append(say(narrowed, language))
    notes += _heading(context, page) if draft.status is Status.OK else ()
    if draft.stop_reason:
        notes += [] if page else [each.said_in(language) for each in _not_summarised(context)]
        notes.append(f"{say(draft.stop_reason, language)} {_GO_ON.said_in(language)}")
    if rest and draft.text.partition(PAGE_BREAK)[0].rstrip() != page:
        notes.append(_more_text(len(rest)).said_in(language))
    elif rest and not (context.evidence.matched and "count" in context.evidence.matched.slots):
        notes.append(_MORE_ROWS.said_in(language))
    text = "\n\n".join(filter(None, (page, "\n".join(notes))))
    status = Status.UNVERIFIED if draft.untraced and draft.status is Status.OK else draft.status
    return replace(draft, text=text, rest=rest, status=status)


def _later_pages(context: Context, answer: str) -> Iterator[str]:
    """Of the readers' lists whose first page the answer holds."""
    results = {id(each): each for each in (*context.evidence.fetched.values(), *context.evidence.quoted)}
    for report in (result.report for result in results.values() if result.report):
        first, *later = report.pages
        yield from later if first in answer else ()


def _assumptions(context: Context, page: str) -> Iterator[Sentence]:
    """What the request left unsaid, if it was in fact read."""
    evidence = context.evidence
    yield from evidence.assumptions
    called = " ".join(str(call.arguments) for call in evidence.calls).lower()
    is_plan = context.question.mode is Mode.PLAN
    subject, repository = evidence.inherited or context.subject, evidence.repository
    taken = evidence.inherited if evidence.matched else subject
    if taken and taken.label and taken.name and (evidence.matched or taken.name.lower() in called):
        label, is_named = taken.label, taken.name in context.question.request
        if taken.is_checkout and not is_named:
            yield Sentence(f"Assumed {label.en} from your checkout.", f"체크아웃한 {label.ko} 기준입니다.")
        elif not is_named and escape(taken.name) not in page.partition("\n")[0]:
            yield Sentence(f"Assumed {label.en} from this thread.", f"이 thread의 {label.ko} 기준입니다.")
        return
    given = parse_repository(context.question.repo or "", context.settings.web_url)
    if given and repository and given.full_name == repository.full_name:
        return
    if repository and repository.assumed and (is_plan or repository.name.lower() in called):
        yield repository.assumed
    elif repository and repository.name.lower() in called:
        name = repository.name.lower()
        if name not in f"{context.question.request} {context.question.repo} {page}".lower():
            yield from_the_thread(repository.full_name)


def from_the_thread(repository: str) -> Sentence:
    return Sentence(f"Assumed {repository} from this thread.", f"이 thread의 {repository} 저장소 기준입니다.")


def _heading(context: Context, page: str) -> list[str]:
    """The filters of a reader's list that a model put into its own words.

    After a select, or beside another list, they may not be those of the answer, so nothing is said.
    """
    lists = {id(each): each for each in context.evidence.results if each.rows is not None or each.selection}
    if len(lists) != 1 or not (only := lists.popitem()[1]).report:
        return []
    line = only.report.pages[0].partition("\n")[0]
    heading = line.rpartition(": ")[0] or line.rstrip(":")
    numbers = set(_NUMBER.findall(page))
    named = {str(row.get("number")) in numbers for row in only.records if isinstance(row, dict)}
    label = _PICKED_FROM if named == {True, False} else _READ_AS
    return [] if heading in page else [f"{label.said_in(context.language)}: {heading}."]


def without_headings(answer: str) -> str:
    """Takes off that last note, which a template's answer never gets."""
    rest, _, last = answer.rpartition("\n")
    return rest.rstrip() if rest and last.startswith((f"{_READ_AS.en}: ", f"{_READ_AS.ko}: ")) else answer


def _not_summarised(context: Context) -> Iterator[Sentence]:
    if read := dict.fromkeys(things_read_by(each.tool, each.arguments) for each in context.evidence.results):
        yield Sentence(
            f"Fetched but not summarised: {', '.join(things.en for things in read)}.",
            f"가져왔지만 요약하지 못한 것: {', '.join(things.ko for things in read)}.",
        )


def _more_text(chars: int) -> Sentence:
    return Sentence(
        f'{chars:,} more characters: send "more" with this thread.',
        f'{chars:,}자가 남았습니다. 이 thread로 "계속"을 보내세요.',
    )
