from typing import Annotated

import typer

from ask_github.cli.app import Demo, app, run


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    demo: Demo = False,
) -> None:
    """Serve MCP at /mcp, POST /ask, the panel at /admin, /healthz and /metrics."""
    from ask_github.server.serve import serve_http

    run(lambda settings: serve_http(settings, host, port, demo=demo), serving=True)
