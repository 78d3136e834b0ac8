"""The ways in which people write a repository's name."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from ask_github.core.language import Sentence

OWNER = r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}"
NAME = r"(?!\.{1,2}(?![A-Za-z0-9_.-]))[A-Za-z0-9_.-]{1,100}"

_PATH = re.compile(rf"/?({OWNER})/({NAME})(?:[/?#].*)?")
_FULL_NAME = re.compile(rf"@?({OWNER})/({NAME})/?")
_ADDRESS = re.compile(
    r"(?:[a-z+]+://)?(?:[^/]*@)?([A-Za-z0-9.-]+)(?::\d+(?=/[^/]+/))?[:/](.+)", re.IGNORECASE
)
_SSH_HOST = r"(?:[^/@:]+@)?(\w[\w.-]{0,252})"
_SSH_ADDRESS = re.compile(
    rf"(?:git\+ssh|ssh|ssh\+git)://{_SSH_HOST}(?::\d+)?/(.+)|{_SSH_HOST}:(?!//)/?([^@]+)",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Repository:
    owner: str
    name: str
    assumed: Sentence | None = None
    """A sentence for the answer, when the request did not name the repository in full."""

    @property
    def full_name(self) -> str:
        return f"{self.owner}/{self.name}"


def parse_repository(text: str, web_url: str) -> Repository | None:
    """Reads owner/name, a web address or a git remote; None for a bare name or another host."""
    found = _FULL_NAME.fullmatch(text)
    if not found and (address := _ADDRESS.fullmatch(text[:2000])) and _is_host(address[1], web_url):
        found = _PATH.fullmatch(address[2])
    if not found and (ssh := ssh_address(text, web_url)) and _is_usual_alias(ssh[0], web_url):
        found = _PATH.fullmatch(ssh[1])
    return Repository(found[1], found[2].removesuffix(".git")) if found else None


def ssh_address(text: str, web_url: str) -> tuple[str, str] | None:
    """The host and path of an SSH remote whose host is not GitHub's, and so may be an alias."""
    found = _SSH_ADDRESS.fullmatch(text[:2000])
    if not found:
        return None
    host, path = filter(None, found.groups())
    return None if _is_host(host, web_url) else (host, path)


def _is_host(name: str, web_url: str) -> bool:
    host = urlsplit(web_url).hostname
    return name.lower() in (host, f"www.{host}", f"ssh.{host}")


def _is_usual_alias(name: str, web_url: str) -> bool:
    """As in github.com-work. With no dot after the hyphen, it cannot be another host's real name."""
    host = urlsplit(web_url).hostname or ""
    return "." in host and bool(re.fullmatch(rf"{re.escape(host)}[-_][\w-]+", name, re.IGNORECASE))


def link_pattern(web_url: str) -> str:
    """A regular expression for the start of a link into a repository, with groups `owner` and `repo`."""
    host = re.escape(urlsplit(web_url).netloc)
    return rf"(?:https?://|git@|(?<![A-Za-z0-9_./@-]))(?:www\.)?{host}[/:](?P<owner>{OWNER})/(?P<repo>{NAME})"
