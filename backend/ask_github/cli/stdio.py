from ask_github.cli.app import Demo, app, run


@app.command()
def stdio(demo: Demo = False) -> None:
    """Serve MCP over stdio."""
    from ask_github.server.stdio import serve_stdio

    run(lambda settings: serve_stdio(settings, demo=demo), serving=True)
