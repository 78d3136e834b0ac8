"""A made-up organisation, served through the tools of GitHub's MCP server."""

from enum import Enum

OWNER = "acme"
VIEWER = "mina"


class TokenKind(Enum):
    CLASSIC = "classic"
    FINE_GRAINED = "fine-grained"
    APP = "app"
    """An App's installation token, or the one that Actions gives a job. It stands for no user."""
