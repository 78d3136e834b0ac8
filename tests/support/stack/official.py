"""A build of GitHub's own MCP server, and what differs between its versions."""

import re
import shutil
import subprocess
import sysconfig
from functools import cached_property

# Today's tool and method, and the tool that did the job before the tools were merged.
_OLDER_NAMES = {
    ("issue_read", "get"): "get_issue",
    ("issue_write", "create"): "create_issue",
    ("issue_write", "update"): "update_issue",
    ("pull_request_read", "get"): "get_pull_request",
    ("pull_request_read", "get_diff"): "get_pull_request_diff",
    ("pull_request_read", "get_files"): "get_pull_request_files",
    ("pull_request_review_write", "create"): "create_and_submit_pull_request_review",
}


def packaged_binary():
    """v0.12.1, from the dev extra."""
    return shutil.which("github-mcp-server", path=sysconfig.get_path("scripts"))


class Binary:
    def __init__(self, path):
        self.path = str(path)

    @cached_property
    def version(self):
        printed = subprocess.run([self.path, "--version"], capture_output=True, text=True, check=True).stdout
        found = re.search(r"Version: v?(\d+\.\d+\.\d+)", printed)
        if not found:
            raise ValueError(f"{self.path} --version names no release of github-mcp-server:\n{printed}")
        return found[1]

    @property
    def is_older(self):
        """Like v0.12.1, it has one tool for each job, has no `http` mode and drops the port from its host."""
        return self.version.startswith("0.")

    def spell(self, tool, **arguments):
        """A call written with today's names, as the tool and arguments that this version takes."""
        if self.is_older and "method" in arguments:
            return _OLDER_NAMES[tool, arguments.pop("method")], arguments
        return tool, arguments
