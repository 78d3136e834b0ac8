"""The web page of a row."""

import re
from typing import Any
from urllib.parse import quote

from ask_github.results.result import Result

_WEB_URL = re.compile(r"https?://[^\s<>\\]+")
_API_URL = re.compile(r"https?://[^/]+(?:/api/v3)?/repos/([\w.-]+/[\w.-]+)(?:/(issues|pulls|commits)/(\w+))?")
_PAGES = {"issues": "issues", "pulls": "pull", "commits": "commit"}
_ARGUMENTS = ("owner", "repo", "pullNumber", "pull_number", "issue_number", "discussionNumber", "ref")
_KEYS = (
    *("html_url", "url", "profile_url", "number", "sha", "path", "filename", "type", "name", "full_name"),
    *("tag_name", "login", "repository", "repository_url", *_ARGUMENTS),
)


def origin_of(row: Any) -> dict[str, Any]:
    """The few fields that a row's link is made from, to be kept when a query drops the rest."""
    if not isinstance(row, dict):
        return {}
    origin: dict[str, Any] = {}
    for item in (row, row.get("result"), row.get("content"), row.get("subject")):
        if isinstance(item, dict):
            origin |= {key: item[key] for key in _KEYS if isinstance(item.get(key), str | int)}
            if "head" in item or "pull_request" in item:
                origin["type"] = "pull"
    return origin


def item_url(result: Result, row: Any, web_url: str) -> str | None:
    """The row's own address, or one built from its fields and the call's arguments."""
    if result.selection and not result.selection.whole_rows:
        # A selected field called html_url could hold anybody's text.
        pairs = zip(result.records, result.selection.origins, strict=False)
        return url_of(result, next((origin for each, origin in pairs if each is row), {}), web_url)
    return url_of(result, origin_of(row), web_url)


def url_of(result: Result, origin: dict[str, Any], web_url: str) -> str | None:
    if not origin:
        return None
    web_url = web_url.rstrip("/")
    for key in ("html_url", "profile_url"):
        if _WEB_URL.fullmatch(url := str(origin.get(key))):
            return url
    url = str(origin.get("url"))
    if (api := _API_URL.fullmatch(url)) and api[2]:
        return f"{web_url}/{api[1]}/{_PAGES[api[2]]}/{api[3]}"
    if url.startswith(web_url + "/") and "/api/v3/" not in url and _WEB_URL.fullmatch(url):
        return url
    known = {key: result.arguments[key] for key in _ARGUMENTS if result.arguments.get(key)} | origin
    path = _path(result.tool, known)
    return f"{web_url}/{quote(path)}" if path and ".." not in path.split("/") else None


def _path(tool: str, known: dict[str, Any]) -> str | None:
    if name := known.get("full_name") or known.get("login"):
        return str(name)
    api = _API_URL.match(str(known.get("repository_url")))
    named = f"{known['owner']}/{known['repo']}" if "owner" in known and "repo" in known else None
    repository = known.get("repository") or (api and api[1]) or named
    page = _page(tool, known)
    return f"{repository}/{page}" if repository and page else None


def _page(tool: str, known: dict[str, Any]) -> str | None:
    pull = known.get("pullNumber") or known.get("pull_number")
    if "number" in known and "alert" not in tool and "project" not in tool:
        kind = "discussions" if "discussion" in tool else "issues"
        return f"{'pull' if known.get('type') == 'pull' or 'pull' in tool else kind}/{known['number']}"
    if "filename" in known and pull:
        return f"pull/{pull}/files"
    if path := known.get("path"):
        kind = "tree" if known.get("type") in ("dir", "tree") else "blob"
        return f"{kind}/{str(known.get('ref', 'HEAD')).removeprefix('refs/heads/')}/{path}"
    if "tag_name" in known:
        return f"releases/tag/{known['tag_name']}"
    if "name" in known and tool in ("list_branches", "list_tags", "list_label"):
        return f"{'labels' if tool == 'list_label' else 'tree'}/{known['name']}"
    if "sha" in known and "commit" in tool and "filename" not in known:
        return f"commit/{known['sha']}"
    if pull or "issue_number" in known:
        return f"pull/{pull}" if pull else f"issues/{known['issue_number']}"
    return None
