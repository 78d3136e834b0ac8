"""Every setting, read from ASK_GITHUB_* variables. Each module holds the settings of one part."""

from pydantic import ValidationError

from ask_github.core.errors import AskError, Layer
from ask_github.core.settings.agent import AgentSettings
from ask_github.core.settings.base import variable_name
from ask_github.core.settings.github import GitHubSettings
from ask_github.core.settings.logs import LogSettings
from ask_github.core.settings.results import ResultSettings
from ask_github.core.settings.router import RouterSettings
from ask_github.core.settings.server import ServerSettings
from ask_github.core.settings.sign_in import SignInSettings
from ask_github.core.settings.spend import SpendSettings
from ask_github.core.settings.store import StoreSettings
from ask_github.core.settings.writes import WriteSettings
from ask_github.core.validation import describe_problems


class Settings(
    AgentSettings,
    GitHubSettings,
    LogSettings,
    ResultSettings,
    RouterSettings,
    ServerSettings,
    SignInSettings,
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
        problems = describe_problems(error.errors(), lambda problem: variable_name(problem["loc"][0]))
        raise AskError(f"{problems}.", Layer.CONFIGURATION) from None
