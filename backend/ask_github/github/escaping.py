"""Undoes the escaping of titles and bodies by GitHub's server, on the releases and tools that do it."""

import re
from collections.abc import Iterator
from typing import Any

from ask_github.github.servers import Release, Server

_ESCAPING_ENDED: Release = (1, 12, 0)
_SANITISED_SINCE: dict[str, Release] = {
    operation: release
    for release, operations in {
        (0, 20, 2): "issue_read.get list_issues pull_request_read.get list_pull_requests",
        (1, 6, 0): "issue_read.get_parent",
        (1, 10, 0): """
            issue_read.get_comments pull_request_read.get_comments pull_request_read.get_reviews
            pull_request_read.get_review_comments pull_request_read.get_commits search_issues
            search_pull_requests list_commits get_commit search_commits list_releases
            actions_list.list_workflow_runs actions_get.get_workflow_run list_discussions get_discussion
            get_discussion_comments create_or_update_file get_file_blame issue_dependency_read find_duplicate
            projects_list.list_project_items projects_list.list_project_status_updates
            projects_get.get_project_item projects_get.get_project_status_update
        """,
        _ESCAPING_ENDED: "issue_read.get_sub_issues get_latest_release get_release_by_tag",
    }.items()
    for operation in operations.split()
}
_PROSE = frozenset({"title", "body", "message", "message_headline"})
_CHARACTERS = {"&#39;": "'", "&#34;": '"', "&lt;": "<", "&gt;": ">", "&#13;": "\r", "&amp;": "&"}
_QUOTE_ENTITY = re.compile("&#3[49];")
_BARE_AMPERSAND = re.compile(r"&(?!#\d+;|amp;|lt;|gt;)")


def is_sanitised(operation: str, server: Server) -> bool:
    """Whether titles and bodies went through a filter that removes tags and leaves no trace of them."""
    since = _SANITISED_SINCE.get(operation) or _SANITISED_SINCE.get(f"{operation}.get")  # a saved reply
    return since is not None and (server.release or _ESCAPING_ENDED) >= since


def unescape(data: Any, operation: str, server: Server) -> None:
    """In place. Text that was not escaped stays as it is, since an issue may well quote `&amp;`."""
    if not is_sanitised(operation, server) or (server.release or ()) >= _ESCAPING_ENDED:
        return
    places = list(_prose_in(data))
    texts = [item[key] for item, key in places]
    if server.release is None and not _look_escaped(texts, server):
        return
    for (item, key), text in zip(places, texts, strict=True):
        if "&" in text and not _is_unescaped(text):
            for entity, character in _CHARACTERS.items():  # `&amp;` last, so nothing is unescaped twice
                text = text.replace(entity, character)
            item[key] = text


def _is_unescaped(text: str) -> bool:
    """Go leaves neither of these bare."""
    return "'" in text or _BARE_AMPERSAND.search(text) is not None


def _look_escaped(texts: list[str], server: Server) -> bool:
    """For a server of unknown age. People rarely type a quote as its number, which Go always does."""
    if any(map(_is_unescaped, texts)):
        return False
    return server.is_official or any(map(_QUOTE_ENTITY.search, texts))


def _prose_in(data: Any) -> Iterator[tuple[dict[str, Any], str]]:
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            for key, inner in value.items():
                if isinstance(inner, str):
                    if key in _PROSE or (key == "name" and "tag_name" in value):
                        yield value, key
                elif isinstance(inner, (dict, list)) and key != "milestone":
                    pending.append(inner)
