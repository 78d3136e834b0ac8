"""What the server adds to an answer, whatever its author said."""

from dataclasses import replace

from ask_github.answers.draft import Draft
from ask_github.answers.gaps import gaps
from ask_github.answers.pages import first_page
from ask_github.core.language import say
from ask_github.core.question import Mode
from ask_github.request.context import Context

_MOST_LISTED = 4
_PARTIAL = ("Partial data", "일부 데이터만 확인함")
_GO_ON = ('Send "continue" with this thread to go on.', '이 thread로 "계속"을 보내면 이어서 진행합니다.')
_MORE = (
    '{:,} more characters: send "more" with this thread.',
    '{:,}자가 남았습니다. 이 thread로 "계속"을 보내세요.',
)


def finish(context: Context, draft: Draft) -> Draft:
    """Cuts the first page and adds the notes to it."""
    if draft.offer:  # all that would run must be seen, so it is never paged
        return draft
    korean = context.language == "ko"
    page, rest = first_page(draft.text)
    notes = [_assumption(context)]
    if narrowed := context.session.confinement.note:
        notes.append(say(narrowed, context.language))
    if missed := gaps(context):
        notes.append(f"{_PARTIAL[korean]}: {'; '.join(missed[:_MOST_LISTED])}.")
    if draft.stop_reason:
        if not page and context.evidence.results:
            tools = sorted({result.tool for result in context.evidence.results})
            notes.append(f"Fetched but not summarised: {', '.join(tools)}.")
        notes.append(f"{draft.stop_reason} {_GO_ON[korean]}")
    if rest:
        notes.append(_MORE[korean].format(len(rest)))
    return replace(draft, text="\n\n".join(filter(None, (page, "\n".join(filter(None, notes))))), rest=rest)


def _assumption(context: Context) -> str | None:
    """Said only if the assumed repository was in fact read."""
    if not (context.evidence.repository and context.evidence.repository.assumed):
        return None
    name = context.evidence.repository.name.lower()
    used = any(name in str(call.arguments).lower() for call in context.session.calls)
    return context.evidence.repository.assumed if used or context.question.mode is Mode.PLAN else None
