"""Who is asking, and as whom they reach GitHub."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from hashlib import sha256

from pydantic import SecretStr

GITHUB_LOGIN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,38}$"


class WriteMode(StrEnum):
    OFF = "off"
    CONFIRM = "confirm"
    ALLOW = "allow"


@dataclass(frozen=True)
class Caller:
    key: str | None = None
    """The name of the HTTP key; None for stdio, the command line and a person who has signed in."""
    end_user: str | None = None
    """The person for whom a chatbot's key speaks."""
    writes: WriteMode = WriteMode.OFF
    daily_budget_usd: Decimal | None = None
    """The key's own cap, in place of the default for a caller."""
    github_token: SecretStr | None = None
    """The caller's own token, in place of the server's."""
    github_login: str | None = None
    """Who "me" is under the server's shared token."""
    repositories: tuple[str, ...] | None = None
    """All that the caller may reach, each as `owner/name` or `owner/*`; None for no limit."""
    confirm_tokens: bool = False
    """The caller shows a write to its user itself, so it always confirms with a token."""
    person_id: str | None = None
    """The GitHub account of someone who has signed in. The login and the token are then theirs."""

    @property
    def name(self) -> str:
        """Whose limits and ledger rows these are."""
        if self.person_id:
            return f"@{self.github_login}"  # no key's name can begin so
        return "/".join(filter(None, (self.key or "local", self.end_user)))

    @property
    def is_local(self) -> bool:
        """Whether this is the one caller of a process, who has nobody to share it with."""
        return self.key is None and self.person_id is None

    @property
    def holder(self) -> str:
        """Who answers for the caller: a key with all its end users, or else the caller alone."""
        return self.key or self.name

    @property
    def shares_token(self) -> bool:
        """Whether the GitHub token in use belongs to someone other than the caller."""
        return self.key is not None and self.github_token is None

    @property
    def github_identity(self) -> str:
        """Whose view of GitHub this is. A person's outlasts their tokens."""
        return self.person_id or self.token_digest

    @property
    def token_digest(self) -> str:
        if self.github_token is None:
            return "server"
        return sha256(self.github_token.get_secret_value().encode()).hexdigest()[:24]

    @property
    def github_view(self) -> str:
        """Equal for callers who see the same repositories. Whatever is kept from GitHub is kept under it."""
        if self.repositories is None:
            return self.github_identity
        return f"{self.github_identity}+{sha256(' '.join(self.repositories).encode()).hexdigest()[:24]}"

    @property
    def scope(self) -> str:
        """The owner of handles, threads and confirmations: one caller with one view of GitHub."""
        return f"{self.github_view}:{self.name}"
