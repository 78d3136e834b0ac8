"""How long each page of the panel takes over a team's ledger: `python -m benchmarks.panel`."""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import anyio
from sqlalchemy import func, select

from ask_github.admin.figures.periods import Span
from ask_github.core.clock import utc_now
from ask_github.store.ledger import requests
from benchmarks.panel_ledger import fill, fill_accounts
from tests.support.panel import Opened, panel

TARGET_MS = 300
_ROUNDS = 5
_FILTERS = [
    "",
    "q=backport",
    "q=열린",
    "q=absent",
    "q=acme+absent&caller=mina",
    "q=absent&status=ok",
    "q=absent&flag=router_miss",
    "caller=chatbot/user58",
    "caller=absent",
    "key=absent",
    "status=failed",
    "status=loop",
    "answered_by=template&caller=clara",
    "tool=list_tags",
    "tool=absent",
    "golden=absent",
    "flag=cache_miss",
    "flag=router_miss",
    "tool=list_pull_requests",
    "model=claude-sonnet-5-6",
    "min_ms=900000",
    "min_usd=9",
]
_PAGES = [
    *(f"?span={span}" for span in Span),
    "?span=90d&caller=mina",
    *(f"requests?{filters}" for filters in _FILTERS),
    "playground?request=who+knows+checkout+best",
    "playground/nearest?request=who+knows+checkout+best",
    "learning",
    "library",
    "library/entry?path=golden/open_pulls.yaml",
    "library/entry?path=examples/en.tsv",
    "evals",
    "tools",
    "tools/list_issues",
    "embeddings",
    "keys",
    "audit",
    "audit/changes",
]


async def _prepare(opened: Opened, rows: int, days: int) -> int:
    database, size = opened.panel.database, select(func.count()).select_from(requests)
    if not await database.read(lambda connection: connection.scalar(size)):
        print(f"Writing {rows:,} requests with their model and tool calls.", flush=True)
        fill(database, rows, days, utc_now())
        fill_accounts(database, utc_now())
    return await database.read(lambda connection: connection.scalar(size))


async def _time(opened: Opened, path: str) -> tuple[float, float]:
    """The median wall and CPU milliseconds after one warm-up."""
    await opened.get(path)
    walls, cpus = [], []
    for _ in range(_ROUNDS):
        wall, cpu = time.perf_counter(), time.process_time()
        await opened.get(path)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return statistics.median(walls) * 1000, statistics.median(cpus) * 1000


async def measure(home: Path, rows: int, days: int) -> float:
    async with panel(clock=utc_now, home=home, timezone="UTC") as opened:
        print(f"{await _prepare(opened, rows, days):,} requests\n{'ms':>6} {'CPU':>6}  page")
        latest = (await opened.get("api/requests"))["requests"][0]["id"]
        slowest = 0.0
        for path in [*_PAGES, f"requests/{latest}"]:
            wall, cpu = await _time(opened, path)
            print(f"{wall:6.0f} {cpu:6.0f}  /admin/{path}")
            slowest = max(slowest, wall)
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--home", type=Path, help="a folder in which to keep the ledger for the next run")
    options = parser.parse_args()
    os.environ["ASK_GITHUB_ENCODER"] = "none"
    os.environ.pop("ASK_GITHUB_DATABASE_URL", None)  # made-up rows must never reach a real ledger
    with tempfile.TemporaryDirectory() as folder:
        slowest = anyio.run(measure, options.home or Path(folder), options.rows, options.days)
    print(f"The slowest page took {slowest:.0f} ms; the target is {TARGET_MS}.")
    raise SystemExit(slowest >= TARGET_MS)


if __name__ == "__main__":
    main()
