"""Which model ids Bedrock cannot serve, as far as that can be told without a paid call."""

import re

from ask_github.claude.models import ClaudeModel
from ask_github.core.errors import AskError, Layer

_MODEL_ID = re.compile(r"(?:(?P<profile>[a-z-]+)\.)?(?P<model>anthropic\.claude-[a-z0-9-]+(?::\d+)?)")
_CONTINENTS = {"us": "us", "eu": "eu", "apac": "ap", "jp": "ap", "au": "ap", "in": "ap"}


def check_model_id(model: ClaudeModel, region: str) -> None:
    name, continent = model.name, region[:2]
    if name.startswith("arn:"):
        return
    if not (found := _MODEL_ID.fullmatch(name)):
        problem = f"Bedrock has no model {name}"
    elif not found["profile"]:
        problem = f"In nearly every region, Bedrock refuses the bare id {name}"
    elif continent in _CONTINENTS.values() and continent != _CONTINENTS.get(found["profile"], continent):
        problem = f"Bedrock does not serve {name} from {region}"
    else:
        return
    example = f"global.{found['model']}" if found else "global.anthropic.claude-sonnet-5-6"
    advice = f"set {model.variable} to an inference profile, such as {example}"
    raise AskError(f"{problem}: {advice}.", Layer.CONFIGURATION)
