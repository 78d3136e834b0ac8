"""Keeps text that GitHub's server has filtered from being written back or copied.

The filter leaves no trace: `Vec<T> is slow` is read as `Vec is slow`. So no text that passed through it
can be shown to be whole, and only its source tells that a write would lose something.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ask_github.answers.references import handles_in
from ask_github.core.allowance import compute
from ask_github.request.context import Context
from ask_github.results.errors import QueryError
from ask_github.results.result import Result
from ask_github.results.text.invisible import remove_invisible
from ask_github.writes.calls import WriteCall
from ask_github.writes.placeholders import PROSE, is_attachment
from ask_github.writes.steps import WriteRefused, WriteStep

_WRITTEN = frozenset({*PROSE, "content", "description", "custom_instructions"})
_FILTERED = frozenset({"title", "body", "message", "message_headline"})
_UNFILTERED = frozenset({"", "patch", "logs_content"})  # a file or diff is in no field
_NOT_LETTERS = re.compile(r"https?://\S+|[\W_]+")
_BOX = re.compile(r"^\s*(?:[-*+]|\d+\.) (?:\[[ xX]\])?")
# In letters. A shorter match may be chance, or a name that both texts have to use.
_LEAST_WHOLE = 8
_LEAST_PASSAGE = 60
_FILTER = (
    "GitHub's MCP server removes tags such as <T> and invisible characters from the text that it returns,"
    " without a trace"
)


class Texts:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._requests = [
            context.question.request,
            *(exchange.request for exchange in context.thread.exchanges),
        ]
        self._read: _Read | None = None

    def check_title(self, given: object, present: str, *, sanitised: bool) -> None:
        """The model is shown no invisible characters, even where the server sends them."""
        if (sanitised or remove_invisible(present) != present) and not self._is_askers(given):
            why = _FILTER if sanitised else "It holds invisible characters"
            raise WriteRefused(
                f"The present title cannot be read exactly. {why}, so a title made from it could lose them."
                " Only a whole new title, copied exactly from the request, may replace it. If the request"
                " has none, leave the title alone, give the asker this reason and ask for one."
            )

    def check_body(self, step: WriteStep, name: str, given: object) -> None:
        if not self._is_askers(given):
            raise WriteRefused(
                f"The present {name} cannot be read exactly, so only the asker's own text may replace it:"
                " one attachment, or text copied exactly from the request. Comment instead, or ask for"
                " the whole text."
            )
        if not is_attachment(given):
            step.overwrites = True  # the model chose which words

    async def check_copies(self, call: WriteCall) -> None:
        written = [(name, value) for name, value in call.arguments.items() if name in _WRITTEN]
        written += [(name, text) for name, text in _strings(call.changes) if not name.startswith("old")]
        for name, text in written:
            if not isinstance(text, str) or not text or self._is_askers(text):
                continue
            if name in PROSE and handles_in(text):
                raise WriteRefused(
                    f"{name} refers to a result. That works only in an answer, not in a write."
                )
            self._read = self._read or await self._read_in_thread()
            if source := await compute(self._read.source_of, text):
                raise WriteRefused(
                    f"{name} repeats {source}. {_FILTER}, so a copy could be incomplete. Refer to it by"
                    " number or link, or use your own words. If the asker wants an exact copy, write"
                    " nothing, give this reason and ask for the text as an attachment."
                )

    def _is_askers(self, given: object) -> bool:
        text = str(given).strip().casefold()
        return is_attachment(given) or (bool(text) and any(text in one.casefold() for one in self._requests))

    async def _read_in_thread(self) -> "_Read":
        handles = self._context.evidence.handles
        results = list(handles.added.values())
        for name in await handles.live() if self._context.thread.exchanges else ():
            with suppress(QueryError):  # it expired just now
                results.append(await handles.get(name))
        return await compute(_Read, results, self._requests)


class _Read:
    """The letters of every text that the model may have seen. Quoting or rewrapping leaves them the same."""

    def __init__(self, results: Iterable[Result], requests: Iterable[str]) -> None:
        self._filtered: dict[str, str] = {}
        self._lines: dict[str, str] = {}
        exact = list(requests)
        # A selection holds only what its source does, and may have renamed the fields.
        for result in (leaf for one in results if not one.selection for leaf in one.leaves):
            for field, text in _strings(result.value):
                if result.sanitised and field in _FILTERED:
                    source = f"a {field} that {result.tool} returned"
                    self._filtered[_letters(text)] = source
                    self._lines |= {_letters(_BOX.sub("", line)): source for line in text.splitlines()}
                elif field in _FILTERED or field in _UNFILTERED:
                    exact.append(text)
        self._filtered.pop("", None)
        self._exact = _letters(" ".join(exact)).casefold()

    def source_of(self, text: str) -> str | None:
        letters = _letters(text)
        if letters in self._lines and letters.casefold() not in self._exact:  # such as a task of a checklist
            return self._lines[letters]
        passages = set(_passages(letters))
        for filtered, source in self._filtered.items():
            if filtered in letters and len(filtered) >= min(_LEAST_WHOLE, len(letters) / 2):
                shared: Iterable[str] = [filtered]
            else:
                shared = passages.intersection(_passages(filtered)) if passages else ()
            if any(one.casefold() not in self._exact for one in shared):
                return source
        return None


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def _passages(letters: str) -> Iterator[str]:
    return (letters[end - _LEAST_PASSAGE : end] for end in range(_LEAST_PASSAGE, len(letters) + 1))


def _strings(value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """Each text inside `value`, with the name of its field."""
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, field)
    elif isinstance(value, dict):
        for name, inner in value.items():
            is_release_title = name == "name" and "tag_name" in value
            yield from _strings(inner, "title" if is_release_title else name)
