"""Transactions on SQLite or PostgreSQL, kept off the event loop."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

import anyio
from filelock import FileLock
from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError, InterfaceError, OperationalError

from ask_github.core.errors import AskError, Layer
from ask_github.core.odd_text import encodable, storable
from ask_github.core.paths import MIGRATIONS
from ask_github.core.settings import Settings

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

_THREADS = 8
_MOST_POSTPONED = 30_000
_MIGRATION_LOCK = 0x61736B
# A host that vanishes closes no connection, and the system would take many minutes to notice.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 20_000,
}


class Database:
    """A whole transaction is one plain function run in a thread: one hop, however many statements."""

    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._readers = ThreadPoolExecutor(_THREADS, "database")
        # SQLite has one writer at a time; a queue here is fairer and faster than its lock's polling.
        self._writers = ThreadPoolExecutor(1, "database-writer") if self.is_sqlite else self._readers
        self.engine = create_engine(
            url,
            pool_size=_THREADS + 1,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
            json_serializer=lambda value: json.dumps(encodable(value)),
            connect_args={"timeout": 15} if self.is_sqlite else _POSTGRES_TIMEOUTS,
        )
        event.listen(self.engine, "connect", _configure_sqlite if self.is_sqlite else _configure_postgres)
        event.listen(self.engine, "before_cursor_execute", _with_storable_text, retval=True)
        self._postponed: deque[Callable[[Connection], object]] = deque(maxlen=_MOST_POSTPONED)

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.wrap_future(self._readers.submit(self._transact, work, False))

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Runs to its end even if the request is cancelled, so that spend is never forgotten."""
        with anyio.CancelScope(shield=True):
            future = self._writers.submit(self._transact, work, True)
            result = await asyncio.shield(asyncio.wrap_future(future))
        return result  # noqa: RET504  (mypy cannot know that nothing cancels this scope)

    def postpone(self, work: Callable[[Connection], object]) -> None:
        """For what ended while the database was down. It must do no harm if it was committed after all."""
        self._postponed.append(work)

    async def catch_up(self) -> None:
        """Writes what was postponed, in order. Raises AskError while the database is still down."""
        while self._postponed:
            work = self._postponed.popleft()
            try:
                await self.write(work)
            except AskError:
                self._postponed.appendleft(work)
                raise

    def migrate(self) -> None:
        """Bring the schema up to date. Processes that start together take turns."""

        def upgrade(connection: Connection) -> None:
            if not self.is_sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
            if not _is_up_to_date(connection):
                _run_migrations(connection)

        # Switching a new file to WAL does not wait on SQLite's own lock.
        lock: AbstractContextManager[Any] = (
            FileLock(f"{self.engine.url.database}.lock") if self.is_sqlite else nullcontext()
        )
        try:
            with lock:
                self._transact(upgrade, True)
        except OSError as error:
            raise AskError(f"The database cannot be opened: {error}", Layer.DATABASE) from None

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    def _transact(self, work: Callable[[Connection], T], writes: bool) -> T:
        try:
            with self.engine.begin() as connection:
                if self.is_sqlite and writes:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                return work(connection)
        except DBAPIError as error:
            # A bare DatabaseError is a damaged file; its other subclasses are about the statement.
            if not isinstance(error, OperationalError | InterfaceError) and type(error) is not DatabaseError:
                raise
            cause = str(error.orig).partition("\n")[0]
            raise AskError(f"The database is unavailable: {cause}", Layer.DATABASE) from error


def upsert(connection: Connection, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """An INSERT with the `on_conflict_*` methods, which both databases spell alike."""
    return upsert_in(connection.dialect.name, table)


def upsert_in(dialect: str, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """For a statement that is built once, because building it costs more than running it."""
    return import_module(f"sqlalchemy.dialects.{dialect}").insert(table)  # type: ignore[no-any-return]


def _with_storable_text(
    _connection: object, _cursor: object, statement: str, parameters: Any, *_: object
) -> tuple[str, Any]:
    """One odd character from a model, a caller or GitHub must not undo a transaction."""
    return statement, _mended(parameters)


def _mended(value: Any) -> Any:
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict):
        return {name: _mended(inner) for name, inner in value.items()}
    return type(value)(map(_mended, value)) if isinstance(value, (list, tuple)) else value


def _is_up_to_date(connection: Connection) -> bool:
    """Spares most starts the import of Alembic. A migration's file is named after its revision."""
    latest = max(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("*.py"))
    revision = text("SELECT version_num FROM alembic_version")
    return inspect(connection).has_table("alembic_version") and connection.scalar(revision) == latest


def _run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        message = f"The database is from a later release of ask-github; upgrade this one. {error}"
        raise AskError(message, Layer.DATABASE) from None


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            message = (
                f"{settings.home} cannot be made ({error.strerror}). Set ASK_GITHUB_HOME to another folder."
            )
            raise AskError(message, Layer.CONFIGURATION) from None
        return URL.create("sqlite", database=str(settings.home / "ask-github.db"))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except ArgumentError:
        raise AskError("ASK_GITHUB_DATABASE_URL is not a database URL.", Layer.CONFIGURATION) from None
    drivers = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
    if url.get_backend_name() not in drivers:
        raise AskError("ASK_GITHUB_DATABASE_URL must name SQLite or PostgreSQL.", Layer.CONFIGURATION)
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise AskError(
            "ASK_GITHUB_DATABASE_URL must name a file: budgets have to outlast a process.",
            Layer.CONFIGURATION,
        )
    if url.get_backend_name() != "sqlite" and not find_spec("psycopg"):
        raise AskError("PostgreSQL needs the extra `postgres` of ask-github.", Layer.CONFIGURATION)
    return url.set(drivername=drivers[url.get_backend_name()])


def _configure_postgres(connection: Any, _: object) -> None:
    # A replica that freezes in a transaction would hold the budget's lock against all the others.
    connection.execute("SET idle_in_transaction_session_timeout = '20s'")
    connection.commit()


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions begin where _transact says, not where the driver guesses
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA foreign_keys=ON")
