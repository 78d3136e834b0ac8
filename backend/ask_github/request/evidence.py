"""The results of one request, and how much of them was read, shown to the model and quoted."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from ask_github.core.allowance import compute, hold
from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.names import Repository
from ask_github.github.session import Session
from ask_github.library.prompts import Prompts
from ask_github.request.guesses import rests_on
from ask_github.request.subject import LastQuery, ThreadSubject
from ask_github.results.describing import describe, describe_call
from ask_github.results.documents import documents
from ask_github.results.errors import as_query_error
from ask_github.results.handles import Handles, handle_number
from ask_github.results.query import Query, query
from ask_github.results.result import Result
from ask_github.results.show import show
from ask_github.store.ledger import ToolCallRecord
from ask_github.store.traces import Trace

T = TypeVar("T")

_INLINE_CHARS = 50_000
# A view drops each file's header lines, so even a whole diff comes out somewhat shorter.
_DIFF_HEADERS_CHARS = 2000
_LEFT_OUT = "\nNot shown: the budget of this request has no room for it."


class Evidence:
    def __init__(self, handles: Handles, session: Session, prompts: Prompts, now: datetime) -> None:
        """`now` is in the configured zone, in which results are shown."""
        assert now.tzinfo
        self.handles = handles
        self.trace = Trace()
        self._session, self._prompts, self._now, self._zone = session, prompts, now, now.tzinfo
        self._repository: Repository | None = None
        self._query: LastQuery | None = None
        self._inherited: ThreadSubject | None = None
        self._assumptions: list[Sentence] = []
        self._failures: list[tuple[str, Mapping[str, Any], ErrorKind]] = []
        self._errors: list[str] = []
        self._offered_tools: tuple[str, ...] = ()
        self._read: dict[str, Result] = {}
        self._before_select: dict[str, Result] = {}
        self._views: dict[str, str] = {}
        self._skimmed: list[Result] = []
        self._quoted: list[Result] = []
        self._guessed: frozenset[str] = frozenset()
        self._guesses: set[str] = set()
        self._guessed_calls = self._idle_calls = range(0)

    @property
    def repository(self) -> Repository | None:
        """The one that the request is taken to be about."""
        return self._repository

    @property
    def matched(self) -> LastQuery | None:
        """The golden query that the request is taken to be."""
        return self._query

    @property
    def inherited(self) -> ThreadSubject | None:
        """The subject that the request is taken to be about, though it names none."""
        return self._inherited

    @property
    def assumptions(self) -> Sequence[Sentence]:
        return self._assumptions

    @property
    def failures(self) -> Sequence[tuple[str, Mapping[str, Any], ErrorKind]]:
        """The calls whose results the model had to do without: their tools, arguments and causes."""
        return self._failures

    @property
    def offered_tools(self) -> tuple[str, ...]:
        return self._offered_tools

    @property
    def fetched(self) -> dict[str, Result]:
        """This request's own results by handle, in the order asked for."""
        return dict(sorted(self.handles.added.items(), key=lambda item: handle_number(item[0])))

    @property
    def fetched_ahead(self) -> dict[str, Result]:
        """Those of them that no model asked for."""
        asked_for = {call.handle for call in self.trace.calls}
        return {handle: result for handle, result in self.fetched.items() if handle not in asked_for}

    @property
    def results(self) -> list[Result]:
        """All that a model's answer may rest on, earlier requests' results too, in the order asked for."""
        by_handle = [*self._before_select.items(), *self._read.items()]
        return [result for _, result in sorted(by_handle, key=lambda item: handle_number(item[0]))]

    @property
    def views(self) -> list[tuple[str, str]]:
        """Each call, with the text that the model was shown for it."""
        return [(describe(self._read[handle]), view) for handle, view in self._views.items()]

    @property
    def errors(self) -> list[str]:
        """Each call that failed, with what the model was told of it."""
        failed = (f"{call.without_answer} {call.error}" for call in self.trace.calls if call.error)
        return [*self._errors, *failed]

    @property
    def skimmed(self) -> Sequence[Result]:
        """Diffs, files and replies of unknown shape of which the model was shown only a part."""
        return self._skimmed

    @property
    def quoted(self) -> Sequence[Result]:
        """The results that the answer holds by reference."""
        return self._quoted

    @property
    def guesses(self) -> Set[str]:
        """The handles of what was fetched on a guess, and that no call of the model's has read from."""
        return self._guesses

    @property
    def calls(self) -> list[ToolCallRecord]:
        """The calls to GitHub, without those of a guess that came to nothing."""
        return [call for at, call in enumerate(self._session.calls) if at not in self._idle_calls]

    def note_guesses(self, handles: Iterable[str], calls: range) -> None:
        """`calls` are the positions of the session's calls that served nothing but these guesses."""
        self._guessed, self._guessed_calls = frozenset(handles), calls
        self._guesses = set(self._guessed)
        self._idle_calls = range(0) if self._guesses else calls

    def drop_unused_guesses(self, request: str, answer: str) -> None:
        """So that they add no note to the answer, and do not become the thread's subject."""
        for handle in sorted(self._guesses):
            guess = self.handles.added[handle]
            if answer and self._may_rest_on(handle, request, answer):
                continue
            del self.handles.added[handle]
            self._read.pop(handle, None)
            self._skimmed = [result for result in self._skimmed if result is not guess]
        if self._guesses and not self.handles.added.keys() & self._guessed:
            self._idle_calls = self._guessed_calls
        self._guesses = set()

    def _may_rest_on(self, handle: str, request: str, answer: str) -> bool:
        """A plain "No" repeats nothing, and is wrong if the rows or the diff behind it were cut short."""
        guess = self.handles.added[handle]
        is_all_there_is = self._read.keys() == {handle}
        could_be_cut = self._skimmed if not self.trace.calls else []
        if is_all_there_is or any(guess is result for result in (*self._quoted, *could_be_cut)):
            return True
        others = [view for name, view in self._views.items() if name != handle]
        return rests_on(answer, self._views.get(handle, ""), " ".join([request, *others]))

    def note_repository(self, repository: Repository | None) -> None:
        self._repository = repository

    def note_match(self, query: LastQuery | None, inherited: ThreadSubject | None = None) -> None:
        self._query, self._inherited = query, inherited

    def note_assumption(self, sentence: Sentence) -> None:
        self._assumptions.append(sentence)

    def note_failure(self, tool: str, arguments: Mapping[str, Any], error: Exception) -> None:
        self._errors.append(f"{describe_call(tool, arguments)} {error}")
        if isinstance(error, ToolError):
            self._failures.append((tool, arguments, error.kind))

    def note_offered(self, tools: Sequence[str]) -> None:
        self._offered_tools = tuple(tools)

    def note_quoted(self, results: Sequence[Result]) -> None:
        self._quoted = list(results)

    def keep(self, handle: str, result: Result) -> None:
        self.handles.put(handle, result)
        self._read[handle] = result

    def unfinished(self) -> set[str]:
        """The handles of this request whose results, or what they were selected from, are partial."""
        return {handle for handle, result in self._read.items() if not result.complete} & self.fetched.keys()

    async def source(self, handle: str) -> Result:
        """For a call that reads from it, after which it is no longer a guess."""
        self._guesses.discard(handle.strip().lower())
        return await self.result(handle)

    async def result(self, handle: str) -> Result:
        result = self._read[handle.strip().lower()] = await self.handles.get(handle)
        return result

    async def query(self, result: Result, asked: Query) -> Result:
        # Always in a thread: a small result can still take a slow expression.
        found = await compute(partial(query, result, asked, zone=self._zone, now=self._now))
        if found.pages is not result.pages and found.size > _INLINE_CHARS:
            with as_query_error():
                hold(found.size)
        return found

    async def show(self, handle: str, result: Result, *, source: Result | None = None) -> str:
        """Keeps `result` under `handle` and returns the model's view. It was selected from `source`."""
        self.keep(handle, result)
        if source:
            self._before_select[handle] = source
        view, clipped = await shaping(partial(show, result, handle, self._prompts, zone=self._zone), result)
        self._views[handle] = view
        self._session.note_shown(source or result, len(view))
        cut = not result.focus and result.size - len(view) > _DIFF_HEADERS_CHARS + result.size // 5
        if clipped or (cut and any(document.kind in ("diff", "file") for document in documents(result))):
            self._skimmed.append(result)
        return view

    async def shrink(self, text: str, budget: int) -> str:
        """`text` with each view in it made again in about `budget` characters; with none, its headline."""
        for handle, view in self._views.items():
            if len(view) > budget and view in text:
                result, smaller = self._read[handle], view.partition("\n")[0] + _LEFT_OUT
                if budget:
                    again = partial(show, result, handle, self._prompts, zone=self._zone, budget=budget)
                    smaller = (await shaping(again, result)).text
                if len(smaller) < len(view):
                    text, self._views[handle] = text.replace(view, smaller), smaller
                    if not any(result is other for other in self._skimmed):
                        self._skimmed.append(result)
        return text


async def shaping(work: Callable[[], T], *results: Result) -> T:
    """Large results go to a thread, so that other requests go on; small ones are not worth the hop."""
    large = sum(result.size for result in results) > _INLINE_CHARS
    return await compute(work) if large else work()
