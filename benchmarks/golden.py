"""Coverage, near misses and speed of the golden queries: `python -m benchmarks.golden`.

Each request is run through the product, on the sample organisation and with no model. Everyday requests
are only counted, so that a held-out set stays unseen; a near miss that a template answers is printed.
"""

import argparse
import logging
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import anyio
import orjson
from mcp import Client
from mcp.server import Server

from ask_github.ask.model_gate import ModelGate
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Status
from ask_github.core.language import language_of
from ask_github.core.question import Answer
from ask_github.core.settings import Settings
from ask_github.github.catalogue import Catalogue
from ask_github.github.client import GitHub
from ask_github.github.repositories import Repositories
from ask_github.github.session import Session
from ask_github.golden.match import Match
from ask_github.golden.plan import PlanFailed, run_plan
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import shipped_prompts
from ask_github.sample.server import sample_server
from tests.awkward.comparison import UNTHROTTLED
from tests.support.product import product

REQUESTS = Path(__file__).with_name("golden_requests")
NOW = datetime(2026, 12, 30, 3, 0, tzinfo=UTC)
COLD_START = """
import time, orjson, sys
from datetime import UTC, datetime
from ask_github.github.catalogue import Catalogue
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import shipped_prompts
prompts = shipped_prompts()
catalogue = Catalogue(orjson.loads(sys.stdin.read()), prompts)
started = time.process_time()
assert GoldenQueries(prompts, catalogue).match("open PRs in acme/web", now=datetime.now(UTC), zone=UTC)
print((time.process_time() - started) * 1000)
"""


def read_requests(name: str, folder: Path = REQUESTS) -> list[dict[str, Any]]:
    """Each row has `q`, and may have `repo` and `after`: the earlier request or requests of its thread."""
    path = folder / f"{name}.jsonl"
    return [orjson.loads(line) for line in path.read_bytes().splitlines() if line] if path.exists() else []


async def last_answer(asked: Any, row: dict[str, Any]) -> tuple[Answer, bool]:
    """With whether a model was wanted: lacking one, a template also answers for a bare repository name."""
    earlier, thread = row.get("after") or [], None
    for request in [earlier] if isinstance(earlier, str) else earlier:
        thread = (await asked.ask(request, repo=row.get("repo"), thread=thread)).thread
    with patch.object(ModelGate, "admit", autospec=True, side_effect=ModelGate.admit) as admit:
        return await asked.ask(row["q"], repo=row.get("repo"), thread=thread), admit.called


def groups_of(row: dict[str, Any]) -> list[str]:
    return ["all", language_of(row["q"]), *["follow-ups"] * bool(row.get("after"))]


async def report_answers(asked: Any, path: Path, *, misses: bool) -> None:
    totals, answered, fallbacks = Counter[str](), Counter[str](), 0
    for row in read_requests(path.stem, path.parent):
        answer, wanted_model = await last_answer(asked, row)
        is_ok = answer.status is Status.OK
        is_free = is_ok and not wanted_model
        totals.update(groups_of(row))
        answered.update(groups_of(row) * is_free)
        fallbacks += is_ok and wanted_model
        if is_ok if "near" in path.stem else misses and not is_free:
            after = f" (after: {row['after']})" if row.get("after") else ""
            note = "(only for lack of a model) " * (is_ok and wanted_model)
            print(f"  {row['q']}{after}\n    {note}{answer.text.splitlines()[0]}")
    shares = ", ".join(f"{group} {answered[group]}/{total}" for group, total in sorted(totals.items()))
    print(f"{path.stem}, answered by a template: {shares}; {fallbacks} more only for lack of a model")


async def report_sets(folder: Path, *, misses: bool) -> None:
    settings = {"default_owner": "acme", "timezone": "UTC", "encoder": "none", **UNTHROTTLED}
    async with product(downstream=sample_server(lambda: NOW), clock=lambda: NOW, **settings) as asked:
        for path in sorted(folder.glob("*.jsonl")):
            await report_answers(asked, path, misses=misses)


def cpu_ms(action: Callable[[], object]) -> float:
    started = time.thread_time()
    action()
    return (time.thread_time() - started) * 1000


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.2f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.2f} ms"


def report_matching_speed(tools: list[dict[str, Any]]) -> None:
    requests = [
        row["q"] for name in ("everyday", "near_misses") for row in read_requests(f"development_{name}")
    ]
    queries = GoldenQueries(shipped_prompts(), Catalogue(tools, shipped_prompts()))
    match = partial(queries.match, now=NOW, zone=UTC)
    times = [min(cpu_ms(partial(match, request)) for _ in range(3)) for request in requests]
    print(f"matching against {len(queries.entries):,} queries: {spread(times)}, most {max(times):.2f} ms")
    print(f"a request of 20,000 characters: {cpu_ms(partial(match, 'open PRs ' * 2222)):.3f} ms")
    run = partial(subprocess.run, input=orjson.dumps(tools), capture_output=True, check=True)
    cold = min(float(run([sys.executable, "-c", COLD_START]).stdout) for _ in range(3))
    print(f"loading the shipped queries and one match, in a new process: {cold:.0f} ms")


async def template_ms(match: Match, session: Session, github: GitHub, settings: Settings) -> float:
    """The plan's own work: each read is answered from memory the second time."""
    resolve = partial(Repositories(github, settings).resolve, session, argument="acme/web")
    read, remembered = session.read, {}

    async def read_once(tool: str, arguments: dict[str, Any], **options: Any) -> Any:
        if (key := repr((tool, arguments))) not in remembered:
            remembered[key] = await read(tool, arguments, **options)
        return remembered[key]

    session.read = read_once  # type: ignore[method-assign,assignment]
    times = []
    for _ in range(4):
        started = time.thread_time()
        await run_plan(match, session, resolve_repository=resolve)
        times.append((time.thread_time() - started) * 1000)
    return min(times[1:])


async def report_answer_speed(server: Server[Any]) -> None:
    settings, prompts, times = Settings(default_owner="acme"), shipped_prompts(), []
    async with GitHub(settings, server=server) as github:
        queries = GoldenQueries(prompts, await github.catalogue(prompts))
        for row in read_requests("development_everyday"):
            find = partial(queries.match, row["q"], now=NOW, zone=UTC, repo=row.get("repo"))
            if (match := find()) and not match.uses_model:
                session = await github.session(Caller(), prompts)
                try:
                    times.append(cpu_ms(find) + await template_ms(match, session, github, settings))
                except (PlanFailed, AskError):
                    continue
    print(
        f"matching, filtering and rendering {len(times)} answers: {spread(times)}, most {max(times):.2f} ms"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=Path, metavar="FOLDER", help="run its .jsonl files, and time nothing")
    parser.add_argument("--misses", action="store_true", help="print the everyday requests that need a model")
    options = parser.parse_args()
    logging.getLogger("ask_github").addHandler(logging.NullHandler())
    await report_sets(options.sets or REQUESTS, misses=options.misses)
    if options.sets:
        return
    server = sample_server(lambda: NOW)
    async with Client(server) as client:
        tools = [
            tool.model_dump(by_alias=True, exclude_none=True) for tool in (await client.list_tools()).tools
        ]
    report_matching_speed(tools)
    await report_answer_speed(server)


if __name__ == "__main__":
    # This shell's settings, stored prompts and key for Claude must play no part.
    for name in [name for name in os.environ if name.startswith(("ASK_GITHUB_", "ANTHROPIC_", "GITHUB_"))]:
        del os.environ[name]
    with TemporaryDirectory() as home:
        os.environ["ASK_GITHUB_HOME"] = home
        anyio.run(main)
