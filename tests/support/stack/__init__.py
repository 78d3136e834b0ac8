"""Real GitHub MCP servers on an emulated GitHub."""

from .seed import FIXED_PARSER, PARSER, REPO, TOKEN
from .world import WEB_URL, World, official_binary

__all__ = ["FIXED_PARSER", "PARSER", "REPO", "TOKEN", "WEB_URL", "World", "official_binary"]
