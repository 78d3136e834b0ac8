"""The HTTP server."""

from pydantic import Field, SecretStr

from backend.settings.base import Section


class ServerSettings(Section):
    admin_token: SecretStr | None = Field(default=None, description="The panel's login.")
