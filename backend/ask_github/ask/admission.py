"""What is refused or cleaned before any work, and the context of what is let in."""

import re
import unicodedata
from dataclasses import replace
from datetime import datetime

from ask_github.ask.services import Services
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Channel, Question
from ask_github.core.secrets import redact
from ask_github.core.settings import Settings
from ask_github.github.policy import require_tools
from ask_github.library.prompts import Prompts
from ask_github.request.context import Context
from ask_github.request.evidence import Evidence
from ask_github.results.handles import Handles
from ask_github.spend.bill import Bill
from ask_github.store.threads import open_thread

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MAX_ARGUMENT_CHARS = 300
_LONGEST_SECRET_CHARS = 5000
_URL_CREDENTIALS = re.compile(r"(?<=://)(?!git@)[^/@\s]*@")


def cleaned(question: Question, settings: Settings, secrets: tuple[str, ...]) -> Question:
    """A token pasted by mistake, into any argument, reaches neither the model nor the ledger."""
    limit = settings.max_request_chars
    # Cut first, a secret at the limit would lose its form and keep its start.
    text = unicodedata.normalize(
        "NFC", _UNSTORABLE.sub("", question.request[: limit + _LONGEST_SECRET_CHARS])
    )
    given = (text, _URL_CREDENTIALS.sub("", (question.repo or "")[:limit]), (question.thread or "")[:limit])
    request, repo, thread = shown = tuple(redact(value, secrets) for value in given)
    return replace(
        question,
        request=request[:limit].strip(),
        repo=repo or None,
        thread=thread or None,
        redacted=shown != given,
    )


def check_size(question: Question, settings: Settings) -> None:
    """Takes the question as it came."""
    for name, value in (("repo", question.repo), ("thread", question.thread)):
        if value and (len(value) > _MAX_ARGUMENT_CHARS or _UNSTORABLE.search(value)):
            raise _invalid(f"`{name}` must be plain text of at most {_MAX_ARGUMENT_CHARS} characters.")
    if (length := len(question.request)) > settings.max_request_chars:
        raise _invalid(f"The request has {length:,} characters; the limit is {settings.max_request_chars:,}.")
    if not _UNSTORABLE.sub("", question.request).strip():
        raise _invalid("The request is empty. Ask a question about GitHub.")


async def open_context(
    services: Services,
    question: Question,
    channel: Channel,
    bill: Bill,
    prompts: Prompts,
    started_at: datetime,
    deadline: float,
) -> Context:
    settings, caller = services.settings, bill.caller
    since, now = started_at - settings.thread_lifetime, started_at.astimezone(settings.timezone)
    thread = await open_thread(services.database, caller.scope, (question.thread or "").strip(), since)
    session = await services.github.session(caller, prompts)
    require_tools(session.catalogue, caller)
    handles = Handles(services.database, settings, caller, thread.id, thread.handles_issued, services.clock)
    evidence = Evidence(handles, session, prompts, now)
    secrets = services.secrets_with(caller)
    return Context(
        question, caller, channel, thread, settings, prompts, now, deadline, session, bill, evidence, secrets
    )


def _invalid(message: str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)
