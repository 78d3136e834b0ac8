import pytest
from sqlalchemy import inspect, text

from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.store.database import Database


def run(statement):
    return lambda connection: connection.execute(text(statement))


@pytest.mark.parametrize("attempt", [1, 2])
async def test_any_database_is_migrated_empty_and_named_in_the_environment(any_database, attempt):
    tables = await any_database.read(lambda connection: inspect(connection).get_table_names())
    assert "alembic_version" in tables
    await any_database.write(run("CREATE TABLE only_once (n INTEGER)"))
    assert Database(Settings()).engine.url == any_database.engine.url


@pytest.mark.parametrize("end", ["stop", "kill"])
async def test_commits_outlive_a_restart(postgres, postgres_url, end):
    database = Database(Settings())
    await database.write(run("CREATE TABLE kept AS SELECT 7 AS n"))
    getattr(postgres, end)()
    with pytest.raises(AskError, match="unavailable"):
        await database.read(run("SELECT 1"))
    postgres.start()
    assert await database.read(lambda connection: connection.scalar(text("SELECT n FROM kept"))) == 7
    database.close()
