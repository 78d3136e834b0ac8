"""The Typer application that the commands register with, and what they share."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, NoReturn, TypeVar

import typer

from ask_github.core.blanks import is_blank

if TYPE_CHECKING:
    from ask_github.core.settings import Settings
    from ask_github.store.database import Database

T = TypeVar("T")

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

OWN_PROCESS = object()
"""The context's object when the command is all that its process does."""

Demo = Annotated[bool, typer.Option("--demo", help="Use the bundled sample organisation, not GitHub.")]


def unless_blank(text: str | None) -> str | None:
    """An option's callback, since scripts pass unset variables and jq's `null`."""
    return None if is_blank(text) else text


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"ask-github {version('ask-github')}")
        raise typer.Exit


@app.callback()
def _commands(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Send a sentence about GitHub, get the answer."""


def set_up(*, serving: bool = False) -> "Settings":
    """Reads the settings, and starts the log and the spans."""
    from ask_github.core.logs import start_logging
    from ask_github.core.settings import load_settings
    from ask_github.core.tracing import start_tracing

    settings = load_settings()
    start_logging(settings, serving=serving)
    start_tracing()
    return settings


def run(work: Callable[["Settings"], Awaitable[T]], *, serving: bool = False) -> T:
    import anyio

    # Either signal cancels the work, which lets the ledger record how it ended.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    return anyio.run(work, set_up(serving=serving))


def leave(context: typer.Context, code: int) -> NoReturn:
    """Once all is recorded and closed. Python would spend a tenth of a quick command freeing its modules."""
    if context.obj is not OWN_PROCESS:
        raise typer.Exit(code)
    from ask_github.core.tracing import flush_spans

    sys.stdout.flush()
    sys.stderr.flush()
    flush_spans()
    os._exit(code)


def run_on_database(work: Callable[["Database"], Awaitable[T]]) -> T:
    from contextlib import closing

    from ask_github.store.database import Database

    async def opened(settings: "Settings") -> T:
        with closing(Database(settings)) as database:
            database.migrate()
            return await work(database)

    return run(opened)
