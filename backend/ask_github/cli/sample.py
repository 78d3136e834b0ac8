from typing import Annotated

import typer

from ask_github.cli.app import app, unless_blank
from ask_github.core.clock import Clock, utc_now
from ask_github.sample import TokenKind
from ask_github.sample.dialects import Dialect


@app.command()
def sample(
    dialect: Annotated[
        Dialect, typer.Option(case_sensitive=False, help="The version of GitHub's server to imitate.")
    ] = Dialect.V1_10,
    token_kind: Annotated[
        TokenKind, typer.Option(case_sensitive=False, help="Refuse what GitHub refuses this kind of token.")
    ] = TokenKind.CLASSIC,
    now: Annotated[
        str | None,
        typer.Option(
            envvar="ASK_GITHUB_SAMPLE_NOW", callback=unless_blank, help="Stop the clock at this time."
        ),
    ] = None,
) -> None:
    """Serve the sample organisation over stdio, with the tools of GitHub's own MCP server."""
    import anyio
    from mcp.server.stdio import stdio_server

    from ask_github.sample.server import sample_server

    server = sample_server(_stopped_at(now) if now else utc_now, dialect, token=token_kind, writes=True)

    async def serve() -> None:
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    anyio.run(serve)


def _stopped_at(text: str) -> Clock:
    from ask_github.sample.tools.call import parse_time

    try:
        moment = parse_time(text.strip())
    except ValueError:
        problem = f"it must be a time such as 2026-12-15T09:00:00Z, not {text!r}."
        raise typer.BadParameter(problem, param_hint="--now or ASK_GITHUB_SAMPLE_NOW") from None
    return lambda: moment
