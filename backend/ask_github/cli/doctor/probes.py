"""Each kind of read that the product relies on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ask_github.cli.doctor import access
from ask_github.cli.doctor.access import Access
from ask_github.cli.doctor.shapes import SMALL_PAGE, HasFields, HasRows, HasText, SecondPage, Shape

Calls = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Subjects:
    """What a probe can read, taken from the rows of an earlier one."""

    probe: str
    select: str
    """JMESPath that gives a list, the most promising first."""


@dataclass(frozen=True)
class Probe:
    name: str
    access: Access
    calls: Calls
    """By tool; the first that the server has is used. Text may hold {owner}, {repo} and {subject}."""
    shape: Shape
    subjects: Subjects | None = None
    rows: int | None = None
    has_substitute: bool = False
    """A session that is denied this reads something else, and says so in a caveat."""


_ISSUES = Subjects("issues", "[[?comments > `0`].number, [].number][]")
_PULLS = Subjects("pull requests", "[[?merged_at].number, [].number][]")
_OPEN_PULLS = Subjects("pull requests", "[[?state == 'open'].number, [].number][]")
_BUSY_PULLS = Subjects("busy pull requests", "[].number")
_FILES = Subjects(
    "a folder", "[[?type == 'file' && starts_with(path, 'README')].path, [?type == 'file'].path][]"
)
_FINISHED = "[?conclusion == 'success' || conclusion == 'failure'].id"
_PULL_QUERY = {"query": "repo:{owner}/{repo} is:pr"}
_SECOND = {"perPage": SMALL_PAGE, "page": 2}


def _issue(method: str, older_tool: str) -> Calls:
    number = {"issue_number": "{subject}"}
    return {"issue_read": {"method": method, **number}, older_tool: number}


def _pull(method: str, *older_tools: str) -> Calls:
    number = {"pullNumber": "{subject}"}
    return {"pull_request_read": {"method": method, **number}} | dict.fromkeys(older_tools, number)


def _runs(**more: int) -> Calls:
    return {
        "actions_list": {"method": "list_workflow_runs", **more},
        "list_workflow_runs": {"workflow_id": "{subject}", **more},
    }


def _second_page(of: str, needs: Access, calls: Calls, key: str, subject: str = "") -> Probe:
    third_row = Subjects(of, f"[{SMALL_PAGE}:{SMALL_PAGE + 1}].{subject or key}")
    return Probe(f"pages of {of}", needs, calls, SecondPage(key), third_row, rows=2 * SMALL_PAGE)


PROBES = (
    Probe("commits", access.CONTENTS, {"list_commits": {}}, HasRows("sha commit.message commit.author.date")),
    Probe(
        "one commit",
        access.CONTENTS,
        {"get_commit": {"sha": "{subject}"}},
        HasFields("sha commit.message"),
        Subjects("commits", "[].sha"),
    ),
    Probe("branches", access.CONTENTS, {"list_branches": {}}, HasRows("name")),
    Probe("tags", access.CONTENTS, {"list_tags": {}}, HasRows("name")),
    Probe("releases", access.CONTENTS, {"list_releases": {}}, HasRows("tag_name html_url")),
    Probe(
        "a folder",
        access.CONTENTS,
        {"get_file_contents": {"path": ""}},
        HasRows("name path type"),
        Subjects("commits", "[:1].sha"),
    ),
    Probe("a file", access.CONTENTS, {"get_file_contents": {"path": "{subject}"}}, HasText("file"), _FILES),
    Probe(
        "pull requests",
        access.PULL_REQUESTS,
        {"list_pull_requests": {"state": "all"}},
        HasRows("number title state user.login head.ref base.ref created_at"),
    ),
    Probe(
        "one pull request",
        access.PULL_REQUESTS,
        _pull("get", "get_pull_request"),
        HasFields("number title state user.login head.sha base.ref html_url"),
        _PULLS,
    ),
    Probe(
        "its diff", access.PULL_REQUESTS, _pull("get_diff", "get_pull_request_diff"), HasText("diff"), _PULLS
    ),
    Probe(
        "its files",
        access.PULL_REQUESTS,
        _pull("get_files", "get_pull_request_files"),
        HasRows("filename status"),
        _PULLS,
    ),
    Probe(
        "its commits",
        access.PULL_REQUESTS,
        _pull("get_commits"),
        HasRows("sha commit.message||message"),
        _PULLS,
    ),
    Probe(
        "busy pull requests",
        access.PULL_REQUESTS,
        {"list_pull_requests": {"state": "all", "sort": "popularity", "direction": "desc"}},
        HasRows("number"),
        rows=5,
    ),
    Probe(
        "reviews",
        access.PULL_REQUESTS,
        _pull("get_reviews", "get_pull_request_reviews"),
        HasRows("state user.login"),
        _BUSY_PULLS,
    ),
    Probe(
        "review comments",
        access.PULL_REQUESTS,
        _pull("get_review_comments", "get_pull_request_comments"),
        HasRows("comments[0].body||body comments[0].path||path"),
        _BUSY_PULLS,
    ),
    Probe(
        "checks",
        access.CHECKS,
        _pull("get_check_runs"),
        HasRows("id name status"),
        _OPEN_PULLS,
        has_substitute=True,
    ),
    Probe(
        "statuses",
        access.STATUSES,
        _pull("get_status", "get_pull_request_status"),
        HasRows("context state"),
        _OPEN_PULLS,
    ),
    Probe("issues", access.ISSUES, {"list_issues": {}}, HasRows("number title state user.login created_at")),
    Probe(
        "one issue",
        access.ISSUES,
        _issue("get", "get_issue"),
        HasFields("number title state user.login html_url"),
        _ISSUES,
    ),
    Probe(
        "its comments",
        access.ISSUES,
        _issue("get_comments", "get_issue_comments"),
        HasRows("body user.login created_at"),
        _ISSUES,
    ),
    Probe("labels", access.LABELS, {"list_label": {}}, HasRows("name color")),
    Probe(
        "workflows",
        access.ACTIONS,
        {"actions_list": {"method": "list_workflows"}, "list_workflows": {}},
        HasRows("id name path state"),
    ),
    Probe(
        "runs",
        access.ACTIONS,
        _runs(),
        HasRows("id workflow_id status head_sha created_at"),
        Subjects("workflows", "[].id"),
    ),
    Probe(
        "jobs",
        access.ACTIONS,
        {
            "actions_list": {"method": "list_workflow_jobs", "resource_id": "{subject}"},
            "list_workflow_jobs": {"run_id": "{subject}"},
        },
        HasRows("id name status"),
        Subjects("runs", _FINISHED),
    ),
    Probe(
        "a log",
        access.LOGS,
        {"get_job_logs": {"job_id": "{subject}"}},
        HasText("log"),
        Subjects("jobs", _FINISHED),
    ),
    Probe(
        "code scanning",
        access.CODE_SCANNING,
        {"list_code_scanning_alerts": {}},
        HasRows("number state rule.id"),
    ),
    Probe(
        "dependabot",
        access.DEPENDABOT,
        {"list_dependabot_alerts": {}},
        HasRows("number state dependency.package.name security_advisory.severity"),
    ),
    Probe(
        "secret scanning",
        access.SECRET_SCANNING,
        {"list_secret_scanning_alerts": {}},
        HasRows("number state secret_type"),
    ),
    Probe(
        "issue search",
        access.ISSUES,
        {"search_issues": {"query": "repo:{owner}/{repo} is:issue"}},
        HasRows("number title state", counted=True),
    ),
    Probe(
        "pull request search",
        access.PULL_REQUESTS,
        {"search_pull_requests": _PULL_QUERY, "search_issues": _PULL_QUERY},
        HasRows("number title state", counted=True),
    ),
    Probe(
        "code search",
        access.CONTENTS,
        {"search_code": {"query": 'repo:{owner}/{repo} filename:"{subject}"'}},
        HasRows("path repository", counted=True),
        _FILES,
    ),
    Probe(
        "repository search",
        access.METADATA,
        {"search_repositories": {"query": "{repo} in:name user:{owner} fork:true"}},
        HasRows("full_name", counted=True),
    ),
    Probe("discussions", access.DISCUSSIONS, {"list_discussions": {}}, HasRows("number title")),
    Probe(
        "notifications", access.NOTIFICATIONS, {"list_notifications": {}}, HasRows("id reason subject.title")
    ),
    Probe("me", access.VIEWER, {"get_me": {}}, HasFields("login")),
    _second_page("commits", access.CONTENTS, {"list_commits": _SECOND}, "sha"),
    _second_page("issues", access.ISSUES, {"list_issues": _SECOND}, "number"),
    _second_page("runs", access.ACTIONS, _runs(**_SECOND), "id", subject="workflow_id"),
)
