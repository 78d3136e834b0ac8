"""The `ask-github` command. Each module holds one command and imports its work only when it runs."""

import atexit
import gc
import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper

from ask_github.cli.app import app
from ask_github.core.errors import AskError


def main() -> None:
    # Imports leave a great many lasting objects. Scanning them often, and again at exit, is wasted time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would refuse Korean
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    try:
        app()
    except AskError as error:
        sys.exit(error.message)
