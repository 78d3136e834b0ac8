"""What a write may refer to: the caller's attachments, and the number or link that an earlier step gets."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.secrets import redact
from ask_github.results.text.invisible import remove_invisible
from ask_github.writes.steps import WriteRefused, WriteStep

STEP = re.compile(r"(?<!\$)\{\{ ?step(\d{1,3})\.(\w{1,20}) ?\}\}")
PROSE = ("title", "body", "message", "commit_title", "commit_message")
"""Where an earlier step's number or link may stand in text. Elsewhere it could redirect the call."""
_ATTACHMENT = re.compile(r"\{\{ ?attachment: ?([^{}\n]{1,101})\}\}")
_NAME = re.compile(r"[\w./@+-](?:[\w ./@+-]{0,98}[\w./@+-])?")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_ATTACHMENTS = 50
_MOST_CHARS = 250_000
_OPENING_CHARS = 200


def check_attachments(attachments: Mapping[str, str], secrets: tuple[str, ...] = ()) -> None:
    problem = None
    if len(attachments) > _MOST_ATTACHMENTS or sum(map(len, attachments.values())) > _MOST_CHARS:
        problem = f"The limit is {_MOST_ATTACHMENTS} attachments, of {_MOST_CHARS:,} characters in all."
    elif not all(_NAME.fullmatch(name) and redact(name, secrets) == name for name in attachments):
        problem = "An attachment's name takes up to 100 letters, digits, spaces and . / @ + - _"
    else:
        for name, text in attachments.items():
            if _SURROGATE.search(text):
                problem = f"The attachment {name} is not valid Unicode."
            elif redact(text, secrets) != text:
                problem = (
                    f"The attachment {name} holds what looks like a secret, so it is not sent to GitHub."
                )
    if problem:
        raise AskError(problem, Layer.REQUEST, Status.INVALID)


def describe_attachments(attachments: Mapping[str, str]) -> str:
    """The model needs to know only what each one is for."""
    return "\n".join(
        f"{{{{attachment:{name}}}}} has {len(text):,} characters and begins "
        + orjson.dumps(remove_invisible(text[:_OPENING_CHARS])).decode()
        for name, text in attachments.items()
    )


def is_attachment(value: object) -> bool:
    return isinstance(value, str) and _ATTACHMENT.fullmatch(value.strip()) is not None


def with_attachments(value: Any, attachments: Mapping[str, str]) -> Any:
    """One pass, so a reference inside an attachment stays text."""

    def text_of(reference: re.Match[str]) -> str:
        if (name := reference[1].strip()) not in attachments:
            raise WriteRefused(
                f"There is no such attachment. The request has: {', '.join(attachments) or 'none'}."
            )
        return attachments[name]

    if isinstance(value, dict):
        return {key: with_attachments(inner, attachments) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_attachments(inner, attachments) for inner in value]
    return _ATTACHMENT.sub(text_of, value) if isinstance(value, str) else value


def with_numbers(
    step: WriteStep, steps: Sequence[WriteStep], properties: Mapping[str, Any]
) -> dict[str, Any]:
    """The arguments to send. Only a whole number or a plain link from GitHub's reply can fill a gap."""

    def number(reference: re.Match[str]) -> str:
        earlier = steps[int(reference[1]) - 1]
        found = earlier.url if reference[2] == "url" else earlier.created.get(reference[2])
        if found is None:
            raise WriteRefused(f"It needs the {reference[2]} from step {reference[1]}, which is not known.")
        return str(found)

    filled = {name: STEP.sub(number, step.arguments[name]) for name in step.late}
    numeric = {name: int(text) for name, text in filled.items() if takes_number(properties.get(name, {}))}
    return step.arguments | filled | numeric


def takes_number(schema: Mapping[str, Any]) -> bool:
    return schema.get("type") in ("number", "integer")
