"""What an answer could not have seen."""

from collections.abc import Iterator

from ask_github.github.errors import ErrorKind
from ask_github.request.context import Context
from ask_github.results.cells import one_line
from ask_github.results.documents import documents
from ask_github.results.embed import escape
from ask_github.results.result import Result

_REMARK_CHARS = 300
_PAGE_SIZES = ("perPage", "per_page")
# These say something about GitHub's data or the call itself, so they hide nothing.
_TELLING_FAILURES = (
    ErrorKind.NOT_FOUND,
    ErrorKind.BAD_ARGUMENTS,
    ErrorKind.BAD_QUERY,
    ErrorKind.UNKNOWN_TOOL,
    ErrorKind.NOT_PERMITTED,
    ErrorKind.REJECTED,
)


def gaps(context: Context) -> list[str]:
    """A template states how far its lists go, so for it only what qualifies a result is added."""
    if not context.bill.model_calls:
        return list(
            dict.fromkeys(
                text for result in context.evidence.fetched.values() for text in _qualifiers(result)
            )
        )
    return list(
        dict.fromkeys(
            (*_partial_lists(context), *_failed_calls(context), *_skimmed_texts(context), *_caveats(context))
        )
    )


def _partial_lists(context: Context) -> Iterator[str]:
    """A list counts as whole once any fetch of it was."""
    whole = {_call(result) for result in context.evidence.results if result.complete or _is_look_up(result)}
    latest = {_call(result): result for result in context.evidence.results}
    return (f"{result.tool} gave {result.shortfall}" for call, result in latest.items() if call not in whole)


def _is_look_up(result: Result) -> bool:
    """A page of one row was asked for on purpose: the newest item, or just the total."""
    return not (result.selection or result.parts) and len(result.rows or ()) == 1


def _failed_calls(context: Context) -> Iterator[str]:
    fanned_out = {result.tool for result in context.evidence.results if result.parts and not result.complete}
    # Another way was found, and the result's caveat says so.
    made_up_for = {result.tool for result in context.evidence.results if result.caveats}
    outcomes = {(call.tool, repr(call.arguments)): call.error for call in context.session.calls}
    for (tool, _), error in outcomes.items():
        if error and error not in _TELLING_FAILURES and tool not in fanned_out | made_up_for:
            yield f"{tool} failed ({error.replace('_', ' ')})"


def _skimmed_texts(context: Context) -> Iterator[str]:
    searched = {_call(result) for result in context.evidence.results if result.focus or result.selection}
    for result in context.evidence.skimmed:
        kind = found[0].kind if (found := documents(result)) else "reply"
        if not any(result is quoted for quoted in context.evidence.quoted) and (
            kind == "diff" or _call(result) not in searched
        ):
            yield f"the {kind} was too long to read whole"
    for result in context.evidence.results:
        for branch in result.leaves:
            if any(document.missing_lines for document in documents(branch)):
                yield "GitHub left out the start of the log"


def _caveats(context: Context) -> Iterator[str]:
    """A search that only found the way to an item needs none; one that the answer rests on does."""
    consulted = context.evidence.results
    for result in (
        *context.evidence.quoted,
        *(each for each in consulted if each.selection),
        *consulted[-1:],
    ):
        yield from (f"{result.tool}: {caveat.rstrip('.')}" for caveat in result.caveats)
    for result in consulted:
        yield from _remarks(result)


def _qualifiers(result: Result) -> Iterator[str]:
    yield from (escape(caveat.rstrip(".")) for caveat in result.caveats)
    yield from _remarks(result)
    if result.has_holes and result.shortfall:
        yield result.shortfall


def _remarks(result: Result) -> Iterator[str]:
    return (
        f"GitHub says: {escape(one_line(remark, _REMARK_CHARS).rstrip('.'))}" for remark in result.remarks
    )


def _call(result: Result) -> str:
    arguments = sorted(
        (name, str(value)) for name, value in result.arguments.items() if name not in _PAGE_SIZES
    )
    return repr((result.tool, arguments, [part.arguments for part in result.parts]))
