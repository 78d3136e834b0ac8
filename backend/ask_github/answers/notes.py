"""What the server adds to an answer, whatever its author said."""

import re

from ask_github.answers.draft import Draft
from ask_github.answers.gaps import gaps
from ask_github.answers.pages import first_page
from ask_github.core.question import Mode
from ask_github.request.job import Job

_HANGUL = re.compile("[가-힣]")
_MOST_LISTED = 4
_PARTIAL = ("Partial data", "일부 데이터만 확인함")
_GO_ON = ('Send "continue" with this thread to go on.', '이 thread로 "계속"을 보내면 이어서 진행합니다.')
_MORE = (
    '{:,} more characters: send "more" with this thread.',
    '{:,}자가 남았습니다. 이 thread로 "계속"을 보내세요.',
)


def finish(job: Job, draft: Draft) -> tuple[str, str]:
    """The text to send now, and the pages that are left."""
    korean = bool(_HANGUL.search(job.question.request))
    page, rest = first_page(draft.text)
    notes = [_assumption(job)]
    if missed := gaps(job):
        notes.append(f"{_PARTIAL[korean]}: {'; '.join(missed[:_MOST_LISTED])}.")
    if draft.stop_reason:
        if not page and job.consulted:
            notes.append(f"Fetched but not summarised: {', '.join(sorted({r.tool for r in job.results}))}.")
        notes.append(f"{draft.stop_reason} {_GO_ON[korean]}")
    if rest:
        notes.append(_MORE[korean].format(len(rest)))
    return "\n\n".join(filter(None, (page, "\n".join(filter(None, notes))))), rest


def _assumption(job: Job) -> str | None:
    """Said only if the assumed repository was in fact read."""
    if not (job.repository and job.repository.assumed):
        return None
    name = job.repository.name.lower()
    used = any(name in str(call.arguments).lower() for call in job.record.tool_calls)
    return job.repository.assumed if used or job.question.mode is Mode.PLAN else None
