"""Coverage, near misses and speed of the golden queries: `python -m benchmarks.golden`.

Only totals are printed, so that the held-out requests stay unseen.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import anyio
import orjson
from mcp import Client
from mcp.server import Server

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError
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

REQUESTS = Path(__file__).with_name("golden_requests")
NOW = datetime(2026, 12, 30, 3, 0, tzinfo=UTC)
FILTERS = {"user", "label", "base", "branch", "dates", "count", "severity", "draft", "days", "weeks", "path"}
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


def read_requests(name: str) -> list[dict[str, Any]]:
    path = REQUESTS / f"{name}.jsonl"
    return [orjson.loads(line) for line in path.read_bytes().splitlines() if line] if path.exists() else []


async def is_answered(match: Match, repo: str | None, github: GitHub, settings: Settings) -> bool:
    """Whether the plan gives an answer on the sample organisation, and does not hand over."""
    session = await github.session(Caller(), match.prompts)
    resolve = partial(Repositories(github, settings).resolve, session, argument=repo)
    try:
        await run_plan(match, session, resolve_repository=resolve)
    except (PlanFailed, AskError):
        return False
    return True


async def report_matches(github: GitHub, settings: Settings) -> None:
    queries = GoldenQueries(shipped_prompts(), await github.catalogue(shipped_prompts()))
    for prefix, name in product(("development_", ""), ("everyday", "near_misses")):
        rows = read_requests(prefix + name)
        for language in sorted({row["lang"] for row in rows}) + ["all"] * bool(rows):
            chosen = [row for row in rows if language in (row["lang"], "all")]
            repos = [row.get("repo") for row in chosen]
            found = [queries.match(row["q"], now=NOW, zone=UTC, repo=row.get("repo")) for row in chosen]
            matches = [(match, repo) for match, repo in zip(found, repos, strict=True) if match]
            templates = [(match, repo) for match, repo in matches if not match.uses_model]
            line = f"{prefix + name} ({language}): {len(chosen)} requests, {len(templates)} template, "
            line += f"{len(matches) - len(templates)} one call, {len(matches) / len(chosen):.0%} in all"
            if name == "near_misses" and templates:
                answered = [
                    match for match, repo in templates if await is_answered(match, repo, github, settings)
                ]
                filtered = sum(not FILTERS.isdisjoint(match.slots) for match in answered)
                line += (
                    f"; answered when run on the sample: {len(answered)}, {filtered} with a filter applied"
                )
            print(line)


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
    server = sample_server(lambda: NOW)
    async with Client(server) as client:
        tools = [
            tool.model_dump(by_alias=True, exclude_none=True) for tool in (await client.list_tools()).tools
        ]
    settings = Settings(default_owner="acme")
    async with GitHub(settings, server=server) as github:
        await report_matches(github, settings)
    report_matching_speed(tools)
    await report_answer_speed(server)


if __name__ == "__main__":
    anyio.run(main)
