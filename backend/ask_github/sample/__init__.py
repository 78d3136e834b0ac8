"""A made-up organisation, served through the tools of GitHub's MCP server.

It keeps the habits that callers trip over, such as `"merged": false` on every row of a list. It differs
from GitHub in having no gists, projects, advisories or rate limits, in matching a search's words as
substrings, and in refusing any value outside an enum. Everything is dated back from the clock's last whole
hour, so stop the clock to record an answer.
"""

from enum import Enum

OWNER = "acme"
VIEWER = "mina"


class TokenKind(Enum):
    CLASSIC = "classic"
    FINE_GRAINED = "fine-grained"
    APP = "app"
    """An App's installation token, or the one that Actions gives a job. It stands for no user."""
