"""A result from nothing but a reply's text, without the call that gave it."""

from backend.results.result import Page, Result

_FIRST_PAGE = 30


def saved_result(tool: str, text: str) -> Result:
    if tool == "get_file_contents" and "\0" in text[:8000]:
        return Result(tool, {}, (Page("", binary_type="binary", binary_size=len(text)),))
    result = Result(tool, {}, (Page(text),))
    if tool == "get_file_contents" and not _describes_files(result.data):
        return Result(tool, {}, (Page(text, uri="file"),))
    # A full page that says nothing of the next may have one.
    unsure = result.total is None and result.has_next_page is None and len(result.rows or ()) == _FIRST_PAGE
    lexical = any(envelope.fields.get("search_type") == "lexical" for envelope in result.envelopes)
    caveats = (
        ("may be matched by meaning: not an exact count",) if tool == "search_issues" and not lexical else ()
    )
    return Result(tool, {}, result.pages, {"page": 2} if unsure else None, caveats)


def _describes_files(data: object) -> bool:
    """A directory or the API's file object, as opposed to a file that holds JSON."""
    first = data[0] if isinstance(data, list) and data else data
    return isinstance(first, dict) and {"path", "sha", "type"} <= first.keys()
