"""`ask-github shape`."""

import sys
from typing import Annotated

import typer

from backend.cli.app import app


@app.command()
def shape(tool: Annotated[str, typer.Argument(help="The GitHub tool that gave the result.")]) -> None:
    """Read a tool result's text on stdin and print what the model would see first."""
    from backend.github.saved import saved_result
    from backend.library.prompts import shipped_prompts
    from backend.results.show import show
    from backend.settings import load_settings

    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    shown = show(saved_result(tool, text), "r1", shipped_prompts(), zone=load_settings().timezone)
    sys.stdout.buffer.write(f"{shown}\n".encode())
