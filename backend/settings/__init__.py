"""Every setting, read from ASK_GITHUB_* variables. Each module holds the settings of one part."""

from pydantic import ValidationError

from backend.errors import AskError, Layer
from backend.settings.agent import AgentSettings
from backend.settings.base import variable_name
from backend.settings.github import GitHubSettings
from backend.settings.results import ResultSettings
from backend.settings.router import RouterSettings
from backend.settings.server import ServerSettings
from backend.settings.spend import SpendSettings
from backend.settings.store import StoreSettings
from backend.settings.writes import WriteSettings


class Settings(
    AgentSettings,
    GitHubSettings,
    ResultSettings,
    RouterSettings,
    ServerSettings,
    SpendSettings,
    StoreSettings,
    WriteSettings,
):
    pass


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The values stay out of the message: one of them may be a secret.
        problems = (f"{variable_name(str(e['loc'][0]))}: {e['msg']}" for e in error.errors())
        raise AskError("; ".join(problems) + ".", Layer.CONFIGURATION) from None
