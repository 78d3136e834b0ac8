from pathlib import Path
from typing import Annotated

import typer

from ask_github.cli.app import Demo, app, run


@app.command(name="eval")
def evaluate(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]", exists=True, file_okay=False, help="Test a pulled folder before it is pushed."
        ),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Run one golden query; repeat for more.")
    ] = None,
    spend: Annotated[bool, typer.Option("--spend", help="Also run the cases that call the model.")] = False,
    junit: Annotated[Path | None, typer.Option(dir_okay=False, help="Write JUnit XML to this file.")] = None,
    baseline: Annotated[
        Path | None, typer.Option(dir_okay=False, help="The baseline is this file, not the database's.")
    ] = None,
    save_baseline: Annotated[
        bool, typer.Option("--save-baseline", help="Accept this run as the baseline.")
    ] = False,
    record: Annotated[
        bool, typer.Option("--record", help="Write the cases' expectations in DIR from the present answers.")
    ] = False,
    demo: Demo = False,
) -> None:
    """Run the golden queries' test cases, never writing to GitHub. Exits 1 on a regression."""
    from ask_github.ask.services import Services
    from ask_github.evals import command

    options = command.Options(folder, only or (), spend, junit, baseline, save_baseline, record)
    raise typer.Exit(not run(lambda settings: command.evaluate(Services(settings, demo=demo), options)))
