"""`ask-github simulate`: forecast the monthly bill."""

from typing import TYPE_CHECKING, Annotated

import typer

from ask_github.cli.app import app

if TYPE_CHECKING:
    from ask_github.core.settings import Settings
    from ask_github.spend.forecast import Workload

_LEDGER_DAYS = 28


@app.command()
def simulate(
    users: Annotated[int | None, typer.Option(min=1, max=10**6, help="People who ask (70).")] = None,
    requests_per_day: Annotated[
        float | None, typer.Option(min=0, max=10**5, help="For each person, on a working day (10).")
    ] = None,
    thread_length: Annotated[
        float | None, typer.Option(min=1, max=100, help="Requests in one conversation (2).")
    ] = None,
    template_share: Annotated[
        float | None, typer.Option(min=0, max=1, help="The share that needs no model (the benchmark's).")
    ] = None,
    model: Annotated[str | None, typer.Option(help="In place of ASK_GITHUB_MODEL.")] = None,
    small_model: Annotated[
        str | None, typer.Option(help="In place of ASK_GITHUB_SMALL_MODEL; none for one model.")
    ] = None,
    from_ledger: Annotated[
        bool,
        typer.Option(
            "--from-ledger", help=f"Measure the last {_LEDGER_DAYS} days; other options still apply."
        ),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Forecast the monthly bill, beside attaching GitHub's server directly. Needs no key."""
    import math
    from dataclasses import replace

    from ask_github.core.settings import load_settings
    from ask_github.spend.forecast import Workload, forecast
    from ask_github.spend.forecast_sizes import benchmark_sizes
    from ask_github.spend.forecast_text import as_json_text, as_text

    given = {
        "users": users,
        "requests_per_day": requests_per_day,
        "thread_length": thread_length,
        "template_share": template_share,
    }
    if any(value and math.isnan(value) for value in given.values()):
        raise typer.BadParameter("nan is not a number.")
    models = {"model": model, "small_model": small_model}
    settings = load_settings().model_copy(update={key: name for key, name in models.items() if name})
    if from_ledger:
        workload = _measure(settings)
    else:
        sizes, length = benchmark_sizes(), thread_length or 2
        usages = sizes.usages(length, has_small_model=settings.small_model_name is not None)
        workload = Workload(70, 10, length, sizes.template_share, usages)
    workload = replace(workload, **{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
    render = as_json_text if as_json else as_text
    typer.echo(render(forecast(workload, settings), workload, settings, measured=from_ledger))


def _measure(settings: "Settings") -> "Workload":
    from contextlib import closing

    import anyio

    from ask_github.core.clock import utc_now
    from ask_github.spend.forecast import measure
    from ask_github.store.database import Database

    with closing(Database(settings)) as database:
        database.migrate()
        return anyio.run(
            database.read, lambda connection: measure(connection, settings, utc_now(), _LEDGER_DAYS)
        )
