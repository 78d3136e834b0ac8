"""Readers as read tools, so that plans, fetching ahead and the agent call them as they call GitHub's own."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import Any

import orjson
from pydantic import ValidationError

from ask_github.core.allowance import compute
from ask_github.core.language import Language
from ask_github.core.validation import describe_problems
from ask_github.github.arguments import check_arguments
from ask_github.github.catalogue import Catalogue, Tool
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.notes import ToolNotes
from ask_github.github.paging import Rows, Until, check_rows
from ask_github.github.session import Session
from ask_github.readers.reader import INLINE_ROWS, Reader, Reading
from ask_github.readers.registry import READERS
from ask_github.readers.source import Source
from ask_github.readers.wording import Wording
from ask_github.results.report import ReaderReport
from ask_github.results.result import Page, Part, Result

_SCHEMA_KEYS = ("type", "enum", "items", "description")


@lru_cache(maxsize=32)
def offered_readers(catalogue: Catalogue) -> dict[str, Tool]:
    """Those for which the server has the tools, switched on. A tool of the server's own keeps its name."""
    usable = {name for name, tool in catalogue.tools.items() if tool.read_only and tool.notes.enabled}
    return {
        name: _as_tool(name)
        for name, reader in READERS.items()
        if name not in catalogue.tools and reader.can_run_on(usable)
    }


@lru_cache(maxsize=32)
def with_readers(catalogue: Catalogue) -> Catalogue:
    joined = copy(catalogue)
    joined.tools = {**catalogue.tools, **offered_readers(catalogue)}
    return joined


def tools_behind(readers: Iterable[str]) -> set[str]:
    """GitHub's own tools for which these readers stand."""
    needs = (need for name in readers for need in (*READERS[name].needs, *READERS[name].also_stands_for))
    return {tool for need in needs for tool in need.split("|")}


@cache
def _as_tool(name: str) -> Tool:
    reader = READERS[name]
    full = reader.arguments.model_json_schema()
    properties = {key: _brief(one, full.get("$defs", {})) for key, one in full["properties"].items()}
    schema = {"type": "object", "properties": properties, "required": full.get("required", [])}
    return Tool(name, reader.description, schema, read_only=True, notes=ToolNotes())


def _brief(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Only what the model needs, since every byte is in the prefix. The rest is checked by pydantic."""
    schema = next((one for one in schema.get("anyOf", ()) if one.get("type") != "null"), {}) | schema
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], {}) | schema
    brief = {key: schema[key] for key in _SCHEMA_KEYS if key in schema}
    return brief | ({"items": _brief(brief["items"], definitions)} if "items" in brief else {})


class Reads:
    """A session's read tools and the readers, behind the session's own methods."""

    def __init__(self, session: Session, now: datetime, language: Language = "en") -> None:
        self._session = session
        self._language = language
        self._source = Source(session, now)
        self.underlying: list[Result] = []
        """What the readers read from GitHub's own tools."""

    @property
    def catalogue(self) -> Catalogue:
        return with_readers(self._session.catalogue)

    def is_reader(self, tool: str) -> bool:
        return tool in offered_readers(self._session.catalogue)

    def check(self, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        if not self.is_reader(tool):
            return self._session.check(tool, arguments)
        source = self._source
        return check_arguments(_as_tool(tool), arguments, zone=source.zone, web_url=source.web_url)

    async def read(
        self, tool: str, arguments: Mapping[str, Any], *, rows: Rows = None, until: Until | None = None
    ) -> Result:
        if not self.is_reader(tool):
            return await self._session.read(tool, arguments, rows=rows, until=until)
        source = Source(self._session, self._source.now, self._most_rows(rows))
        result = await _run(READERS[tool], source, self.check(tool, arguments), self._language)
        self.underlying += source.results
        return result

    async def read_more(self, result: Result) -> Result:
        if result.report:
            return await self.read(result.tool, result.arguments, rows="all")
        if self.is_reader(result.tool):
            each = [part.arguments for part in result.parts]
            return await self.read_each(result.tool, result.arguments, each, rows="all")
        return await self._session.read_more(result)

    async def read_each(
        self, tool: str, arguments: Mapping[str, Any], each: Sequence[Mapping[str, Any]], *, rows: Rows = None
    ) -> Result:
        if not self.is_reader(tool):
            return await self._session.read_each(tool, arguments, each, rows=rows)
        planned = Result(tool, dict(arguments), (), parts=tuple(Part(dict(one)) for one in each))
        return await self._session.fan_out(
            planned, lambda part: self.read(tool, {**arguments, **part.arguments}, rows=rows)
        )

    def _most_rows(self, rows: Rows) -> int | None:
        checked = check_rows(rows)
        return self._session.settings.downstream_max_rows if checked == "all" else checked


async def _run(reader: Reader[Any], source: Source, arguments: dict[str, Any], language: Language) -> Result:
    try:
        typed = reader.arguments.model_validate(arguments)
    except ValidationError as error:
        raise ToolError(
            ErrorKind.BAD_ARGUMENTS, f"{reader.name}: {describe_problems(error.errors())}."
        ) from None
    try:
        reading = await reader.read(source, typed)
        is_long = isinstance(reading.value, list) and len(reading.value) > INLINE_ROWS
        wording, tools = Wording(language, source.zone, source.web_url), {one.tool for one in source.results}
        finish = partial(_result, reader.name, arguments, reading, wording, tools)
        return await compute(finish) if is_long else finish()
    except (LookupError, TypeError, ValueError, AttributeError) as fault:
        raise ToolError(
            ErrorKind.UNKNOWN,
            f"{reader.name} cannot read this server's reply ({type(fault).__name__}: {str(fault)[:80]})."
            " GitHub's own tools may still answer.",
        ) from fault


def _result(
    name: str, arguments: dict[str, Any], reading: Reading, wording: Wording, tools: set[str]
) -> Result:
    page = reading.page or Page(orjson.dumps(reading.value).decode())
    return Result(name, arguments, (page,), report=_report(reading, wording, tools))


def _report(reading: Reading, wording: Wording, tools: set[str]) -> ReaderReport:
    """For the model too, which a later request of the thread may show it to."""
    gaps = tuple(dict.fromkeys(reading.gaps))

    def pages(w: Wording) -> tuple[str, ...]:
        rendered = reading.render(w)
        first, *later = [rendered] if isinstance(rendered, str) else rendered
        return ("\n\n".join(filter(None, (first.strip(), " ".join(map(w.say, gaps))))), *later)

    shortfall = None
    if reading.has_more:
        of_total = "" if reading.total is None else f" of {reading.total}"
        shortfall = f"only the first {len(reading.value)}{of_total} rows"
    return ReaderReport(
        pages(wording),
        pages(replace(wording, language="en", for_model=True))[0],
        gaps,
        reading.total,
        shortfall,
        tools=tuple(sorted(tools)),
        meets_limit=bool(reading.limit and len(reading.value) >= reading.limit),
    )
