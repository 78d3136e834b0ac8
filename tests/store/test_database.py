import subprocess
import sys
from decimal import Decimal

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import text

from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.store.database import Database
from ask_github.store.schema import Money
from tests.support.tables import metadata

MIGRATE = (
    "from ask_github.core.settings import Settings; from ask_github.store.database import Database;"
    "import alembic.command; print(flush=True); input(); Database(Settings()).migrate()"
)


async def test_the_migrations_build_the_schema_that_the_code_expects(any_database):
    differences = await any_database.read(lambda c: compare_metadata(MigrationContext.configure(c), metadata))
    assert differences == []


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_processes_that_start_together_all_migrate(kind, request):
    if kind == "postgres":
        request.getfixturevalue("postgres_url")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", MIGRATE], **pipes) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in processes:
        process.communicate(timeout=90)
    assert [process.returncode for process in processes] == [0] * 4


async def test_sqlite_is_in_wal_mode_and_private(database, settings):
    assert await database.read(lambda c: c.scalar(text("PRAGMA journal_mode"))) == "wal"
    assert settings.home.stat().st_mode & 0o077 == 0


async def test_a_database_from_a_later_release_is_refused_plainly(database):
    await database.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(AskError, match="later release"):
        database.migrate()


def test_a_file_that_is_no_database_is_named_and_left_alone(settings):
    settings.home.mkdir()
    (settings.home / "ask-github.db").write_text("notes " * 100)
    with pytest.raises(AskError, match="not a database"):
        Database(settings).migrate()
    assert (settings.home / "ask-github.db").read_text() == "notes " * 100


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(AskError, match="ASK_GITHUB_HOME"):
        Database(Settings(home=tmp_path / "file" / "home")).migrate()


@given(st.decimals(0, 1_000_000, places=11))
def test_money_is_stored_exactly(amount):
    assert Money().process_result_value(Money().process_bind_param(amount, None), None) == Decimal(amount)


def test_a_database_that_is_up_to_date_opens_without_alembic(any_database):
    program = (
        "import sys; from ask_github.core.settings import Settings;"
        "from ask_github.store.database import Database;"
        "Database(Settings()).migrate(); sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


async def test_postgres_ends_a_transaction_that_a_frozen_replica_left_open(postgres_url, database):
    for _ in range(2):  # a rollback must not undo the setting
        with database.engine.connect() as connection:
            assert connection.scalar(text("SHOW idle_in_transaction_session_timeout")) == "20s"
