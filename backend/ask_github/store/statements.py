"""Building an upsert takes longer than running it, so those on a request's path are built once."""

from collections.abc import Callable

from sqlalchemy import Connection, Executable

Builder = Callable[[Connection], Executable]


def built_once(build: Builder) -> Builder:
    by_dialect: dict[str, Executable] = {}

    def statement(connection: Connection) -> Executable:
        if connection.dialect.name not in by_dialect:
            by_dialect[connection.dialect.name] = build(connection)
        return by_dialect[connection.dialect.name]

    return statement
