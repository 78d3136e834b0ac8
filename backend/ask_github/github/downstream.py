"""Where the GitHub MCP server is, and what it is given."""

import os
import re
import shlex
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import anyio
import httpx2
from mcp import StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from ask_github.core.settings.github import PUBLIC_URL, GitHubSettings
from ask_github.github.downloads import take_turns_if_large
from ask_github.github.errors import ErrorKind, ToolError
from ask_github_embeddings.environment import NETWORK, child_environment

_HOSTED = "api.githubcopilot.com"
_LARGEST_REPLY_BYTES = 64 * 2**20
_SERVER_VARIABLES = (
    r"DOCKER_(HOST|CONTEXT)|GITHUB_(APP_(ID|INSTALLATION_ID|PRIVATE_KEY(_PATH)?)|OAUTH_\w+|MCP_(SERVER|TOOL)_\w+)"
    r"|GITHUB_(?!\w*(TOKEN|SECRET|KEY|PASS|CREDENTIAL|AUTH|(?<=_)PAT(?![A-Z])))\w+"
)
# Left alone, a local server has no Actions tools and keeps only 5,000 lines of a log.
_CHILD_DEFAULTS = {"GITHUB_TOOLSETS": "all", "GITHUB_CONTENT_WINDOW_SIZE": "50000"}

OnResponse = Callable[[httpx2.Response], Awaitable[None]]


@dataclass(frozen=True)
class Remote:
    url: str
    token: str | None = field(repr=False)

    def __str__(self) -> str:
        """The rest of a URL may hold a credential."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @asynccontextmanager
    async def open(self, on_response: OnResponse) -> AsyncIterator[Any]:
        headers = {"X-MCP-Toolsets": "all"} if "/x/" not in self.url else {}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        async with AsyncExitStack() as stack:
            http = httpx2.AsyncClient(
                headers=headers,
                verify=await anyio.to_thread.run_sync(certificates),
                timeout=None,  # each call has its own deadline
                event_hooks={"response": [take_turns_if_large, on_response]},
            )
            yield streamable_http_client(
                self.url,
                http_client=await stack.enter_async_context(http),
                max_sse_event_size=_LARGEST_REPLY_BYTES,
                keep_open_on_network_error=True,
            )


@dataclass(frozen=True)
class Command:
    words: list[str] = field(repr=False)
    environment: dict[str, str] = field(repr=False)

    def __str__(self) -> str:
        return Path(self.words[0]).name

    @asynccontextmanager
    async def open(self, on_response: OnResponse) -> AsyncIterator[Any]:
        yield StdioServerParameters(command=self.words[0], args=self.words[1:], env=self.environment)


@dataclass(frozen=True)
class InProcess:
    server: Any

    def __str__(self) -> str:
        return "the built-in server"

    @asynccontextmanager
    async def open(self, on_response: OnResponse) -> AsyncIterator[Any]:
        yield self.server


Downstream = Remote | Command | InProcess


def locate(settings: GitHubSettings, own_token: str | None = None) -> Downstream:
    """`own_token` is a caller's, which takes the place of the server's."""
    token = own_token or (settings.github_token.get_secret_value().strip() if settings.github_token else None)
    if token and not (token.isascii() and token.isprintable() and " " not in token):
        raise _misconfigured(
            "The GitHub token holds a space or a character that no token has: copy it again."
        )
    target = settings.downstream or _hosted_url(settings)
    if target.lower().startswith(("http://", "https://")):
        return _remote(settings, target, token)
    if own_token:
        raise ToolError(
            ErrorKind.NOT_PERMITTED,
            "This server reaches GitHub through a local process with one token, so it cannot use yours."
            " Send the request without X-GitHub-Token.",
        )
    return _command(settings, target, token)


def _hosted_url(settings: GitHubSettings) -> str:
    if settings.web_url == PUBLIC_URL:
        return f"https://{_HOSTED}/mcp/"
    host = urlsplit(settings.web_url).hostname or ""
    if host.endswith(".ghe.com"):
        return f"https://copilot-api.{host}/mcp"
    raise _misconfigured(
        f"GitHub Enterprise Server ({host}) has no hosted MCP server. Set ASK_GITHUB_DOWNSTREAM to a command"
        " such as `github-mcp-server stdio`, or to the URL of a server that you run."
    )


def _remote(settings: GitHubSettings, url: str, token: str | None) -> Remote:
    try:
        host = httpx2.URL(url).host.rstrip(".")
    except httpx2.InvalidURL:
        raise _misconfigured("ASK_GITHUB_DOWNSTREAM is not a valid URL.") from None
    public = host.endswith((".githubcopilot.com", ".github.com"))
    if public and settings.web_url != PUBLIC_URL:
        raise _misconfigured(
            "GITHUB_HOST names an Enterprise host, but ASK_GITHUB_DOWNSTREAM is GitHub's public server,"
            " which must not get that token. Change one of them."
        )
    if not token and (public or not settings.downstream):
        raise _misconfigured("No GitHub token is set: set GITHUB_TOKEN, or try the sample data with --demo.")
    return Remote(url, token)


def _command(settings: GitHubSettings, line: str, token: str | None) -> Command:
    try:
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise _misconfigured(f"ASK_GITHUB_DOWNSTREAM is not a valid command line: {error}.") from None
    words[0] = os.path.expanduser(words[0])  # noqa: PTH111 (Path would drop a leading "./")
    # The command line names what it hands on to a container, and another server may read GITHUB_TOKEN.
    named = re.findall(r"\bGITHUB_\w+", line)
    same = [name for name in ("GITHUB_TOKEN",) if token and os.environ.get(name) == token]
    environment = _CHILD_DEFAULTS | child_environment(_SERVER_VARIABLES, NETWORK, *named, *same)
    if token:
        environment["GITHUB_PERSONAL_ACCESS_TOKEN"] = token
    environment.pop("GITHUB_HOST", None)
    if settings.web_url != PUBLIC_URL:
        environment["GITHUB_HOST"] = settings.web_url
        _require_host_reaches(words, line)
    return Command(words, environment)


def _require_host_reaches(words: list[str], line: str) -> None:
    """A server that never learns the Enterprise host would send its token to github.com."""
    in_container = Path(words[0]).stem in ("docker", "podman")
    if in_container and not any(sign in line for sign in ("GITHUB_HOST", "--gh-host", "--env-file")):
        raise _misconfigured(
            "Add `-e GITHUB_HOST` to ASK_GITHUB_DOWNSTREAM, or the container calls github.com."
        )
    if "@modelcontextprotocol/server-github" in line:
        raise _misconfigured(
            "The npm reference server ignores GITHUB_HOST and would send the token to github.com."
            " Set ASK_GITHUB_DOWNSTREAM to `github-mcp-server stdio`."
        )


def _misconfigured(message: str) -> ToolError:
    return ToolError(ErrorKind.CONFIGURATION, message)


@cache
def certificates() -> ssl.SSLContext:
    """Slow to load, so shared by every connection."""
    return httpx2.create_ssl_context()
