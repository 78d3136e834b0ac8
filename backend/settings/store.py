"""The database."""

from pydantic import Field, SecretStr

from backend.settings.base import Section


class StoreSettings(Section):
    database_url: SecretStr | None = Field(
        default=None, description="SQLite or PostgreSQL; by default SQLite in the home folder."
    )
