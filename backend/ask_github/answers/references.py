"""Turns what the model wrote into a draft: its facts and links are checked and its references filled in."""

import re
import shlex
from functools import partial

import anyio

from ask_github.answers.checked import checked
from ask_github.answers.draft import Draft
from ask_github.answers.links import GAP, check_links
from ask_github.answers.markdown import links_in, open_fence
from ask_github.answers.pages import PAGE_BREAK
from ask_github.answers.signals import question_in
from ask_github.answers.sources import Sources, sources_of
from ask_github.core.errors import Status
from ask_github.request.context import Context
from ask_github.request.evidence import shaping
from ask_github.results.embed import embed
from ask_github.results.query import QueryError
from ask_github.results.result import Result

_MOST_REFERENCES = 50
# `${{ ... }}` is a workflow's own syntax.
_REFERENCE = re.compile(r"(?<!\$)\{\{ ?(r\d+)((?: [^{}\n]{0,500})?)\}\}")
# The server fences what it inserts, and that fence would close the model's.
_FENCED_REFERENCE = re.compile(r"^ *(```+)\w*\n\s*(\{\{ ?r\d[^{}\n]*\}\})\s*\n *\1 *$", re.MULTILINE)
# The indent of a later line is kept, as it may be what makes that line code.
_BLANK_START = re.compile(r"\A\s*\n|\A[ \t]+")


def handles_in(text: str) -> list[str]:
    return [found[1] for found in _REFERENCE.finditer(text)]


async def draft_from_model(context: Context, text: str, *, lenient: bool = False) -> Draft:
    """Raises QueryError for a bad reference, unless `lenient`: no turn is left in which to mend it."""
    question = question_in(text)
    text, status = (text, Status.OK) if question is None else (question, Status.NEEDS_INPUT)
    text = text.replace(GAP, "").replace(PAGE_BREAK, "").strip()
    text = _FENCED_REFERENCE.sub(r"\2", text)
    insertions, quoted = [], []
    for number, found in enumerate(_REFERENCE.finditer(text)):
        try:
            if number >= _MOST_REFERENCES:
                raise QueryError(f"An answer may hold {_MOST_REFERENCES} references.")
            result = await context.evidence.result(found[1])
            insertions.append(await _content(context, result, found[2]))
            quoted.append(result)
        except QueryError:
            if not lenient:
                raise
            insertions.append(f"({found[1]} could not be shown.)")
    context.evidence.note_quoted(quoted)
    context.evidence.trace.quoted = [(found[1] + found[2]).strip() for found in _REFERENCE.finditer(text)]
    compose = partial(_compose, _REFERENCE.sub(GAP, text), insertions, sources_of(context), status)
    return await checked(context, await anyio.to_thread.run_sync(compose), _REFERENCE.sub(GAP, text))


def _compose(prose: str, insertions: list[str], sources: Sources, status: Status) -> Draft:
    text = _fill(check_links(prose, sources).split(GAP), insertions)
    return Draft(text, status, inserted_links=frozenset().union(*map(links_in, set(insertions))))


async def _content(context: Context, result: Result, options: str) -> str:
    try:
        given = dict(option.split("=", 1) for option in shlex.split(options))
    except ValueError:
        given = {"": ""}
    if given.keys() - {"lines", "file"}:
        raise QueryError('A reference takes only lines=10-40 and file="path".')
    settings = context.settings
    work = partial(
        embed,
        result,
        context.prompts,
        web_url=settings.web_url,
        zone=settings.timezone,
        language=context.language,
        **given,
    )
    return await shaping(work, result)


def _fill(pieces: list[str], insertions: list[str]) -> str:
    text = pieces[0]
    for insertion, piece in zip(insertions, pieces[1:], strict=True):
        if "\n" in insertion:  # a table or a fence only works on lines of its own
            fence = open_fence(text)
            close, reopen = (f"\n{fence}", f"{fence}\n") if fence else ("", "")
            text = f"{text.rstrip()}{close}\n\n{insertion}\n\n{reopen}{_BLANK_START.sub('', piece)}"
        else:
            text += insertion + piece
    return text.strip()
