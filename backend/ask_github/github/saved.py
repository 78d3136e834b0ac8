"""A result from nothing but a reply's text, without the call that gave it."""

from dataclasses import replace

from mcp_types import CallToolResult, TextContent

from ask_github.core.secrets import redact
from ask_github.github.notes import TOOL_NOTES
from ask_github.github.paging import FIRST_PAGE
from ask_github.github.replies import REDACTED, ReplyParser
from ask_github.github.servers import Server
from ask_github.library.prompts import shipped_prompts
from ask_github.results.result import Page, Result, parse_json


def saved_result(tool: str, text: str) -> Result:
    if tool == "get_file_contents" and "\0" in text[:8000]:
        return Result(tool, {}, (Page("", binary_type="binary", binary_size=len(text)),))
    if tool == "get_file_contents" and not _describes_files(parse_json(text)):
        shown = redact(text)
        return Result(tool, {}, (Page(shown, uri="file"),), caveats=(REDACTED,) if shown != text else ())
    notes = shipped_prompts().entries(TOOL_NOTES).get(tool)
    parser = ReplyParser(tool, {}, Server(), secret_fields=notes.secret_fields if notes else ())
    result = parser.parse_now(CallToolResult(content=[TextContent(text=text)]))
    # A full page that says nothing of the next may have one.
    if result.total is None and result.has_next_page is None and len(result.rows or ()) == FIRST_PAGE:
        result = replace(result, next_arguments={"page": 2})
    lexical = any(envelope.fields.get("search_type") == "lexical" for envelope in result.envelopes)
    if tool == "search_issues" and not lexical:
        result = replace(result, caveats=(*result.caveats, "may be matched by meaning: not an exact count"))
    return result


def _describes_files(data: object) -> bool:
    """A directory or the API's file object, as opposed to a file that holds JSON."""
    first = data[0] if isinstance(data, list) and data else data
    return isinstance(first, dict) and {"path", "sha", "type"} <= first.keys()
