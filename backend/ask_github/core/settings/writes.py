"""Whether and where ask-github may change GitHub."""

from pydantic import Field, field_validator

from ask_github.core.caller import WriteMode
from ask_github.core.repository_lists import checked_list
from ask_github.core.settings.base import CommaSeparated, Section


class WriteSettings(Section):
    writes: WriteMode = Field(default=WriteMode.OFF, description="`off`, `confirm` or `allow`.")
    write_repositories: CommaSeparated = Field(
        default=(), description="Where `allow` mode writes without asking: `owner/name` or `owner/*`."
    )
    confirm_tokens: bool = Field(
        default=False,
        description="Give every client without elicitation a `confirm` token, which its model can "
        "redeem alone. Over HTTP, prefer giving that right to single keys.",
    )
    confirm_minutes: float = Field(default=10, gt=0, description="How long a confirmation stays open.")

    @field_validator("write_repositories")
    @classmethod
    def _check_repositories(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return checked_list(names)
