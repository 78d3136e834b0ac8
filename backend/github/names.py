"""The ways in which people write a repository's name."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

OWNER = r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}"
NAME = r"(?!\.{1,2}(?![A-Za-z0-9_.-]))[A-Za-z0-9_.-]{1,100}"

_PATH = re.compile(rf"/?({OWNER})/({NAME})(?:[/?#].*)?")
_FULL_NAME = re.compile(rf"@?({OWNER})/({NAME})/?")
_ADDRESS = re.compile(
    r"(?:[a-z+]+://)?(?:[^/]*@)?([A-Za-z0-9.-]+)(?::\d+(?=/[^/]+/))?[:/](.+)", re.IGNORECASE
)


@dataclass(frozen=True)
class Repository:
    owner: str
    name: str
    assumed: str | None = None
    """A sentence for the answer, when the request did not name the repository in full."""

    @property
    def full_name(self) -> str:
        return f"{self.owner}/{self.name}"


def parse_repository(text: str, web_url: str) -> Repository | None:
    """Reads owner/name, a web address or a git remote; None for a bare name or another host."""
    found = _FULL_NAME.fullmatch(text)
    if not found and (address := _ADDRESS.fullmatch(text[:2000])):
        host = urlsplit(web_url).hostname
        if address[1].lower() in (host, f"www.{host}", f"ssh.{host}"):
            found = _PATH.fullmatch(address[2])
    return Repository(found[1], found[2].removesuffix(".git")) if found else None


def link_pattern(web_url: str) -> str:
    """A regular expression for the start of a link into a repository, with groups `owner` and `repo`."""
    host = re.escape(urlsplit(web_url).netloc)
    return rf"(?:https?://|git@|(?<![A-Za-z0-9_./@-]))(?:www\.)?{host}[/:](?P<owner>{OWNER})/(?P<repo>{NAME})"
