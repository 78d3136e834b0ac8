"""Why a call to GitHub failed, and what to do next."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from typing import Any

from ask_github.core.errors import AskError, Layer, Status
from ask_github.github.echoes import Echoes


class ErrorKind(StrEnum):
    UNKNOWN_TOOL = "unknown_tool"
    NOT_PERMITTED = "not_permitted"
    BAD_ARGUMENTS = "bad_arguments"
    BAD_QUERY = "bad_query"
    NOT_FOUND = "not_found"
    REJECTED = "rejected"
    TOO_LARGE = "too_large"
    UNAUTHORISED = "unauthorised"
    MISSING_SCOPE = "missing_scope"
    NO_VIEWER = "no_viewer"
    SSO = "sso"
    FORBIDDEN = "forbidden"
    RATE_LIMIT = "rate_limit"
    CALL_LIMIT = "call_limit"
    OVER_ALLOWANCE = "over_allowance"
    TIMEOUT = "timeout"
    OUTAGE = "outage"
    UNKNOWN_OUTCOME = "unknown_outcome"
    CONFIGURATION = "configuration"
    UNKNOWN = "unknown"


_FEATURE_OFF = "This feature is off there"
_LAYERS = {ErrorKind.CONFIGURATION: Layer.CONFIGURATION, ErrorKind.OVER_ALLOWANCE: Layer.SERVER}
_STATUSES = {ErrorKind.RATE_LIMIT: Status.RATE_LIMITED, ErrorKind.CALL_LIMIT: Status.CALL_LIMIT}


class ToolError(AskError):
    def __init__(self, kind: ErrorKind, message: str, status: Status | None = None) -> None:
        super().__init__(
            message, _LAYERS.get(kind, Layer.GITHUB), status or _STATUSES.get(kind, Status.ERROR)
        )
        self.kind = kind

    @property
    def retry_helps(self) -> bool:
        """Whether the same call may succeed later."""
        return self.kind in (ErrorKind.RATE_LIMIT, ErrorKind.TIMEOUT, ErrorKind.OUTAGE)

    @property
    def feature_is_off(self) -> bool:
        return self.message.startswith(_FEATURE_OFF)

    @property
    def repository_is_empty(self) -> bool:
        """GitHub refuses to read the history of a repository that has no commits."""
        return "repository is empty" in self.message.lower()


class RateLimited(ToolError):
    def __init__(self, seconds: float, *, secondary: bool) -> None:
        super().__init__(ErrorKind.RATE_LIMIT, "GitHub's rate limit is reached.")
        self.seconds = seconds
        self.secondary = secondary


_ADVICE = {
    ErrorKind.UNKNOWN_TOOL: ("The GitHub server no longer has this tool", "Use another."),
    ErrorKind.BAD_QUERY: (
        "GitHub refused the search query",
        "Mend its syntax, and check that each repo:, org: and user it names exists and is visible.",
    ),
    ErrorKind.NOT_FOUND: (
        "Not found, or the token has no access to it",
        "Check the owner, repository, number, ref and path, by listing or searching; a retry will not help.",
    ),
    ErrorKind.REJECTED: ("GitHub rejected the call", "Change the arguments; a retry will not help."),
    ErrorKind.UNAUTHORISED: (
        "GitHub refused the token",
        "It is wrong, expired or revoked: replace GITHUB_TOKEN, or the X-GitHub-Token header if one is sent."
        " If you signed in with GitHub, ask again or sign in again.",
    ),
    ErrorKind.MISSING_SCOPE: (
        "The GitHub token lacks a scope or permission",
        "Its owner must grant that in the token's settings; a retry will not help.",
    ),
    ErrorKind.SSO: (
        "The organisation requires SAML single sign-on",
        "The token's owner must authorise it for the organisation (Configure SSO); a retry will not help.",
    ),
    ErrorKind.FORBIDDEN: (
        "GitHub does not allow this",
        "The feature is off or the account lacks the right; a retry will not help.",
    ),
    ErrorKind.OUTAGE: ("GitHub is failing or cannot be reached", "A retry in a minute may help."),
    ErrorKind.TOO_LARGE: ("This is too large for GitHub to send", "Ask for a part of it, such as its files."),
    ErrorKind.NO_VIEWER: (
        'The token belongs to a GitHub App or to Actions, so there is no "me"',
        "Name the login in the request.",
    ),
    ErrorKind.UNKNOWN: (
        "The call failed, and the cause is not one that ask-github knows",
        "It is unknown whether a retry helps.",
    ),
}
# GitHub offers these to no fine-grained token, so there is no permission to grant.
_CLASSIC_ONLY = {"check_run": "checks", "notification": "notifications"}
MALFORMED_TOKEN = re.compile(
    r"authorization header|badly formatted|(?:malformed|invalid)[ _]token", re.IGNORECASE
)
_SIGNS = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        (ErrorKind.UNKNOWN_TOOL, r"unknown tool|tool not found|tool \S{1,70} not found"),
        (
            ErrorKind.RATE_LIMIT,
            r"(?:GitHub )?(?:(?:API )?rate limit (?:of \d+ )?(?:already |still )?exceeded"
            r"|secondary rate limit)",
        ),
        (ErrorKind.SSO, r"SAML (?:enforcement|SSO)|single sign-on"),
        (ErrorKind.UNAUTHORISED, r"bad credentials|requires authentication|authentication failed"),
        (
            ErrorKind.MISSING_SCOPE,
            r"not accessible by|insufficient.scope|(?:required|missing|needs the \S+) scope|following scopes",
        ),
        (ErrorKind.NOT_FOUND, r"no commit found|no ref found"),
        (ErrorKind.TOO_LARGE, r"diff exceeded the maximum|diff is taking too long|\btoo_large\b"),
    )
]
# Weaker than a status code, so read only when the text has none.
_HINTS = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        (
            ErrorKind.OUTAGE,
            r"dial tcp|connection (?:refused|reset)|no such host|i/o timeout|handshake timeout|fetch failed"
            r"|deadline exceeded|: (?:unexpected )?EOF|something went wrong|bad gateway|service unavailable"
            r"|internal server error|ECONN[A-Z]+|ETIMEDOUT|ENOTFOUND|invalid character '<'",
        ),
        (ErrorKind.NOT_FOUND, r"not found|could not resolve|does not (?:exist|point to)|could not find"),
        (ErrorKind.FORBIDDEN, r"permission denied|forbidden|access denied"),
        (
            ErrorKind.REJECTED,
            r"validation (?:failed|error)|validating|required|invalid|must |unknown \w+:|is not of type"
            r"|exceeds|already exists|mismatch|not mergeable|only one |cannot |can not ",
        ),
    )
]
_BY_STATUS = {
    **dict.fromkeys((400, 405, 409, 412, 422), ErrorKind.REJECTED),
    401: ErrorKind.UNAUTHORISED,
    403: ErrorKind.FORBIDDEN,
    404: ErrorKind.NOT_FOUND,
    406: ErrorKind.TOO_LARGE,
    408: ErrorKind.OUTAGE,
    410: ErrorKind.NOT_FOUND,
    429: ErrorKind.RATE_LIMIT,
    451: ErrorKind.FORBIDDEN,
}
_REQUEST_LINE = re.compile(r'\b(?:GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete) "?https?://\S+ ')
_LEADING_STATUS = re.compile(r"([45]\d\d)\b")
# GitHub's own sentences name the trouble in their first words, and quote only later.
_OPENING = re.compile(r"(?:401|403|429)(?: [A-Za-z]+){1,6}")
_STATUSES_OF = {
    ErrorKind.UNKNOWN_TOOL: (400,),
    ErrorKind.RATE_LIMIT: (403, 429),
    ErrorKind.SSO: (401, 403),
    ErrorKind.UNAUTHORISED: (400, 401, 403),
}
_SECONDARY = re.compile(r"(?:GitHub |exceeded a )?secondary", re.IGNORECASE)
_FINE_GRAINED = re.compile(r"not accessible by personal access token")
_SWITCHED_OFF = re.compile(
    r"(?:is|are) (?:disabled|not enabled)|must be enabled|no analysis found"
    r"|not available for|has disabled issues",
    re.IGNORECASE,
)
_STATUS = re.compile(r"(?:: |\bHTTP |\bstatus(?: code)?:? )([45]\d\d)(?= [A-Z\[ ]|$|\))")
_WAIT = re.compile(r"(?:retry after|reset in) (?:(\d+)h)?(?:(\d+)m)?(?:(\d+)(?:\.\d+)?\s?s)?", re.IGNORECASE)
_UNSTATED_WAIT_SECONDS = 60
_LONGEST_WAIT_SECONDS = 3600
_QUOTED_CHARS = 400


def explain(
    text: str,
    arguments: Mapping[str, Any],
    *,
    status: int | None = None,
    retry_after: float | None = None,
    search: bool = False,
    hint: str = "",
    operation: str = "",
) -> ToolError:
    """GitHub's servers report failures as plain text; `status` is that of the MCP endpoint itself."""
    text = " ".join(text[:20_000].split()).removesuffix(" []")
    said = _Said.read(text, status, Echoes(arguments))
    kind, text = _kind(said), _REQUEST_LINE.sub("", text)
    if kind is ErrorKind.RATE_LIMIT:
        seconds = min(retry_after or _stated_wait(said) or _UNSTATED_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        return RateLimited(seconds, secondary=status == 429 or bool(said.find(_SECONDARY)))
    if kind is ErrorKind.REJECTED and search:
        kind = ErrorKind.BAD_QUERY
    if operation == "get_me" and "not accessible by integration" in text:
        kind = ErrorKind.NO_VIEWER
    cause, advice = _ADVICE[kind]
    if kind in (ErrorKind.FORBIDDEN, ErrorKind.NOT_FOUND) and said.find(_SWITCHED_OFF):
        cause, advice = _FEATURE_OFF, "No other call can read it."
    beyond = next((what for word, what in _CLASSIC_ONLY.items() if word in operation), None)
    if beyond and said.find(_FINE_GRAINED):
        cause = f"A fine-grained token cannot read {beyond}"
        advice = "GitHub has no such permission for it; a classic token can."
    if kind in (ErrorKind.REJECTED, ErrorKind.BAD_QUERY) and hint:
        advice = f"{advice} {hint}"
    quoted = text if len(text) <= _QUOTED_CHARS else f"{text[:100]} … {text[-300:]}"
    return ToolError(kind, f"{cause} ({quoted or 'no reason given'}). {advice}")


def did_you_mean(word: str, choices: Iterable[str], count: int = 1) -> str:
    """A sentence that names the nearest choices, after a space; empty if none is near."""
    by_lower = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(word[:100].lower(), by_lower, count, cutoff=0.5)
    return f" Did you mean {' or '.join(by_lower[choice] for choice in nearest)}?" if nearest else ""


@dataclass(frozen=True)
class _Said:
    """What GitHub said. Errors quote the call, and a search for "rate limit exceeded" is no rate limit."""

    text: str
    status: int | None
    echoes: Echoes
    own_chars: int = 0
    """What begins this near the start is GitHub's, even if the call has the same words."""

    @classmethod
    def read(cls, text: str, status: int | None, echoes: Echoes) -> "_Said":
        """A failed request is reported as its method and URL, and then the status or the network's error."""
        lines = (line for line in _REQUEST_LINE.finditer(text) if not echoes.may_explain(line[0]))
        if status is not None or (line := next(lines, None)) is None:
            return cls(text, status, echoes)
        rest = text[line.end() :]
        if not (code := _LEADING_STATUS.match(rest)):
            return cls(f": {rest}", None, echoes, len(rest))
        opening = _OPENING.match(rest)
        return cls(rest, int(code[1]), echoes, opening.end() if opening else 0)

    def find(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.finditer(self.text)
        return next(
            (m for m in found if m.start() < self.own_chars or not self.echoes.may_explain(m[0])), None
        )


def _kind(said: _Said) -> ErrorKind:
    status = said.status
    for kind, pattern in _SIGNS:
        found = (status is None or status in _STATUSES_OF.get(kind, (status,))) and said.find(pattern)
        # Later sentences list a repository's own names, which must not start a back-off for everyone.
        is_later = found and status is None and kind in _STATUSES_OF and ". " in said.text[: found.start()]
        if found and not is_later:
            return kind
    if status == 400 and said.find(MALFORMED_TOKEN):
        return ErrorKind.UNAUTHORISED
    if status is None and (found := said.find(_STATUS)):
        status = int(found[1])
    if status is not None:
        return ErrorKind.OUTAGE if status >= 500 else _BY_STATUS.get(status, ErrorKind.UNKNOWN)
    return next((kind for kind, pattern in _HINTS if said.find(pattern)), ErrorKind.UNKNOWN)


def _stated_wait(said: _Said) -> int:
    found = said.find(_WAIT)
    hours, minutes, seconds = (int(part or 0) for part in found.groups()) if found else (0, 0, 0)
    return hours * 3600 + minutes * 60 + seconds
