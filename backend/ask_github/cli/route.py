"""`ask-github route`: the tools, the model and the reader for each request on stdin."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ask_github.cli.app import app
from ask_github.core.errors import AskError, Layer, Status

if TYPE_CHECKING:
    from ask_github.routing.router import RouterState, ToolRouter


@app.command()
def route(
    catalog: Annotated[Path, typer.Option(help="A JSON file with the result of an MCP server's tools/list.")],
) -> None:
    """Read JSON Lines with `q` (and optionally `context`); write the tools, model and reader for each."""
    import anyio

    anyio.run(_route, read_tools(catalog))


async def _route(tools: list[dict[str, Any]]) -> None:
    import orjson

    from ask_github.ask.entry_kinds import open_library
    from ask_github.core.settings import load_settings
    from ask_github.github.catalogue import Catalogue
    from ask_github.golden.queries import GoldenQueries
    from ask_github.routing.router import ToolRouter
    from ask_github.store.database import Database

    settings = load_settings()
    with closing(Database(settings)) as database:
        database.migrate()
        prompts = await open_library(database).latest()
    catalogue = Catalogue(tools, prompts)
    examples = GoldenQueries(prompts, catalogue).routing_examples
    # As a server, it keeps the encoder however long the next line takes to come.
    async with ToolRouter(settings, serving=True) as router:
        await router.prepare(catalogue, prompts, examples)
        if problem := (await wait_with_progress(router)).problem:
            typer.echo(problem, err=True)
        for request, context in _requests():
            routing = await router.route(
                catalogue,
                prompts,
                request,
                permitted=catalogue.tools,
                context=context,
                extra_examples=examples,
            )
            earlier = [context] if context else []
            choices = await router.choose(
                catalogue, prompts, request, earlier=earlier, extra_examples=examples
            )
            chosen = {"model": choices.model.role, "reason": choices.model.reason, "reader": choices.reader}
            typer.echo(orjson.dumps(chosen | {"ranked": routing.ranked, "offered": routing.offered}))


async def wait_with_progress(router: "ToolRouter") -> "RouterState":
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)
        told: set[str] = set()

        def show(state: "RouterState") -> None:
            if state.to_embed:
                doing = "Embedding new examples"
            else:
                doing = "Loading the encoder (downloaded on first use)"
            bar.update(task, description=doing, completed=state.embedded, total=state.to_embed or None)
            if not console.is_terminal and doing not in told:
                told.add(doing)
                console.print(f"{doing}...")

        return await router.wait_for_encoder(show)


def read_tools(path: Path) -> list[dict[str, Any]]:
    """A list of tools, alone or as `tools/list` or its JSON-RPC reply wraps it."""
    import json

    try:
        listed = json.loads(path.read_bytes())
    except OSError as error:
        raise _invalid(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise _invalid(f"{path} is not JSON: {error}.") from None
    for wrapper in ("result", "tools"):
        listed = listed.get(wrapper, listed) if isinstance(listed, dict) else listed
    if not listed or not isinstance(listed, list) or not all(map(_is_tool, listed)):
        raise _invalid(f'{path} must hold a list of tools, each with a name, alone or under "tools".')
    return listed


def _is_tool(tool: object) -> bool:
    kinds = {"description": str, "inputSchema": dict, "annotations": dict}
    return (
        isinstance(tool, dict)
        and isinstance(tool.get("name"), str)
        and all(isinstance(tool.get(key) or kind(), kind) for key, kind in kinds.items())
    )


def _requests() -> Iterator[tuple[str, str]]:
    import json

    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            raise _invalid(
                f'Line {number} is not JSON in UTF-8. Write it as {{"q": "is main red?"}}.'
            ) from None
        if not isinstance(row, dict) or not isinstance(row.get("q"), str):
            raise _invalid(f'Line {number} has no text under "q".')
        yield row["q"], str(row.get("context") or "")


def _invalid(message: str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)
