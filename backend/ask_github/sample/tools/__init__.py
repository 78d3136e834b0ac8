"""One function a tool, named after it. Importing a module registers its tools."""

from ask_github.sample.tools import (  # noqa: F401
    actions,
    alerts,
    commits,
    discussions,
    files,
    issue_search,
    issues,
    notifications,
    people,
    pulls,
    search,
)
from ask_github.sample.tools.call import HANDLERS

__all__ = ["HANDLERS"]
