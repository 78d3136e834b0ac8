from getpass import getuser
from pathlib import Path
from typing import Annotated

import typer

from backend.cli.app import app, run_on_database

prompts = typer.Typer(no_args_is_help=True, help="Carry prompts and golden queries to and from files.")
app.add_typer(prompts, name="prompts")


@prompts.command()
def pull(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    force: Annotated[bool, typer.Option("--force", help="Overwrite edits that were not pushed.")] = False,
) -> None:
    """Write every entry in force to DIR."""
    from backend.kinds import open_library
    from backend.library import folder as files

    changed = run_on_database(lambda database: files.pull(open_library(database), folder, force=force))
    print(f"Files updated in {folder}: {len(changed)}")


@prompts.command()
def push(folder: Annotated[Path, typer.Argument(metavar="DIR", exists=True, file_okay=False)]) -> None:
    """Save the entries that changed in DIR, all or none. Running servers use them within a second."""
    from backend.kinds import open_library
    from backend.library import folder as files

    changed = run_on_database(lambda database: files.push(open_library(database), folder, getuser()))
    print("\n".join(f"Saved {path}" for path in changed) or "Nothing changed.")
