"""Which tools a caller may run, and who "me" is."""

import re
from functools import lru_cache
from typing import Any

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import AskError, Layer
from ask_github.github.catalogue import Catalogue, Tool
from ask_github.github.confinement import can_be_confined
from ask_github.github.errors import ErrorKind, ToolError, did_you_mean
from ask_github.github.unsupported import advice_for
from ask_github.library.prompts import Prompts

ME = "@me"
_ME_IN_QUERY = re.compile(r"(?:(?<=[:,])|(?<=:\"))@me(?![\w-])", re.IGNORECASE)
_QUERIES = frozenset({"query", "q"})
_PEOPLE = frozenset({"author", "actor", "assignee", "assignees", "reviewers", "creator", "user", "username"})


def permitted_tools(catalogue: Catalogue, caller: Caller) -> frozenset[str]:
    return _permitted(catalogue, *_rights(caller))


def _rights(caller: Caller) -> tuple[bool, bool, bool]:
    return caller.writes is not WriteMode.OFF, caller.shares_token, caller.repositories is not None


@lru_cache(maxsize=64)
def _permitted(catalogue: Catalogue, *rights: bool) -> frozenset[str]:
    return frozenset(name for name, tool in catalogue.tools.items() if not _objection(tool, *rights))


def require_tools(catalogue: Catalogue, caller: Caller) -> None:
    """Saves paying the model to find out that it can do nothing."""
    if not permitted_tools(catalogue, caller):
        raise AskError(
            "No GitHub tool may run: writes are off, and the GitHub MCP server marks no tool as read-only."
            " List its read tools in ASK_GITHUB_READ_TOOLS.",
            Layer.CONFIGURATION,
        )


def refusal(name: str, catalogue: Catalogue, caller: Caller, prompts: Prompts) -> ToolError:
    """Why a tool that is not permitted cannot run."""
    if tool := catalogue.tools.get(name):
        objection = _objection(tool, *_rights(caller))
        return ToolError(ErrorKind.NOT_PERMITTED, f"{name} {objection}")
    advice = advice_for(name, catalogue, prompts) or did_you_mean(name, permitted_tools(catalogue, caller), 3)
    return ToolError(ErrorKind.UNKNOWN_TOOL, f"There is no tool {name[:80]!r}. {advice.strip()}".strip())


def _objection(tool: Tool, writes: bool, shared: bool, confined: bool) -> str | None:
    if not tool.notes.enabled:
        return "is switched off by the operator."
    if confined and not can_be_confined(tool):
        return "does not stay inside one repository, and this key is confined to some. Do not retry."
    if tool.notes.personal and shared:
        return (
            "acts for the owner of this server's shared GitHub token, so it is refused."
            " Send your own token in the X-GitHub-Token header to use it."
        )
    if tool.read_only or writes:
        return None
    if not tool.annotated:
        return (
            "is not run, because this GitHub MCP server does not mark which tools only read,"
            " and writes are off. The operator must list the read tools in ASK_GITHUB_READ_TOOLS."
        )
    return "changes GitHub, and writes are off (ASK_GITHUB_WRITES, or the key's own mode). Do not retry."


def bound_login(caller: Caller) -> str:
    """Under a shared token "me" is never the token's owner."""
    if caller.github_login:
        return caller.github_login
    raise ToolError(
        ErrorKind.NOT_PERMITTED,
        'It is not known who "me" is: this server uses a shared GitHub token and the key has no GitHub login.'
        " Name the login in the request, or have the operator bind one to the key.",
    )


def says_me(arguments: dict[str, Any], *, in_queries: bool) -> bool:
    return with_login(arguments, "", in_queries=in_queries) != arguments


def with_login(arguments: dict[str, Any], login: str, *, in_queries: bool) -> dict[str, Any]:
    """Replaces @me where it names a person, and never in prose."""

    def replaced(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: replaced(key, one) for key, one in value.items()}
        if isinstance(value, list):
            return [replaced(name, one) for one in value]
        if isinstance(value, str) and name in _PEOPLE and value.lower() == ME:
            return login
        if isinstance(value, str) and name in _QUERIES and in_queries:
            return _ME_IN_QUERY.sub(lambda _: login, value)
        return value

    return {name: replaced(name, value) for name, value in arguments.items()}
