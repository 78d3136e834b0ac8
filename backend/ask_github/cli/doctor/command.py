import re
from typing import TYPE_CHECKING, Annotated

import typer

from ask_github.cli.app import Demo, app, run, unless_blank

if TYPE_CHECKING:
    from ask_github.core.settings import Settings

_COLOURS = {"ok": "green", "skipped": None, "degraded": "yellow", "failed": "red"}
_STATE_WIDTH = 9
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a server's text must not steer the terminal


@app.command()
def doctor(
    repo: Annotated[
        str | None,
        typer.Option(
            callback=unless_blank,
            metavar="OWNER/NAME",
            help="Instead, try each kind of read on this repository.",
        ),
    ] = None,
    demo: Demo = False,
) -> None:
    """Check the keys, the model, GitHub, the encoder and the database. Spends nothing."""
    raise typer.Exit(not run(lambda settings: _examine(settings, repo, demo)))


async def _examine(settings: "Settings", repo: str | None, demo: bool) -> bool:
    from ask_github.ask.services import Services
    from ask_github.cli.doctor.setup import Doctor
    from ask_github.cli.route import wait_with_progress

    services, healthy = Services(settings, demo=demo), True
    doctor = Doctor(services, wait_with_progress)
    width = 22 if repo else 10
    async with services.running(migrate=False):
        async for diagnosis in doctor.examine_repository(repo) if repo else doctor.examine():
            state = typer.style(f"{diagnosis.state:{_STATE_WIDTH}}", fg=_COLOURS[diagnosis.state])
            detail = _CONTROLS.sub(" ", diagnosis.detail).replace("\n", "\n" + " " * (_STATE_WIDTH + width))
            typer.echo(f"{state}{diagnosis.part:{width}}{detail}")
            healthy &= diagnosis.state != "failed"
    return healthy
