"""Which GitHub MCP server is at the other end, as far as it says or shows."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Release = tuple[int, ...]

_OFFICIAL = "github-mcp-server"
_RELEASE = re.compile(r"(?:^|/)v?(\d{1,4})\.(\d{1,4})\.(\d{1,4})")
_HOSTED: Release = (2, 0, 0)  # it gives no number, and is never behind the releases
_LAST_WITH_PER_PAGE: Release = (1, 10, 1)


@dataclass(frozen=True)
class Server:
    name: str = ""
    version: str = ""
    advertises_per_page: bool | None = None
    """Of `actions_list`, which tells the age of a server that gives no version; None without that tool."""

    @classmethod
    def identify(cls, name: str, version: str, tools: Iterable[Mapping[str, Any]] = ()) -> "Server":
        schemas = (tool["inputSchema"] for tool in tools if tool["name"] == "actions_list")
        return cls(name, version, next(("per_page" in one.get("properties", {}) for one in schemas), None))

    @property
    def is_official(self) -> bool:
        return _OFFICIAL in self.name

    @property
    def release(self) -> Release | None:
        """The release of GitHub's server whose habits it has; None if nothing tells."""
        if self.is_official and (stated := _RELEASE.search(self.version)):
            return tuple(map(int, stated.groups()))
        if "remote-" in self.version or self.advertises_per_page is False:
            return _HOSTED
        return _LAST_WITH_PER_PAGE if self.advertises_per_page else None

    @property
    def trims_typed_results(self) -> bool:
        """From v2 on, the newest protocol drops fields such as a found pull request's `merged_at`."""
        return self.is_official and (self.release or ()) >= (2,)


def operation_of(tool: str, arguments: Mapping[str, Any]) -> str:
    """A tool's name, and its method if it has several: `pull_request_read.get_diff`."""
    method = arguments.get("method")
    return f"{tool}.{method}" if method else tool
