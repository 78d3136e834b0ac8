"""Names for the results of a thread, and their keeping between its requests."""

import re
import zlib
from contextlib import suppress
from datetime import timedelta

import anyio.to_thread
import orjson
from pydantic import TypeAdapter
from sqlalchemy import Connection

from ask_github.core.caller import Caller
from ask_github.core.clock import Clock, utc_now
from ask_github.core.settings import Settings
from ask_github.results.errors import QueryError
from ask_github.results.result import Result
from ask_github.store import handles as store
from ask_github.store.database import Database

_NAME = re.compile(r"r([1-9][0-9]{0,8})")
_MEGABYTE = 1_000_000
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
        self._loaded[name] = await anyio.to_thread.run_sync(_unpack, packed)
        return self._loaded[name]

    async def live(self) -> list[str]:
        """The names of the thread's earlier results that can still be read."""
        now = self._clock()
        numbers = await self._database.read(lambda c: store.numbers(c, self._scope, self._thread, now))
        return [f"r{number}" for number in numbers]

    def save(self, connection: Connection) -> None:
        """Part of the transaction that ends the request."""
        if not self.added:
            return
        settings, now = self._settings, self._clock()
        packed = {}
        for name, result in self.added.items():
            # One result that JSON cannot hold must not undo the transaction.
            with suppress(orjson.JSONEncodeError):
                if result.size <= settings.handle_max_mb * _MEGABYTE:
                    packed[handle_number(name)] = _pack(result)
        store.save(
            connection, self._scope, self._thread, packed, now + timedelta(hours=settings.handle_hours)
        )
        store.trim(connection, self._scope, int(settings.handles_per_caller_mb * _MEGABYTE), now)


def _pack(result: Result) -> bytes:
    return zlib.compress(orjson.dumps(_RESULT.dump_python(result)), level=1)


def _unpack(packed: bytes) -> Result:
    return _RESULT.validate_python(orjson.loads(zlib.decompress(packed)))
