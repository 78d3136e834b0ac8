"""A result from nothing but a reply's text, without the call that gave it."""

from backend.results.result import Page, Result

_FIRST_PAGE = 30


def saved_result(tool: str, text: str) -> Result:
    result = Result(tool, {}, (Page(text),))
    if tool == "get_file_contents" and not _describes_files(result.data):
        return Result(tool, {}, (Page(text, uri="file"),))
    # A full page that says nothing of the next may have one.
    unsure = result.total is None and result.has_next_page is None and len(result.rows or ()) == _FIRST_PAGE
    caveats = ("the total is not exact if matched by meaning",) if tool == "search_issues" else ()
    return Result(tool, {}, result.pages, {"page": 2} if unsure else None, caveats)


def _describes_files(data: object) -> bool:
    """A directory or the API's file object, as opposed to a file that holds JSON."""
    first = data[0] if isinstance(data, list) and data else data
    return isinstance(first, dict) and {"path", "sha", "type"} <= first.keys()
