"""Issues and labels."""

from collections.abc import Callable

from ask_github.sample import OWNER
from ask_github.sample.content import Json, content
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.world.model import Issue, Pull, Repository

ORDERS: dict[str, Callable[[Issue], int]] = {
    "CREATED_AT": lambda issue: issue.created,
    "UPDATED_AT": lambda issue: issue.updated,
    "COMMENTS": lambda issue: len(issue.comments),
}
# What an error calls each method of issue_read, and its path below the issue's.
READS = {
    "get": ("get issue", ""),
    "get_comments": ("get issue comments", "/comments"),
    "get_sub_issues": ("list sub-issues", "/sub_issues"),
    "get_parent": ("get issue parent", ""),
    "get_labels": ("get issue labels", ""),
}


@tool
def list_issues(call: Call) -> Json:
    place = call.repository("list issues")
    if call["field_filters"]:
        raise Refusal(
            f'unknown field "{call["field_filters"][0]["field_name"]}": {OWNER} has no issue fields'
        )
    in_period = call.within("since")
    labels = {name.lower() for name in call["labels"] or ()}
    issues = [
        issue
        for issue in place.issues
        if call["state"] in (None, issue.state.upper())
        and in_period(issue.updated)
        and (not labels or labels.intersection(map(str.lower, issue.labels)))
    ]
    issues.sort(key=ORDERS[call["orderBy"] or "CREATED_AT"], reverse=call["direction"] != "ASC")
    page, page_info = call.after_cursor(issues)
    rows = call.chosen_fields(_listed(call, issue) for issue in page)
    return {"issues": rows, "totalCount": len(issues), "pageInfo": page_info}


def _listed(call: Call, issue: Issue) -> Json:
    row = {
        "number": issue.number,
        "title": issue.title,
        "body": issue.body,
        "state": issue.state.upper(),
        "user": {"login": issue.author},
        "labels": issue.labels,
        "assignees": issue.assignees,
        "comments": len(issue.comments),
        "created_at": call.time(issue.created),
        "updated_at": call.time(issue.updated),
    }
    return shapes.without_empty(row, "assignees")


@tool
def issue_read(call: Call) -> object:
    number = call["issue_number"]
    action, below = READS[call["method"]]
    place, issue = call.find(action, f"issues/{number}{below}", lambda place: place.items.get(number))
    match call["method"]:
        case "get_comments":
            return [shapes.minimal_comment(call, issue, comment) for comment in call.page(issue.comments)]
        case "get_sub_issues":
            return [shapes.full_issue(call, child) for child in call.page(_children(place, issue))]
        case "get_parent":
            return {"parent": _reference(place.items[issue.parent]) if issue.parent else None}
        case "get_labels":
            return _labels(place, issue.labels)
    return _detailed(call, place, issue)


def _children(place: Repository, issue: Issue) -> list[Issue]:
    return [child for child in place.issues if child.parent == issue.number]


def _reference(item: Issue) -> Json:
    state = "MERGED" if isinstance(item, Pull) and item.merged else item.state.upper()
    repository = f"{OWNER}/{item.repository}"
    return {
        "number": item.number,
        "title": item.title,
        "state": state,
        "url": item.url,
        "repository": repository,
    }


def _detailed(call: Call, place: Repository, issue: Issue) -> Json:
    children = _children(place, issue)
    done = sum(child.closed is not None for child in children)
    closing = [pull for pull in place.pulls if pull.closes == issue.number]
    closer = closing[0].author if closing else (issue.assignees or [issue.author])[0]
    row = _listed(call, issue) | {
        "state": issue.state,
        "state_reason": issue.reason,
        "html_url": issue.url,
        "user": shapes.minimal_user(issue.author),
        "author_association": shapes.association(issue.author),
        "milestone": issue.milestone,
        "reactions": shapes.reactions(issue.thumbs_up, issue.reacted),
        "closed_at": call.time(issue.closed),
        "closed_by": issue.closed and (issue.closed_by or closer),
    }
    # These come from GraphQL, for which a pull request is not an issue.
    relations = {
        "has_parent": bool(issue.parent),
        "has_children": bool(children),
        "parent": issue.parent and _reference(place.items[issue.parent]),
        "sub_issues_summary": children
        and {"total": len(children), "completed": done, "percent_completed": 100 * done // len(children)},
        "closed_by_pull_requests": {
            "total_count": len(closing),
            "references": list(map(_reference, closing)),
        },
    }
    row |= {} if isinstance(issue, Pull) else relations
    return shapes.without_empty(row, "assignees", "has_parent", "has_children")


def _labels(place: Repository, names: list[str]) -> Json:
    return {"labels": [shapes.label(place.name, name) for name in names], "totalCount": len(names)}


def _label_names(place: Repository) -> list[str]:
    areas = (area for area, _ in place.spec["features"].values())
    return sorted({*content("organisation")["labels"], *areas, *place.new_labels})


def find_label(place: Repository, name: str) -> str | None:
    """Its name as the repository spells it."""
    return next((label for label in _label_names(place) if label.lower() == name.lower()), None)


@tool
def list_label(call: Call) -> Json:
    place = call.repository("list labels")
    return _labels(place, _label_names(place))


@tool
def get_label(call: Call) -> Json:
    place = call.repository("find label")
    name = find_label(place, call["name"])
    if name is None:
        raise Refusal(f"label '{call['name']}' not found in {place.full_name}")
    return shapes.label(place.name, name)
