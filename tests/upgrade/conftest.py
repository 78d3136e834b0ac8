"""What release 0.1 (bf78b10) left behind, made by running it on the sample organisation.

database.json holds its rows, less the bulk: the cached prefix, the list of tools, most sums and threads,
and the shipped eval cases. Its pages were cut at 120 bytes, to keep the thread short. seen.json holds the
secrets that it printed and what its panel showed. pulled/ is part of a folder that it pulled, since edited.
"""

import json
from base64 import b64decode
from datetime import date, datetime
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import Date, DateTime, LargeBinary, MetaData

from ask_github.core.paths import MIGRATIONS
from ask_github.core.settings import Settings
from ask_github.store.database import Database

HERE = Path(__file__).parent


def stored(column, value):
    if isinstance(column.type, DateTime | Date):
        return (datetime if isinstance(column.type, DateTime) else date).fromisoformat(value)
    if isinstance(column.type, LargeBinary):
        return value.encode() if isinstance(value, str) else b64decode(value["base64"])
    return "".join(value) if column.name == "text" else value


@pytest.fixture(params=["sqlite", "postgresql"])
def released_database(request, clean_environment):
    if request.param == "postgresql":
        request.getfixturevalue("postgres_url")
    database, schema = Database(Settings()), MetaData()
    with database.engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        schema.reflect(connection)
        for name, rows in json.loads((HERE / "database.json").read_text("utf-8")).items():
            table = schema.tables[name]
            for row in rows:
                connection.execute(table.insert(), {key: stored(table.c[key], row[key]) for key in row})
    database.close()
