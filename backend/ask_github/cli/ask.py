import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ask_github.cli.app import Demo, app, leave, run, set_up, unless_blank
from ask_github.cli.terminal import approves, inert
from ask_github.core.blanks import is_blank
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Answer, Approval, Channel, Decision, Mode, Question

if TYPE_CHECKING:
    from ask_github.core.settings import Settings


def _mode(text: str) -> Mode:
    try:
        return Mode(unless_blank(text) or Mode.ANSWER)
    except ValueError:
        raise typer.BadParameter(f"give {' or '.join(Mode)}.") from None


@app.command()
def ask(
    context: typer.Context,
    text: Annotated[
        str | None, typer.Argument(help="The request, in any language. Leave it out for a conversation.")
    ] = None,
    repo: Annotated[
        str | None, typer.Option(callback=unless_blank, help="owner/name, if the request has none.")
    ] = None,
    thread: Annotated[
        str | None, typer.Option(callback=unless_blank, help="From an earlier footer, to follow up.")
    ] = None,
    mode: Annotated[
        Mode,
        typer.Option(parser=_mode, metavar="answer|plan", help="plan lists the GitHub calls and runs none."),
    ] = Mode.ANSWER,
    attach: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A UTF-8 file to write unchanged; refer to it by name."),
    ] = None,
    confirm: Annotated[
        str | None, typer.Option(callback=unless_blank, help="A token from an earlier footer.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    demo: Demo = False,
) -> None:
    """Answer one request. Exits 0 only when its status is ok."""
    if text is None:
        if as_json or confirm or not (sys.stdin.isatty() and sys.stdout.isatty()):
            message = "give the request. A conversation needs a terminal, and takes no --json or --confirm."
            raise typer.BadParameter(message, param_hint="TEXT")
        from ask_github.cli.conversation import converse

        converse(set_up(), Question("", repo, thread, mode, _attachments(attach or [])), demo=demo)
        return
    try:
        decision = Decision(confirm, Approval.TOKEN) if confirm else None
        question = Question(text, repo, thread, mode, _attachments(attach or []), decision)
        answer = run(lambda settings: _ask(settings, question, demo))
        if answer.offer and answer.offer.approval is Approval.PROMPT:
            question = question.deciding(answer, approves(answer.text))
            answer = run(lambda settings: _ask(settings, question, demo)).after(answer)
    except AskError as error:
        answer = Answer(error.message, error.status, layer=error.layer)
    shown = json.dumps(answer.as_json, ensure_ascii=False) if as_json else answer.with_footer
    print(inert(shown) if sys.stdout.isatty() else shown)  # a pipe gets a file byte for byte
    leave(context, int(answer.status is not Status.OK))


def _attachments(names: list[str]) -> dict[str, str]:
    attachments = {}
    for name in names:
        path = Path(name)
        if is_blank(name) and not path.is_file():
            continue
        if path.name in attachments:
            raise AskError(f"Two attachments are named {path.name}.", Layer.REQUEST, Status.INVALID)
        try:
            attachments[path.name] = path.read_bytes().decode()
        except UnicodeDecodeError:
            raise AskError(f"{path.name} is not UTF-8 text.", Layer.REQUEST, Status.INVALID) from None
        except OSError as error:
            raise typer.BadParameter(f"{name}: {error.strerror}.", param_hint="--attach") from None
    return attachments


async def _ask(settings: "Settings", question: Question, demo: bool) -> Answer:
    from ask_github.ask.asker import Asker
    from ask_github.ask.services import Services
    from ask_github.core.caller import Caller

    services = Services(settings, demo=demo)
    with _spinner() as show:

        async def progress(message: str) -> None:
            show(message)

        async with services.running():
            await services.prune()
            approval = Approval.PROMPT if sys.stdin.isatty() and sys.stderr.isatty() else None
            channel = Channel("cli", Path.cwd(), progress, approval)
            return await Asker(services).ask(question, Caller(writes=settings.writes), channel)


@contextmanager
def _spinner() -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Starting") as spinner:
        yield lambda message: spinner.update(Text(inert(message)))
