"""Real GitHub MCP servers on an emulated GitHub."""

from .official import Binary, packaged_binary
from .seed import FIXED_PARSER, PARSER, REPO, TOKEN, WIDGETS
from .world import WEB_URL, World

__all__ = [
    "FIXED_PARSER",
    "PARSER",
    "REPO",
    "TOKEN",
    "WEB_URL",
    "WIDGETS",
    "Binary",
    "World",
    "packaged_binary",
]
