"""Parts of results that several tools share. `minimal_` is the server's trimmed form, `full_` the API's."""

from base64 import urlsafe_b64encode
from functools import cache

from ask_github.sample import OWNER
from ask_github.sample.content import Json, content
from ask_github.sample.tools.call import API, Call
from ask_github.sample.world.model import DAY, Comment, Issue, Pull, Repository, identifier

USER_LINKS = {
    "events": "events{/privacy}",
    "following": "following{/other_user}",
    "followers": "followers",
    "gists": "gists{/gist_id}",
    "organizations": "orgs",
    "received_events": "received_events",
    "repos": "repos",
    "starred": "starred{/owner}{/repo}",
    "subscriptions": "subscriptions",
}
REPOSITORY_LINKS = (
    "archive assignees blobs branches collaborators comments commits compare contents contributors "
    "deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events "
    "issues keys labels languages merges milestones notifications pulls releases stargazers statuses "
    "subscribers subscription tags trees teams"
)


def without_empty(row: Json, *kept: str) -> Json:
    """Go's omitempty, for every field but those kept."""
    return {name: value for name, value in row.items() if value or name in kept}


def node_id(prefix: str, *key: object) -> str:
    return f"{prefix}_kwDO{urlsafe_b64encode(str(identifier(*key, digits=9)).encode()).decode()}"


def person(login: str) -> Json:
    found: Json = content("organisation")["people"].get(login, {"name": login})
    return found


def email(login: str) -> str:
    return f"{login.removesuffix('[bot]')}@{OWNER}.example"


def association(login: str) -> str:
    return "MEMBER" if "teams" in person(login) else "CONTRIBUTOR"


@cache
def minimal_user(login: str) -> Json:
    number = identifier(login, digits=8)
    return {
        "login": login,
        "id": number,
        "profile_url": f"https://github.com/{f'apps/{login[:-5]}' if login.endswith('[bot]') else login}",
        "avatar_url": f"https://avatars.githubusercontent.com/u/{number}?v=4",
    }


@cache
def full_user(login: str) -> Json:
    user = dict(minimal_user(login))
    user["html_url"] = user.pop("profile_url")
    kind = "Organization" if login == OWNER else "Bot" if login.endswith("[bot]") else "User"
    user |= {"node_id": node_id("U", login), "gravatar_id": "", "type": kind, "site_admin": False}
    url = f"{API}/users/{login}"
    return user | {"url": url} | {f"{name}_url": f"{url}/{path}" for name, path in USER_LINKS.items()}


def full_repository(place: Repository) -> Json:
    return {
        "id": identifier(place.name, digits=9),
        "node_id": node_id("R", place.name),
        "owner": full_user(OWNER),
        "name": place.name,
        "full_name": place.full_name,
        "description": place.spec["description"],
        "html_url": place.url,
        "fork": False,
        "private": True,
        "url": place.api_url,
    } | {f"{name}_url": f"{place.api_url}/{name.replace('_', '/')}" for name in REPOSITORY_LINKS.split()}


def label(repository: str, name: str) -> Json:
    colour, description = content("organisation")["labels"].get(name, ["c5def5", f"Concerns {name}"])
    return {"id": node_id("LA", repository, name), "name": name, "color": colour, "description": description}


@cache
def full_label(repository: str, name: str) -> Json:
    short = label(repository, name)
    url = f"{API}/repos/{OWNER}/{repository}/labels/{name.replace(' ', '%20')}"
    return short | {"id": identifier(repository, name), "node_id": short["id"], "url": url, "default": False}


def reactions(thumbs_up: int, reacted: frozenset[str]) -> Json:
    kinds = ["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]
    counts = {kind: int(kind in reacted) for kind in kinds}
    counts["+1"] += thumbs_up
    return {"total_count": sum(counts.values())} | counts


def times(call: Call, item: Issue) -> Json:
    return {
        "created_at": call.time(item.created),
        "updated_at": call.time(item.updated),
        "closed_at": call.time(item.closed),
    }


def minimal_comment(call: Call, item: Issue, comment: Comment) -> Json:
    return {
        "id": comment.id,
        "body": comment.body,
        "html_url": f"{item.url}#issuecomment-{comment.id}",
        "user": minimal_user(comment.author),
        "author_association": association(comment.author),
        "reactions": reactions(0, comment.reacted),
        "created_at": call.time(comment.at),
        "updated_at": call.time(comment.at),
    }


def full_issue(call: Call, item: Issue) -> Json:
    repository_url = f"{API}/repos/{OWNER}/{item.repository}"
    url = f"{repository_url}/issues/{item.number}"
    assignees = [full_user(login) for login in item.assignees]
    milestone = {"number": 1, "state": "open", "title": item.milestone, "due_on": call.time(21 * DAY)}
    row = {
        "id": identifier(item.url),
        "number": item.number,
        "state": item.state,
        "state_reason": item.reason,
        "locked": False,
        "title": item.title,
        "body": item.body,
        "author_association": association(item.author),
        "user": full_user(item.author),
        "labels": [full_label(item.repository, name) for name in item.labels],
        "assignee": assignees[0] if assignees else None,
        "assignees": assignees,
        "comments": len(item.comments),
        **times(call, item),
        "url": url,
        "html_url": item.url,
        "comments_url": f"{url}/comments",
        "events_url": f"{url}/events",
        "labels_url": f"{url}/labels{{/name}}",
        "repository_url": repository_url,
        "milestone": item.milestone and milestone,
        "reactions": reactions(item.thumbs_up, item.reacted) | {"url": f"{url}/reactions"},
        "node_id": node_id("I", item.url),
    }
    if isinstance(item, Pull):
        links = {"html_url": item.url, "diff_url": f"{item.url}.diff", "patch_url": f"{item.url}.patch"}
        links = {"url": f"{repository_url}/pulls/{item.number}"} | links
        row |= {
            "draft": item.draft,
            "pull_request": without_empty(links | {"merged_at": call.time(item.merged)}),
        }
    return without_empty(row, "locked", "comments", "draft")
