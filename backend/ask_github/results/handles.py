"""Names for the results of a thread, and their keeping between its requests."""

import re
from contextlib import suppress
from datetime import timedelta

import orjson
from isal import isal_zlib  # the same format as zlib, several times faster
from pydantic import TypeAdapter
from sqlalchemy import Connection

from ask_github.core.allowance import compute, hold
from ask_github.core.caller import Caller
from ask_github.core.clock import Clock, utc_now
from ask_github.core.settings import Settings
from ask_github.results.errors import QueryError, as_query_error
from ask_github.results.result import Result
from ask_github.store import handles as store
from ask_github.store.database import Database

_NAME = re.compile(r"r([1-9][0-9]{0,8})")
_MEGABYTE = 1_000_000
_INLINE_CHARS = 50_000
_RESULT = TypeAdapter(Result)


def handle_number(name: str) -> int:
    """For a name that was issued; `Handles.get` checks one that the model wrote."""
    return int(name[1:])


class Handles:
    """One request's view of its thread's results. They stay in memory until `save`."""

    def __init__(
        self,
        database: Database,
        settings: Settings,
        caller: Caller,
        thread: str,
        issued: int = 0,
        clock: Clock = utc_now,
    ) -> None:
        self._database, self._settings, self._clock = database, settings, clock
        self._scope, self._thread = caller.scope, thread
        self.issued = issued
        """How many names the thread has used. None is used again, even when its result has expired."""
        self.added: dict[str, Result] = {}
        self._loaded: dict[str, Result] = {}

    def reserve(self) -> str:
        """The next name, so that calls which run together are numbered in the order asked."""
        self.issued += 1
        return f"r{self.issued}"

    def put(self, name: str, result: Result) -> None:
        self.added[name] = result

    def add(self, result: Result) -> str:
        self.put(name := self.reserve(), result)
        return name

    async def get(self, name: str) -> Result:
        name = name.strip().lower()
        if result := self.added.get(name) or self._loaded.get(name):
            return result
        match = _NAME.fullmatch(name)
        if not match or int(match[1]) > self.issued:
            known = f"The last one is r{self.issued}." if self.issued else "No tool has been called yet."
            raise QueryError(f"There is no such handle. {known}")
        number, now = int(match[1]), self._clock()
        packed = await self._database.read(lambda c: store.load(c, self._scope, self._thread, number, now))
        if packed is None:
            raise QueryError(f"{name} has expired or was not kept. Call the tool again.")
        result = await compute(unpack, packed)
        with as_query_error():
            hold(result.size)
        self._loaded[name] = result
        return result

    async def live(self) -> list[str]:
        """The names of the thread's earlier results that can still be read."""
        now = self._clock()
        numbers = await self._database.read(lambda c: store.numbers(c, self._scope, self._thread, now))
        return [f"r{number}" for number in numbers]

    async def packed(self) -> dict[int, bytes]:
        """For `save`. Compressing is slow, so it comes before the transaction."""
        most = self._settings.handle_max_mb * _MEGABYTE
        kept = {handle_number(name): result for name, result in self.added.items() if result.size <= most}
        is_small = sum(result.size for result in kept.values()) <= _INLINE_CHARS
        return _pack_all(kept) if is_small else await compute(_pack_all, kept)

    def save(self, connection: Connection, packed: dict[int, bytes]) -> None:
        """Part of the transaction that ends the request."""
        if not packed:
            return
        settings, now = self._settings, self._clock()
        store.save(
            connection, self._scope, self._thread, packed, now + timedelta(hours=settings.handle_hours)
        )
        store.trim(connection, self._scope, int(settings.handles_per_caller_mb * _MEGABYTE), now)


def _pack_all(results: dict[int, Result]) -> dict[int, bytes]:
    packed = {}
    for number, result in results.items():
        with suppress(orjson.JSONEncodeError):  # one result that JSON cannot hold must not cost the others
            packed[number] = _pack(result)
    return packed


def _pack(result: Result) -> bytes:
    return isal_zlib.compress(orjson.dumps(_RESULT.dump_python(result)), level=1)


def unpack(packed: bytes) -> Result:
    return _RESULT.validate_python(orjson.loads(isal_zlib.decompress(packed)))
