"""Keeps a confined caller's calls, and the replies to them, inside its repositories."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from ask_github.core.errors import Status
from ask_github.core.language import Sentence
from ask_github.core.repository_lists import is_listed
from ask_github.github.catalogue import Tool
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.names import NAME, OWNER
from ask_github.github.notes import Role
from ask_github.github.search_scope import UnclearScope, split_scope
from ask_github.results.result import Page, Result

_SEARCHES = frozenset(
    {"search_code", "search_commits", "search_issues", "search_pull_requests", "search_repositories"}
)
_FULL_NAME = re.compile(f"{OWNER}/{NAME}")
# These go by an id, or name a second place, whatever repository the call names.
_ELSEWHERE = re.compile(r"(?i:owner|repo(?!rt)|^org|node_?id|thread_?id|(?:issue|item|project|parent)_?id)")
# GitHub's server puts other arguments into a URL as they are, where ".." would lead to another repository.
_PROSE = re.compile(r"body|content|message|title|description|instructions|rationale|inputs|query")
_DOT_SEGMENT = re.compile(r"(?:^|[/\\])\.\.?(?:$|[/\\?#])")
_ITEM_LINK = re.compile(
    rf"https?://[^/]+(?:/api/v3)?(?:/repos)?/(?!orgs/)({OWNER}/{NAME})/(?:issues|pulls?|discussions)/\d+"
)
_HIDDEN = {"title": "(in a repository that this key may not read)"}


class OutOfReach(ToolError):
    """A repository that is not the caller's was named, so no other call would do better."""


def can_be_confined(tool: Tool) -> bool:
    if tool.name in _SEARCHES or tool.notes.role is Role.VIEWER:
        return True
    return {"owner", "repo"} <= tool.properties.keys() and tool.name != "fork_repository"


def leaves_its_repository(arguments: Mapping[str, Any]) -> bool:
    def leaves(value: object) -> bool:
        if isinstance(value, Mapping):
            return any(leaves(inner) for name, inner in value.items() if not _PROSE.search(name))
        if isinstance(value, list):
            return any(map(leaves, value))
        return isinstance(value, str) and bool(_DOT_SEGMENT.search(unquote(value)))

    return leaves(arguments)


class Confinement:
    """For one request. With no list of repositories, it lets everything pass."""

    def __init__(self, repositories: tuple[str, ...] | None) -> None:
        self._is_on = repositories is not None
        self._listed = repositories or ()
        self.note: Sentence | None = None
        """What the answer must say, once a search has covered less than it was asked to."""

    def allowed(self, tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments to send: as they are, or with a search narrowed. Raises ToolError for the rest."""
        if not self._is_on or tool.notes.role is Role.VIEWER:
            return arguments
        if tool.name not in _SEARCHES:
            self._check(tool, arguments)
            return arguments
        field = "query" if "query" in tool.properties else "q"
        place = f"{arguments['owner']}/{arguments['repo']}" if {"owner", "repo"} <= arguments.keys() else None
        query, narrowed = self._narrowed(str(arguments.get(field, "")), place)
        if narrowed:
            names = ", ".join(f"`{name}`" for name in self._listed)
            self.note = Sentence(
                f"Only this key's repositories were searched: {names}.",
                f"이 키에 허용된 저장소만 검색했습니다: {names}.",
            )
        return arguments | {field: query}

    def own_query(self, query: str) -> str | None:
        """For a look-up of our own, on which no answer rests. None if it could find nothing."""
        try:
            return self._narrowed(query, None)[0] if self._is_on else query
        except ToolError:
            return None

    def screened(self, tool: Tool, result: Result) -> Result:
        """GitHub follows a moved issue to its new repository, and links items across repositories."""
        if not self._is_on or not tool.read_only or result.data is None:
            return result
        if tool.name in _SEARCHES:
            places = [_place_of_match(row) for row in result.rows or ()]
        else:
            places = [_place_of_item(result.data)]
        if any(place and not is_listed(place, self._listed) for place in places):
            raise self._refusal("GitHub answered from another repository, perhaps after a move or a rename")
        hidden = self._hidden(result.data)
        (page,) = result.pages
        return result if hidden == result.data else replace(result, pages=(Page.of(hidden, page.note),))

    def _hidden(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._hidden(inner) for inner in value]
        if not isinstance(value, dict):
            return value
        if (place := _place_of_item(value)) and not is_listed(place, self._listed):
            return dict(_HIDDEN)
        return {name: self._hidden(inner) for name, inner in value.items()}

    def _check(self, tool: Tool, arguments: dict[str, Any]) -> None:
        if not (can_be_confined(tool) and arguments.get("owner") and arguments.get("repo")):
            raise self._refusal(f"{tool.name} must name one repository")
        self._require(f"{arguments['owner']}/{arguments['repo']}")
        for name in arguments.keys() - {"owner", "repo"}:
            if _ELSEWHERE.search(name):
                raise self._refusal(f"The argument {name} could reach any repository")
        if leaves_its_repository(arguments):
            raise self._refusal('A path with "." or ".." could reach any repository')
        fork_owner, colon, _ = str(arguments.get("head", "")).partition(":")
        if colon and not tool.read_only:
            self._require(f"{fork_owner}/{arguments['repo']}")

    def _narrowed(self, query: str, place: str | None) -> tuple[str, bool]:
        """The query, led by qualifiers that confine it, and whether that is less than it asked for."""
        try:
            named, rest = split_scope(query)
        except UnclearScope as error:
            raise self._refusal(f"This search cannot be confined, because {error}") from None
        asked = named or ([place] if place else [])
        kept: list[str] = [] if asked else list(self._listed)
        for name in asked:
            own = [one for one in self._listed if one.startswith(name.lower().removesuffix("*"))]
            if name.endswith("/*") and own:
                kept += [name] if name.lower() in own else own
            else:
                self._require(name)
                kept.append(name)
        if len(kept) > 1 and "field." in rest:  # it turns on a syntax in which all qualifiers must hold
            raise self._refusal("A search by an issue's fields must name one repository")
        terms = (f"user:{name[:-2]}" if name.endswith("/*") else f"repo:{name}" for name in kept)
        return " ".join((*dict.fromkeys(terms), rest)).strip(), kept != asked

    def _require(self, repository: str) -> None:
        if not (_FULL_NAME.fullmatch(repository) and is_listed(repository, self._listed)):
            raise self._refusal(f"{repository[:200].removesuffix('/*')} is out of reach", OutOfReach)

    def _refusal(self, why: str, kind: type[ToolError] = ToolError) -> ToolError:
        message = f"{why}: this key is confined to {', '.join(self._listed)}."
        return kind(ErrorKind.NOT_PERMITTED, message, Status.REFUSED)


def _place_of_item(row: object) -> str | None:
    if not isinstance(row, dict):
        return None
    found = _ITEM_LINK.match(str(row.get("html_url") or row.get("url")))
    return found[1] if found else None


def _place_of_match(row: object) -> str | None:
    if not isinstance(row, dict):
        return None
    place = row.get("repository") or row
    name = place.get("full_name") if isinstance(place, dict) else place
    return name if isinstance(name, str) and "/" in name else _place_of_item(row)
