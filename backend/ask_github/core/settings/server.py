"""The HTTP server."""

from pydantic import Field, SecretStr

from ask_github.core.settings.base import CommaSeparated, Section


class ServerSettings(Section):
    admin_token: SecretStr | None = Field(
        default=None, description="The panel's login; by default generated and shown once."
    )
    metrics_token: SecretStr | None = Field(
        default=None, description="A Bearer token that opens `/metrics` and nothing else."
    )
    allowed_hosts: CommaSeparated = Field(
        default=(), description="Host names that clients use, besides loopback and the bind address."
    )
    allowed_origins: CommaSeparated = Field(
        default=(), description="Origins of web pages on other hosts that may send requests."
    )
    stateless_http: bool = Field(
        default=False,
        description="No sessions for clients older than 2026-07-28: they need no sticky routing, "
        "and lose cancellation and elicitation.",
    )
