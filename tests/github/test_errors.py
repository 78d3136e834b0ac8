import pytest

from ask_github.github.errors import ErrorKind, explain

GET = "failed to get it: GET https://api.github.test/repos/a/b/issues/500:"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{GET} 404 Not Found []", ErrorKind.NOT_FOUND),
        (f"{GET} 422 No commit found for SHA: abc []", ErrorKind.NOT_FOUND),
        ("Could not resolve to a Repository with the name 'a/b'.", ErrorKind.NOT_FOUND),
        ("Not Found: Resource not found: Not Found", ErrorKind.NOT_FOUND),
        (f"{GET} 401 Bad credentials []", ErrorKind.UNAUTHORISED),
        ('non-200 OK status code: 401 Unauthorized body: "{}"', ErrorKind.UNAUTHORISED),
        (f"{GET} 403 Resource not accessible by personal access token []", ErrorKind.MISSING_SCOPE),
        (
            "Your token has not been granted the required scopes to execute this query.",
            ErrorKind.MISSING_SCOPE,
        ),
        (f"{GET} 403 Resource protected by organization SAML enforcement. []", ErrorKind.SSO),
        (f"{GET} 403 Dependabot alerts are disabled for this repository. []", ErrorKind.FORBIDDEN),
        (f"{GET} 409 Git Repository is empty. []", ErrorKind.REJECTED),
        (f"{GET} 502  []", ErrorKind.OUTAGE),
        (f"{GET} 503 No server is currently available []", ErrorKind.OUTAGE),
        ('failed: Get "https://api.github.test/user": dial tcp: lookup: no such host', ErrorKind.OUTAGE),
        ("failed to download logs: HTTP 410", ErrorKind.NOT_FOUND),
        ("tool 'nope' not found: tool not found", ErrorKind.UNKNOWN_TOOL),
    ],
)
def test_failures_are_told_apart(text, kind):
    error = explain(text, {})
    assert error.kind is kind
    assert error.retry_helps is (kind is ErrorKind.OUTAGE)
    assert "api.github.test" not in error.message


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("failed: GitHub API rate limit exceeded. Retry after 1m30s.", 90),
        ("failed: GitHub secondary rate limit exceeded. Wait before retrying.", 60),
        (f"{GET} 403 API rate limit exceeded for user ID 1. [rate reset in 12m05s]", 725),
        (f"{GET} 403 API rate limit of 5000 still exceeded until noon. [rate reset in 09s]", 9),
        ("API rate limit already exceeded for user ID 1. Retry after 99h0m0s", 3600),
    ],
)
def test_a_rate_limit_says_when_it_lifts(text, seconds):
    assert explain(text, {}).seconds == seconds


@pytest.mark.parametrize("query", ["API rate limit exceeded", "error: 502 Bad Gateway", "bad credentials ("])
def test_the_words_of_a_query_are_not_githubs(query):
    error = explain(f"failed to search for '{query}': Validation Failed", {"query": query}, search=True)
    assert error.kind is ErrorKind.BAD_QUERY


def test_a_rejected_call_repeats_the_tools_hint():
    error = explain("job_id is required when failed_only is false", {}, hint="Give run_id alone.")
    assert error.message.endswith("Give run_id alone.")


def test_a_long_error_is_cut():
    assert len(explain("x" * 1_000_000, {}).message) < 600


@pytest.mark.parametrize(
    ("text", "status", "kind", "says"),
    [
        ("the flux capacitor hummed", None, ErrorKind.UNKNOWN, "unknown whether a retry helps"),
        (
            f"{GET} 406 Sorry, the diff exceeded the maximum number of files",
            None,
            ErrorKind.TOO_LARGE,
            "large",
        ),
        (
            "HTTP 400 bad request: Authorization header is badly formatted",
            400,
            ErrorKind.UNAUTHORISED,
            "TOKEN",
        ),
    ],
)
def test_an_error_says_no_more_than_is_known(text, status, kind, says):
    error = explain(text, {}, status=status)
    assert (error.kind, says in error.message) == (kind, True)


@pytest.mark.parametrize(
    ("text", "arguments", "kind"),
    [
        (f"{GET} 502  []", {"pullNumber": 5021}, ErrorKind.OUTAGE),
        (f"{GET} 408 Request Timeout []", {}, ErrorKind.OUTAGE),
        (f"{GET} 418 Short and stout []", {}, ErrorKind.UNKNOWN),
        ("failed: invalid character '<' looking for beginning of value", {}, ErrorKind.OUTAGE),
        (
            f"no rate limit  exceeded: {GET} 404 Not Found []",
            {"ref": "rate limit  exceeded"},
            ErrorKind.NOT_FOUND,
        ),
    ],
)
def test_the_kind_follows_the_status_whatever_the_arguments(text, arguments, kind):
    assert explain(text, arguments).kind is kind


LIMIT = "rate limit exceeded, retry after 1h"


@pytest.mark.parametrize(
    ("arguments", "echo"),
    [
        ({"ref": "rate limit\t exceeded, retry after 1h"}, LIMIT),
        ({"ref": "rate%20limit%20exceeded,%20retry%20after%201h"}, LIMIT),
        ({"ref": "rate%2520limit%2520exceeded"}, LIMIT),
        ({"ref": "rate+limit+exceeded"}, LIMIT),
        ({"ref": "rate&#32;limit exceeded"}, LIMIT),
        ({"ref": "rate li\u200bmit exceeded"}, LIMIT),
        ({"ref": "rate limit exceeded"}, LIMIT.upper()),
        ({"ref": "rate l\u0130m\u0130t exceeded"}, "rate l\u0130m\u0130t exceeded"),
        ({"owner": "exceeded", "labels": ["limit", "rate"]}, LIMIT),
        ({"path": "x" * 100 + " bad", "ref": "credentials " + "y" * 100}, "bad credentials"),
        ({"ref": "502 Bad Gateway"}, "502 Bad Gateway"),
        ({"ref": "GET https://x.test/a: 429 Slow"}, "GET https://x.test/a: 429 Slow"),
        ({"ref": "unknown tool"}, "unknown tool"),
    ],
)
@pytest.mark.parametrize(
    "form",
    ["failed for: {0} " + GET + " 404 Not Found []", GET + " 404 No such ref: {0}", "could not resolve: {0}"],
)
def test_an_echo_never_decides_the_kind(arguments, echo, form):
    assert explain(form.format(echo), arguments).kind is ErrorKind.NOT_FOUND


@pytest.mark.parametrize(
    "limited",
    [
        f"{GET} 403 API rate limit exceeded for user ID 1. [rate reset in 09s]",
        "GitHub API rate limit exceeded. Retry after 9s.",
    ],
)
def test_a_real_limit_is_seen_and_timed_behind_an_echo(limited):
    query = f"secondary API {LIMIT}"
    error = explain(f"failed to search for '{query}': {limited}", {"query": query})
    assert (error.seconds, error.secondary) == (9, False)


def test_a_broken_connection_is_seen_whatever_a_write_holds():
    text = 'failed to create: Post "https://api.github.test/repos/a/b/issues": unexpected EOF'
    assert explain(text, {"body": "The parser says: unexpected EOF"}).kind is ErrorKind.OUTAGE


def test_a_repositorys_own_names_start_no_back_off():
    text = "option not found in field Cause. Valid options: Timeout, Rate limit exceeded, retry after 1h"
    assert explain(text, {}).kind is ErrorKind.NOT_FOUND


def test_a_feature_that_is_off_gets_no_advice_on_names_or_access():
    error = explain(f"{GET} 404 Secret scanning is disabled on this repository. []", {})
    assert error.feature_is_off
    assert "access" not in error.message
    assert not explain(f"{GET} 404 Not Found []", {}).feature_is_off
