"""Issues and pull requests, with forks, outside statuses and deleted accounts."""

from ask_github.sample import OWNER
from ask_github.sample.tools import issues, pulls, shapes
from ask_github.sample.world.model import GHOST
from tests.awkward import oracle
from tests.awkward.model import Pull
from tests.awkward.tools.actions import check_run


def list_issues(call):
    """GraphQL has no author for a deleted account."""
    page = issues.list_issues(call)
    rows = [
        row | {"user": {"login": ""}} if row.get("user") == {"login": GHOST} else row
        for row in page["issues"]
    ]
    return page | {"issues": rows}


def _listed(call, place, pull):
    row = pulls.listed_pull(call, place, pull)
    if pull.fork_owner:
        row["head"] = row["head"] | {"repo": {"full_name": f"{pull.fork_owner}/{place.name}"}}
    return row


def list_pull_requests(call):
    place, sort = call.repository("list pull requests", "pulls"), call["sort"] or "created"
    head = call["head"] if ":" in (call["head"] or "") else None
    found = [
        pull
        for pull in place.pulls
        if (call["state"] or "open") in ("all", pull.state)
        and call["base"] in (None, place.base_of(pull))
        and head in (None, f"{pull.fork_owner or OWNER}:{pull.branch}")
    ]
    direction = call["direction"] or ("desc" if sort == "created" else "asc")
    found.sort(key=pulls.ORDERS[sort], reverse=direction == "desc")
    return call.chosen_fields(_listed(call, place, pull) for pull in call.page(found))


def _mergeable_state(place, pull):
    if pull.closed:
        return "unknown"
    if pull.conflicts:
        return "dirty"
    if pull.draft:
        return "draft"
    if place.needs_approval and oracle.decision(pull) != "APPROVED":
        return "blocked"
    return "unstable" if oracle.checks(place, pull).state in ("failing", "pending") else "clean"


def _detailed(call, place, pull):
    details = {
        "merged": pull.merged is not None,
        "mergeable_state": _mergeable_state(place, pull),
        "merged_by": pull.merged and (pull.closed_by or "lena"),
        "additions": sum(change.additions for change in pull.changes),
        "changed_files": len(pull.changes),
        "commits": len(pull.commits),
        "comments": len(pull.comments),
    }
    return _listed(call, place, pull) | shapes.without_empty(details)


def _status(call, pull):
    """With no status at all, GitHub says `pending`."""
    rows = [
        {
            "state": status.state,
            "context": status.context,
            "target_url": f"https://jenkins.acme.example/{pull.head.sha}",
            "created_at": call.time(pull.head.at + 40),
            "updated_at": call.time(pull.head.at + 40),
        }
        for status in pull.statuses
        if not status.is_check
    ]
    state = rows[0]["state"].replace("error", "failure") if rows else "pending"
    return {"state": state, "sha": pull.head.sha, "total_count": len(rows), "statuses": rows}


def _check_runs(call, place, pull):
    """Of each run's last attempt, and of other Apps."""
    rows = [check_run(call, job) for run in place.runs_by_commit.get(pull.head.sha, ()) for job in run.jobs()]
    rows += [
        {
            "id": pull.number,
            "name": status.context,
            "status": "completed",
            "conclusion": status.state,
            "html_url": f"{place.url}/runs/{pull.number}",
            "details_url": f"https://coverage.acme.example/{pull.head.sha}",
            "started_at": call.time(pull.head.at + 50),
            "completed_at": call.time(pull.head.at + 60),
        }
        for status in pull.statuses
        if status.is_check
    ]
    return {"total_count": len(rows), "check_runs": call.page(rows)}


def pull_request_read(call):
    def look(place):
        item = place.items.get(call["pullNumber"])
        return item if isinstance(item, Pull) else None

    place, pull = call.find("get pull request", f"pulls/{call['pullNumber']}", look)
    match call["method"]:
        case "get":
            return _detailed(call, place, pull)
        case "get_status":
            return _status(call, pull)
        case "get_check_runs":
            return _check_runs(call, place, pull)
        case "get_reviews":
            rows = pulls.listed_reviews(call, pull)
            return [
                {name: row[name] for name in row if name != "user" or row["user"]["login"] != GHOST}
                for row in rows
            ]
    return pulls.pull_request_read(call)


def list_notifications(call):
    return []


TOOLS = [list_issues, list_pull_requests, pull_request_read, list_notifications]
