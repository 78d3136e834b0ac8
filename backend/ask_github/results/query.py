"""Questions put to a result that is already on the server."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from difflib import get_close_matches
from typing import Any

import orjson
from jmespath.exceptions import JMESPathError, JMESPathTypeError, ParseError, UnknownFunctionError

from ask_github.core.clock import utc_now
from ask_github.core.language import Sentence
from ask_github.results.cells import is_plain_name, one_line
from ask_github.results.documents import branch_texts, documents, line_range, pick
from ask_github.results.errors import QueryError
from ask_github.results.functions import QueryFunctions
from ask_github.results.interpreter import Interpreter, Node, parse
from ask_github.results.links import origin_of
from ask_github.results.result import Focus, Page, Result, Selection, parse_json
from ask_github.results.searching import match_in

__all__ = ["QUERY_HELP", "Query", "QueryError", "query"]

QUERY_HELP = (
    "select is JMESPath over a list's rows, an item, or a fan-out's [{its arguments, result}]. "
    "Examples: [?state=='open' && created_at>='2026-01-31'].{n:number,by:user.login}; length(@); "
    "reverse(sort_by(@,&comments))[:5]; count_by([].result[],&filename). "
    "count_by gives [{key,count}], largest first; group_by adds rows. "
    "Also unique, median, icontains(title,'x'), "
    "contains(labels,'bug'), split, date(t), days(from,to), minutes(from,to), now(), "
    "body[4000:] for long text, text() for the raw reply. "
    "search finds text in rows or lines. file picks a path in a diff (* for all that fit) or a log's job id."
)
_LONGEST_QUERY = 2000


@dataclass(frozen=True)
class Query:
    select: str | None = None
    search: str | None = None
    lines: str | None = None
    file: str | None = None


def query(result: Result, asked: Query, *, zone: tzinfo = UTC, now: datetime | None = None) -> Result:
    """Rows are searched before they are selected from; text is selected before it is searched."""
    if any(len(text or "") > _LONGEST_QUERY for text in (asked.select, asked.search, asked.file)):
        raise QueryError(f"A query may have at most {_LONGEST_QUERY} characters.")
    search = asked.search or None
    if search and _searches_rows(result, asked):
        result, search = _matching_rows(result, search), None
    if asked.select and asked.select.strip():
        result = _select(result, asked.select, zone, now or utc_now())
    if not (search or asked.lines or asked.file):
        return result
    focus = Focus(search, asked.lines or None, asked.file or (result.focus.file if result.focus else None))
    if focus.lines:
        line_range(focus.lines, pick(result, focus.file).text)
    elif focus.file:
        pick(result, focus.file)
    return replace(result, focus=focus)


def _searches_rows(result: Result, asked: Query) -> bool:
    about_text = (
        asked.file or asked.lines or result.focus or documents(result) or len(branch_texts(result)) == 1
    )
    return result.rows is not None and not about_text


def _matching_rows(result: Result, needle: str) -> Result:
    rows = result.rows or []
    if result.parts:
        # A branch's own rows are searched one by one, and keep the arguments that say whose they are.
        rows = [
            {**part.arguments, **row} if isinstance(row, dict) else {**part.arguments, "result": row}
            for part, branch in result.branches
            for row in branch.records
        ]
    kept = [position for position, row in enumerate(rows) if match_in(row, needle)]
    before = result.selection or Selection(result.unread, whole_rows=True)
    keys = [key for part in result.parts[:1] for key in part.arguments if is_plain_name(key)]
    selection = replace(
        before,
        search=needle,
        columns=(*before.columns, *keys),
        origins=tuple(before.origins[position] for position in kept) if before.origins else (),
    )
    return _derived(result, [rows[position] for position in kept], selection)


def _select(result: Result, expression: str, zone: tzinfo, now: datetime) -> Result:
    root = result.value
    if isinstance(root, str) and not result.selection and isinstance(data := parse_json(root), dict | list):
        root = data  # a file that holds JSON
    interpreter = Interpreter(result, root, zone, now)
    try:
        tree = parse(expression)
        value, notes = interpreter.run(tree)
    except JMESPathError as error:
        raise QueryError(_advice(error)) from None
    except RecursionError:
        raise QueryError("That is nested too deeply. Select a part, or read text()[0:8000].") from None
    except (TypeError, ValueError, OverflowError):
        raise QueryError(
            "The select mixes values that do not go together; check each field's type."
        ) from None
    picked = value if isinstance(value, list) else [value]
    origins = _origins(result)
    viewed = not result.selection or result.selection.whole_rows
    lists = [branch.records for _, branch in result.branches]
    own_rows = {id(row) for rows in lists or [result.rows or []] for row in rows if isinstance(row, dict)}
    whole_rows = bool(picked) and all(id(row) in own_rows for row in picked)
    if viewed and whole_rows and tree["type"] != "current":
        columns = [*(result.selection.columns if result.selection else ()), *_paths(tree)]
        selection = Selection(result.unread, True, tuple(dict.fromkeys(columns)), notes=tuple(notes))
        return _derived(result, value, selection)
    traced = tuple(_trace(row, origins, interpreter.made_from) for row in picked[:5000])
    return _derived(result, value, Selection(result.unread, origins=traced, notes=tuple(notes)))


def _derived(source: Result, value: Any, selection: Selection) -> Result:
    try:
        text = orjson.dumps(value).decode()
    except orjson.JSONEncodeError:
        raise QueryError("That cannot be written as JSON. Select a part, or read text()[0:8000].") from None
    return Result(
        source.tool,
        source.arguments,
        (Page(text),),
        selection=selection,
        caveats=(
            *source.caveats,
            *_cut_by_limit(source),
            *(gap for leaf in source.leaves if leaf.report for gap in leaf.report.gaps),
        ),
        remarks=source.remarks,
        sanitised=source.sanitised,
    )


def _cut_by_limit(source: Result) -> list[Sentence]:
    """A list that meets its limit is a whole answer, but what is computed from it covers only those rows."""
    rows = len(source.rows or ())
    is_cut = source.report and source.arguments.get("limit") == rows and source.report.total != rows
    if not (is_cut and source.complete) or source.arguments.get("group_by") or source.rows is None:
        return []
    return [Sentence(f"This covers only the first {rows:,} rows.", f"처음 {rows:,}개만 반영했습니다.")]


def _origins(result: Result) -> dict[int, tuple[dict[str, Any], Any]]:
    """By id, each row that has a page of its own: what is known of it already, and the row to add to that."""
    rows = result.records
    if result.selection and not result.selection.whole_rows:
        return {id(row): (origin, None) for row, origin in zip(rows, result.selection.origins, strict=False)}
    origins: dict[int, tuple[dict[str, Any], Any]] = {id(row): ({}, row) for row in rows}
    for part, branch in result.branches:
        origins |= {id(row): (origin_of(part.arguments), row) for row in branch.rows or [branch.value]}
    return origins


def _trace(
    row: Any, origins: dict[int, tuple[dict[str, Any], Any]], made_from: dict[int, Any]
) -> dict[str, Any]:
    if not isinstance(row, dict | list):
        return {}
    while id(row) in made_from:
        row = made_from[id(row)]
    known, source = origins.get(id(row), ({}, None))
    return known | origin_of(source)


def _paths(node: Node) -> list[str]:
    """The fields that an expression names, such as `comments` or `user.login`."""
    children = [child for child in node["children"] if isinstance(child, dict)]
    steps = children if node["type"] == "subexpression" else [node]
    if all(step["type"] == "field" for step in steps):
        names = [step["value"] for step in steps]
        if not all(map(is_plain_name, names)):
            return []
        # A user or a label is shown by its name anyway.
        return [".".join(names[:-1] if len(names) > 1 and names[-1] == "login" else names)]
    return [path for child in children for path in _paths(child)]


def _advice(error: JMESPathError) -> str:
    """The library's own messages can quote a whole result."""
    if isinstance(error, JMESPathTypeError):
        expected = " or ".join(error.expected_types)
        return f"{error.function_name}() takes {expected}, not {error.actual_type}."
    if isinstance(error, UnknownFunctionError):
        name = str(error).split()[-1].removesuffix("()")
        near = get_close_matches(name, QueryFunctions.FUNCTION_TABLE, n=3, cutoff=0)
        return f"There is no function {name}. Nearest: {', '.join(near)}."
    message = one_line(str(error).partition("\n")[0].removesuffix(", for expression:"), 200)
    if isinstance(error, ParseError) and hasattr(error, "lex_position"):
        return f"{message.rstrip(':')}. JMESPath has no arithmetic; put text in 'single quotes'."
    return message
