"""The arguments of a question, which the MCP tool and POST /ask share."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ask_github.core.blanks import is_blank
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Approval, Decision, Mode, Question
from ask_github.core.validation import describe_problems


class ReadArguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    request: str = Field(description="The question, in any language.")
    repo: str | None = Field(default=None, description="owner/name, if the request has none.")
    thread: str | None = Field(default=None, description="From an earlier reply, to follow up.")
    mode: Mode | None = Field(default=None, description="`plan` lists the GitHub calls and runs none.")


class WriteArguments(ReadArguments):
    attachments: dict[str, str] | None = Field(default=None, description="Texts to write unchanged, by name.")
    confirm: str | None = Field(default=None, description="An earlier reply's token, if the user agrees.")


class AskArguments(WriteArguments):
    """Where writes are off, only the first four are taken."""

    decline: str | None = Field(default=None, description="An earlier reply's token, if the user says no.")


def question_from(sent: Mapping[str, Any], model: type[ReadArguments]) -> Question:
    given = {name: value for name, value in sent.items() if name == "request" or not is_blank(value)}
    try:
        arguments = model.model_validate(given).model_dump(exclude_none=True)
    except ValidationError as error:
        problems = describe_problems(error.errors(), lambda problem: (problem["loc"] or ["arguments"])[0])
        raise _invalid(f"{problems}. It takes {', '.join(model.model_fields)}.") from None
    confirm, decline = arguments.pop("confirm", None), arguments.pop("decline", None)
    if confirm and decline:
        raise _invalid("Send `confirm` or `decline`, not both.")
    token = confirm or decline
    return Question(**arguments, decision=Decision(token, Approval.TOKEN, not decline) if token else None)


def _invalid(message: str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)
