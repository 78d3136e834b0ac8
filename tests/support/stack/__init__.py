"""Real GitHub MCP servers on an emulated GitHub."""

from .seed import FIXED_PARSER, PARSER, REPO, TOKEN
from .world import WEB_URL, World, has_node, official_binary

__all__ = ["FIXED_PARSER", "PARSER", "REPO", "TOKEN", "WEB_URL", "World", "has_node", "official_binary"]
