"""Whether and where ask-github may change GitHub."""

import re

from pydantic import Field, field_validator

from ask_github.core.caller import WriteMode
from ask_github.core.settings.base import CommaSeparated, Section


class WriteSettings(Section):
    writes: WriteMode = Field(default=WriteMode.OFF, description="`off`, `confirm` or `allow`.")
    write_repositories: CommaSeparated = Field(
        default=(), description="Where `allow` mode writes without asking: `owner/name` or `owner/*`."
    )
    confirm_tokens: bool = Field(
        default=False,
        description="Give clients without elicitation a `confirm` token. Their model can redeem it alone.",
    )
    confirm_minutes: float = Field(default=10, gt=0, description="How long a confirmation stays open.")

    @field_validator("write_repositories")
    @classmethod
    def _check_repositories(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if not re.fullmatch(r"[\w.-]+/(?:[\w.-]+|\*)", name, re.ASCII):
                raise ValueError("each entry must be owner/name or owner/*")
        return tuple(name.lower() for name in names)
