"""Which GitHub MCP server is used, and how hard."""

from urllib.parse import urlsplit

from pydantic import AliasChoices, Field, SecretStr, field_validator

from ask_github.core.settings.base import CommaSeparated, Section

PUBLIC_URL = "https://github.com"


class GitHubSettings(Section):
    github_token: SecretStr | None = Field(
        default=None,
        validation_alias=AliasChoices("GITHUB_TOKEN", "GITHUB_PERSONAL_ACCESS_TOKEN"),
        description="The server's GitHub token.",
    )
    github_host: str | None = Field(
        default=None, validation_alias="GITHUB_HOST", description="A GitHub Enterprise host."
    )
    downstream: str | None = Field(
        default=None, description="A URL, or a command line for a stdio server; by default GitHub's."
    )
    default_owner: str | None = Field(default=None, description="The owner of bare repository names.")
    read_tools: CommaSeparated = Field(
        default=(), description="The tools that only read, for a server whose tools have no annotations."
    )
    downstream_timeout_seconds: float = Field(
        default=20, gt=0, description="The time for one GitHub call, or for connecting."
    )
    downstream_calls_per_request: int = Field(
        default=150, ge=1, description="GitHub calls in one request, pages and fan-outs included."
    )
    downstream_calls_per_caller_hour: int = Field(
        default=2000, ge=1, description="GitHub calls for one caller in an hour, in each process."
    )
    downstream_concurrency: int = Field(default=8, ge=1, description="GitHub calls at a time in one request.")
    downstream_max_rows: int = Field(default=3000, ge=1, description="Rows that one read follows pages for.")
    downstream_max_connections: int = Field(
        default=128, ge=1, description="Open connections for callers who bring their own GitHub token."
    )

    @field_validator("github_host")
    @classmethod
    def _origin(cls, host: str | None) -> str | None:
        """People paste the host with or without a scheme, and sometimes with the API's path."""
        if not host:
            return None
        url = urlsplit(host if "://" in host else f"https://{host}")
        if url.scheme not in ("http", "https") or not url.hostname or "@" in url.netloc or " " in host:
            raise ValueError("give a host such as github.example.com")
        if url.hostname in ("github.com", "www.github.com", "api.github.com"):
            return PUBLIC_URL
        return f"{url.scheme}://{url.netloc.lower()}"

    @property
    def is_enterprise_server(self) -> bool:
        """Whether GitHub is self-hosted, so that it has no API host and no hosted MCP server."""
        return self.web_url != PUBLIC_URL and not self.web_url.endswith(".ghe.com")

    @property
    def web_url(self) -> str:
        """Where links point, with no trailing slash."""
        return self.github_host or PUBLIC_URL
