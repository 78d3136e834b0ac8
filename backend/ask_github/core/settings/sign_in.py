"""Signing in with GitHub."""

from contextlib import suppress

from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, field_validator

from ask_github.core.settings.base import CommaSeparated, Section


class SignInSettings(Section):
    public_url: str | None = Field(
        default=None, description="The server's address as clients see it, such as `https://ask.example.com`."
    )
    oauth_client_id: str | None = Field(
        default=None, description="The client ID of a GitHub App or OAuth app. It turns sign-in on."
    )
    oauth_client_secret: SecretStr | None = Field(default=None, description="That app's client secret.")
    allowed_orgs: CommaSeparated = Field(
        default=(), description="The organisations whose members may sign in. Sign-in needs it."
    )
    admins: CommaSeparated = Field(default=(), description="The logins of members who may open the panel.")
    secret_key: SecretStr | None = Field(
        default=None,
        description="At least 32 random characters, which encrypt stored GitHub tokens. Sign-in needs it.",
    )
    oauth_scopes: CommaSeparated = Field(
        default=("repo", "read:org", "notifications"),
        description="What an OAuth app asks each person for. A GitHub App has its own permissions instead.",
    )
    oauth_client_documents: bool = Field(
        default=True,
        description="Whether a client may name itself by the URL of its metadata. Switch it off on a server "
        "that cannot reach the internet directly, and clients register instead.",
    )

    @field_validator("public_url")
    @classmethod
    def _bare_address(cls, given: str | None) -> str | None:
        if not given:
            return None
        with suppress(ValidationError):
            url = AnyHttpUrl(given)
            if url.path == "/" and not any(mark in given for mark in "?#@"):
                return str(url).rstrip("/")
        raise ValueError("give a scheme and a host and nothing more, such as https://ask.example.com")

    @field_validator("allowed_orgs", "admins")
    @classmethod
    def _logins(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        logins = tuple(login.removeprefix("@").lower() for login in given)
        if not all(login.isascii() and login.replace("-", "").replace("_", "").isalnum() for login in logins):
            raise ValueError("give names as they are in GitHub's addresses, separated by commas")
        return logins

    @property
    def wants_sign_in(self) -> bool:
        return bool(self.oauth_client_id or self.oauth_client_secret)
