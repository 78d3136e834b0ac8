"""What each kind of read needs of the server and the token, and what to do when it is refused."""

from dataclasses import dataclass

from ask_github.cli.doctor.diagnosis import Verdict
from ask_github.github.errors import ErrorKind, ToolError


@dataclass(frozen=True)
class Access:
    toolset: str
    permission: str = ""
    """As GitHub's settings page for fine-grained tokens and Apps names it."""
    scope: str = "repo"
    essential: bool = False
    """Most questions need it, so a token without it is a failure."""
    when_denied: str = ""
    """The remedy, where there is no permission to grant."""
    when_absent: str = ""
    """Why GitHub may withhold it from a token that is in order."""


def _scanner(toolset: str, name: str) -> Access:
    return Access(
        toolset,
        f"{name} alerts",
        scope="security_events",
        when_absent=f"{name} is off or has not run (Settings, Advanced Security),"
        " or the token's owner may not see its alerts.",
    )


CONTENTS = Access("repos", "Contents", essential=True)
METADATA = Access("repos", "Metadata")
ISSUES = Access("issues", "Issues", essential=True)
PULL_REQUESTS = Access("pull_requests", "Pull requests", essential=True)
LABELS = Access("labels", "Issues")
STATUSES = Access("pull_requests", "Commit statuses")
CHECKS = Access(
    "pull_requests",
    when_denied="A fine-grained token cannot read checks, so runs and statuses are used instead."
    ' Use a classic token, or give an App "Checks: Read-only".',
)
ACTIONS = Access("actions", "Actions")
LOGS = Access("actions", "Actions", when_absent="The log has expired or was deleted.")
CODE_SCANNING = _scanner("code_security", "Code scanning")
DEPENDABOT = _scanner("dependabot", "Dependabot")
SECRET_SCANNING = _scanner("secret_protection", "Secret scanning")
DISCUSSIONS = Access("discussions", "Discussions", when_absent="Discussions are off (Settings, Features).")
NOTIFICATIONS = Access(
    "notifications",
    scope="notifications",
    when_denied="Only a classic token can read notifications. Give it the scope notifications.",
)
VIEWER = Access("context", when_denied='An App or Actions token has no "me". Name a login in requests.')


def without_tool(access: Access, tool: str, *, has_toolset: bool) -> Verdict:
    if has_toolset:
        return "degraded", f"The server has no {tool}. Use a newer release of GitHub's server."
    # GitHub's server hides a tool from a classic token that lacks its scope, unless that is repo.
    scope = f", give a classic token the scope {access.scope}" if access.scope != "repo" else ""
    advice = f"Add {access.toolset} to GITHUB_TOOLSETS{scope}, or use a newer release of GitHub's server."
    return "degraded", f"The server has no {tool}. {advice}"


def refused(access: Access, error: ToolError) -> Verdict:
    if error.repository_is_empty:
        return "skipped", "The repository is empty."
    match error.kind:
        case ErrorKind.MISSING_SCOPE | ErrorKind.NO_VIEWER | ErrorKind.FORBIDDEN if access.when_denied:
            return "degraded", access.when_denied
        case ErrorKind.MISSING_SCOPE:
            return (
                "failed" if access.essential else "degraded",
                f'Give the token the repository permission "{access.permission}: Read-only",'
                f" or a classic token the scope {access.scope}.",
            )
        case ErrorKind.FORBIDDEN | ErrorKind.NOT_FOUND if access.when_absent:
            return "degraded", access.when_absent
        case ErrorKind.RATE_LIMIT | ErrorKind.CALL_LIMIT | ErrorKind.NOT_PERMITTED:
            return "degraded", f"Not checked. {error.message}"
    return "failed", error.message
