"""Routing accuracy and time, beside FastMCP's BM25 search and an index of descriptions alone.

Every file in routing_sets/ is reported by itself. A request is covered when each group in its `needs` has a
tool among those in question.
"""

import argparse
import json
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

import anyio
import numpy as np

from ask_github.cli.route import read_tools, wait_with_progress
from ask_github.core.settings import load_settings
from ask_github.github.catalogue import Catalogue
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.routing.router import Routing, ToolRouter

SETS = Path(__file__).parent / "routing_sets"
CATALOGUE, PUBLIC, OFF_TOPIC = "github-tools-v1.10.json", "routing/public.jsonl", "routing/offtopic.jsonl"
LONG_CHARS = 300
HEADING = "| method | top 5 | offered | tools | picks | encoder | p50 ms | p99 ms | top 5 by language |"

Row = dict[str, Any]
Method = Callable[[str], Awaitable[Routing]]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def request_sets(data: Path) -> dict[str, list[Row]]:
    sets = {path.stem: read_rows(path) for path in sorted(SETS.glob("*.jsonl"))}
    public = read_rows(data / PUBLIC)
    return sets | {
        "public-short": [row for row in public if len(row["q"]) <= LONG_CHARS],
        "public-long": [row for row in public if len(row["q"]) > LONG_CHARS],
        "off-topic": read_rows(data / OFF_TOPIC),
    }


def covered(row: Row, tools: Sequence[str]) -> bool:
    return all(any(tool in tools for tool in group) for group in row["needs"])


def bm25(listed: list[Row]) -> Method:
    from fastmcp.server.transforms.search import BM25SearchTransform
    from fastmcp.tools import Tool

    tools = [Tool(name=t["name"], description=t["description"], parameters=t["inputSchema"]) for t in listed]
    search = BM25SearchTransform(max_results=5)

    async def method(request: str) -> Routing:
        # What its search tool calls, without a server and a client around it.
        names = [tool.name for tool in await search._search(tools, request)]
        return Routing(names, {}, [], names)

    return method


async def ready(router: ToolRouter, catalogue: Catalogue, prompts: Prompts) -> Method:
    examples = GoldenQueries(prompts, catalogue).routing_examples
    await router.prepare(catalogue, prompts, examples)
    if problem := (await wait_with_progress(router)).problem:
        raise SystemExit(problem)
    return lambda request: router.route(
        catalogue, prompts, request, permitted=catalogue.tools, extra_examples=examples
    )


async def report(name: str, method: Method, rows: list[Row], *, misses: bool) -> None:
    results, milliseconds = [], []
    for row in rows:
        start = time.perf_counter()
        results.append(await method(row["q"]))
        milliseconds.append((time.perf_counter() - start) * 1000)
    top = np.array([covered(row, found.ranked[:5]) for row, found in zip(rows, results, strict=True)])
    offered = np.array([covered(row, found.offered) for row, found in zip(rows, results, strict=True)])
    languages = np.array([row.get("lang", "?") for row in rows])
    by_language = ", ".join(
        f"{lang} {top[languages == lang].mean():.0%}" for lang in dict.fromkeys(languages)
    )
    scored = any(row["needs"] for row in rows)
    cells = [
        name,
        *([f"{top.mean():.1%}", f"{offered.mean():.1%}"] if scored else ["", ""]),
        f"{np.mean([len(found.offered) for found in results]):.1f}",
        f"{np.mean([len(found.picks) for found in results]):.1f}",
        f"{np.mean([found.used_encoder for found in results]):.0%}",
        *(f"{value:.2f}" for value in np.percentile(milliseconds, [50, 99])),
        by_language if scored else "",
    ]
    print("|", " | ".join(cells), "|")
    for position in np.flatnonzero(~(top & offered)) if misses else ():
        print("   ", rows[position]["q"][:100], rows[position]["needs"], results[position].ranked[:5])


async def main(data: Path, wanted: list[str], *, misses: bool) -> None:
    listed, prompts, settings = read_tools(data / CATALOGUE), shipped_prompts(), load_settings()
    catalogue = Catalogue(listed, prompts)
    taught_by = ("examples/", "golden/")
    bare = Prompts({path: text for path, text in prompts.files.items() if not path.startswith(taught_by)})
    without_encoder = settings.model_copy(update={"encoder": "none"})
    async with ToolRouter(settings, serving=True) as router, ToolRouter(without_encoder) as lexical:
        methods = {
            "FastMCP BM25": bm25(listed),
            "descriptions only": await ready(router, catalogue, bare),
            "lexical model alone": await ready(lexical, catalogue, prompts),
            "router": await ready(router, catalogue, prompts),
        }
        print(f"{router.state.tools} tools, {router.state.examples} examples, {router.state.encoder_name}")
        for title, rows in request_sets(data).items():
            if title in wanted or not wanted:
                print(f"\n{title} ({len(rows)} requests)\n")
                print(HEADING)
                print("| --- " * 9 + "|")
                for name, method in methods.items():
                    await report(name, method, rows, misses=misses and name == "router")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with {CATALOGUE}, {PUBLIC} and {OFF_TOPIC}")
    parser.add_argument("sets", nargs="*", help="the sets to report; all by default")
    parser.add_argument("--misses", action="store_true", help="list them; for the development sets only")
    options = parser.parse_args()
    if absent := [name for name in (CATALOGUE, PUBLIC, OFF_TOPIC) if not (options.data / name).is_file()]:
        parser.error(f"{options.data} lacks {', '.join(absent)}")
    anyio.run(lambda: main(options.data, options.sets, misses=options.misses))
