"""One function a tool, named after it."""

from backend.sample.tools import commits, files, issues, pulls
from backend.sample.tools.call import HANDLERS

__all__ = ["HANDLERS", "commits", "files", "issues", "pulls"]
