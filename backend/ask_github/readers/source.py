"""A reader's way to GitHub, and its clock."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

import anyio

from ask_github.core.dates import DateRange, parse_range
from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.paging import Rows, Until, before_deadline
from ask_github.github.policy import ME
from ask_github.github.session import Session
from ask_github.results.result import Result

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
U = TypeVar("U")

_MOST_NAMED = 120
_OUT_OF_TIME = Sentence("time ran out", "시간 초과")
_NO_ACCESS = Sentence("the token has no access", "토큰에 권한 없음")
_NO_TOOL = Sentence("the server does not offer the tool", "서버에서 도구를 쓸 수 없음")
_CAUSES = {
    ErrorKind.TIMEOUT: _OUT_OF_TIME,
    ErrorKind.OVER_ALLOWANCE: Sentence("it was too much for one request", "요청 하나의 처리 한도 초과"),
    ErrorKind.CALL_LIMIT: Sentence("the limit on GitHub calls was reached", "GitHub 호출 한도 도달"),
    ErrorKind.RATE_LIMIT: Sentence("GitHub's rate limit was reached", "GitHub 요청 한도 도달"),
    ErrorKind.NOT_FOUND: Sentence("not found, or hidden from the token", "없거나 토큰으로 볼 수 없음"),
    **dict.fromkeys((ErrorKind.MISSING_SCOPE, ErrorKind.FORBIDDEN, ErrorKind.SSO), _NO_ACCESS),
    **dict.fromkeys((ErrorKind.UNKNOWN_TOOL, ErrorKind.NOT_PERMITTED), _NO_TOOL),
}


def cause(error: ToolError) -> Sentence:
    """Why a read failed, as a phrase for people."""
    return _CAUSES.get(error.kind, Sentence("GitHub gave an error", "GitHub 오류"))


def unread(what: Sentence, error: ToolError) -> Sentence:
    why = cause(error)
    return Sentence(f"Could not read {what.en}: {why.en}.", f"읽지 못한 항목: {what.ko} ({why.ko}).")


@dataclass(frozen=True)
class FanOut(Generic[K, T]):
    done: dict[K, T]
    """In the order asked for."""
    failed: dict[K, ToolError]

    def gaps(self, name: Callable[[K], str] = str) -> list[Sentence]:
        """For each cause, a sentence that names what was left out."""
        by_cause: dict[Sentence, list[K]] = {}
        for key, error in self.failed.items():
            by_cause.setdefault(cause(error), []).append(key)
        return [
            unread(_named([name(key) for key in keys]), self.failed[keys[0]]) for keys in by_cause.values()
        ]


def _named(names: list[str]) -> Sentence:
    first, others = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return (
        Sentence(f"{first} and {others} more", f"{first} 외 {others}개")
        if others > 0
        else Sentence(first, first)
    )


class Source:
    def __init__(self, session: Session, now: datetime, rows: int | None = None) -> None:
        self.session = session
        self.rows = rows
        """How many rows of a list the caller wants to query, if it said."""
        self.results: list[Result] = []
        """What has been read."""
        self.zone = session.settings.timezone
        self.web_url = session.settings.web_url
        self.now = now.astimezone(self.zone)
        self._outcomes: dict[str, Result | ToolError] = {}
        self._turns: defaultdict[str, anyio.Lock] = defaultdict(anyio.Lock)

    def has(self, tool: str, argument: str | None = None) -> bool:
        """Whether the tool may run, and this server's version of it takes the argument."""
        return tool in self.session.permitted and (
            argument is None or argument in self.session.catalogue.tools[tool].properties
        )

    async def read(
        self, tool: str, arguments: Mapping[str, Any], *, rows: Rows = None, until: Until | None = None
    ) -> Result:
        """Arguments that are None are left out. Each read is made once, so one may start early on a guess."""
        given = {name: value for name, value in arguments.items() if value is not None}

        async def read() -> Result:
            self.results.append(result := await self.session.read(tool, given, rows=rows, until=until))
            return result

        if until:
            return await read()
        key = repr((tool, sorted(given.items()), rows))
        async with self._turns[key]:
            if key not in self._outcomes:
                self._outcomes[key] = await attempt(read())
        if isinstance(outcome := self._outcomes[key], ToolError):
            raise outcome
        return outcome

    async def login(self, name: str) -> str:
        return await self.session.login() if name.lower() == ME else name.removeprefix("@")

    def period(self, text: str) -> DateRange:
        try:
            return parse_range(text, self.now)
        except (ValueError, OverflowError):
            message = f"{text[:60]!r} is no period. Write 2026-01-31, 2026-01-01..2026-01-31 or 7d."
            raise ToolError(ErrorKind.BAD_ARGUMENTS, message) from None

    async def each(self, keys: Iterable[K], read: Callable[[K], Awaitable[T]]) -> FanOut[K, T]:
        """Ends before the deadline. A key that fails, or is not reached, keeps its error."""
        outcomes: dict[K, T | ToolError] = dict.fromkeys(
            keys, ToolError(ErrorKind.TIMEOUT, "Time ran out before this was read.")
        )
        waiting = iter(list(outcomes))

        async def work() -> None:
            for key in waiting:
                outcomes[key] = await attempt(read(key))

        with before_deadline():
            await together(*(work() for _ in range(self.session.settings.downstream_concurrency)))
        return FanOut(
            {key: one for key, one in outcomes.items() if not isinstance(one, ToolError)},
            {key: one for key, one in outcomes.items() if isinstance(one, ToolError)},
        )


async def attempt(read: Awaitable[T]) -> T | ToolError:
    """For a part that the answer can do without."""
    try:
        return await read
    except ToolError as error:
        return error


async def together(*reads: Awaitable[T]) -> list[T]:
    """One round trip. If some fail, the error of the first in the list is raised as it is."""
    outcomes: dict[int, T] = {}
    faults: dict[int, Exception] = {}

    async def run(index: int) -> None:
        try:
            outcomes[index] = await reads[index]
        except Exception as fault:  # a task group would wrap it in a group, which no caller expects
            faults[index] = fault

    async with anyio.create_task_group() as tasks:
        for index in range(len(reads)):
            tasks.start_soon(run, index)
    if faults:
        raise faults[min(faults)]
    return [outcomes[index] for index in range(len(reads))]


async def both(first: Awaitable[T], second: Awaitable[U]) -> tuple[T, U]:
    """`together` for two reads of different types."""
    pair: list[Any] = await together(first, second)
    return pair[0], pair[1]
