"""What all settings share."""

from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from tzlocal import get_localzone

PREFIX = "ASK_GITHUB_"


def _split_commas(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


CommaSeparated = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_commas)]


def variable_name(field: str) -> str:
    """The variable behind a field; an alias in capitals is already one."""
    return field if field.isupper() else PREFIX + field.upper()


class Section(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, validate_by_name=True, str_strip_whitespace=True
    )

    home: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("ask-github"),
        description="The folder for the database and the index.",
    )
    timezone: ZoneInfo = Field(
        default_factory=get_localzone,
        description='The zone of "yesterday", of budget days and of working hours.',
    )
