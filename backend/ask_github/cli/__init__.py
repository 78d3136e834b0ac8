"""The `ask-github` command. Each module holds one command and imports its work only when it runs."""

import os
import sys
from io import TextIOWrapper

# Importing a module registers its command.
from ask_github.cli import ask, eval, keys, prompts, route, sample, serve, shape, simulate, stdio  # noqa: F401
from ask_github.cli.app import OWN_PROCESS, app
from ask_github.cli.doctor import command  # noqa: F401
from ask_github.core.errors import AskError


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would refuse Korean
    # Seeking them reads every installed package's metadata, and one could record what is validated.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        app(obj=OWN_PROCESS)
    except AskError as error:
        sys.exit(error.message)
