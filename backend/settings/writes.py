"""Whether and where ask-github may change GitHub."""

from pydantic import Field

from backend.caller import WriteMode
from backend.settings.base import Section


class WriteSettings(Section):
    writes: WriteMode = Field(default=WriteMode.OFF, description="`off`, `confirm` or `allow`.")
