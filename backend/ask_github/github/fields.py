"""Gives each kind of row the same fields, whichever server sent it.

The regular form is that of GitHub's server v1.10. `user` is an object with a `login`; labels, assignees and
reviewers are names; and a field that Go leaves out when it is empty is put back. A field that the tool never
fetches stays absent, so that reading it fails and does not pass for "none".
"""

import re
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from ask_github.results.cells import name_of
from ask_github.results.envelope import open_envelope

Row = dict[str, Any]

_LISTS_OF_NAMES = ("labels", "assignees", "requested_reviewers")
_NAMES = ("assignee", "merged_by", "closed_by", "issue_type")
_OTHER_SPELLINGS = {
    "author": "user",
    "createdAt": "created_at",
    "updatedAt": "updated_at",
    "type": "issue_type",
}
_DELETED_ACCOUNT = {"login": "ghost"}  # as GitHub's pages call it
_REPOSITORY_URL = re.compile(r"/repos/([^/]+/[^/]+)$")
_MERGED_QUALIFIER = re.compile(r"(?<!\S)(?:is:merged|merged:\S+)(?!\S)|(?<!\S)(is:unmerged|-is:merged)(?!\S)")

_ISSUE: Row = {"body": "", "labels": [], "comments": 0, "draft": False}
_ISSUE_FROM_REST: Row = {"assignees": [], **dict.fromkeys(("closed_at", "milestone", "state_reason"))}
_PULL: Row = {
    **{"body": "", "draft": False, "labels": [], "assignees": [], "requested_reviewers": []},
    **dict.fromkeys(("closed_at", "merged_at", "milestone")),
}
_WHOLE_PULL: Row = {
    **dict.fromkeys(("additions", "deletions", "changed_files", "commits", "comments"), 0),
    "merged_by": None,
}
_FILE: Row = {"additions": 0, "deletions": 0, "changes": 0, "previous_filename": None}


@dataclass(frozen=True)
class Origin:
    """The call that gave the rows."""

    operation: str
    arguments: Mapping[str, Any]
    typed: bool = False


def _fill(row: Row, defaults: Row) -> None:
    row |= {key: copy(value) for key, value in defaults.items() if row.get(key) is None}


def make_regular(data: Any, origin: Origin) -> None:
    """In place. A row of no known kind is left as it is."""
    envelope = open_envelope(data)
    _each(envelope.rows if envelope else [data], origin)
    if envelope and isinstance(data, dict):
        _one(data, origin)  # a commit without a link looks like a list of its files


def _each(rows: Any, origin: Origin) -> None:
    for row in rows if isinstance(rows, list) else ():
        if isinstance(row, dict):
            _one(row, origin)


def _one(row: Row, origin: Origin) -> None:
    keys = row.keys()
    if mend := next((mend for signs, mend in _KINDS if signs <= keys), None):
        mend(row, origin)


def _inner(row: Row, key: str, name: str | None = None) -> Row:
    """The object under `key`, made from a bare value if a server sends only its field `name`."""
    value = row.get(key)
    row[key] = inner = value if isinstance(value, dict) else {name: value} if name else {}
    return inner


def _written(row: Row, origin: Origin) -> None:
    """Anything that a person wrote."""
    for other, regular in _OTHER_SPELLINGS.items():
        if row.get(other) and regular not in row:
            row[regular] = row[other]
    _fill(row, {"user": _DELETED_ACCOUNT})
    if isinstance(row.get("user"), str):
        _inner(row, "user", "login")
    if isinstance(row["user"], dict) and row["user"].get("login") == "":  # GraphQL's null, as Go sends it
        row["user"] |= _DELETED_ACCOUNT
    for key in _LISTS_OF_NAMES:
        if isinstance(row.get(key), list):
            row[key] = [name_of(one) for one in row[key]]
    row |= {key: name_of(row[key]) for key in _NAMES if key in row}


def _issue(row: Row, origin: Origin) -> None:
    if "project" in origin.operation or "parent" in origin.operation:
        return
    _written(row, origin)
    _fill(row, _ISSUE)
    # GitHub's own list_issues asks GraphQL for a few fields only.
    if origin.operation != "list_issues" or "html_url" in row:
        _fill(row, _ISSUE_FROM_REST)
    if place := _REPOSITORY_URL.search(str(row.get("repository_url"))):
        row["repository"] = name_of(row.get("repository")) or place[1]
    if isinstance(row.get("pull_request"), dict):
        _found_pull(row, origin)
    elif "repository_url" in row:
        _fill(row, {"pull_request": None})


def _found_pull(row: Row, origin: Origin) -> None:
    """A pull request as a search gives it. A typed result does not say whether it was merged."""
    merged_at = row["pull_request"].get("merged_at")
    if origin.typed and not merged_at and row["state"] != "open":
        query = str(origin.arguments.get("query"))
        if not (asked := _MERGED_QUALIFIER.search(query)) or " OR " in query:
            return
        merged_at = None if asked[1] else row.get("closed_at")  # merging closes it
    set_merge(row, merged_at)


def set_merge(row: Row, merged_at: str | None) -> None:
    row["pull_request"]["merged_at"] = merged_at
    row |= {"merged_at": merged_at, "merged": bool(merged_at)}


def hides_merges(data: Any) -> bool:
    """Whether it holds closed pull requests of which the server did not say if they were merged."""
    rows = envelope.rows if (envelope := open_envelope(data)) else ()
    return any(map(hides_merge, rows))


def hides_merge(row: Any) -> bool:
    return isinstance(row, dict) and bool(row.get("pull_request")) and "merged" not in row


def _pull(row: Row, origin: Origin) -> None:
    _written(row, origin)
    _fill(row, _PULL)
    if origin.operation in ("pull_request_read.get", "get_pull_request"):
        _fill(row, _WHOLE_PULL)
    if "merged_at" in row:  # a list says merged=false of every one
        row["merged"] = bool(row.get("merged") or row["merged_at"])


def _discussion(row: Row, origin: Origin) -> None:
    if "user" in row or "author" in row:
        _written(row, origin)
    _inner(row, "category", "name")


def _comment(row: Row, origin: Origin) -> None:
    _written(row, origin)
    _fill(row, {"body": ""})


def _review(row: Row, origin: Origin) -> None:
    _comment(row, origin)
    _fill(row, {"submitted_at": None})


def _review_thread(row: Row, origin: Origin) -> None:
    for comment in row["comments"] if isinstance(row["comments"], list) else ():
        if isinstance(comment, dict):
            _comment(comment, origin)
            _fill(comment, {"line": None})


def _discussion_comment(row: Row, origin: Origin) -> None:
    if origin.operation == "get_discussion_comments":
        _fill(row, {"isAnswer": False})


def _commit(row: Row, origin: Origin) -> None:
    if "commit" not in row:  # a pull request's commits come flat
        row["commit"] = {key: row[key] for key in ("message", "author") if key in row}
    commit = _inner(row, "commit")
    _fill(commit, {"message": "", "author": {}})
    _fill(commit["author"] if isinstance(commit.get("author"), dict) else {}, {"name": "", "date": None})
    _fill(commit, {"committer": commit.get("author")})
    _fill(row, {"author": None})  # no account has the commit's address
    if isinstance(row.get("stats"), dict):
        _fill(row["stats"], dict.fromkeys(("additions", "deletions", "total"), 0))
    _each(row.get("files"), origin)


def _flat_commit(row: Row, origin: Origin) -> None:
    if "message" in row and "author" in row:
        _commit(row, origin)


def _ref(row: Row, _: Origin) -> None:
    """A branch or a tag."""
    if isinstance(row["commit"], dict):
        row.setdefault("sha", row["commit"].get("sha"))


def _run(row: Row, origin: Origin) -> None:
    _fill(row, dict.fromkeys(("conclusion", "head_branch", "event")) | {"pull_requests": [], "name": ""})
    if isinstance(row.get("pull_requests"), list):
        row["pull_requests"] = [
            one.get("number") if isinstance(one, dict) else one for one in row["pull_requests"]
        ]


def _check(row: Row, origin: Origin) -> None:
    """A check run, a job, or one of a job's steps."""
    _fill(row, dict.fromkeys(("conclusion", "started_at", "completed_at")))
    if "run_id" in row:
        _fill(row, {"steps": []})
        _each(row.get("steps"), origin)


def _dependabot_alert(row: Row, origin: Origin) -> None:
    _fill(_inner(_inner(row, "dependency"), "package"), {"name": None})
    _fill(_inner(row, "security_advisory"), dict.fromkeys(("severity", "summary")))
    vulnerability = _inner(row, "security_vulnerability")
    _fill(vulnerability, {"first_patched_version": None})
    if isinstance(vulnerability.get("first_patched_version"), str):
        _inner(vulnerability, "first_patched_version", "identifier")


def _code_scanning_alert(row: Row, origin: Origin) -> None:
    _fill(_inner(row, "rule"), dict.fromkeys(("severity", "security_severity_level", "description")))
    instance = _inner(row, "most_recent_instance")
    instance |= {key: row[key] for key in ("location", "message") if key in row and key not in instance}
    _fill(_inner(instance, "location"), {"path": None})
    _inner(instance, "message", "text")


def _person(row: Row, origin: Origin) -> None:
    if origin.operation == "get_me":
        _fill(row, {"name": _inner(row, "details").get("name")})


def _written_link(row: Row, origin: Origin) -> None:
    """What a write returns."""
    if len(row) == 2 and (url := row.get("url") or row.get("html_url")):
        row |= {"url": url, "html_url": url}


def _with(defaults: Row) -> Callable[[Row, Origin], None]:
    return lambda row, _: _fill(row, defaults)


# The first kind whose fields a row has.
_KINDS: list[tuple[frozenset[str], Callable[[Row, Origin], None]]] = [
    (frozenset(signs.split()), mend)
    for signs, mend in (
        ("number head", _pull),
        ("number title category", _discussion),
        ("number title state", _issue),
        ("number dependency", _dependabot_alert),
        ("number rule", _code_scanning_alert),
        ("number secret_type", _with({"secret_type_display_name": None, "resolution": None})),
        ("is_resolved comments", _review_thread),
        ("sha commit", _commit),
        ("name commit", _ref),
        ("filename", _with(_FILE)),
        ("sha", _flat_commit),
        ("workflow_id run_number", _run),
        ("name status", _check),
        (
            "tag_name",
            _with({"name": "", "body": "", "published_at": None, "draft": False, "prerelease": False}),
        ),
        ("full_name", _with({"description": None, "language": None, "topics": []})),
        ("context state", _with({"description": "", "target_url": None})),
        ("id state html_url commit_id", _review),
        ("id state user", _review),
        ("id html_url created_at author_association", _comment),
        ("id html_url created_at body", _comment),
        ("id body user", _comment),
        ("id body", _discussion_comment),
        ("login", _person),
        ("id", _written_link),
    )
]
