"""Which GitHub MCP server is used, and how hard."""

from pydantic import AliasChoices, Field, SecretStr

from backend.settings.base import Section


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

    @property
    def web_url(self) -> str:
        """Where links point, with no trailing slash."""
        host = (self.github_host or "github.com").rstrip("/")
        return host if "://" in host else f"https://{host}"
