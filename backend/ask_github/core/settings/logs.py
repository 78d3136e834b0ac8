"""The log, which goes to standard error."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ask_github.core.settings.base import Section

_AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class LogSettings(Section):
    log_level: Annotated[Literal["debug", "info", "warning", "error"] | None, _AnyCase] = Field(
        default=None,
        description="`debug`, `info`, `warning` or `error`. By default `info` for `serve` and `stdio`, "
        "which is a line for each request, and `warning` without such lines for other commands.",
    )
    log_format: Annotated[Literal["text", "json"], _AnyCase] = Field(
        default="text", description="`text`, or `json` for one object a line."
    )
