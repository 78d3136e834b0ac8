"""The `ask-github` command. Each module holds one command and imports its work only when it runs."""

import sys
from io import TextIOWrapper

# Importing a module registers its command.
from ask_github.cli import ask, eval, keys, prompts, route, sample, serve, shape, simulate, stdio  # noqa: F401
from ask_github.cli.app import app
from ask_github.cli.doctor import command  # noqa: F401
from ask_github.core.errors import AskError


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would refuse Korean
    try:
        app()
    except AskError as error:
        sys.exit(error.message)
