"""The database."""

from datetime import timedelta

from pydantic import Field, SecretStr

from ask_github.core.settings.base import Section


class StoreSettings(Section):
    database_url: SecretStr | None = Field(
        default=None, description="SQLite or PostgreSQL; by default SQLite in the home folder."
    )
    store_content: bool = Field(
        default=True, description="Whether the ledger keeps requests, answers and tool arguments."
    )
    retention_days: int = Field(
        default=30, ge=1, description="How long the ledger keeps that content. Spend figures stay."
    )
    thread_days: int = Field(default=7, ge=1, description="How long a thread's exchanges are kept.")

    @property
    def thread_lifetime(self) -> timedelta:
        return timedelta(days=min(self.thread_days, self.retention_days))
