"""`ask` with no text: one thread, question after question, in a process that stays up."""

import signal
import sys
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from anyio.from_thread import BlockingPortal, start_blocking_portal
from rich.console import Console
from rich.text import Text

from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.cli.terminal import approves, inert, rendered
from ask_github.core.caller import Caller
from ask_github.core.question import Answer, Approval, Channel, Question
from ask_github.core.settings import Settings
from ask_github.spend.prices import format_dollars

_GREETING = "Ask about GitHub. /new starts a new thread, Ctrl-C stops a question, and /exit or Ctrl-D leaves."


def converse(settings: Settings, template: Question, *, demo: bool) -> None:
    """Each question takes the template's mode and attachments. Its `repo` opens each thread."""
    with suppress(ImportError):  # there is none on Windows, whose console edits lines itself
        import_module("readline")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    services = Services(settings, demo=demo)
    # The event loop has a thread of its own, so that this one can wait for keys and for Ctrl-C.
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(services.running()):
        asker = Asker(services)
        portal.call(services.prune)
        try:
            _Conversation(portal, asker, Caller(writes=settings.writes)).hold(template)
        finally:
            portal.call(asker.drain)


class _Conversation:
    def __init__(self, portal: BlockingPortal, asker: Asker, caller: Caller) -> None:
        self._portal = portal
        self._asker = asker
        self._caller = caller
        self._console = Console(highlight=False)

    def hold(self, template: Question) -> None:
        self._say(_GREETING)
        next_one = template
        while (text := _read_line()) is not None:
            if text == "/new":
                next_one = replace(template, thread=None)
                self._say("A new thread begins.")
            elif text:
                try:
                    answer = self._settle(replace(next_one, request=text))
                except KeyboardInterrupt:
                    self._say("Stopped.")
                    continue
                self._show(answer)
                if answer.thread:  # from here on, the thread knows which repository it is about
                    next_one = replace(template, thread=answer.thread, repo=None)

    def _settle(self, question: Question) -> Answer:
        answer = self._ask(question)
        if answer.offer:
            return self._ask(question.deciding(answer, approves(answer.text))).after(answer)
        return answer

    def _ask(self, question: Question) -> Answer:
        with self._console.status("Working") as spinner:

            async def progress(message: str) -> None:
                spinner.update(Text(inert(message)))

            channel = Channel("cli", Path.cwd(), progress, Approval.PROMPT)
            asking = self._portal.start_task_soon(self._asker.ask, question, self._caller, channel)
            try:
                return asking.result()
            finally:
                asking.cancel()

    def _show(self, answer: Answer) -> None:
        self._console.print(rendered(answer.text))
        cost = format_dollars(answer.cost_usd) if answer.model_calls else "no model"
        self._say(" · ".join(filter(None, (answer.status, answer.layer, cost, answer.thread))))

    def _say(self, text: str) -> None:
        self._console.print(Text(text, "dim"))


def _read_line() -> str | None:
    """None when the user leaves."""
    try:
        print()
        text = input("> ").strip()
    except (EOFError, KeyboardInterrupt):
        print()
        return None
    return None if text in ("/exit", "/quit", "exit", "quit") else text
