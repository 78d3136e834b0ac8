"""`ask-github shape`."""

import sys
from typing import Annotated

import typer

from ask_github.cli.app import app


@app.command()
def shape(tool: Annotated[str, typer.Argument(help="The GitHub tool that gave the result.")]) -> None:
    """Read a tool result's text on stdin and print what the model would see first."""
    from ask_github.core.settings import load_settings
    from ask_github.github.saved import saved_result
    from ask_github.library.prompts import shipped_prompts
    from ask_github.results.show import show

    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    shown = show(saved_result(tool, text), "r1", shipped_prompts(), zone=load_settings().timezone)
    sys.stdout.buffer.write(f"{shown.text}\n".encode())
