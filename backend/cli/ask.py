import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from backend.cli.app import Demo, app, run
from backend.errors import AskError, Status
from backend.question import Answer, Channel, Mode, Question

if TYPE_CHECKING:
    from backend.settings import Settings


@app.command()
def ask(
    text: Annotated[str, typer.Argument(help="The request, in any language.")],
    repo: Annotated[str | None, typer.Option(help="owner/name, if the request has none.")] = None,
    thread: Annotated[str | None, typer.Option(help="From an earlier footer, to follow up.")] = None,
    mode: Annotated[Mode, typer.Option(help="plan lists the GitHub calls and runs none.")] = Mode.ANSWER,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    demo: Demo = False,
) -> None:
    """Answer one request. Exits 0 only when its status is ok."""
    try:
        answer = run(lambda settings: _ask(settings, Question(text, repo, thread, mode), demo))
    except AskError as error:
        answer = Answer(error.message, error.status, layer=error.layer)
    print(
        json.dumps({"answer": answer.text, **answer.facts}, ensure_ascii=False)
        if as_json
        else answer.with_footer
    )
    raise typer.Exit(answer.status is not Status.OK)


async def _ask(settings: "Settings", question: Question, demo: bool) -> Answer:
    from rich.console import Console
    from rich.text import Text

    from backend.ask import Asker
    from backend.caller import Caller
    from backend.services import Services

    services = Services(settings, demo=demo)
    with Console(stderr=True).status("Starting") as spinner:

        async def progress(message: str) -> None:
            spinner.update(Text(message))

        async with services.running():
            channel = Channel("cli", Path.cwd(), progress)
            return await Asker(services).ask(question, Caller(writes=settings.writes), channel)
