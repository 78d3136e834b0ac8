"""Tests for a substring, each in the spelling that its database scans fastest."""

from typing import Any

from sqlalchemy import Boolean, ColumnElement, func
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _ByDialect(FunctionElement[bool]):
    """Takes SQLite's condition, then PostgreSQL's."""

    type = Boolean()
    inherit_cache = True


@compiles(_ByDialect)
def _choose(element: _ByDialect, compiler: SQLCompiler, **options: Any) -> str:
    sqlite, postgresql = element.clauses
    return f"({compiler.process(sqlite if compiler.dialect.name == 'sqlite' else postgresql, **options)})"


def holds(column: ColumnElement[str], text: str) -> ColumnElement[bool]:
    return _ByDialect(func.instr(column, text) > 0, func.strpos(column, text) > 0)


def holds_in_any_case(column: ColumnElement[str], text: str) -> ColumnElement[bool]:
    # SQLite's LIKE ignores case as it is, and is four times slower through lower().
    return _ByDialect(column.contains(text, autoescape=True), column.icontains(text, autoescape=True))
