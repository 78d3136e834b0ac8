"""The Typer application that the commands register with."""

from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

Demo = Annotated[bool, typer.Option("--demo", help="Use the bundled sample organisation, not GitHub.")]


@app.callback()
def _commands() -> None:
    """Send a sentence about GitHub, get the answer."""
