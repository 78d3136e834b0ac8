"""The REST API's objects, which older servers pass on whole, filled out from the handlers' trimmed ones."""

from collections.abc import Callable
from typing import Any

from ask_github.sample.content import Json
from ask_github.sample.dialects.reshape import changing, each, field, only, without
from ask_github.sample.tools import HANDLERS, shapes
from ask_github.sample.tools.call import Call
from ask_github.sample.tools.issues import ORDERS
from ask_github.sample.world.model import Issue, Repository, identifier

Payload = Callable[[Call, Any], Any]

USER = each(lambda user: shapes.full_user(user["login"]))
LOGIN = each(shapes.full_user)
NO_LINES = {"additions": 0, "deletions": 0}


def issues_and_pulls(call: Call) -> list[Json]:
    in_period, labels = call.within("since"), {name.lower() for name in call["labels"] or ()}
    items = [
        item
        for item in call.repository("list issues", "issues").items.values()
        if (call["state"] or "open") in ("all", item.state)
        and in_period(item.updated)
        and labels.issubset(item.labels)
    ]
    order = {"updated": "UPDATED_AT", "comments": "COMMENTS"}.get(call["sort"], "CREATED_AT")
    items.sort(key=ORDERS[order], reverse=call["direction"] != "asc")
    return [shapes.full_issue(call, item) for item in call.page(items)]


def _rows(shape: Callable[[Call, Json], Any]) -> Payload:
    return lambda call, reply: each(lambda row: shape(call, row))(reply)


def _under(name: str, shape: Callable[[Call, Json], Any]) -> Payload:
    return lambda call, reply: reply | {name: _rows(shape)(call, reply[name])}


def _place(call: Call) -> Repository:
    return call.organisation.repository(call["repo"].lower())


def _item_at(call: Call, url: str) -> Issue:
    return _place(call).items[int(url.partition("#")[0].rpartition("/")[2])]


def _ask(call: Call, tool: str, **arguments: object) -> Any:
    return HANDLERS[tool](Call(call.arguments | arguments, call.now, call.organisation))


def _issue(call: Call, row: Json) -> Json:
    return shapes.full_issue(call, _item_at(call, row.get("html_url") or row["url"]))


def _listed_issues(call: Call, page: Json) -> Json:
    """These come from GraphQL, so they have only a few of the fields."""

    def shape(row: Json) -> Json:
        labels = each(lambda name: only("name description node_id")(shapes.full_label(place.name, name)))
        always = {"id": identifier(place.items[row["number"]].url), "body": "", "comments": 0}
        return always | dict(without("assignees")(changing(labels=labels)(row)))

    place = _place(call)
    cursors = {"startCursor": "", "endCursor": ""}
    return page | {"issues": list(map(shape, page["issues"])) or None, "pageInfo": cursors | page["pageInfo"]}


def _comment(call: Call, row: Json) -> Json:
    issues = f"{_place(call).api_url}/issues"
    links = {"url": f"{issues}/comments/{row['id']}", "issue_url": f"{issues}/{call['issue_number']}"}
    return row | links | {"node_id": shapes.node_id("IC", row["id"]), "user": USER(row["user"])}


def _written_comment(call: Call, reply: Json) -> Json:
    item = _item_at(call, reply["url"])
    return _comment(call, shapes.minimal_comment(call, item, item.comments[-1]))


def _pull(call: Call, row: Json) -> Json:
    """Only one pull request, not a list of them, has the counts and `merged`."""
    place, pull = _place(call), _item_at(call, row["html_url"])
    issue = shapes.full_issue(call, pull)
    repository = shapes.full_repository(place)

    def end(branch: Json) -> Json:
        label = f"{repository['owner']['login']}:{branch['ref']}"
        return branch | {"label": label, "repo": repository, "user": repository["owner"]}

    full: Json = changing(requested_reviewers=LOGIN, merged_by=LOGIN, head=end, base=end)(row)
    full |= only("id node_id locked user labels assignee assignees milestone author_association")(issue)
    full |= without("merged_at")(issue["pull_request"]) | {"issue_url": issue["url"]}
    if "mergeable_state" in row:
        return dict.fromkeys(["additions", "deletions", "changed_files", "commits", "comments"], 0) | full
    return {name: value for name, value in full.items() if name != "merged"}


def _written_pull(call: Call, reply: Json) -> Json:
    number = _item_at(call, reply["url"]).number
    return _pull(call, _ask(call, "pull_request_read", method="get", pullNumber=number))


def _review_comments(call: Call, page: Json) -> list[Json]:
    rows = []
    for thread in page["review_threads"]:
        ids = [int(comment["html_url"].rpartition("_r")[2]) for comment in thread["comments"]]
        for number, comment in zip(ids, thread["comments"], strict=True):
            row = {"id": number, "user": LOGIN(comment["author"]), "side": "RIGHT"} | without("author")(
                comment
            )
            rows.append(row | ({"in_reply_to_id": ids[0]} if number != ids[0] else {}))
    return rows


def _changed_file(call: Call, row: Json) -> Json:
    return NO_LINES | {"changes": 0} | row


def _commit_link(call: Call, sha: str) -> Json:
    return {"sha": sha, "url": f"{_place(call).api_url}/commits/{sha}"}


def _commit(call: Call, row: Json) -> Json:
    commit = _place(call).resolve(row["sha"])
    parents = [_commit_link(call, commit.parent.sha)] if commit and commit.parent else []
    files = each(lambda file: _changed_file(call, file))
    full: Json = changing(author=USER, committer=USER, files=files, stats=lambda stats: NO_LINES | stats)(row)
    return full | _commit_link(call, row["sha"]) | shapes.without_empty({"parents": parents})


def _ref(call: Call, row: Json) -> Json:
    return {"commit": _commit_link(call, row["sha"])} | dict(without("sha")(row))


def _run(call: Call, row: Json) -> Json:
    place = _place(call)
    url = f"{place.api_url}/actions/runs/{row['id']}"
    full: Json = changing(
        actor=USER,
        triggering_actor=USER,
        head_commit=lambda commit: commit | {"id": row["head_sha"]},
        pull_requests=each(lambda number: {"number": number, "url": f"{place.api_url}/pulls/{number}"}),
    )(row)
    links = {"url": url} | {f"{name}_url": f"{url}/{name}" for name in ("jobs", "logs", "artifacts")}
    return full | links | dict.fromkeys(["repository", "head_repository"], shapes.full_repository(place))


def _code_result(call: Call, row: Json) -> Json:
    place = call.organisation.repository(row["repository"].partition("/")[2])
    url = f"{place.url}/blob/{place.head.sha}/{row['path']}"
    return dict(only("name path sha")(row)) | {"html_url": url, "repository": shapes.full_repository(place)}


def _discussion(call: Call, row: Json) -> Json:
    renamed = {"html_url": row["url"], "created_at": row["createdAt"]}
    return dict(only("number title body category")(row)) | renamed


PAYLOADS: dict[str, Payload] = {
    "get_issue": _issue,
    "create_issue": _issue,
    "update_issue": _issue,
    "list_issues": _listed_issues,
    "get_issue_comments": _rows(_comment),
    "add_issue_comment": _written_comment,
    "get_pull_request": _pull,
    "list_pull_requests": _rows(_pull),
    "create_pull_request": _written_pull,
    "update_pull_request": _written_pull,
    "get_pull_request_files": _rows(_changed_file),
    "get_pull_request_reviews": _rows(lambda _, row: {"body": ""} | changing(user=USER)(row)),
    "get_pull_request_comments": _review_comments,
    "get_commit": _commit,
    "list_commits": _rows(_commit),
    "list_branches": _rows(_ref),
    "list_tags": _rows(_ref),
    "list_releases": _rows(lambda call, row: _ask(call, "get_release_by_tag", tag=row["tag_name"])),
    "search_code": _under("items", _code_result),
    "get_workflow_run": _run,
    "list_workflow_runs": _under("workflow_runs", _run),
    "list_workflow_jobs": lambda _, jobs: (
        jobs | {"optimization_tip": "get_job_logs can find the failed jobs."}
    ),
    "list_dependabot_alerts": lambda _, page: field("alerts")(page),
    "get_discussion": _discussion,
    "get_discussion_comments": _under("comments", lambda _, row: only("body")(row)),
}
