"""The log: one line for each request, on standard error, and never a request's or an answer's text."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from ask_github.core.caller import Caller
from ask_github.core.errors import Status
from ask_github.core.question import Answer, Channel
from ask_github.core.secrets import redact

if TYPE_CHECKING:
    from ask_github.core.settings.logs import LogSettings

_OURS = "ask_github"
_requests = logging.getLogger(f"{_OURS}.requests")
_UNREMARKABLE = {Status.OK, Status.NEEDS_INPUT, Status.NEEDS_CONFIRMATION, Status.DECLINED, Status.CANCELLED}
_BARE = re.compile(r"[\w./@:-]+", re.ASCII)
_FIRST_CLAUSE = re.compile(r"""[^:'"({\[\n]*""")


def start_logging(settings: "LogSettings", *, serving: bool) -> None:
    """Libraries stay at `warning` whatever the level, since below it they log what they send."""
    level = logging.getLevelNamesMapping()[(settings.log_level or ("info" if serving else "warning")).upper()]
    handler = logging.StreamHandler()
    handler.setFormatter(LineFormatter(as_json=settings.log_format == "json"))
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    logging.getLogger(_OURS).setLevel(level)
    _requests.disabled = not (serving or settings.log_level)  # a command prints how its request ended


def request_fields(answer: Answer, caller: Caller, channel: Channel) -> dict[str, object]:
    facts = {name: value for name, value in answer.facts.items() if name != "confirm" and value is not None}
    return facts | {"caller": caller.name, "interface": channel.interface}


def log_request(answer: Answer, caller: Caller, channel: Channel, **more: object) -> None:
    level = logging.INFO if answer.status in _UNREMARKABLE else logging.WARNING
    fields = request_fields(answer, caller, channel) | more
    _requests.log(
        logging.ERROR if answer.status is Status.ERROR else level, "request", extra={"fields": fields}
    )


def log_refusal(http_status: int, **fields: object) -> None:
    """For an HTTP request that did not get as far as a question."""
    level = logging.ERROR if http_status >= 500 else logging.WARNING
    _requests.log(level, "refused", extra={"fields": {"http_status": http_status, **fields}})


class LineFormatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message, fields = record.getMessage(), dict(getattr(record, "fields", {}))
        if not record.name.startswith(_OURS):  # a library goes on to quote the input that it disliked
            message, fields = _FIRST_CLAUSE.findall(message)[0].strip(), {"logger": record.name}
        if record.exc_info and (error := record.exc_info[1]):
            fields["exception"] = _causes(error)
        if self._as_json:
            line = json.dumps({"time": time, "level": record.levelname.lower(), "message": message, **fields})
        else:
            pairs = (f"{name}={_value(value)}" for name, value in fields.items())
            shown = message if message.isprintable() else json.dumps(message)
            line = " ".join((time, record.levelname, shown, *pairs))
        return redact(line)


def _value(value: object) -> str:
    return value if isinstance(value, str) and _BARE.fullmatch(value) else json.dumps(value)


def _causes(error: BaseException, depth: int = 0) -> list[str]:
    """Types and places. An exception's own message may quote what it was given."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        type(error).__qualname__,
        *(f"{one.filename}:{one.lineno} {one.name}" for one in reversed(frames)),
    ]
    inner = (
        error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__ or error.__context__]
    )
    return lines + [line for one in inner if one and depth < 5 for line in _causes(one, depth + 1)]
