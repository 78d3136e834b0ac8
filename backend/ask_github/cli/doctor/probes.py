"""Each kind of read that the product relies on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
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
    access: Access
    name: str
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


def _issue_read(method: str, older_tool: str) -> Calls:
    number = {"issue_number": "{subject}"}
    return {"issue_read": {"method": method, **number}, older_tool: number}


def _pull_read(method: str, *older_tools: str) -> Calls:
    number = {"pullNumber": "{subject}"}
    return {"pull_request_read": {"method": method, **number}} | dict.fromkeys(older_tools, number)


def _runs(**more: int) -> Calls:
    return {
        "actions_list": {"method": "list_workflow_runs", **more},
        "list_workflow_runs": {"workflow_id": "{subject}", **more},
    }


def _second_page(of: str, needs: Access, calls: Calls, key: str, subject: str = "") -> Probe:
    third_row = Subjects(of, f"[{SMALL_PAGE}:{SMALL_PAGE + 1}].{subject or key}")
    return Probe(needs, f"pages of {of}", calls, SecondPage(key), third_row, rows=2 * SMALL_PAGE)


_contents = partial(Probe, access.CONTENTS)
_pulls = partial(Probe, access.PULL_REQUESTS)
_issues = partial(Probe, access.ISSUES)
_actions = partial(Probe, access.ACTIONS)

PROBES = (
    _contents("commits", {"list_commits": {}}, HasRows("sha commit.message commit.author.date")),
    _contents(
        "one commit",
        {"get_commit": {"sha": "{subject}"}},
        HasFields("sha commit.message"),
        Subjects("commits", "[].sha"),
    ),
    _contents("branches", {"list_branches": {}}, HasRows("name")),
    _contents("tags", {"list_tags": {}}, HasRows("name")),
    _contents("releases", {"list_releases": {}}, HasRows("tag_name html_url")),
    _contents(
        "a folder",
        {"get_file_contents": {"path": ""}},
        HasRows("name path type"),
        Subjects("commits", "[:1].sha"),
    ),
    _contents("a file", {"get_file_contents": {"path": "{subject}"}}, HasText("file"), _FILES),
    _pulls(
        "pull requests",
        {"list_pull_requests": {"state": "all"}},
        HasRows("number title state user.login head.ref base.ref created_at"),
    ),
    _pulls(
        "one pull request",
        _pull_read("get", "get_pull_request"),
        HasFields("number title state user.login head.sha base.ref html_url"),
        _PULLS,
    ),
    _pulls("its diff", _pull_read("get_diff", "get_pull_request_diff"), HasText("diff"), _PULLS),
    _pulls(
        "its files", _pull_read("get_files", "get_pull_request_files"), HasRows("filename status"), _PULLS
    ),
    _pulls("its commits", _pull_read("get_commits"), HasRows("sha commit.message||message"), _PULLS),
    _pulls(
        "busy pull requests",
        {"list_pull_requests": {"state": "all", "sort": "popularity", "direction": "desc"}},
        HasRows("number"),
        rows=5,
    ),
    _pulls(
        "reviews",
        _pull_read("get_reviews", "get_pull_request_reviews"),
        HasRows("state user.login"),
        _BUSY_PULLS,
    ),
    _pulls(
        "review comments",
        _pull_read("get_review_comments", "get_pull_request_comments"),
        HasRows("comments[0].body||body comments[0].path||path"),
        _BUSY_PULLS,
    ),
    Probe(
        access.CHECKS,
        "checks",
        _pull_read("get_check_runs"),
        HasRows("id name status"),
        _OPEN_PULLS,
        has_substitute=True,
    ),
    Probe(
        access.STATUSES,
        "statuses",
        _pull_read("get_status", "get_pull_request_status"),
        HasRows("context state"),
        _OPEN_PULLS,
    ),
    _issues("issues", {"list_issues": {}}, HasRows("number title state user.login created_at")),
    _issues(
        "one issue",
        _issue_read("get", "get_issue"),
        HasFields("number title state user.login html_url"),
        _ISSUES,
    ),
    _issues(
        "its comments",
        _issue_read("get_comments", "get_issue_comments"),
        HasRows("body user.login created_at"),
        _ISSUES,
    ),
    Probe(access.LABELS, "labels", {"list_label": {}}, HasRows("name color")),
    _actions(
        "workflows",
        {"actions_list": {"method": "list_workflows"}, "list_workflows": {}},
        HasRows("id name path state"),
    ),
    _actions(
        "runs", _runs(), HasRows("id workflow_id status head_sha created_at"), Subjects("workflows", "[].id")
    ),
    _actions(
        "jobs",
        {
            "actions_list": {"method": "list_workflow_jobs", "resource_id": "{subject}"},
            "list_workflow_jobs": {"run_id": "{subject}"},
        },
        HasRows("id name status"),
        Subjects("runs", _FINISHED),
    ),
    Probe(
        access.LOGS,
        "a log",
        {"get_job_logs": {"job_id": "{subject}"}},
        HasText("log"),
        Subjects("jobs", _FINISHED),
    ),
    Probe(
        access.CODE_SCANNING,
        "code scanning",
        {"list_code_scanning_alerts": {}},
        HasRows("number state rule.id"),
    ),
    Probe(
        access.DEPENDABOT,
        "dependabot",
        {"list_dependabot_alerts": {}},
        HasRows("number state dependency.package.name security_advisory.severity"),
    ),
    Probe(
        access.SECRET_SCANNING,
        "secret scanning",
        {"list_secret_scanning_alerts": {}},
        HasRows("number state secret_type"),
    ),
    _issues(
        "issue search",
        {"search_issues": {"query": "repo:{owner}/{repo} is:issue"}},
        HasRows("number title state", has_total=True),
    ),
    _pulls(
        "pull request search",
        {"search_pull_requests": _PULL_QUERY, "search_issues": _PULL_QUERY},
        HasRows("number title state", has_total=True),
    ),
    _contents(
        "code search",
        {"search_code": {"query": 'repo:{owner}/{repo} filename:"{subject}"'}},
        HasRows("path repository", has_total=True),
        _FILES,
    ),
    Probe(
        access.METADATA,
        "repository search",
        {"search_repositories": {"query": "{repo} in:name user:{owner} fork:true"}},
        HasRows("full_name", has_total=True),
    ),
    Probe(access.DISCUSSIONS, "discussions", {"list_discussions": {}}, HasRows("number title")),
    Probe(
        access.NOTIFICATIONS, "notifications", {"list_notifications": {}}, HasRows("id reason subject.title")
    ),
    Probe(access.VIEWER, "me", {"get_me": {}}, HasFields("login")),
    _second_page("commits", access.CONTENTS, {"list_commits": _SECOND}, "sha"),
    _second_page("issues", access.ISSUES, {"list_issues": _SECOND}, "number"),
    _second_page("runs", access.ACTIONS, _runs(**_SECOND), "id", subject="workflow_id"),
)
