"""What an answer could not have seen, where seeing it could have changed the answer."""

import re
from collections.abc import Iterator

from ask_github.answers.things import things_read_by
from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind
from ask_github.github.replies import REDACTED
from ask_github.request.context import Context
from ask_github.results.cells import one_line
from ask_github.results.documents import documents
from ask_github.results.result import Result
from ask_github.results.unread import Unread

_REMARK_CHARS = 300
_PAGE_SIZES = ("perPage", "per_page")
_ORDERS = ("sort", "orderBy")
_FEW_ROWS = 20
_IDENTITIES = ("number", "id", "sha", "path")
# These say something about GitHub's data or the call itself, so they hide nothing.
_TELLING_FAILURES = (
    ErrorKind.NOT_FOUND,
    ErrorKind.BAD_ARGUMENTS,
    ErrorKind.BAD_QUERY,
    ErrorKind.UNKNOWN_TOOL,
    ErrorKind.NOT_PERMITTED,
    ErrorKind.REJECTED,
)
_COUNTS = re.compile(
    r"\b(?:how (?:many|often)|count|number of|total)\b|몇 ?(?:개|명|번이나)|개수", re.IGNORECASE
)
_RANKS = re.compile(
    r"\b(?:most|least|top|first|best|worst|(?!latest|newest|\w*(?:quest|test|gest)\b)\w{3,}est|biggest|largest|longest)\b"
    r"|가장|제일|처음",
    re.IGNORECASE,
)
_COVERS = re.compile(
    r"\b(?:all|every\w*|each|any\w*|ever|never|only|list|average|median|us(?:es|ed|ages)|call(?:s|ed|ers)|files)\b"
    r"|모두|모든|전부|전체|목록|평균|사용|쓰[이는]",
    re.IGNORECASE,
)
_TOO_LONG = {
    "diff": Sentence("The diff was too long to read whole.", "diff가 너무 길어 일부만 읽었습니다."),
    "file": Sentence("The file was too long to read whole.", "파일이 너무 길어 일부만 읽었습니다."),
    "reply": Sentence(
        "GitHub's reply was too long to read whole.", "GitHub의 응답이 너무 길어 일부만 읽었습니다."
    ),
}
_LOG_CUT = Sentence("GitHub left out the start of the log.", "GitHub가 로그의 앞부분을 보내지 않았습니다.")


def gaps(context: Context, answer: str) -> list[Sentence]:
    """A template states how far its lists go, so for it only what qualifies a result is added."""
    if context.bill.model_calls:
        found = [*_partial_lists(context, answer), *_failed_calls(context), *_skimmed_texts(context)]
        found += _caveats(context)
    else:
        found = [gap for result in context.evidence.fetched.values() for gap in _qualifiers(result)]
    # A redaction matters only if the page shows it, which the last pass over the page says.
    return [gap for gap in dict.fromkeys(found) if gap != REDACTED]


def _partial_lists(context: Context, answer: str) -> Iterator[Sentence]:
    """A list counts as whole once any fetch of it was."""
    results = context.evidence.results
    enough = {_call(result) for result in results if result.complete or _is_enough(context, result, answer)}
    latest = {_call(result): result for result in results}
    return (_unread(result) for call, result in latest.items() if call not in enough)


def _is_enough(context: Context, result: Result, answer: str) -> bool:
    """Whether the rows that came after these could not have mattered."""
    if result.selection or result.parts or result.has_holes or not result.rows:
        return False
    request, evidence = context.question.request, context.evidence
    is_quoted = any(_call(quoted) == _call(result) for quoted in evidence.quoted)
    if len(result.rows) == 1 or (result.report and any(quoted is result for quoted in evidence.quoted)):
        return True  # the newest item or just the total; or a reader's heading says how far it goes
    is_few = len(result.rows) <= _FEW_ROWS  # less than a page, so this many were asked for
    if _RANKS.search(request):
        return is_few and any(name in result.arguments for name in _ORDERS)
    if _COUNTS.search(request):
        return result.total is not None and str(result.total) in re.findall(r"\d+", answer.replace(",", ""))
    is_search = is_few or "query" in result.arguments
    return (
        is_search and not (is_quoted or _COVERS.search(request)) and _led_to_an_item(result, evidence.results)
    )


def _led_to_an_item(listing: Result, results: list[Result]) -> bool:
    rows = (row for row in listing.rows or () if isinstance(row, dict))
    found = {str(row[name]) for row in rows for name in _IDENTITIES if name in row}
    position = next(at for at, result in enumerate(results) if result is listing)
    later = (result for result in results[position + 1 :] if _call(result) != _call(listing))
    return any(str(value) in found for result in later for value in result.arguments.values())


def _unread(result: Result) -> Sentence:
    things = things_read_by(result.tool, result.arguments)
    if isinstance(result.unread, Unread):
        return result.unread.said_of(things)
    return Sentence(f"Not all of the {things.en} were read.", f"{things.ko} 중 일부만 읽었습니다.")


def _failed_calls(context: Context) -> Iterator[Sentence]:
    """Those that the model was told of, and for which no later call made up."""
    read = {things_read_by(result.tool, result.arguments): result for result in context.evidence.results}
    for tool, arguments, kind in context.evidence.failures:
        things = things_read_by(tool, arguments)
        later = read.get(things)
        is_made_up_for = later and all(
            later.arguments.get(name) == value for name, value in arguments.items()
        )
        if kind not in _TELLING_FAILURES and not is_made_up_for:
            yield Sentence(
                f"Some {things.en} could not be read from GitHub.",
                f"GitHub에서 {things.ko} 일부를 읽지 못했습니다.",
            )


def _skimmed_texts(context: Context) -> Iterator[Sentence]:
    results = context.evidence.results
    searched = {_call(result) for result in results if result.focus or result.selection}
    found_in = {
        row.get("path")
        for result in results
        for row in result.rows or ()
        if "query" in result.arguments and isinstance(row, dict)
    } - {None}
    for result in context.evidence.skimmed:
        kind = found[0].kind if (found := documents(result)) else "reply"
        was_searched = _call(result) in searched or result.arguments.get("path") in found_in
        if not any(result is quoted for quoted in context.evidence.quoted) and (
            kind == "diff" or not was_searched
        ):
            yield _TOO_LONG.get(kind, _TOO_LONG["reply"])
    if any(each.missing_lines for result in results for leaf in result.leaves for each in documents(leaf)):
        yield _LOG_CUT


def _caveats(context: Context) -> Iterator[Sentence]:
    """That a search is approximate matters to a count, a list or a "none", but not to what it found."""
    request, evidence = context.question.request, context.evidence
    asks_of_all = any(words.search(request) for words in (_COUNTS, _RANKS, _COVERS))
    for result in (*evidence.results, *evidence.quoted):
        tool = context.session.catalogue.tools.get(result.tool)
        is_quoted = any(result is quoted for quoted in evidence.quoted)
        is_basis = bool(result.selection) or result is evidence.results[-1]
        rests_on_all = is_quoted or (is_basis and (asks_of_all or not result.value))
        approximate = tool.caveats if tool and not rests_on_all else ()
        yield from (each for each in _said_of(result) if each not in approximate)


def _qualifiers(result: Result) -> Iterator[Sentence]:
    yield from _said_of(result)
    stopped_early = any(isinstance(caveat, str) for caveat in result.caveats)
    if result.unread and (result.has_holes or stopped_early or result.selection):
        yield _unread(result)


def _said_of(result: Result) -> Iterator[Sentence]:
    yield from (caveat for caveat in result.caveats if isinstance(caveat, Sentence))
    yield from (gap for leaf in result.leaves if leaf.report for gap in leaf.report.gaps)
    for remark in result.remarks:
        text = one_line(remark, _REMARK_CHARS).rstrip(".")
        yield Sentence(f"GitHub says: {text}.", f"GitHub의 안내: {text}.")


def _call(result: Result) -> str:
    arguments = sorted(
        (name, str(value)) for name, value in result.arguments.items() if name not in _PAGE_SIZES
    )
    return repr((result.tool, arguments, [part.arguments for part in result.parts]))
