"""The last pass over whatever a caller is sent: an answer, a later page, a preview or an error."""

from dataclasses import replace
from functools import partial

import anyio

from ask_github.answers.draft import Draft
from ask_github.answers.links import Traces, check_page
from ask_github.answers.markdown import links_in, open_fence, plain_links
from ask_github.answers.pages import PAGE_BREAK, PAGE_BYTES, at_page_break
from ask_github.answers.sources import Sources, sources_of
from ask_github.core.language import Sentence, language_of
from ask_github.core.question import Question
from ask_github.core.secrets import MARKER, redact
from ask_github.github.replies import REDACTED
from ask_github.request.context import Context
from ask_github.results.embed import escape

_REQUEST_REDACTED = Sentence(
    f"What you sent held a secret, which was replaced with {MARKER} before it was read.",
    f"보낸 내용에 비밀 값이 있어 읽기 전에 {MARKER}로 바꿨습니다.",
)
_RECOGNISED_CHARS = 200


async def checked_last(
    draft: Draft, question: Question, context: Context | None, web_url: str, secrets: tuple[str, ...]
) -> Draft:
    """Nothing may change the text after this. `question` is the cleaned one."""
    if _is_light(draft, context, web_url):
        return _checked(draft, question, context, web_url, secrets)
    with anyio.CancelScope(shield=True):  # a cancelled request is still recorded
        checked = await anyio.to_thread.run_sync(_checked, draft, question, context, web_url, secrets)
    return checked  # noqa: RET504 (mypy takes the scope to swallow errors)


def _is_light(draft: Draft, context: Context | None, web_url: str) -> bool:
    """Whether checking it needs no parser and no search of the results, and so less time than a thread."""
    is_follow_up = context and context.thread.last
    if is_follow_up or draft.inserted_links is not None or len(draft.text) + len(draft.rest) > PAGE_BYTES:
        return False
    targets = plain_links(f"{draft.text}\n{draft.rest}")
    return targets is not None and all(target.startswith(web_url + "/") for target in targets)


def _checked(
    draft: Draft, question: Question, context: Context | None, web_url: str, secrets: tuple[str, ...]
) -> Draft:
    unread = (context.thread.last.rest if context and context.thread.last else None) or ""
    awaited, following = at_page_break(unread)
    if awaited and draft.text.startswith(awaited[:_RECOGNISED_CHARS].rstrip()):
        # The results are no longer at hand, but the links of a stored rest were traced when it was cut.
        traces: Traces = (links_in(awaited) | links_in(at_page_break(following)[0])).__contains__
    else:
        sources = sources_of(context) if context else Sources([], [question.request], web_url)
        traces = partial(_traces, draft, sources, web_url)
    text, language = redact(draft.text, secrets), language_of(question.request)
    notes = [_REQUEST_REDACTED] if question.redacted else []
    if text != draft.text or _shows_redaction(text, question, context):
        notes.append(REDACTED)
    if unsaid := [said for note in notes if _unmarked(said := note.said_in(language)) not in _unmarked(text)]:
        closing = open_fence(text)
        text = "\n\n".join(filter(None, (f"{text}\n{closing}" if closing else text, "\n".join(unsaid))))
    rest = draft.rest
    if rest != unread:  # what follows a break is the server's own, and waits for its turn
        cut, later = at_page_break(rest)
        rest = PAGE_BREAK.join(filter(None, (check_page(cut, traces), later)))
    return replace(draft, text=check_page(text, traces), rest=rest)


def _traces(draft: Draft, sources: Sources, web_url: str, url: str) -> bool:
    """The server builds addresses on GitHub for itself. A model could hide data in one."""
    is_ours = url.startswith(web_url + "/") if draft.inserted_links is None else url in draft.inserted_links
    return is_ours or sources.traces(url)


def _shows_redaction(text: str, question: Question, context: Context | None) -> bool:
    """A file may hold the marker's words of its own accord, and then nothing was altered."""
    results = [leaf for result in context.evidence.results for leaf in result.leaves] if context else []
    altered = any(REDACTED in leaf.caveats for leaf in results) if results else not question.redacted
    return altered and _unmarked(text) != text


def _unmarked(text: str) -> str:
    return text.replace(MARKER, "").replace(escape(MARKER), "")
