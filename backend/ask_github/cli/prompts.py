import json
import sys
from getpass import getuser
from pathlib import Path
from typing import Annotated

import typer

from ask_github.cli.app import app, run_on_database

prompts = typer.Typer(no_args_is_help=True, help="Carry prompts and golden queries to and from files.")
app.add_typer(prompts, name="prompts")


@prompts.command()
def pull(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    force: Annotated[bool, typer.Option("--force", help="Overwrite edits that were not pushed.")] = False,
) -> None:
    """Write every entry in force to DIR."""
    from ask_github.ask.entry_kinds import open_library
    from ask_github.library import folder as files

    changed = run_on_database(lambda database: files.pull(open_library(database), folder, force=force))
    print(f"Files updated in {folder}: {len(changed)}")


@prompts.command()
def push(
    folder: Annotated[Path, typer.Argument(metavar="DIR", exists=True, file_okay=False)],
    force: Annotated[bool, typer.Option("--force", help="Overwrite newer edits on the server.")] = False,
    author: Annotated[str | None, typer.Option(help="For the history; by default, your login.")] = None,
) -> None:
    """Save the entries that changed in DIR, all or none. Running servers use them within a second."""
    from ask_github.ask.entry_kinds import open_library
    from ask_github.library import folder as files

    name = author or _login()
    pushed = run_on_database(lambda database: files.push(open_library(database), folder, name, force=force))
    for ignored in pushed.ignored:
        print(f"Ignored {ignored}: entries go in subfolders such as golden/.", file=sys.stderr)
    lines = [*(f"Saved {path}" for path in pushed.saved), *(f"Removed {path}" for path in pushed.removed)]
    print("\n".join(lines) or "Nothing changed.")


@prompts.command()
def history(
    path: Annotated[str, typer.Argument(help="An entry, such as golden/open_pulls.yaml.")],
    revision: Annotated[int | None, typer.Option(help="Print this revision's text; 0 is as shipped.")] = None,
) -> None:
    """List an entry's edits, newest first."""
    from ask_github.ask.entry_kinds import open_library
    from ask_github.library.prompts import shipped_prompts
    from ask_github.store.edits import Action

    edits = run_on_database(lambda database: open_library(database).history(path))
    shipped = shipped_prompts().files.get(path)
    if not edits and shipped is None:
        sys.exit(f"There is no entry {path}. Name it like golden/open_pulls.yaml.")
    if revision is None:
        lines = (f"{e.revision}  {e.created_at:%Y-%m-%d %H:%M %Z}  {e.action}  {e.author}" for e in edits)
        print("\n".join(lines) or f"{path} is as shipped.")
        return
    texts = {0: shipped} | {e.revision: shipped if e.action == Action.RESET else e.text for e in edits}
    if (text := texts.get(revision)) is None:
        sys.exit(f"{path} has no text at revision {revision}.")
    typer.echo(text.encode(), nl=False)  # the file's bytes, whatever the terminal's encoding


@prompts.command()
def schema() -> None:
    """Print the JSON Schema of a golden query, for editors."""
    from ask_github.golden.schema import json_schema

    print(json.dumps(json_schema(), indent=2))


def _login() -> str:
    try:
        return getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "command line"
