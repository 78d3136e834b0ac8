"""Which model ids Bedrock cannot serve, as far as that can be told without a paid call."""

import re

from ask_github.core.errors import AskError, Layer

_MODEL_ID = re.compile(r"(?:(?P<profile>[a-z-]+)\.)?anthropic\.claude-[a-z0-9-]+(?::\d+)?")
_CONTINENTS = {"us": "us", "eu": "eu", "apac": "ap", "jp": "ap", "au": "ap", "in": "ap"}


def check_model_id(model: str, region: str) -> None:
    if model.startswith("arn:"):
        return
    if not (found := _MODEL_ID.fullmatch(model)):
        problem = f"Bedrock has no model {model}"
    elif (continent := region[:2]) in _CONTINENTS.values() and continent != _CONTINENTS.get(
        found["profile"], continent
    ):
        problem = f"Bedrock does not serve {model} from {region}"
    else:
        return
    advice = "set ASK_GITHUB_MODEL to an inference profile, such as global.anthropic.claude-sonnet-5-6"
    raise AskError(f"{problem}: {advice}.", Layer.CONFIGURATION)
