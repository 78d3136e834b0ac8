from typing import TYPE_CHECKING

import typer

from backend.cli.app import Demo, app, run

if TYPE_CHECKING:
    from backend.settings import Settings

_COLOURS = {"ok": "green", "degraded": "yellow", "failed": "red"}


@app.command()
def doctor(demo: Demo = False) -> None:
    """Check the keys, the model, GitHub, the encoder and the database. Spends nothing."""
    raise typer.Exit(not run(lambda settings: _examine(settings, demo)))


async def _examine(settings: "Settings", demo: bool) -> bool:
    from backend.cli.route import wait_with_progress
    from backend.doctor import Doctor
    from backend.services import Services

    services, healthy = Services(settings, demo=demo), True
    async with services.running(migrate=False):
        async for finding in Doctor(services, wait_with_progress).examine():
            state = typer.style(f"{finding.state:9}", fg=_COLOURS[finding.state])
            typer.echo(f"{state}{finding.part:10}" + finding.detail.replace("\n", "\n" + " " * 19))
            healthy &= finding.state != "failed"
    return healthy
